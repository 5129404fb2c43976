"""The images of a room's decks. Its decks and rounds share one row for each picture."""

from collections.abc import Iterable

from sqlalchemy import Connection, delete, func, insert, select, update

from app.storage.database import KEY
from app.storage.tables import pictures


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


def mark_dealt(connection: Connection, room: str, entries: Iterable[str]) -> None:
    newly_dealt = (pictures.c.room == room) & pictures.c.id.in_(entries) & ~pictures.c.dealt
    connection.execute(update(pictures).where(newly_dealt).values(dealt=True))


def remove_unless_dealt(connection: Connection, room: str, unwanted: Iterable[str]) -> None:
    connection.execute(delete(pictures).where(pictures.c.room == room, pictures.c.id.in_(unwanted), ~pictures.c.dealt))
