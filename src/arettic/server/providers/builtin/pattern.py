"""The pattern finder. It calls no one: the purchase path makes its guess from the org's data."""

from arettic.server.providers.account import BUILTIN
from arettic.server.providers.spec import ToolSpec

SPEC = ToolSpec(
    id="builtin-pattern-find-email",
    name="Built-in pattern finder",
    task_type="find_email",
    provider=BUILTIN,
    provider_name="Company pattern",
    # The catalog adds the verifier's price.
    default_price=1,
    # The catalog turns it on wherever there is a verifier.
    configured=False,
    turned_on_by="a key for any verify_email tool",
    guesses_address=True,
)
