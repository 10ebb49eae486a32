"""JSON rows that are written back as a new workbook."""

import io
from itertools import chain, starmap
from typing import IO

import openpyxl
from openpyxl.xml.constants import SHEET_MAIN_NS

from arettic.spreadsheets.json_table import JsonTable
from arettic.spreadsheets.table import XLSX, Additions
from arettic.spreadsheets.xlsx.adding import new_row
from arettic.spreadsheets.xlsx.saving import save
from arettic.spreadsheets.xlsx.workbook import Workbook
from arettic.spreadsheets.xlsx.worksheet import MAX_CELL_LENGTH


class JsonWorkbook(JsonTable):
    max_cell_length = MAX_CELL_LENGTH
    media_type = XLSX

    def write(self, additions: Additions, target: IO[bytes]) -> None:
        # openpyxl makes only the empty workbook, since it would put the rows on disk unencrypted.
        openpyxl.Workbook().save(empty := io.BytesIO())
        book = Workbook(empty.getvalue())
        worksheet = chain(
            [f'<worksheet xmlns="{SHEET_MAIN_NS}"><sheetData>'.encode()],
            starmap(new_row, enumerate(self.extended(additions))),
            [b"</sheetData></worksheet>"],
        )
        save(book, dict.fromkeys(book.visible, worksheet), target)
