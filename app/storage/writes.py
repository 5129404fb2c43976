"""Every statement that changes a room."""

from collections.abc import Iterable, Mapping
from functools import cache

from sqlalchemy import Connection, Table, TextClause, bindparam, case, delete, insert, text, update

from app.storage.codec import encode
from app.storage.direct import write
from app.storage.records import Deck, ListContent, Message, Room, Round, Seat
from app.storage.tables import decks, lists, messages, players, rooms, rounds, wins

ADD_MESSAGE = insert(messages)
ADD_WIN = insert(wins)
CLEAR_WINS = delete(wins).where(wins.c.room == bindparam("room"), wins.c.round == bindparam("round"))
THE_PLAYER = (players.c.room == bindparam("in_room")) & (players.c.folded_name == bindparam("who"))
SEEN_LATER = case((players.c.seen_at < bindparam("at"), bindparam("at")), else_=players.c.seen_at)
MARK_SEEN = update(players).where(THE_PLAYER).values(seen_at=SEEN_LATER)


@cache
def _upsert(table: Table, *first_time_only: str) -> TextClause:
    """As text, which both databases accept: SQLAlchemy would compile its own upserts anew on every tap."""
    names = [column.name for column in table.c]
    keys = [column.name for column in table.primary_key]
    updates = [f'"{name}" = excluded."{name}"' for name in names if name not in (*keys, *first_time_only)]
    return text(
        f"INSERT INTO {table.name} ({', '.join(map(_quoted, names))}) VALUES (:{', :'.join(names)}) "
        f"ON CONFLICT ({', '.join(map(_quoted, keys))}) DO UPDATE SET {', '.join(updates)}"
    )


def _quoted(name: str) -> str:
    return f'"{name}"'


def save_room(connection: Connection, room: Room) -> None:
    row = {"name": room.name, "version": room.version, "changed_at": room.changed_at, "state": encode(room.state)}
    write(connection, _upsert(rooms), row)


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
    write(connection, _upsert(players, "seen_at"), *(common | rows[name] for name in sorted(rows)))
    # Another worker must find the sign of life together with the seat, or it would mark the seat away again.
    arrived = [seat for seat in room.seats if seat.away_since is None and seat not in before]
    if arrived:
        mark_seen(connection, {(room.name, seat.folded_name): room.changed_at for seat in arrived})


def save_round(connection: Connection, room: str, played: Round, awards_changed: bool) -> None:
    state = played.state
    row = played._asdict() | {"room": room, "game": state.game, "counted": state.counted, "state": encode(state)}
    write(connection, _upsert(rounds, "match", "game", "list_title"), row)
    if awards_changed:
        key = {"room": room, "round": played.number}
        write(connection, CLEAR_WINS, key)
        if awards := state.awards():
            rows = [key | {"player": name, "game": state.game, "amount": won} for name, won in awards.items()]
            write(connection, ADD_WIN, *rows)


def add_messages(connection: Connection, room: str, added: Iterable[Message]) -> None:
    rows = [{"room": room, "number": message.number, "notice": encode(message.notice)} for message in added]
    write(connection, ADD_MESSAGE, *rows)


def save_list(connection: Connection, room: str, list_id: str, content: ListContent | None) -> None:
    """No content deletes the list."""
    if content:
        write(connection, _upsert(lists), {"room": room, "id": list_id, "content": encode(content)})
    else:
        connection.execute(delete(lists).where(lists.c.room == room, lists.c.id == list_id))
        connection.execute(delete(decks).where(decks.c.room == room, decks.c.list_id == list_id))


def save_deck(connection: Connection, room: str, list_id: str, deck: Deck) -> None:
    write(connection, _upsert(decks), {"room": room, "list_id": list_id, "state": encode(deck)})


def mark_seen(connection: Connection, seen: Mapping[tuple[str, str], float]) -> None:
    rows = [{"in_room": room, "who": who, "at": at} for (room, who), at in sorted(seen.items())]
    write(connection, MARK_SEEN, *rows)
