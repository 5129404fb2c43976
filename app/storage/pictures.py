"""The images of a room's decks. Its decks and rounds share one row for each picture."""

from collections.abc import Iterable

from sqlalchemy import Connection, delete, insert, select, update

from app.storage.tables import pictures


def load(connection: Connection, room: str, picture: str, size: str) -> bytes | None:
    query = select(pictures.c[size]).where(pictures.c.room == room, pictures.c.id == picture)
    image: bytes | None = connection.scalar(query)
    return image


def save(connection: Connection, room: str, picture: str, tile: bytes, large: bytes) -> None:
    if not load(connection, room, picture, "tile"):
        row = {"room": room, "id": picture, "size": len(tile) + len(large), "tile": tile, "large": large}
        connection.execute(insert(pictures), row)


def mark_dealt(connection: Connection, room: str, entries: Iterable[str]) -> None:
    newly_dealt = (pictures.c.room == room) & pictures.c.id.in_(entries) & ~pictures.c.dealt
    connection.execute(update(pictures).where(newly_dealt).values(dealt=True))


def remove_unless_dealt(connection: Connection, room: str, unwanted: Iterable[str]) -> None:
    connection.execute(delete(pictures).where(pictures.c.room == room, pictures.c.id.in_(unwanted), ~pictures.c.dealt))


def remove(connection: Connection, room: str, picture: str) -> None:
    connection.execute(delete(pictures).where(pictures.c.room == room, pictures.c.id == picture))
