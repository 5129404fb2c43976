"""Running the statements of a tap."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Select, TextClause, UpdateBase
from sqlalchemy.dialects import sqlite

Statement = Select[*tuple[Any, ...]] | UpdateBase | TextClause


@cache
def _for_sqlite(statement: Statement) -> str:
    return str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))


def driver_of(connection: Connection) -> Any:
    return connection.connection.driver_connection


def fetch_one(connection: Connection, statement: Statement, values: dict[str, Any]) -> Sequence[Any] | None:
    """On SQLite this goes straight to the driver: SQLAlchemy's bookkeeping costs more than the statement does."""
    if connection.dialect.name != "sqlite":
        return connection.execute(statement, values).first()
    rows = driver_of(connection).execute(_for_sqlite(statement), values).fetchall()
    return rows[0] if rows else None


def write(connection: Connection, statement: Statement, *rows: dict[str, Any]) -> None:
    if connection.dialect.name != "sqlite":
        connection.execute(statement, rows)
    else:
        driver_of(connection).executemany(_for_sqlite(statement), rows)
