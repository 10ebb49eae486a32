"""Made-up conditions and cells."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arettic.server.sheets.conditions import SPELLINGS, Subject, parse_condition
from arettic.server.sheets.quantities import span_of, span_of_cell
from tests.support.fuzz import built_from, tries

SUBJECTS = {name: Subject(field=name) for name in ("employee_count", "country", "title")}
SUBJECTS |= {"Signed up in": Subject(column=0)}
VALUES = built_from(
    *("0", "1", "50", "000", "9" * 40, ",", ".", "-", "–", "to", "+", "k", "M", "bn", "$", "%"),
    *("e+99", "e-99", "<", ">=", "2026-02-", "28", "30", "US", "Korea", "people", " and ", ", "),
    most=5,
)
COMPARISONS = st.sampled_from(list(SPELLINGS)) | built_from(*SPELLINGS, "n", "s", most=3)


@tries(200)
@given(st.sampled_from(list(SUBJECTS)), COMPARISONS, VALUES, VALUES)
def test_any_condition_is_refused_in_words_or_judges_any_cell(name, comparison, value, cell):
    text = f"{name} {comparison} {value}"
    try:
        condition = parse_condition(text, SUBJECTS.get)
    except (ValueError, LookupError) as refusal:
        # A subclass would be an accident, whose message was not written for the user.
        if type(refusal) not in (ValueError, LookupError):
            raise
        return
    holds = condition.holds_for(cell)
    opposite = replace(condition, negated=not condition.negated).holds_for(cell)
    assert (holds, opposite) in ((True, False), (False, True), (None, None))
    assert parse_condition(condition.text, SUBJECTS.get) == condition


@tries(200)
@given(VALUES, st.booleans())
def test_any_cell_that_is_a_quantity_has_its_ends_in_order(cell, whole):
    if span := span_of(cell, whole=whole):
        low, high = span_of_cell(cell, whole=whole)
        assert low <= span[0] <= span[1] <= high


@pytest.mark.parametrize("text", ["title İS cto", "title ıs cto", "title containſ cto"])
def test_a_word_that_only_folds_to_a_comparison_is_not_taken_for_an_unknown_column(text):
    with pytest.raises(ValueError, match="needs a name, a comparison and a value"):
        parse_condition(text, SUBJECTS.get)


RANGES = st.tuples(st.integers(0, 20), st.integers(0, 6)).map(lambda r: range(r[0], sum(r) + 1))


@given(st.lists(RANGES, min_size=1, max_size=5), RANGES)
def test_a_range_is_in_a_list_only_if_one_value_takes_in_all_of_it(listed, cell):
    written = [f"{one[0]}-{one[-1]}" for one in (cell, *listed)]
    condition = parse_condition(f"employee_count in {', '.join(written[1:])}", SUBJECTS.get)
    is_inside = any(set(cell) <= set(one) for one in listed)
    is_apart = all(set(cell).isdisjoint(one) for one in listed)
    assert condition.holds_for(written[0]) is (True if is_inside else False if is_apart else None)
