"""Lists page by cursor, newest first. A cursor is the last id of the page before."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Row, Select

from arettic.server.store.transaction import Tx


class Paging(BaseModel):
    cursor: str | None = Field(
        None, pattern=r"^[0-9a-f-]{0,36}$", description="`next_cursor` from the page before."
    )
    limit: int = Field(50, ge=1, le=200)


def page(
    tx: Tx, query: Select[*tuple[Any, ...]], id_column: ColumnElement[str], paging: Paging
) -> tuple[Sequence[Row[*tuple[Any, ...]]], str | None]:
    """One page of `query`, and the cursor of the next if there is one."""
    if paging.cursor:
        query = query.where(id_column < paging.cursor)
    rows = tx.execute(query.order_by(id_column.desc()).limit(paging.limit + 1)).all()
    if len(rows) <= paging.limit:
        return rows, None
    return rows[:-1], rows[-2]._mapping[id_column]
