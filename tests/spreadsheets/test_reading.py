import pytest
from openpyxl import Workbook

from arettic.cli.enrich.options import in_options
from arettic.rules import TASK_TYPES, InvalidInput
from arettic.spreadsheets.cases import input_of
from arettic.spreadsheets.files import read_bytes
from arettic.spreadsheets.matching import match_columns
from arettic.spreadsheets.reading import read_file
from arettic.spreadsheets.table import SheetError
from arettic.spreadsheets.wanted import Wanted

CLEAN = "Full name,Website,Notes\nZoë Müller,example.com,x\nAda Lovelace,example.org,y\n"
PEOPLE = [
    {"domain": "example.com", "first_name": "Zoë", "last_name": "Müller"},
    {"domain": "example.org", "first_name": "Ada", "last_name": "Lovelace"},
]


def leads_in(path, task_type, named=None, sheet=None, **options):
    """Each row's input, or what is wrong with it. Errors are worded as a command words them."""
    task = TASK_TYPES[task_type]
    try:
        wanted = Wanted.of_task(task, named or {})
        source = read_file(path.name, read_bytes(path), wanted, worksheet=sheet, **options)
        columns = match_columns(source, wanted)
    except SheetError as error:
        raise SheetError(in_options(str(error))) from None
    leads = []
    for row in source.rows():
        try:
            leads.append(input_of(row, columns, task))
        except InvalidInput as problem:
            leads.append(str(problem))
    return leads


@pytest.fixture
def read(tmp_path):
    def read(content, task="find_email", named=None, name="leads.csv", **options):
        path = tmp_path / name
        if isinstance(content, Workbook):
            path = path.with_suffix(".xlsx")
            content.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [
            lead if isinstance(lead, dict) else None
            for lead in leads_in(path, task, named, **options)
        ]

    return read


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


