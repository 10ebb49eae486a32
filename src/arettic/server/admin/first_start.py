"""A first start that needs nothing: a local org, and its keys saved where the CLI looks."""

from contextlib import suppress
from pathlib import Path

import orjson

from arettic.server.accounts.agents import NewAgent, create_agent
from arettic.server.accounts.audit_log import SERVER
from arettic.server.accounts.keys import issue_org_key
from arettic.server.accounts.people import set_operator
from arettic.server.accounts.tables import orgs
from arettic.server.admin.onboarding import NewOrg, create_org
from arettic.server.ledger.funding import grant_credits
from arettic.server.settings import Settings, load_settings
from arettic.server.store import Tx
from arettic.server.store.files import write_private

LOCAL_OWNER = "operator@localhost"
LOCAL_CREDITS = 100_000


def credentials_path(settings: Settings) -> Path:
    return settings.data_dir / "credentials.json"


def load_settings_as_served() -> Settings:
    """Unless `public_url` is set, the server's address is the one that it saved at its start."""
    settings = load_settings()
    if settings.database_url is None and "public_url" not in settings.model_fields_set:
        with suppress(OSError, ValueError, LookupError, TypeError):
            saved = orjson.loads(credentials_path(settings).read_bytes())
            return load_settings(public_url=saved["url"])
    return settings


def set_up_locally(tx: Tx, *, url: str) -> bool:
    """True if this is the first start. Every start saves `url`, beside any keys that were saved."""
    path = credentials_path(tx.settings)
    if tx.is_postgresql:
        return False
    is_first = orgs.first(tx) is None
    if is_first:
        saved = _create_local_org(tx)
    else:
        saved = orjson.loads(path.read_bytes()) if path.exists() else {}
    # Written before the commit: keys without an org are made again, an org without keys is not.
    if saved.get("url") != url:
        write_private(path, orjson.dumps(saved | {"url": url}, option=orjson.OPT_INDENT_2))
    return is_first


def _create_local_org(tx: Tx) -> dict[str, str]:
    # The address is no one's on the internet, so it is not validated as one.
    org = create_org(tx, NewOrg.model_construct(name="Local", owner=LOCAL_OWNER), actor=SERVER)
    set_operator(tx, email=LOCAL_OWNER, is_operator=True, actor=SERVER)
    grant_credits(tx, org_id=org.id, credits=LOCAL_CREDITS, actor=SERVER)
    saved = {"org_id": org.id, "owner": LOCAL_OWNER}
    _, saved["org_key"] = issue_org_key(tx, org_id=org.id, name="Local", actor=SERVER)
    for mode in ("test", "live"):
        request = NewAgent.model_validate({"name": f"Local {mode} agent", "mode": mode})
        _, saved[f"{mode}_key"] = create_agent(tx, org_id=org.id, request=request, actor=SERVER)
    return saved
