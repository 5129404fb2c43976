"""Every statement that changes a room."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import Connection, Insert, Table, bindparam, case, delete, insert, select, update
from sqlalchemy.dialects import postgresql, sqlite

from app.games.drawing import UsedEntries
from app.storage.records import ListContent, Message, Room, Round, Seat
from app.storage.tables import decks, lists, messages, players, rooms, rounds, wins

ADD_MESSAGE = insert(messages)
ADD_WIN = insert(wins)
CLEAR_WINS = delete(wins).where(wins.c.room == bindparam("room"), wins.c.round == bindparam("round"))
THE_PLAYER = (players.c.room == bindparam("in_room")) & (players.c.folded_name == bindparam("player"))
SEEN_LATER = case((players.c.seen_at < bindparam("at"), bindparam("at")), else_=players.c.seen_at)
MARK_SEEN = update(players).where(THE_PLAYER).values(seen_at=SEEN_LATER)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@cache
def _upsert(dialect: str, table: Table) -> Insert:
    statement = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    # `mark_seen` alone moves seen_at on.
    changes = {
        new.name: new for new in statement.excluded if not table.c[new.name].primary_key and new.name != "seen_at"
    }
    return statement.on_conflict_do_update(index_elements=table.primary_key, set_=changes)


def _save(connection: Connection, table: Table, *rows: dict[str, Any]) -> None:
    connection.execute(_upsert(connection.dialect.name, table), rows)


def save_room(connection: Connection, room: Room) -> None:
    row = {"name": room.name, "version": room.version, "changed_at": room.changed_at, "state": _json(room.state)}
    _save(connection, rooms, row)


def save_seats(connection: Connection, room: Room, before: tuple[Seat, ...]) -> None:
    rows = {
        seat.folded_name: seat._asdict() | {"position": None, "phone": None}
        for seat in before
        if not room.seat_named(seat.folded_name)
    }
    for position, seat in enumerate(room.seats):
        if before[position : position + 1] != (seat,):
            rows[seat.folded_name] = seat._asdict() | {"position": position}
    # In the same order as `mark_seen` takes its locks, so that the two cannot deadlock.
    common = {"room": room.name, "seen_at": room.changed_at}
    _save(connection, players, *(common | rows[name] for name in sorted(rows)))
    # Another worker must find the sign of life together with the seat, or it would mark the seat away again.
    present_before = {(seat.folded_name, seat.phone) for seat in before if seat.away_since is None}
    arrived = [
        seat for seat in room.seats if seat.away_since is None and (seat.folded_name, seat.phone) not in present_before
    ]
    if arrived:
        mark_seen(connection, {(room.name, seat.folded_name): room.changed_at for seat in arrived})


def save_round(connection: Connection, room: str, played: Round) -> None:
    state = played.state
    stored = {"lists": _json(played.lists), "state": _json(state), "undo": played.undo and _json(played.undo)}
    flags = {"counted": state.counted, "blocks_match": played.blocks_match}
    _save(connection, rounds, played._asdict() | stored | flags | {"room": room})
    if state.over:
        key, awards = {"room": room, "round": played.number, "game": played.game}, state.awards()
        cards = [key | {"player": name, "dealt_as": name, "amount": awards.get(name, 0)} for name in state.players]
        connection.execute(CLEAR_WINS, key)
        connection.execute(ADD_WIN, cards)


def rename_cards(connection: Connection, room: str, old: str, new: str, retired: str) -> None:
    """Where a round dealt both names, the card of `old` gets the name `retired`."""
    cards = update(wins).where(wins.c.room == room, wins.c.player == old)
    dealt_new = select(wins.c.round).where(wins.c.room == room, wins.c.player == new).correlate(None)
    connection.execute(cards.where(wins.c.round.in_(dealt_new)).values(player=retired))
    connection.execute(cards.values(player=new))


def rename_player(connection: Connection, room: str, old_folded: str, folded: str, name: str) -> None:
    row = (players.c.room == room) & (players.c.folded_name == old_folded)
    connection.execute(update(players).where(row).values(folded_name=folded, name=name))


def forget_player(connection: Connection, room: str, folded: str) -> None:
    connection.execute(delete(players).where(players.c.room == room, players.c.folded_name == folded))


def add_messages(connection: Connection, room: str, added: Iterable[Message]) -> None:
    rows = [{"room": room, "number": message.number, "notice": _json(message.notice)} for message in added]
    connection.execute(ADD_MESSAGE, rows)


def save_list(connection: Connection, room: str, list_id: str, content: ListContent) -> None:
    _save(connection, lists, {"room": room, "id": list_id, "content": _json(content)})


def delete_list(connection: Connection, room: str, list_id: str) -> None:
    connection.execute(delete(lists).where(lists.c.room == room, lists.c.id == list_id))
    connection.execute(delete(decks).where(decks.c.room == room, decks.c.list_id.contains(list_id)))


def save_deck(connection: Connection, room: str, list_id: str, deck: UsedEntries) -> None:
    _save(connection, decks, {"room": room, "list_id": list_id, "state": _json(deck)})


def mark_seen(connection: Connection, seen: Mapping[tuple[str, str], float]) -> None:
    rows = [{"in_room": room, "player": name, "at": at} for (room, name), at in sorted(seen.items())]
    connection.execute(MARK_SEEN, rows)
