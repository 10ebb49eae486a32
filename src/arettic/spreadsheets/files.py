"""Sheets on disk, for the command line. The input is never changed, and no output is lost."""

import csv
import filecmp
import os
from collections.abc import Callable
from itertools import count, zip_longest
from pathlib import Path
from typing import IO

from arettic.spreadsheets.csv_table import SEPARATORS
from arettic.spreadsheets.table import MAX_BYTES, SheetError, is_workbook


def read_bytes(path: Path) -> bytes:
    """Of a file that is too large, only enough is read for `read_file` to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SheetError(f"{path} cannot be read: {error.strerror}.") from None


def output_path(source: Path, out: Path | None) -> Path:
    """Where the result goes. What would stop it being written is found before any spend."""
    out = out or source.with_name(f"{source.stem}.enriched{source.suffix}")
    if is_workbook(out.name) != is_workbook(source.name):
        raise SheetError(f"The output keeps the input's format: end --out in {source.suffix}.")
    if out.exists() and out.samefile(source):
        raise SheetError("--out names the input file, which is never changed. Give another name.")
    if out.exists() and not out.is_file():
        raise SheetError(f"--out must name a file, and {out} is not one.")
    try:
        _draft_of(out).touch()
        _draft_of(out).unlink()
    except OSError as error:
        raise SheetError(f"{out} cannot be written: {error.strerror}. Give --out.") from None
    return out


def save_file(path: Path, write: Callable[[IO[bytes]], object]) -> Path | None:
    """Saves what `write` writes. A crash leaves whole files, never half of one.

    A file that is already there, and holds anything that the new one does not, is first moved to
    a free name beside it. That name is returned, for the user to be told.
    """
    draft, kept = _draft_of(path), None
    try:
        with draft.open("wb") as target:
            write(target)
            target.flush()
            os.fsync(target.fileno())
        if path.exists() and not _holds_all_of(draft, path):
            names = (path.with_stem(f"{path.stem}.old-{number}") for number in count(1))
            kept = path.rename(next(name for name in names if not os.path.lexists(name)))
        draft.replace(path)
    except OSError as error:
        raise SheetError(
            f"{path} cannot be written: {error.strerror}. If it is open, close it. "
            + (f"The earlier file is now {kept}. " if kept else "")
            + "Running the command again pays for nothing twice."
        ) from None
    finally:
        draft.unlink(missing_ok=True)
    return kept


def _holds_all_of(new: Path, old: Path) -> bool:
    if filecmp.cmp(new, old, shallow=False):
        return True
    # A workbook that differs at all may have gained a colour, a comment or a chart.
    return not is_workbook(old.name) and any(_has_every_cell(new, old, s) for s in SEPARATORS)


def _has_every_cell(new: Path, old: Path, separator: str) -> bool:
    # Latin-1 gives each byte a character, so this compares bytes whatever the encoding is.
    with (
        new.open(encoding="latin-1", newline="") as new_text,
        old.open(encoding="latin-1", newline="") as old_text,
    ):
        new_rows = csv.reader(new_text, delimiter=separator)
        try:
            return all(
                not old_cell or old_cell == new_cell
                for old_row in csv.reader(old_text, delimiter=separator)
                for old_cell, new_cell in zip_longest(old_row, next(new_rows, []))
            )
        except csv.Error:
            return False


def _draft_of(path: Path) -> Path:
    return path.with_name(f".arettic-{os.getpid()}.tmp")
