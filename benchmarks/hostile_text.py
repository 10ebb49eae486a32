"""Times each rule and parser on hostile text at two sizes, and fails if one is not linear.

    python -m benchmarks.hostile_text [SUBJECT ...]

The larger text is four times as long, so a ratio of 4 is linear and one of 16 is quadratic. A
ratio near 1 means that a limit on length was reached first.
"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress

from arettic.rules import TASK_TYPES, InvalidInput, Json
from arettic.rules.tasks.extract_url.focus import best_passages
from arettic.rules.tasks.find_phone.v1 import EVIDENCE
from arettic.server.providers.builtin.smtp_replies import read_reply
from arettic.server.sheets.conditions import Subject, parse_condition
from arettic.spreadsheets.contents import is_data
from arettic.spreadsheets.headers import is_usual
from arettic.spreadsheets.matching import suggest_columns
from arettic.spreadsheets.reading import read_rows
from arettic.spreadsheets.table import SheetError
from arettic.spreadsheets.wanted import Wanted

SMALL_CHARS, LARGE_CHARS = 4000, 16_000
MAX_RATIO = 8
# Below this, a ratio is mostly noise.
MIN_SECONDS = 0.002
REPEATS = 2
MAX_CONDITION_CHARS = 1000

# Each is repeated to make a text.
UNITS = (
    "a", " ", "a ", "a.", "a@", "1", "A. ", "(", "[a](", '"a ', "<", "&amp;", "-", "a, ", "\u0301",
    "陶", "🚀a", "%2F", "she/", "van der ", "user  ",
    "1,", "1 or ", "VP of ", "a/", "&amp;amp;", "<b>", "# a\n", "a.com ",
    "Home\n", "Page not found, sorry.\n",
    "Subscribe to continue reading this article today.\n",
    "We will be back soon, we are sorry.\nA1\nB2\nC3\nD4\nE5\n",
)  # fmt: skip
DANA = {"first_name": "Dana", "last_name": "Reed", "domain": "acme.com"}


def judge(task_type: str, raw: Json, answer: Json) -> None:
    task = TASK_TYPES[task_type]
    with suppress(InvalidInput):
        task.check(task.clean(raw), answer)


def everywhere(text: str, task_type: str) -> Json:
    """An answer with the text in every field."""
    return dict.fromkeys(TASK_TYPES[task_type].rule.result_model.model_fields, text)


def judge_cell(text: str) -> None:
    """The condition grows with the cell, so a cell that is read once for each value shows."""
    for comparison in ("in", "contains", ">"):
        with suppress(ValueError):
            written = f"size {comparison} {text[: len(text) * MAX_CONDITION_CHARS // LARGE_CHARS]}"
            parse_condition(written, lambda _name: Subject(column=0)).holds_for(text)


def match_row(text: str) -> None:
    wanted = Wanted(("full_name", "email", "domain", "company", "phone"), {})
    with suppress(SheetError):
        suggest_columns(read_rows([{text: text, "Name": text, "Email": text}]), wanted)


SUBJECTS: dict[str, Callable[[str], object]] = {
    "full_name": lambda text: judge("find_email", {"full_name": text, "domain": "acme.com"}, {}),
    "find_email": lambda text: judge("find_email", DANA, {"email": f"{text}@acme.com"}),
    "verify_email": lambda text: judge("verify_email", {"email": "a@acme.com"}, {"status": text}),
    "enrich_person": lambda text: judge(
        "enrich_person", {"email": "dana@acme.com"}, everywhere(text, "enrich_person")
    ),
    "enrich_company": lambda text: judge(
        "enrich_company", DANA, everywhere(text, "enrich_company") | {"domain": "acme.com"}
    ),
    "web_search": lambda text: judge(
        "web_search",
        {"query": "anvils"},
        {"results": [{"url": f"https://google.com/url?q={text}", "published": text}]},
    ),
    "extract_url": lambda text: judge(
        "extract_url", {"url": "acme.com/a"}, {"title": "Acme", "content": text}
    ),
    "page title": lambda text: judge(
        "extract_url", {"url": "acme.com/a"}, {"title": text, "content": "Sorry, not found."}
    ),
    "find_domain": lambda text: (
        judge("find_domain", {"company": text}, {}),
        judge("find_domain", {"company": "Acme"}, {"domain": "acme.com", "name": text}),
    ),
    "find_people": lambda text: (
        judge("find_people", DANA | {"role": text}, {}),
        judge("find_people", DANA | {"role": "sales"}, {"people": [DANA | {"title": text}] * 5}),
    ),
    "find_phone": lambda text: judge(
        "find_phone", DANA, {"phone": "+12025550123"} | dict.fromkeys(EVIDENCE, text)
    ),
    "search filters": lambda text: [
        judge("web_search", {"query": "anvils", name: text}, {})
        for name in ("include_domains", "published_after", "country")
    ],
    "focus": lambda text: best_passages(text, text[:400], 200),
    "condition": judge_cell,
    "SMTP reply": lambda text: read_reply(550, text, host="mx.acme.com"),
    "sheet header": lambda text: (is_usual(text), is_data(text)),
    "sheet columns": match_row,
}


def seconds(subject: Callable[[str], object], unit: str, chars: int) -> float:
    text = unit * (chars // len(unit))
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        subject(text)
        times.append(time.process_time() - start)
    return min(times)


def main() -> int:
    worst = 0.0
    for name in sys.argv[1:] or SUBJECTS:
        subject = SUBJECTS[name]
        pairs = {
            unit: (seconds(subject, unit, SMALL_CHARS), seconds(subject, unit, LARGE_CHARS))
            for unit in UNITS
        }
        ratios = {unit: large / small for unit, (small, large) in pairs.items()}
        slow = [unit for unit in UNITS if pairs[unit][1] >= MIN_SECONDS]
        unit = max(slow, key=ratios.__getitem__) if slow else max(UNITS, key=lambda u: pairs[u][1])
        worst = max(worst, ratios[unit] if slow else 0)
        print(f"{name:<16}{ratios[unit]:5.1f} x {1000 * pairs[unit][1]:8.1f} ms  {unit[:30]!r}")
    return 0 if worst <= MAX_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
