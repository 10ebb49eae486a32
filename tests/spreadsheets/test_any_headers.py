"""Made-up headers and cells."""

import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from arettic.spreadsheets.matching import suggest_columns
from arettic.spreadsheets.reading import read_file
from arettic.spreadsheets.table import SheetError
from arettic.spreadsheets.wanted import Wanted
from tests.support.fuzz import built_from, tries

FIELDS = (
    *("first_name", "last_name", "full_name", "email", "domain", "linkedin_url"),
    *("company", "country", "phone", "title"),
)
HEADERS = built_from(
    *("Email", "E-mail 2", "First", "Last", "Name", "Company", "Website", "URL", "LinkedIn"),
    *("Phone", "Title", "Country", "Owner", "Column ", "1", "2", ";", "sep="),
    most=3,
)
CELLS = built_from(
    *("Dana", "Reed", "dana@acme.com", "acme.com", "https://", "linkedin.com/in/", "dana", "@"),
    *("Acme, Inc.", "+1 415 555 0100", "N/A", "Total", "=1+1", "mailto:", " ::: ", ";", "/"),
    most=3,
)
ROWS = st.lists(st.lists(CELLS, max_size=5), max_size=4)
NAMED = st.dictionaries(st.sampled_from(FIELDS), HEADERS, max_size=1)


@tries(150)
@given(st.lists(HEADERS, max_size=4), ROWS, NAMED)
def test_any_list_is_refused_in_words_or_has_each_column_read_as_one_field(headers, rows, named):
    csv.writer(text := io.StringIO()).writerows([headers, *rows])
    wanted = Wanted(FIELDS, named)
    try:
        sheet = read_file("leads.csv", text.getvalue().encode(), wanted)
    except SheetError:
        return
    columns = suggest_columns(sheet, wanted)

    taken = [column for positions in columns.positions.values() for column in positions]
    assert len(set(taken)) == len(taken)
    assert set(taken) <= set(range(len(sheet.headers)))
    read = [columns.values(row) for row in sheet.rows()]
    assert len(read) == sheet.row_count
    assert all(values.keys() <= set(FIELDS) for values in read)
