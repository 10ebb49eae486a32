from sqlalchemy import Boolean, Integer, Numeric

from arettic.server.schema import declared_schema
from tests.server.privacy.places import listed_columns


def test_every_sealed_or_text_column_is_listed_once():
    """If this fails, enter the column in `places.py`, and erase from it if need be."""
    columns = [
        f"{table.name}.{column.name}"
        for table in declared_schema().sorted_tables
        for column in table.c
        if not isinstance(column.type, Boolean | Integer | Numeric)
        and column.name.rpartition("_")[2] not in ("id", "hash")
    ]
    assert set(columns) ^ set(listed_columns()) == set()
    assert len(listed_columns()) == len(columns)
