"""The tour's last step: a few company names become people with verified addresses."""

from arettic.cli.responses import Answer
from arettic.cli.terminal import amount, say, say_table
from arettic.sdk.types import SheetRequest

COMPANIES = ("Acme Robotics, Inc.", "Globex", "Initech GmbH", "Northwind Traders")
ROLE, CONDITION = "head of sales", "employee_count >= 50"
REQUEST: SheetRequest = {
    "rows": [{"Company": name} for name in COMPANIES],
    "people": {"role": ROLE, "n": 2},
    "where": [CONDITION],
    "want": ["email"],
}
OPTIONS = f'--role "{ROLE}" --people 2 --where "{CONDITION}" --want email'
AS_CSV = "Company\n" + "".join(f'"{name}"\n' for name in COMPANIES)
FILE_NAME = "companies.csv"


def show_sheet(sheet: Answer) -> None:
    say_table(
        [
            (
                COMPANIES[row["index"]],
                *(row["values"].get(field) for field in ("full_name", "title")),
                row["reason"] or "{email} ({email_status})".format_map(row["values"]),
            )
            for row in sheet["rows"]
        ],
        ("company", "person", "title", "email"),
    )
    say(f"Charged {amount(sheet['charged'])}, of at most {amount(sheet['max_charge'])}.")
