"""Every feature's tables in one place, to compare the migrations with."""

import importlib
from pathlib import Path

from sqlalchemy import MetaData

from arettic.server.store import metadata


def declared_schema() -> MetaData:
    server = Path(__file__).parent
    for path in sorted(server.rglob("*tables.py")):
        importlib.import_module(
            ".".join((__package__, *path.relative_to(server).with_suffix("").parts))
        )
    return metadata
