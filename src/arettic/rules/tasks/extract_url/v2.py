"""The second pass rule of extract_url, which judges a whole page and delivers a part of it."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from arettic.rules.base import Json, PassRule, Verdict, VerdictWithWhole, decided
from arettic.rules.normalize.v1.fields import between, whole_number
from arettic.rules.normalize.v1.text import clean_text, sendable, vendor_text
from arettic.rules.normalize.v1.urls import vendor_url
from arettic.rules.tasks.extract_url import v1
from arettic.rules.tasks.extract_url.pages_v2.addresses import was_diverted
from arettic.rules.tasks.extract_url.pages_v2.reasons import MIN_MAIN_TEXT, reason_to_refuse
from arettic.rules.tasks.extract_url.parts import part_of

# About 500 pages of dense print. What lies beyond is left out, and the result says so.
MAX_WHOLE_CHARS = 2_000_000
MAX_FOCUS_LENGTH = 500


def _clean_focus(value: object) -> str:
    return clean_text(value, limit=MAX_FOCUS_LENGTH, multiline=True)


class ExtractUrlInput(v1.ExtractUrlInput):
    offset: Annotated[int, Field(ge=0, le=MAX_WHOLE_CHARS), between(0, MAX_WHOLE_CHARS)] | None = (
        Field(None, description="Where the content starts: an earlier result's next_offset.")
    )
    focus: Annotated[str, BeforeValidator(_clean_focus)] | None = Field(
        None, description="A question. The content is then the passages that best answer it."
    )


class ExtractUrlResult(v1.ExtractUrlResult):
    total_chars: int = Field(description="The length of the whole page's text.")
    next_offset: int | None = Field(description="The offset of the next part, while there is one.")


class ExtractUrlV2(PassRule):
    version = "v2"
    passes_if = (
        f"The page answered 2xx and has at least {MIN_MAIN_TEXT} characters of main text. It is "
        "not a bot wall, a login wall, a script shell, a paywall's teaser, or a consent, parked, "
        "default-server, maintenance or error page, and a deep link did not end at a home, login "
        "or consent page."
    )
    input_model = ExtractUrlInput
    result_model = ExtractUrlResult
    taken_on_trust = "that the page answered 2xx, and that its markup showed no wall"

    def judge(self, input: Json, vendor_result: Json) -> Verdict:
        """An answer may also have `http_status`, `blocked`, `too_large` and `markup`."""
        text = content if isinstance(content := vendor_result.get("content"), str) else ""
        whole = {
            "url": vendor_url(vendor_result.get("url")) or input["url"],
            "title": vendor_text(vendor_result.get("title")),
            "content": sendable(text[:MAX_WHOLE_CHARS]).strip(),
            "truncated": len(text) > MAX_WHOLE_CHARS or vendor_result.get("truncated") is True,
        }
        # The whole page is judged, so the part that is asked for cannot change the verdict.
        reason = _reason_to_fail(input, vendor_result, whole)
        part = part_of(whole, input)
        if reason is None and part["content"] is None:
            reason = "offset_past_end"
        return (
            decided(part, reason) if reason else VerdictWithWhole("passed", None, part, whole=whole)
        )

    def recheck(self, input: Json, result: Json) -> Verdict | None:
        is_whole = len(result.get("content") or "") == result.get("total_chars")
        return self.check(input, result) if is_whole else None


def _reason_to_fail(input: Json, vendor_result: Json, whole: Json) -> str | None:
    if vendor_result.get("blocked") is True:
        return "blocked"
    status = whole_number(vendor_result.get("http_status"), least=100, most=999)
    if status is not None and not 200 <= status < 300:
        return f"http_status:{status}"
    if was_diverted(input["url"], whole["url"]):
        return "blocked"
    if vendor_result.get("too_large") is True:
        return "too_large"
    reason = reason_to_refuse(
        requested_url=input["url"],
        title=whole["title"] or "",
        text=whole["content"],
        markup=vendor_result.get("markup"),
    )
    is_empty = reason == "too_short" and not whole["content"] and status is None
    return "no_result" if is_empty else reason
