"""The images of a room's decks. Its decks and rounds share one row for each picture."""

from collections.abc import Iterable

from sqlalchemy import Connection, delete, func, insert, select

from app.storage.database import KEY
from app.storage.tables import pictures, rounds


def load(connection: Connection, room: str, picture: str, size: str) -> bytes | None:
    query = select(pictures.c[size]).where(pictures.c.room == room, pictures.c.id == picture)
    image: bytes | None = connection.scalar(query)
    return image


def save(connection: Connection, room: str, picture: str, tile: bytes, large: bytes, space: int) -> bool:
    """False if all rooms' pictures would then take more than `space` bytes."""
    if load(connection, room, picture, "tile"):
        return True
    if connection.dialect.name == "postgresql":  # There, other rooms write at the same time.
        connection.execute(select(func.pg_advisory_xact_lock(KEY)), {"key": "#pictures"})
    size = len(tile) + len(large)
    if (connection.scalar(select(func.sum(pictures.c.size))) or 0) + size > space:
        return False
    connection.execute(insert(pictures), {"room": room, "id": picture, "size": size, "tile": tile, "large": large})
    return True


def remove(connection: Connection, room: str, unused: Iterable[str]) -> None:
    connection.execute(delete(pictures).where(pictures.c.room == room, pictures.c.id.in_(unused)))


def round_states(connection: Connection, room: str, list_prefix: str) -> Iterable[str]:
    """The JSON of each round that was dealt from a list with such an id."""
    return connection.scalars(select(rounds.c.state).where(rounds.c.room == room, rounds.c.lists.contains(list_prefix)))
