from sqlalchemy import Column, Integer, LargeBinary, Table, Text

from arettic.server.store.columns import Moment, metadata

# The newest row holds the keys in use. Older ones remain for their public keys.
keyring = Table(
    "keyring",
    metadata,
    Column("generation", Integer, primary_key=True, autoincrement=False),
    Column("wrapped_keys", LargeBinary, nullable=False),
    Column("key_id", Text, nullable=False),
    Column("public_key", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
)
