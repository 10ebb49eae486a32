"""Keeps an answer small enough for a model's context, and says what was left out."""

from bisect import bisect_right
from collections.abc import Callable

import orjson

from arettic.rules.base import Json

# Claude Code puts a result of over 50,000 characters in a file, where the model does not see it.
TARGET_SIZE = 45_000
MAX_SIZE = 60_000
# A row's long text is cut no shorter than this. Rows are left for the next call instead.
MIN_SHARE = 800
# JSON can take seven times the room of the text that it quotes.
MAX_QUOTED_CHARS = 6_000


def size_of(value: object) -> int:
    """Bytes on the wire, where the answer is a string inside JSON.

    That is never less than its characters, however a client counts them, and it follows the number
    of tokens more closely in scripts other than Latin.
    """
    text = orjson.dumps(value)
    return len(text) + text.count(b'"') + text.count(b"\\")


def fit(render: Callable[[int, int], Json], rows: int) -> tuple[int, int]:
    """The most rows that fit the target, and then the largest share that each of them can have.

    `render(count, share)` is the answer with its first `count` rows, the long text of each cut to
    `share`, and a `cut` for what it leaves out. Short rows leave their room to the long ones.
    """

    def largest(candidates: range, answer_for: Callable[[int], Json]) -> int:
        # The last may fit though the one before it does not, since it needs no `cut`.
        if size_of(answer_for(candidates[-1])) <= TARGET_SIZE:
            return candidates[-1]
        fitting = bisect_right(candidates, TARGET_SIZE, key=lambda n: size_of(answer_for(n)))
        return candidates[max(fitting - 1, 0)]

    count = largest(range(min(rows, 1), rows + 1), lambda count: render(count, MIN_SHARE))
    return count, largest(range(MIN_SHARE, TARGET_SIZE + 1), lambda share: render(count, share))


def cut(left: str, tool: str, **arguments: object) -> Json:
    """The mark of an answer or a row that is not whole: what is left, and the call that gets it."""
    return {"left": left, "free_call": {"tool": tool, "arguments": arguments}}


def within_bound(answer: Json, *, route: str) -> Json:
    """The last resort, for an answer that has no rows to leave out. `route` gives all of it."""
    if size_of(answer) <= MAX_SIZE:
        return answer
    text = orjson.dumps(answer).decode()
    left = f"The answer is {len(text)} characters of JSON, which is too long for MCP."
    return {"cut": {"left": left, "free_route": route}, "beginning": text[:MAX_QUOTED_CHARS]}


def short_message(message: str) -> str:
    if (left := len(message) - MAX_QUOTED_CHARS) <= 0:
        return message
    return (
        f"{message[:MAX_QUOTED_CHARS]}… ({left} more characters. Mend this much and call again, "
        "free, to see the rest.)"
    )
