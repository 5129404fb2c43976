"""What lists and pictures hold is stored once, under its digest, however many rooms have it.

A room's row in `lists` or `pictures` names the digest, so copying a room copies only those small rows.
"""

import hashlib
from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, Table, delete, exists, func, insert, select

from app.storage.database import KEY
from app.storage.tables import images, list_contents, lists, pictures, rooms

CONTENTS_OF = {lists: list_contents, pictures: images}


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def lock(connection: Connection) -> None:
    """Until this transaction ends, no other adds, frees or adds up any contents."""
    if connection.dialect.name == "postgresql":  # SQLite has one writer at a time anyway.
        connection.execute(select(func.pg_advisory_xact_lock(KEY)), {"key": "#uploads"})


def store(connection: Connection, table: Table, digest: str, **columns: bytes | str) -> None:
    lock(connection)
    if not connection.scalar(select(exists().where(table.c.digest == digest))):
        connection.execute(insert(table), {"digest": digest, **columns})


def release(connection: Connection, holders: Table, *which: ColumnElement[bool]) -> None:
    """Delete rows of `lists` or `pictures`, and the contents that only they had."""
    digests = set(connection.scalars(select(holders.c.digest).where(*which)))
    if digests:
        connection.execute(delete(holders).where(*which))
        lock(connection)
        still_held = set(connection.scalars(select(holders.c.digest).where(holders.c.digest.in_(digests)).distinct()))
        table = CONTENTS_OF[holders]
        connection.execute(delete(table).where(table.c.digest.in_(digests - still_held)))


def release_room(connection: Connection, room: str) -> None:
    for holders in CONTENTS_OF:
        release(connection, holders, holders.c.room == room)


def share(connection: Connection, room: str, copies: Collection[str], in_decks: Collection[str]) -> None:
    """Give each of the rooms `copies` all the lists of `room`, and those of its pictures that are `in_decks`."""
    _copy_rows(connection, lists, copies, lists.c.room == room)
    _copy_rows(connection, pictures, copies, pictures.c.room == room, pictures.c.id.in_(in_decks))


def _copy_rows(connection: Connection, holders: Table, copies: Collection[str], *which: ColumnElement[bool]) -> None:
    for_each_copy = holders.join(rooms, rooms.c.name.in_(copies))
    rows = select(rooms.c.name, holders.c.id, holders.c.size, holders.c.digest).select_from(for_each_copy)
    connection.execute(insert(holders).from_select(["room", "id", "size", "digest"], rows.where(*which)))
