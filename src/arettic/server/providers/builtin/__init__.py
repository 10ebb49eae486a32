"""The tools that need no vendor, because the server does the work itself."""

from collections.abc import Awaitable, Callable
from functools import partial
from importlib.metadata import version

from arettic.rules.base import Json
from arettic.server.net import Network
from arettic.server.providers.account import BUILTIN
from arettic.server.providers.builtin.enrich_company import enrich_company
from arettic.server.providers.builtin.extract_url import extract_url
from arettic.server.providers.builtin.find_email import find_email
from arettic.server.providers.builtin.mailboxes import Mailboxes
from arettic.server.providers.builtin.pages import Pages
from arettic.server.providers.builtin.verify_email import verify_email
from arettic.server.providers.caller import LiveTool
from arettic.server.providers.deadline import CallDeadline
from arettic.server.providers.slots import Slots
from arettic.server.providers.spec import ToolSpec, tool_id
from arettic.server.settings import Settings

PRICE = 1
# A slow page or mail host is the item's result, so a tool gives up before its call times out.
SHARE_OF_CALL_TIMEOUT = 0.8

Run = Callable[[Json, CallDeadline], Awaitable[Json | None]]


def user_agent(settings: Settings) -> str:
    return f"Arettic/{version('arettic')} (+{settings.builtin.contact or settings.public_url})"


def builtin_tools(settings: Settings, network: Network) -> list[LiveTool]:
    seconds = settings.limits.call_timeout_seconds * SHARE_OF_CALL_TIMEOUT
    pages = Pages(network, seconds=seconds, user_agent=user_agent(settings))
    mailboxes = Mailboxes(settings.builtin, network, seconds=seconds)

    def tool(task_type: str, name: str, run: Run, slots: Slots | None = None) -> LiveTool:
        spec = ToolSpec(
            id=tool_id(BUILTIN, task_type),
            name=name,
            task_type=task_type,
            provider=BUILTIN,
            provider_name="Built-in",
            default_price=PRICE,
            configured=getattr(settings.builtin, task_type),
            turned_on_by=f"ARETTIC_BUILTIN__{task_type.upper()}",
        )
        return LiveTool(spec, lambda _account, deadline, input: run(input, deadline), slots)

    def find(input: Json, _deadline: CallDeadline) -> Awaitable[Json | None]:
        return find_email(mailboxes, input)

    def verify(input: Json, _deadline: CallDeadline) -> Awaitable[Json | None]:
        return verify_email(mailboxes, input)

    read_company, read_page = partial(enrich_company, pages), partial(extract_url, pages)
    return [
        tool("find_email", "Built-in email finder", find),
        tool("verify_email", "Built-in email verifier", verify),
        tool("enrich_company", "Built-in company reader", read_company, pages.reads),
        tool("extract_url", "Built-in page reader", read_page, pages.reads),
    ]
