"""The pictures of a room's decks. Its decks and rounds share one row for each picture."""

from collections.abc import Iterable

from sqlalchemy import Connection, insert, select, update

from app.storage import contents
from app.storage.tables import images, pictures


def load(connection: Connection, room: str, picture: str, size: str) -> bytes | None:
    query = select(images.c[size]).join(pictures, pictures.c.digest == images.c.digest)
    query = query.where(pictures.c.room == room, pictures.c.id == picture)
    image: bytes | None = connection.scalar(query)
    return image


def tile_of(connection: Connection, large: bytes) -> bytes | None:
    """None unless some room has a picture with exactly that large copy."""
    tile: bytes | None = connection.scalar(select(images.c.tile).where(images.c.digest == contents.digest_of(large)))
    return tile


def ids_by_digest(connection: Connection, room: str) -> dict[str, str]:
    return dict(connection.execute(select(pictures.c.digest, pictures.c.id).where(pictures.c.room == room)).all())


def save(connection: Connection, room: str, picture: str, tile: bytes, large: bytes) -> None:
    digest = contents.digest_of(large)
    contents.store(connection, images, digest, tile=tile, large=large)
    row = {"room": room, "id": picture, "size": len(tile) + len(large), "digest": digest}
    connection.execute(insert(pictures), row)


def mark_dealt(connection: Connection, room: str, entries: Iterable[str]) -> None:
    newly_dealt = (pictures.c.room == room) & pictures.c.id.in_(entries) & ~pictures.c.dealt
    connection.execute(update(pictures).where(newly_dealt).values(dealt=True))


def remove_unless_dealt(connection: Connection, room: str, unwanted: Iterable[str]) -> None:
    contents.release(connection, pictures, pictures.c.room == room, pictures.c.id.in_(unwanted), ~pictures.c.dealt)


def remove(connection: Connection, room: str, picture: str) -> None:
    contents.release(connection, pictures, pictures.c.room == room, pictures.c.id == picture)


def held_elsewhere(connection: Connection, room: str, picture: str) -> list[tuple[str, str]]:
    """Each other room that has the same picture, and its id there."""
    digest = select(pictures.c.digest).where(pictures.c.room == room, pictures.c.id == picture)
    query = select(pictures.c.room, pictures.c.id).where(pictures.c.digest == connection.scalar(digest))
    return [(other, its_id) for other, its_id in connection.execute(query.order_by(pictures.c.room)) if other != room]
