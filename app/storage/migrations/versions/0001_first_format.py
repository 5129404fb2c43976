"""Rooms, players, rounds, wins, messages, lists and decks."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def _required(**types: Any) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name, kind in types.items()]


def _key(**types: Any) -> list[Column[Any]]:
    room: Column[Any] = Column("room", Text, ForeignKey("rooms.name", ondelete="CASCADE"), primary_key=True)
    return [room, *(Column(name, kind, primary_key=True) for name, kind in types.items())]


def upgrade() -> None:
    op.create_table(
        "rooms", Column("name", Text, primary_key=True), *_required(version=BigInteger, changed_at=Double, state=Text)
    )
    op.create_table(
        "players",
        *_key(folded_name=Text),
        *_required(name=Text, joined_version=BigInteger, seen_at=Double),
        Column("position", Integer),
        Column("phone", Text),
        Column("away_since", Double),
    )
    op.create_table(
        "rounds",
        *_key(number=Integer),
        *_required(match=Integer, game=Text, list_title=Text, counted=Boolean, state=Text),
    )
    op.create_index("rounds_by_match", "rounds", ["room", "match", "counted"])
    op.create_table("wins", *_key(round=Integer, player=Text), *_required(game=Text, amount=Integer))
    op.create_table("messages", *_key(number=BigInteger), *_required(notice=Text), sqlite_with_rowid=False)
    op.create_table("lists", *_key(id=Text), *_required(content=Text))
    op.create_table("decks", *_key(list_id=Text), *_required(state=Text))
