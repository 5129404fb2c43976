"""Bringing a database to this release's format."""

import threading
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData

from app.config import SetupError
from app.storage import tables
from app.storage.database import EVERYTHING, Database

MIGRATIONS = Path(__file__).with_name("migrations")
FORMER_TABLES: dict[str | None, tuple[str, ...]] = {"0001": ("decks",), "0002": ("decks",)}  # By format.

_alembic_turn = threading.Lock()  # Alembic keeps its context in globals.


@cache
def known_formats() -> tuple[str, ...]:
    """Newest first."""
    return tuple(script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions())


def require_known(found: str, holder: str) -> None:
    if found not in known_formats():
        raise SetupError(
            f"{holder} has format {found}, from a newer release; this one reads up to {known_formats()[0]}. "
            "Nothing was changed. Upgrade Castlefall."
        )


def stored_format(connection: Connection) -> str | None:
    """None for an empty database. Refuses a format that this release does not know."""
    found = MigrationContext.configure(connection).get_current_revision()
    if found is not None:
        require_known(found, "The database")
    return found


def stored_tables(connection: Connection) -> MetaData:
    """Our tables as they stand in the database, whatever its format."""
    ours = {*tables.metadata.tables, *FORMER_TABLES.get(stored_format(connection), ())}
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name in ours)
    return found


def upgrade(connection: Connection, to: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with _alembic_turn:
        command.upgrade(config, to)


def migrate(database: Database) -> None:
    """Servers that start together take turns, and all but the first find nothing to do."""
    with database.write(EVERYTHING) as connection:
        if stored_format(connection) != known_formats()[0]:
            upgrade(connection)
    if database.is_sqlite:
        with database.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
