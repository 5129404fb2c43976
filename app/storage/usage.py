"""How much is stored."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, ScalarSelect, Table, func, select

from app.storage import contents
from app.storage.tables import lists, messages, pictures, players, rooms, rounds


class Uploads(NamedTuple):
    """In bytes. What several rooms have counts for each of them."""

    pictures: int
    lists: int


class RoomSummary(NamedTuple):
    name: str
    changed_at: float
    players: int  # With a seat.
    rounds: int
    size: int  # Of its pictures, lists, rounds and chat, roughly, in bytes.


def _total(amount: ColumnElement[Any], *conditions: ColumnElement[bool]) -> ScalarSelect[Any]:
    return select(func.coalesce(func.sum(amount), 0)).where(*conditions).scalar_subquery()


def of_room(connection: Connection, room: str) -> Uploads:
    totals = (_total(table.c.size, table.c.room == room) for table in (pictures, lists))
    return Uploads(*connection.execute(select(*totals)).one())


def of_copy(connection: Connection, room: str, in_decks: Collection[str]) -> Uploads:
    """A copy of a room leaves out the pictures that only its past rounds show."""
    kept = _total(pictures.c.size, pictures.c.room == room, pictures.c.id.in_(in_decks))
    return Uploads(*connection.execute(select(kept, _total(lists.c.size, lists.c.room == room))).one())


def of_all_rooms(connection: Connection) -> Uploads:
    """Whoever asks next waits until this transaction ends, so that two cannot both take the last of the space."""
    contents.lock(connection)
    return Uploads(*connection.execute(select(_total(pictures.c.size), _total(lists.c.size))).one())


def every_room(connection: Connection) -> list[RoomSummary]:
    """The one that changed last comes first."""

    def in_room(table: Table) -> ColumnElement[bool]:
        return table.c.room == rooms.c.name

    seated = select(func.count(players.c.position)).where(in_room(players)).scalar_subquery()
    dealt = select(func.count()).where(in_room(rounds)).scalar_subquery()
    size = (
        _total(pictures.c.size, in_room(pictures))
        + _total(lists.c.size, in_room(lists))
        + _total(func.length(rounds.c.state), in_room(rounds))
        + _total(func.length(messages.c.remark), in_room(messages))
    )
    query = select(rooms.c.name, rooms.c.changed_at, seated, dealt, size).order_by(rooms.c.changed_at.desc())
    return [RoomSummary(*row) for row in connection.execute(query)]
