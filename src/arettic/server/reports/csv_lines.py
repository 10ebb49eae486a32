"""The lines of a CSV file that an owner opens in a spreadsheet."""

from decimal import Decimal

from arettic.server.money import dollars
from arettic.spreadsheets.csv_table import BYTE_ORDER_MARK, joined

# Each piece of a file is read in a snapshot of its own, so a slow download holds nothing open.
ROWS_A_PIECE = 1000

Cell = str | int | Decimal | None


def header(*names: str) -> str:
    """Without a byte order mark, Excel would read the file in the machine's code page."""
    return BYTE_ORDER_MARK + line(*names)


def line(*cells: Cell) -> str:
    return joined(cells, ",") + "\r\n"


def usd(credits: int) -> Decimal:
    """Returns a number, because text that starts with a minus sign is escaped as a formula."""
    return Decimal(dollars(credits))
