"""Deleting rooms: one that the host names, or all that are idle."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, insert, select

from app.storage import contents
from app.storage.database import Database
from app.storage.reads import name_hash
from app.storage.signals import CHANGED, Signals
from app.storage.tables import deleted_rooms, players, rooms, wins


def _delete(connection: Connection, name: str, *conditions: ColumnElement[bool]) -> bool:
    if connection.scalar(select(rooms.c.name).where(rooms.c.name == name, *conditions)) is None:
        return False
    contents.release_room(connection, name)
    connection.execute(delete(rooms).where(rooms.c.name == name))
    return True


def delete_room(database: Database, name: str, now: float) -> bool:
    """False if there is no such room."""
    with database.write(name) as connection:
        if not _delete(connection, name):
            return False
        connection.execute(delete(deleted_rooms).where(deleted_rooms.c.name_hash == name_hash(name)))
        connection.execute(insert(deleted_rooms), {"name_hash": name_hash(name), "at": now})
        Signals(database).send(connection, CHANGED, name)
    return True


class Pruned(NamedTuple):
    rooms: int
    with_results: int


def prune(database: Database, idle_since: float, dry_run: bool) -> Pruned:
    visited = exists().where(players.c.room == rooms.c.name, players.c.seen_at >= idle_since)
    idle = (rooms.c.changed_at < idle_since) & ~visited
    scored = exists().where(wins.c.room == rooms.c.name, wins.c.amount > 0)
    with database.read() as connection:
        found = connection.execute(select(rooms.c.name, scored).where(idle)).all()
    pruned = []
    for name, has_results in found:
        if not dry_run:
            with database.write(name) as connection:  # One at a time, so that a running server never waits long.
                if not _delete(connection, name, idle):
                    continue
        pruned.append(bool(has_results))
    return Pruned(len(pruned), sum(pruned))
