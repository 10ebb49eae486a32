"""Prints what users and vendors wrote as text: it can set no colour and move no cursor."""

import io
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import typer

# Control characters but the tab and the line feed, lone surrogates, and text-direction overrides.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
# Wide enough that a table is never squeezed; the terminal wraps what it must.
TABLE_WIDTH = 1000


def printable(value: object) -> str:
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(value).replace("\r\n", "\n"))


def say(text: str = "", *, err: bool = False) -> None:
    typer.echo(printable(text), err=err)


def agrees(question: str) -> bool:
    """Ctrl-C and the end of the input count as no."""
    try:
        return typer.confirm(question, err=True)
    except typer.Abort:
        return False


def amount(money: Mapping[str, Any]) -> str:
    return f"{counted(int(money['credits']), 'credit')} (${money['usd']})"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def say_table(
    rows: Iterable[Sequence[object]],
    headers: Sequence[str] = (),
    *,
    right: Collection[int] = (),
    err: bool = False,
) -> None:
    """`right` holds the positions of the columns of numbers."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(*headers, box=None, pad_edge=False, show_header=bool(headers))
    for row in rows:
        table.add_row(*(Text("-" if cell is None else printable(cell)) for cell in row))
    for position, column in enumerate(table.columns):
        column.justify = "right" if position in right else "left"
    rendered = io.StringIO()
    Console(file=rendered, width=TABLE_WIDTH, color_system=None).print(table)
    for line in rendered.getvalue().splitlines():
        typer.echo(line.rstrip(), err=err)


def say_fields(fields: Mapping[str, Any], indent: str = "  ") -> None:
    """Prints one field a line, all indented, so that no vendor's text can pose as our output."""
    for name, value in fields.items():
        if isinstance(value, list):
            for number, entry in enumerate(value, start=1):
                say(f"{indent}{number}.")
                say_fields(entry, indent + "  ")
        elif value is not None:
            text = str(value).lower() if isinstance(value, bool) else str(value)
            say(f"{indent}{name}: {text}".replace("\n", f"\n{indent}  "))
