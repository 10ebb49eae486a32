"""The operator's own tools: an HTTP call and a JMESPath mapping, both from the settings."""

import re
from typing import Any, NoReturn
from urllib.parse import quote, urlencode

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions
from jmespath.parser import ParsedResult
from yarl import URL

from arettic.rules import TASK_TYPES, Json
from arettic.rules.tasks.find_phone.v1 import EVIDENCE as PHONE_EVIDENCE
from arettic.server.errors import StartupError
from arettic.server.providers.account import Account
from arettic.server.providers.deadline import CallDeadline
from arettic.server.providers.filters import FILTERS, Filters
from arettic.server.providers.http_client import HttpClient, Response
from arettic.server.providers.problems import Problem
from arettic.server.providers.spec import AccountStatus, ToolSpec, tool_name
from arettic.server.providers.templates import as_text, fill, fill_url, placeholders
from arettic.server.settings.vendors import CustomTool, VendorSettings

KEY = "api_key"
_TOOL_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,79}")
# No placeholder may stand in the origin: the host is the operator's choice, never a buyer's.
_URL = re.compile(r"(?P<origin>https?://[^/?#{}@\s]+)(?P<rest>[/?][^#]*)?")
_BESIDE_THE_RESULT = {"find_phone": PHONE_EVIDENCE, "extract_url": ("http_status", "blocked")}


def refuse_setting(name: str, problem: str) -> NoReturn:
    raise StartupError(f"custom_tools.{name}: {problem}.")


class CustomHttpTool:
    def __init__(
        self, tool_id: str, tool: CustomTool, settings: VendorSettings, client: HttpClient
    ) -> None:
        if not _TOOL_ID.fullmatch(tool_id):
            refuse_setting(tool_id, "an id is up to 80 lower-case letters, digits and hyphens")
        self._tool = tool
        self._client = client
        self._origin, self._rest = _split_url(f"{tool_id}.url", tool.url)
        if settings.base_url:
            self._origin = str(URL(str(settings.base_url)).origin())
        self._result = _compile(f"{tool_id}.result", tool.result)
        self._no_record = _compile(f"{tool_id}.no_record", tool.no_record or "`false`")
        self._error = _compile(f"{tool_id}.error", tool.error or "`false`")
        _check_result_fields(f"{tool_id}.result", self._result, tool.task_type)
        used = _checked_placeholders(tool_id, tool)
        needs_key = KEY in used
        maker = tool.provider.replace("_", " ").title()
        self.spec = ToolSpec(
            id=tool_id,
            name=tool.name or tool_name(maker, tool.task_type),
            task_type=tool.task_type,
            provider=tool.provider,
            provider_name=maker,
            default_price=tool.price,
            configured=bool(settings.key) or not needs_key,
            takes_key=needs_key,
            turned_on_by=f"ARETTIC_PROVIDERS__{tool.provider.upper()}__API_KEY"
            if needs_key
            else "",
            # A request that has no place for a filter cannot honour it.
            filters=Filters(tuple(name for name in FILTERS if name in used)),
        )

    async def run(self, account: Account, deadline: CallDeadline, input: Json) -> Json | None:
        tool, values = self._tool, input | {KEY: account.key}
        if "first_name" in input and "last_name" in input:
            values["full_name"] = f"{input['first_name']} {input['last_name']}"
        path, _, written = fill_url(self._rest, values).partition("?")
        if ".." in path.split("/") or "." in path.split("/"):
            # Servers resolve these even when they are escaped, which would reach another path.
            return None
        pairs = {name: as_text(value) for name, value in fill(tool.query, values).items()}
        query = "&".join(filter(None, [written, urlencode(pairs, quote_via=quote)]))
        await deadline.wait_for_rate_limit()
        response = await self._client.send(
            tool.method or ("GET" if tool.body is None else "POST"),
            URL(f"{self._origin}{path}?{query}", encoded=True),
            headers={name: as_text(value) for name, value in fill(tool.headers, values).items()},
            body=fill(tool.body, values),
        )
        return self._read(response)

    def _read(self, response: Response) -> Json | None:
        # The account's troubles and outages must never be taken for "no record".
        if response.status in (401, 402, 403, 429) or response.status >= 500:
            raise response.failure()
        if response.body is not None:
            if self._no_record.search(response.body):
                return None
            if self._error.search(response.body):
                raise response.failure(Problem.complaint)
        if response.status == 204 or (body := response.record()) is None:
            return None
        answer = self._result.search(body)
        if answer is None:
            return None
        if not isinstance(answer, dict):
            raise response.failure(Problem.unreadable)
        # Only our verifier may vouch for an address that a finder gives.
        return {name: value for name, value in answer.items() if name != "verification_status"}

    async def check(self, account: Account, deadline: CallDeadline) -> AccountStatus:
        task = TASK_TYPES[self._tool.task_type]
        answer = await self.run(account, deadline, task.clean(task.example))
        if answer is None:
            return AccountStatus(note="It has no record for the example input.")
        filled = [name for name in task.result_fields if answer.get(name) is not None]
        fields = ", ".join(filled) or "no field"
        return AccountStatus(note=f"For the example input, the mapping fills {fields}.")


def _split_url(setting: str, url: str) -> tuple[str, str]:
    if not (parts := _URL.fullmatch(url)):
        problem = "must be an http(s) URL with no login or #, and no placeholder in its host"
        refuse_setting(setting, problem)
    try:
        return str(URL(parts["origin"])), parts["rest"] or "/"
    except ValueError:
        refuse_setting(setting, "its host or port is not valid")


def _checked_placeholders(tool_id: str, tool: CustomTool) -> set[str]:
    known = (*TASK_TYPES[tool.task_type].input_fields, KEY)
    used = set()
    for setting in ("url", "query", "headers", "body"):
        for name in placeholders(getattr(tool, setting)):
            if name not in known:
                problem = f"{{{name}}} is not one of {', '.join(known)}"
                refuse_setting(f"{tool_id}.{setting}", problem)
            used.add(name)
    return used


def _compile(setting: str, expression: str) -> ParsedResult:
    try:
        compiled = jmespath.compile(expression)
    except JMESPathError as error:
        refuse_setting(setting, f"not valid JMESPath: {str(error).splitlines()[0].rstrip(':.')}")
    _check_functions(setting, compiled.parsed)
    return compiled


def _check_functions(setting: str, node: Any) -> None:
    """JMESPath itself would notice a wrong function only once an answer came."""
    if not isinstance(node, dict):
        return
    if node["type"] == "function_expression":
        name, given = node["value"], len(node["children"])
        if name not in Functions.FUNCTION_TABLE:
            refuse_setting(setting, f"JMESPath has no function {name}()")
        takes = Functions.FUNCTION_TABLE[name]["signature"]
        if given < len(takes) or (given > len(takes) and not takes[-1].get("variadic")):
            refuse_setting(setting, f"{name}() takes {len(takes)} argument(s), not {given}")
    for child in node["children"]:
        _check_functions(setting, child)


def _check_result_fields(setting: str, result: ParsedResult, task_type: str) -> None:
    """Catches a misspelt field, where the expression ends in `{field: ...}`."""
    known = (*TASK_TYPES[task_type].result_fields, *_BESIDE_THE_RESULT.get(task_type, ()))
    node = result.parsed
    while node["type"] in ("subexpression", "pipe"):
        node = node["children"][-1]
    for pair in node["children"] if node["type"] == "multi_select_dict" else []:
        if pair["value"] not in known:
            refuse_setting(setting, f"{pair['value']} is not one of {', '.join(known)}")
