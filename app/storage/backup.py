"""Backups: gzipped JSON lines that either database can write and read.

The first line names the format. Each later one is `[table, row]`, or `["file", {...}]` for one of the host's lists,
and the last is `["end", {"records": N}]`. Binary values are in base64.
"""

import base64
import gzip
import json
import os
import tempfile
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, LargeBinary, MetaData, Table, delete, func, insert, select
from sqlalchemy.exc import IntegrityError

from app.config import SetupError, sqlite_url
from app.games import GAMES
from app.storage import schema
from app.storage.database import EVERYTHING, Database
from app.storage.tables import metadata, rooms

MARK = "castlefall_backup"
BATCH = 20  # Rows in memory at once. One can be a picture or a whole list.
DAMAGE = (EOFError, gzip.BadGzipFile, zlib.error, ValueError, TypeError, KeyError, RecursionError, StopIteration)

Record = tuple[str, dict[str, Any]]


def back_up(database: Database, target: Path, host_lists: Iterable[Path]) -> int:
    """Returns the number of rooms. The target appears whole or not at all."""
    if target.exists() and target.stat().st_size and not _is_backup(target):
        raise SetupError(f"{target} exists and is not a backup, so it was left alone. Choose another name.")
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch, database.read() as connection:
        database.allow_long_work(connection)
        found = schema.stored_format(connection)
        if found is None:
            raise SetupError(f"{database.label} holds no Castlefall data. Check --data and --database.")
        partial = Path(scratch, "backup")
        partial.touch(mode=0o600)  # It holds every live round's secrets.
        with gzip.open(partial, "wt", encoding="utf-8", compresslevel=6) as file:
            print(json.dumps({MARK: found}), file=file)
            count = 0
            for record in _records(connection, host_lists):
                print(json.dumps(record, default=lambda binary: base64.b64encode(binary).decode()), file=file)
                count += 1
            print(json.dumps(["end", {"records": count}]), file=file)
        with partial.open("rb") as written:
            os.fsync(written.fileno())
        partial.replace(target)
        return count_rooms(connection)


def _records(connection: Connection, host_lists: Iterable[Path] = ()) -> Iterator[Record]:
    for table in schema.stored_tables(connection).sorted_tables:
        for row in connection.execute(select(table).execution_options(yield_per=BATCH)).mappings():
            yield table.name, dict(row)
    for path in host_lists:
        yield "file", {"game": path.parent.name, "name": path.name, "content": path.read_bytes()}


def count_rooms(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(rooms)).scalar_one()


def _format_of(source: Path) -> str:
    with gzip.open(source, "rt", encoding="utf-8") as file:
        return str(json.loads(file.readline(1000))[MARK])


def _is_backup(file: Path) -> bool:
    try:
        return bool(_format_of(file))
    except DAMAGE:
        return False


def _read(source: Path) -> Iterator[Record]:
    """Damage shows at the latest when the file ends, where gzip checks its checksum."""
    with gzip.open(source, "rt", encoding="utf-8") as file:
        next(file)
        for count, line in enumerate(file):
            kind, values = json.loads(line)
            if kind != "end":
                yield kind, values
            elif values["records"] == count and not file.read():
                return
    raise EOFError


def restore(database: Database, source: Path, lists_folder: Path, force: bool) -> int:
    """Returns the number of rooms. One transaction replaces everything, so a failure changes nothing.

    It only changes rows, and a running server reads the old rooms until the commit. Tables that were dropped and made
    again would look empty to it.
    """
    try:
        files = _host_lists(source, lists_folder)
        differing = [path for path, content in files.items() if path.exists() and path.read_bytes() != content]
        if differing and not force:
            raise SetupError(f"{differing[0]} differs from the backup's. Add --force to replace it.")
        with _in_todays_format(source, lists_folder.parent) as rows, database.write(EVERYTHING) as connection:
            highest_version = _clear(connection, database.label, force)
            _insert(connection, _outranking(rows, highest_version))
            restored = count_rooms(connection)
    except DAMAGE:
        raise SetupError(f"{source} is damaged or is not a Castlefall backup. Nothing was changed.") from None
    database.empty_log()
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return restored


def _host_lists(source: Path, lists_folder: Path) -> dict[Path, bytes]:
    """It reads the whole backup, and so finds damage before anyone has to wait for the database."""
    schema.require_known(_format_of(source), "The backup")
    files = {}
    for kind, values in _read(source):
        if kind == "file":
            if values["game"] not in GAMES or not _is_plain_file_name(values["name"]):
                raise ValueError
            files[lists_folder / values["game"] / values["name"]] = base64.b64decode(values["content"])
    return files


@contextmanager
def _in_todays_format(source: Path, scratch_folder: Path) -> Iterator[Iterator[Record]]:
    """A backup's rows. Those of an older format go through a scratch database, to be migrated."""
    backup_format = _format_of(source)
    if backup_format == schema.known_formats()[0]:
        yield _rows(source, metadata)
        return
    with (
        tempfile.TemporaryDirectory(dir=scratch_folder) as folder,
        closing(Database(sqlite_url(Path(folder)))) as scratch,
        scratch.write() as connection,
    ):
        schema.upgrade(connection, backup_format)
        _insert(connection, _rows(source, schema.stored_tables(connection)))
        schema.upgrade(connection)
        yield _records(connection)


def _rows(source: Path, tables: MetaData) -> Iterator[Record]:
    return ((kind, _with_bytes(tables.tables[kind], row)) for kind, row in _read(source) if kind != "file")


def _is_plain_file_name(name: str) -> bool:
    return Path(name).name == name and name != ".."


def _with_bytes(table: Table, row: dict[str, Any]) -> dict[str, Any]:
    binary = [column.name for column in table.c if isinstance(column.type, LargeBinary)]
    return row | {name: base64.b64decode(row[name]) for name in binary if row[name] is not None}


def _clear(connection: Connection, label: str, force: bool) -> int:
    """Leave our tables empty, in today's format. Returns the highest version that any room had."""
    is_set_up = schema.stored_format(connection) is not None
    highest = connection.scalar(select(func.max(rooms.c.version))) if is_set_up else None
    if highest and not force:
        raise SetupError(f"{label} already holds rooms. Add --force to replace them with the backup's.")
    schema.upgrade(connection)
    for table in reversed(schema.stored_tables(connection).sorted_tables):
        connection.execute(delete(table))
    return int(highest or 0)


def _insert(connection: Connection, records: Iterator[Record]) -> None:
    tables = schema.stored_tables(connection).tables
    for name, group in groupby(records, key=lambda record: record[0]):
        rows = (values for _, values in group)
        while batch := list(islice(rows, BATCH)):
            try:
                connection.execute(insert(tables[name]), batch)
            except IntegrityError:  # The backup is at fault, and not the database.
                raise ValueError from None


def _outranking(records: Iterator[Record], highest_version: int) -> Iterator[Record]:
    """Phones and running servers hold versions from before the restore, and must take these rooms as newer."""
    now = time.time()
    for table, row in records:
        if highest_version and table == rooms.name:
            row["version"] += highest_version
            row["state"] = json.dumps(json.loads(row["state"]) | {"lineage": now})
        yield table, row
