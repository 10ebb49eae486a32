"""Running SQL straight on the driver, where SQLAlchemy's own work would cost more than it does."""

from typing import Any

from sqlalchemy import Connection


def run_on_driver(
    connection: Connection, sql: str, parameters: tuple[Any, ...] | list[Any] = ()
) -> list[Any]:
    """Gives the statement's rows. With a list of parameters, it runs once for each."""
    cursor = connection.connection.cursor()
    try:
        if isinstance(parameters, list):
            cursor.executemany(sql, parameters)
        else:
            cursor.execute(sql, parameters)
        return list(cursor.fetchall()) if cursor.description else []
    except connection.dialect.loaded_dbapi.Error as error:
        # This raises it as SQLAlchemy's own, and drops the pool's connections if they are dead.
        connection._handle_dbapi_exception(error, sql, None, cursor, None)
