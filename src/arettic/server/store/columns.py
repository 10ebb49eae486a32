"""What every table is made of."""

import uuid_utils
from sqlalchemy import BigInteger, MetaData, Text

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pk",
        "fk": "%(table_name)s_%(column_0_name)s_fk",
        "uq": "%(table_name)s_%(column_0_N_name)s_unique",
    }
)

# Ids are compared byte by byte on both databases, so that their order is their age.
Id = Text().with_variant(Text(collation="C"), "postgresql")
# Milliseconds since the epoch.
Moment = BigInteger()


def new_id() -> str:
    """A time-ordered UUID, so that new rows land at the end of every index."""
    return str(uuid_utils.uuid7())
