"""Backups: gzipped JSON lines that either database can write and read.

The first line names the format. Each later one is `[table, row]`, or `["file", {...}]` for one of the host's lists,
and the last is `["end", {"records": N}]`.
"""

import base64
import gzip
import json
import os
import tempfile
import time
import zlib
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, func, insert, select, update

from app.config import SetupError
from app.games import GAMES
from app.storage import schema
from app.storage.database import Database
from app.storage.tables import rooms

MARK = "castlefall_backup"
BATCH = 500
DAMAGE = (EOFError, gzip.BadGzipFile, zlib.error, ValueError, TypeError, KeyError, RecursionError, StopIteration)

Record = tuple[str, dict[str, Any]]


def back_up(database: Database, target: Path, host_lists: Iterable[Path]) -> int:
    """Returns the number of rooms. The target appears whole or not at all."""
    if target.exists() and target.stat().st_size and _format_of(target) is None:
        raise SetupError(f"{target} exists and is not a backup, so it was left alone. Choose another name.")
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch, database.read() as connection:
        found = schema.stored_format(connection)
        if found is None:
            raise SetupError(f"{database.label} holds no Castlefall data. Check --data and --database.")
        partial = Path(scratch, "backup")
        partial.touch(mode=0o600)  # It holds every live round's secrets.
        with gzip.open(partial, "wt", encoding="utf-8", compresslevel=6) as file:
            print(json.dumps({MARK: found}), file=file)
            count = 0
            for record in _records(connection, host_lists):
                print(json.dumps(record, ensure_ascii=True), file=file)
                count += 1
            print(json.dumps(["end", {"records": count}]), file=file)
        with partial.open("rb") as written:
            os.fsync(written.fileno())
        partial.replace(target)
        return count_rooms(connection)


def _records(connection: Connection, host_lists: Iterable[Path]) -> Iterator[Record]:
    for table in schema.stored_tables(connection).sorted_tables:
        for row in connection.execute(select(table).execution_options(yield_per=BATCH)).mappings():
            yield table.name, dict(row)
    for path in host_lists:
        content = base64.b64encode(path.read_bytes()).decode()
        yield "file", {"game": path.parent.name, "name": path.name, "content": content}


def count_rooms(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(rooms)).scalar_one()


def _format_of(source: Path) -> str | None:
    try:
        with gzip.open(source, "rt", encoding="utf-8") as file:
            return str(json.loads(file.readline(1000))[MARK])
    except DAMAGE:
        return None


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


def _host_files(source: Path, folder: Path) -> dict[Path, bytes]:
    files = {}
    for kind, values in _read(source):
        if kind == "file":
            if values["game"] not in GAMES or Path(values["name"]).name != values["name"] or values["name"] == "..":
                raise ValueError
            files[folder / values["game"] / values["name"]] = base64.b64decode(values["content"])
    return files


def restore(database: Database, source: Path, lists_folder: Path, force: bool) -> int:
    """Returns the number of rooms. One transaction replaces everything, so a failure changes nothing."""
    damaged = SetupError(f"{source} is damaged or is not a Castlefall backup. Nothing was changed.")
    backup_format = _format_of(source)
    if backup_format is None:
        raise damaged
    schema.require_known(backup_format, "The backup")
    try:
        files = _host_files(source, lists_folder)  # Also reads the file to its end before anything is touched.
        if not force and (differing := [p for p, content in files.items() if p.exists() and p.read_bytes() != content]):
            raise SetupError(f"{differing[0]} differs from the backup's. Add --force to replace it.")
        with database.write(schema.LOCK) as connection:
            highest_version = _clear(connection, database.label, force)
            schema.upgrade(connection, backup_format)
            _insert(connection, _read(source))
            schema.upgrade(connection)
            if highest_version:
                _outrank(connection, highest_version)
            restored = count_rooms(connection)
    except DAMAGE:
        raise damaged from None
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return restored


def _clear(connection: Connection, label: str, force: bool) -> int:
    """Drop our tables. Returns the highest version that any room had."""
    if schema.stored_format(connection) is None:
        return 0
    highest = connection.scalar(select(func.max(rooms.c.version))) or 0
    if highest and not force:
        raise SetupError(f"{label} already holds rooms. Add --force to replace them with the backup's.")
    schema.stored_tables(connection).drop_all(connection)
    connection.exec_driver_sql("DROP TABLE alembic_version")
    return int(highest)


def _insert(connection: Connection, records: Iterator[Record]) -> None:
    tables = schema.stored_tables(connection).tables
    for name, group in groupby(records, key=lambda record: record[0]):
        rows = (values for _, values in group)
        while name != "file" and (batch := list(islice(rows, BATCH))):
            connection.execute(insert(tables[name]), batch)


def _outrank(connection: Connection, highest_version: int) -> None:
    """Phones and running servers hold versions from before the restore, and must take these as newer."""
    now = time.time()
    for name, state in connection.execute(select(rooms.c.name, rooms.c.state)).all():
        renewed = json.dumps(json.loads(state) | {"lineage": now})
        values = {"version": rooms.c.version + highest_version, "state": renewed}
        connection.execute(update(rooms).where(rooms.c.name == name).values(values))
