"""Text on its way into a CSV cell."""

import re

# Spreadsheets also take the full-width forms of these signs as the start of a formula.
STARTS_A_FORMULA = re.compile(r"\s*[-=+@－＝＋＠]")
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
# Every usual separator, since a spreadsheet set up for another one would split the cell there.
NEEDS_QUOTES = re.compile('[,;\t|"\r\n]')


def text_cell(text: str) -> str:
    """The cell as it stands in the file. A spreadsheet shows it, and never runs it."""
    text = CONTROL_CHARACTERS.sub("", text)
    if STARTS_A_FORMULA.match(text):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text
