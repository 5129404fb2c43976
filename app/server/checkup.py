"""`castlefall check`: what is right and wrong with a set-up. It changes nothing."""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from app.config import MEGABYTE, Config, SetupError
from app.lists.catalogue import Catalogue
from app.server.launch import address_for_phones, listen, require_workable
from app.server.master import gunicorn_settings
from app.storage import schema
from app.storage.backup import count_rooms
from app.storage.database import Database, StorageFailure

LOW_DISK_MEGABYTES = 50
FEW_CONNECTIONS = 2000

Findings = Iterator[tuple[str, str]]  # "ok", "note" or "problem", and a sentence


def check(config: Config, database: Database) -> Findings:
    parts: tuple[Callable[[Config, Database], Findings], ...] = (_folder, _database, _lists, _settings, _network)
    for part in parts:
        try:
            yield from part(config, database)
        except SetupError as error:
            yield "problem", str(error)
        except StorageFailure as failure:
            yield "problem", database.advice(failure)


def _folder(config: Config, _: Database) -> Findings:
    nearest = next(path for path in (config.data, *config.data.parents) if os.access(path, os.F_OK))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise SetupError(f"{nearest} is not a folder that this user can write to. Choose one with --data.")
    free = shutil.disk_usage(nearest).free // MEGABYTE
    if free < LOW_DISK_MEGABYTES:
        raise SetupError(f"The disk of {config.data} has only {free} MB free. Make room before a game.")
    yield "ok", f"The data folder is {config.data}, with {free:,} MB free."


def _database(_: Config, database: Database) -> Findings:
    found = None
    if not database.file or Path(database.file).exists():
        with database.read() as connection:
            found = schema.stored_format(connection)
            if database.is_sqlite and connection.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                raise SetupError(f"{database.label} is damaged. Move it aside and restore a backup.")
            rooms = count_rooms(connection) if found else 0
    if found is None:
        yield "note", f"The database {database.label} is empty; serve will set it up."
    elif found != schema.known_formats()[0]:
        yield "note", f"The database has the older format {found}; serve will migrate it. Take a backup first."
    else:
        yield "ok", f"The database {database.label} has format {found}. Rooms: {rooms:,}."


def _lists(config: Config, _: Database) -> Findings:
    catalogue = Catalogue(config.data)
    for path, cause in catalogue.problems.items():
        yield "problem", f"The list {path} is skipped: {cause}"
    yield "ok", f"{len(catalogue.summaries())} lists are on offer. Add your own under {catalogue.folder}."


def _settings(config: Config, database: Database) -> Findings:
    require_workable(config, database)
    connections = gunicorn_settings()["worker_connections"]
    if connections < FEW_CONNECTIONS:
        yield "note", f"A worker can hold only {connections:,} connections. Raise the open-file limit for more."
    else:
        yield "ok", f"A worker can hold {connections:,} connections."


def _network(config: Config, _: Database) -> Findings:
    address, warning = address_for_phones(config, config.port)
    yield "note" if warning else "ok", f"Phones open {address} {warning or ''}".strip()
    try:
        listen(config, wait=0).close()
    except SetupError as error:
        yield "note", f"{error} If Castlefall is running, that is expected."
