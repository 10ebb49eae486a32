"""Fits a purchase's results into one answer: that of `execute`, or a page of `get_job`."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate

from arettic.rules import TASK_TYPES, TaskType
from arettic.rules.base import InvalidInput, Json
from arettic.server.http.mcp.bounds import cut, fit, size_of
from arettic.server.purchases.validate import clean_input

CUT_NOTE = (
    "An item with `cut` shows only some of its result, which is not what the receipt hashes. "
    "Its free_call gets the rest for as long as results are kept."
)


def bounded_results(answer: Json, *, inputs: Sequence[object] = (), result_offset: int = 0) -> Json:
    """`inputs` are the request's, where there is one. `result_offset` applies to every item."""
    results = _Results(answer, TASK_TYPES[answer["task_type"]], inputs, result_offset)
    count, share = fit(results.render, len(results.items))
    return results.render(count, share, choose=True)


@dataclass(frozen=True, slots=True)
class _Results:
    answer: Json
    task: TaskType
    inputs: Sequence[object]
    start: int

    @property
    def items(self) -> list[Json]:
        """The answer to one input is its own only item."""
        items: list[Json] = self.answer.get("items", [self.answer])
        return items

    def render(self, count: int, share: int, *, choose: bool = False) -> Json:
        """Choosing the best of each text is slow, so it waits until the sizes are settled."""
        shown = [self._item(item, share, choose=choose) for item in self.items[:count]]
        page: Json = self.answer | {"items": shown} if "items" in self.answer else dict(shown[0])
        if any("cut" in item for item in shown):
            page["cut_note"] = CUT_NOTE
        if count < len(self.items):
            page["next_offset"] = self.items[count]["index"]
        if "next_offset" in page:
            page["cut"] = self._further_items(page["next_offset"])
        return page

    def _further_items(self, index: int) -> Json:
        left = f"{self.answer['summary']['items'] - index} more items"
        if "receipt_id" not in self.answer:
            return {"left": f"{left}. Send the inputs from index {index} on: a test key is free."}
        return cut(left, "get_job", job_id=self.answer["receipt_id"], offset=index)

    def _item(self, item: Json, share: int, *, choose: bool) -> Json:
        result, index = item.get("result", {}), item.get("index", 0)
        whole = result.get(self.task.long_field)
        if not whole:
            return item
        end = min(self.start + _how_many(whole, self.start, share), len(whole))
        if self.start == 0 and end == len(whole):
            return item
        if choose and (best := self._best(index, result, end)):
            return item | {"result": best, "cut": self._rest(index, whole, 0)}
        excerpt = self.task.excerpt(result, self.start, end)
        return item | {"result": excerpt, "cut": self._rest(index, whole, end)}

    def _best(self, index: int, result: Json, length: int) -> Json | None:
        with suppress(IndexError, InvalidInput):
            return self.task.best_excerpt(
                clean_input(self.task, self.inputs[index]), result, length
            )
        return None

    def _rest(self, index: int, whole: Sequence[object], offset: int) -> Json:
        unit = "characters" if isinstance(whole, str) else "entries"
        if offset == len(whole):
            return {"left": f"Nothing follows. The first {self.start} {unit} are left out."}
        left = f"{len(whole) - offset} of {len(whole)} {unit} of {self.task.long_field}"
        if "receipt_id" not in self.answer:
            return {"left": f"{left}. Send this input alone, in parts: a test key is free."}
        job_id = self.answer["receipt_id"]
        return cut(left, "get_job", job_id=job_id, offset=index, limit=1, result_offset=offset)


def _how_many(whole: Sequence[object], start: int, share: int) -> int:
    """How many characters or entries make up a share. It is never 0, or paging would not end."""
    if isinstance(whole, str):
        return share
    return max(1, bisect_right(list(accumulate(map(size_of, whole[start:]))), share))