SAVED_AS = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "semicolons": CLEAN.replace(",", ";").replace(";x", ";a, b, c, d"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "title": "Leads, Q3, Europe, all teams\n\n" + CLEAN,
    "export details": "Website,https://crm.example.com\nName,Autumn campaign\n" + CLEAN,
    "group names": "Contact,Company,\n" + CLEAN,
    "empty rows": CLEAN.replace("x\n", "x\n\n,,\n   \n") + ",,\n",
    "odd headers": CLEAN.replace("Full name,Website", " FULL_NAME ,Web-Site:"),
    "spaces and quotes": CLEAN.replace(",example.com", ', "example.com"'),
    "decomposed accents": CLEAN.replace("ë", "e\u0308"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "line break in a cell": CLEAN.replace(",x", ',"one\ntwo"'),
    "a very long cell": CLEAN.replace(",x", "," + "x" * 200_000),
    "split names": "Prénom,Nom,Site web\nZoë,Müller,example.com\nAda,Lovelace,example.org\n",
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(read, text):
    assert read(text) == PEOPLE


@pytest.mark.parametrize("header", ["E-Mail", "Email Address", "WORK EMAIL", "E-Mail-Adresse"])
def test_usual_headers_are_found_and_their_neighbours_are_not(read, header):
    text = f"Email status,{header},Email opt out\nbounced,ada@example.com,no\n"
    assert read(text, "verify_email") == [{"email": "ada@example.com"}]


def test_a_company_s_name_is_not_taken_for_a_person_s(read):
    with pytest.raises(SheetError, match=r"'Company name', 'Website'.*--column first_name="):
        read("Company name,Website\nAcme Ltd,example.com\n")


def test_two_columns_that_differ_ask_for_a_choice(read):
    text = "Work email,Personal email\nada@example.com,ada@example.org\n"
    with pytest.raises(SheetError, match='--column email="Work email" or --column email="Pers'):
        read(text, "verify_email")
    assert read(text, "verify_email", {"email": "personal EMAIL"}) == [{"email": "ada@example.org"}]


def test_an_empty_or_identical_duplicate_column_is_no_ambiguity(read):
    text = "Email 2,Email,E-mail address\n,ada@example.com,ada@example.com\n"
    assert read(text, "verify_email") == [{"email": "ada@example.com"}]


def test_a_named_whole_name_wins_over_name_parts(read):
    text = "First name,Last name,Boss,Domain\nZoë,Müller,Ada Lovelace,example.org\n"
    assert read(text, named={"full_name": "Boss"}) == PEOPLE[1:]


def test_a_value_that_looks_like_a_header_is_not_one(read):
    text = "Addr,Channel\nada@example.com,Email\nbob@example.com,Phone\n"
    assert read(text, "verify_email") == [
        {"email": "ada@example.com"},
        {"email": "bob@example.com"},
    ]


def test_a_lone_column_keeps_its_commas_and_a_row_number_is_no_setting(read):
    assert read("Query\ncheap, fast CRM\n", "web_search") == [{"query": "cheap, fast CRM", "n": 5}]
    assert read("N,Query\n1,crm\n", "web_search") == [{"query": "crm", "n": 5}]
    assert read("N,Query\n1,crm\n", "web_search", {"n": "N"}) == [{"query": "crm", "n": 1}]


def test_a_bad_row_fails_alone(read):
    assert read(CLEAN + "Cher,example.com\nNo Site\n") == [*PEOPLE, None, None]


def test_a_linkedin_page_as_the_website_spoils_only_a_row_that_needs_a_domain(read, tmp_path):
    text = "Email,Website\nada@example.com,linkedin.com/company/acme\n"
    assert read(text, "enrich_person") == [{"email": "ada@example.com"}]
    (problem,) = leads_in(tmp_path / "leads.csv", "enrich_company")
    assert "'Website' holds a page on a social site" in problem


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(read, encoding):
    with pytest.raises(SheetError, match="--encoding"):
        read(CLEAN.encode(encoding))
    assert read(CLEAN.encode(encoding), encoding=encoding) == PEOPLE


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "is empty"),
        ("ada@example.com\n", {}, "first_name is required"),
        (CLEAN.replace(",x", ',"x'), {}, "Row 2 opens a quote"),
        (CLEAN.replace(",y\n", ',"y'), {}, "Row 3 opens a quote"),
        (CLEAN, {"named": {"phone": "Notes"}}, "no field 'phone'"),
        (CLEAN, {"named": {"domain": "Site"}}, "no column is headed 'Site'"),
        (CLEAN, {"encoding": "klingon"}, "not an encoding"),
        (CLEAN, {"name": "leads.xlsx"}, "not a readable XLSX"),
        (CLEAN, {"name": "leads.xls"}, "as .xlsx or as CSV"),
        (CLEAN, {"sheet": "Leads"}, "no worksheet 'Leads'"),
    ],
)
def test_what_cannot_be_read_names_the_cause(read, content, options, message):
    with pytest.raises(SheetError, match=message):
        read(content, **options)


ROWS = [line.split(",") for line in CLEAN.splitlines()]


def test_the_worksheet_with_the_leads_is_found(read):
    offset = [["Leads"], [], *([None, *row] for row in ROWS)]
    assert read(workbook(Notes=[["Read me"]], Leads=offset)) == PEOPLE


def test_two_worksheets_of_leads_ask_for_a_choice(read):
    book = workbook(May=ROWS, June=[ROWS[0], ROWS[2]])
    with pytest.raises(SheetError, match='--sheet "May"'):
        read(book)
    assert read(book, sheet="june") == PEOPLE[1:]


def test_a_link_stands_for_its_address_only_in_a_column_of_addresses(read):
    book = workbook(Leads=[ROWS[0], ["Zoë Müller", "Site"]])
    book["Leads"]["A2"].hyperlink = "https://www.linkedin.com/in/zoe"
    book["Leads"]["B2"].hyperlink = "https://www.example.com/"
    assert read(book) == PEOPLE[:1]
