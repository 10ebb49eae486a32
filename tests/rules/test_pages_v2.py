import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arettic.rules import TASK_TYPES, InvalidInput
from arettic.rules.tasks.extract_url.focus import GAP
from arettic.rules.tasks.extract_url.parts import part_of
from arettic.rules.tasks.extract_url.v2 import MAX_WHOLE_CHARS
from benchmarks.verdicts.sets.extract_url import trials_of
from benchmarks.verdicts.sets.extract_url.samples import samples

RULE = TASK_TYPES["extract_url"].rule_at("v2")
URL = "https://acme.com/story"
PROSE = "The foundry has cast anvils beside the river for ninety years. " * 5
LONG = "\n\n".join(f"Part {n}. {PROSE}" for n in range(60))
# The tuning pages that the rule still gets wrong. They count in `make verdicts`.
KNOWN_MISTAKES = {
    # A wiki's notice of a missing page, under that page's own name.
    "https://acme.com/wiki/Quartz_glass",
    # PHP's warnings, in whole sentences.
    "https://acme.com/services/roof-repair/",
}


def check(answer, **input):
    return RULE.check(RULE.clean({"url": URL} | input), answer)


@pytest.mark.parametrize(
    "step", [pytest.param(7, marks=pytest.mark.slow), pytest.param(1, marks=pytest.mark.long)]
)
def test_the_pages_that_the_rule_was_tuned_on_get_their_verdicts_in_every_form(step):
    pages = list(samples("tuning"))[::step]
    wrong = {page.url for page in pages if any(trial.is_mistake for trial in trials_of(page))}
    assert len(pages) > 400
    assert wrong == KNOWN_MISTAKES & {page.url for page in pages}


@pytest.mark.parametrize(
    ("requested", "final", "reason"),
    [
        ("acme.com/blog/2019/pricing", "acme.com/", "blocked"),
        ("acme.com/blog/why-acme", "www.acme.com/en-us/index.html?from=blog", "blocked"),
        ("acme.com/?p=12", "acme.com/", "blocked"),
        ("acme.com/blog/2019/pricing", "globex.com/", "blocked"),
        ("acme.com/report", "acme.com/login?next=/report", "blocked"),
        ("acme.com/report", "consent.acme.com/m?continue=x", "blocked"),
        ("acme.com/report", "acme.com/errors/404.html", "blocked"),
        ("acme.com/", "www.hugedomains.com/domain_profile.cfm?d=acme.com", "blocked"),
        ("acme.com/index.html", "www.acme.com/de/", None),
        ("acme.com/blog", "blog.acme.com/", None),
        ("acme.com/team", "acme.com/#team", None),
        ("acme.com/post/12", "acme.com/?p=12", None),
        ("acme.com/p/12", "acme.com/blog/login-forms-that-work", None),
        ("acme.com/docs/errors", "acme.com/en/docs/errors", None),
        ("acme.com/api/v1/faults", "acme.com/docs/api/errors", None),
        ("bit.ly/3xKq9", "acme.com/", None),
    ],
)
def test_where_a_request_ended(requested, final, reason):
    assert check({"url": f"https://{final}", "content": PROSE}, url=requested).reason == reason


def test_the_providers_own_signals_come_first():
    assert check({"content": PROSE, "http_status": 404}).reason == "http_status:404"
    assert check({"content": PROSE, "blocked": True}).reason == "blocked"
    assert check({"too_large": True, "http_status": 200}).reason == "too_large"
    assert check({"content": None}).reason == "no_result"


def test_a_page_needs_200_characters_and_a_chinese_one_counts_as_three():
    reasons = [check({"content": text}).reason for text in ("a" * 200, "a" * 199, "陶" * 67)]
    assert reasons == [None, "too_short", None]


def test_the_new_fields_are_absent_unless_given():
    assert RULE.clean({"url": URL, "focus": " "}) == {"url": URL, "max_chars": 40_000}
    assert RULE.clean({"url": URL, "offset": "0"})["offset"] == 0
    with pytest.raises(InvalidInput, match="offset: must be a whole number from 0"):
        RULE.clean({"url": URL, "offset": -1})


@settings(max_examples=20, derandomize=True, deadline=None)
@given(max_chars=st.integers(200, 30_000))
def test_the_parts_join_up_to_the_whole_page(max_chars):
    verdict = check({"content": LONG}, max_chars=max_chars)
    parts = [verdict.result]
    while offset := parts[-1]["next_offset"]:
        parts.append(part_of(verdict.whole, {"max_chars": max_chars, "offset": offset}))
    assert "".join(part["content"] for part in parts) == LONG.strip()
    assert [part["truncated"] for part in parts] == [True] * (len(parts) - 1) + [False]


def test_an_offset_past_the_end_is_free():
    assert check({"content": PROSE}, offset=5000).reason == "offset_past_end"


def test_only_a_whole_page_is_checked_again():
    input = RULE.clean({"url": URL, "offset": len(LONG) - 50})
    assert RULE.recheck(input, RULE.check(input, {"content": LONG}).result) is None
    assert (
        RULE.recheck(RULE.clean({"url": URL}), check({"content": LONG}).result).status == "passed"
    )


@pytest.mark.parametrize(
    ("question", "first", "last"),
    [
        ("Who quenched the blades?", "Mara quenches each blade in oil.", "Blades are sold."),
        ("窯の温度は？", "窯の温度は千二百度です。", "温度を記録します。"),
    ],
)
def test_focus_gives_the_best_passages_in_page_order(question, first, last):
    page = f"{LONG}\n\n{first}\n\n{LONG}\n\n{last}"
    result = check({"content": page}, focus=question, max_chars=1300).result
    before, after = result["content"].split(GAP)[-2:]
    assert (first in before, last in after) == (True, True)
    assert len(result["content"]) <= 1300
    assert (result["total_chars"], result["truncated"]) == (len(page), True)


@pytest.mark.parametrize("question", ["zebra", "?!"])
def test_a_focus_that_matches_nothing_gives_the_beginning(question):
    assert check({"content": LONG}, focus=question, max_chars=200).result["content"] == LONG[:200]


@pytest.mark.parametrize("unit", ["[", "![](", "[a](()", "\u0301\u0316", "-\n", "A. ", '"', "| a "])
def test_a_hostile_page_past_the_limit_gets_a_verdict(unit):
    content = unit * (MAX_WHOLE_CHARS // len(unit) + 1)
    assert check({"content": content}).result["truncated"] is True
