"""Transactions, migrations and encryption, the same on SQLite and on PostgreSQL."""

from arettic.server.store.columns import Id, Moment, metadata, new_id
from arettic.server.store.database import Store
from arettic.server.store.transaction import Tx

__all__ = ["Id", "Moment", "Store", "Tx", "metadata", "new_id"]
