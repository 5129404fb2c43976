"""Every query that reads a room. Statements are built once, because building one costs more than running it."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Select, bindparam, func, select

from app.games.either import GAMES
from app.games.notices import Notice
from app.storage.codec import decode
from app.storage.direct import fetch_one
from app.storage.records import MESSAGES_SHOWN, Deck, ListContent, Message, Room, RoomState, Round, Scores, Seat, Tally
from app.storage.tables import decks, lists, messages, players, rooms, rounds, wins


def _in_room(*columns: Any) -> Select[*tuple[Any, ...]]:
    return select(*columns).where(columns[0].table.c.room == bindparam("room"))


ROOM = select(rooms.c.version, rooms.c.changed_at, rooms.c.state).where(rooms.c.name == bindparam("room"))
STAMPS = select(rooms.c.name, rooms.c.version, rooms.c.changed_at).where(rooms.c.name.in_(bindparam("rooms")))
SEATED = players.c.position.is_not(None)
SEATS = _in_room(*(players.c[name] for name in Seat._fields)).where(SEATED).order_by(players.c.position)
LAST_SEEN = _in_room(players.c.folded_name, players.c.seen_at).where(SEATED)
SPELLING = _in_room(players.c.name).where(players.c.folded_name == bindparam("folded_name"))
ROUNDS = (
    _in_room(rounds.c.number, rounds.c.match, rounds.c.list_title, rounds.c.game, rounds.c.state)
    .where(rounds.c.number <= bindparam("latest"))
    .order_by(rounds.c.number.desc())
    .limit(bindparam("count"))
)
MESSAGES = (
    _in_room(messages.c.number, messages.c.notice)
    .where(messages.c.number > bindparam("after"))
    .order_by(messages.c.number.desc())
    .limit(MESSAGES_SHOWN)
)
ALL_SCORES = _in_room(wins.c.player, wins.c.game, func.sum(wins.c.amount)).group_by(wins.c.player, wins.c.game)
MATCH_SCORES = ALL_SCORES.where(wins.c.round >= bindparam("first_round"))
ROUNDS_PLAYED = select(func.count()).where(
    rounds.c.room == bindparam("room"), rounds.c.match == bindparam("match"), rounds.c.counted
)
LIST = _in_room(lists.c.content).where(lists.c.id == bindparam("id"))
DECK = _in_room(decks.c.state).where(decks.c.list_id == bindparam("id"))

LARGEST_NUMBER = 2**31 - 1


def is_current(connection: Connection, room: Room) -> bool:
    row = fetch_one(connection, ROOM, {"room": room.name})
    return room.stamp == (tuple(row[:2]) if row else (0, 0.0))


def load_room(connection: Connection, name: str, known: Room) -> Room:
    """The room as stored, reusing what still holds of the `known` one. A room that nobody has joined is empty."""
    key = {"room": name}
    row = fetch_one(connection, ROOM, key)
    if row is None:
        return Room(name) if known.version else known
    version, changed_at, stored_state = row
    if known.stamp == (version, changed_at):
        return known
    state = decode(RoomState, stored_state)
    if known.version >= version or known.state.lineage != state.lineage:
        known = Room(name)
    latest: list[Round | None] = [*load_rounds(connection, name, LARGEST_NUMBER, 2), None, None]
    after = known.messages[-1].number if known.messages else 0
    news = connection.execute(MESSAGES, key | {"after": after}).all()
    shown = known.messages + tuple(Message(number, decode(Notice, text)) for number, text in reversed(news))
    unchanged_tally = known.state.tally_version == state.tally_version
    return Room(
        name,
        version,
        changed_at,
        state,
        seats=tuple(Seat(*seat) for seat in connection.execute(SEATS, key)),
        round=latest[0],
        previous_round=latest[1],
        messages=shown[-MESSAGES_SHOWN:],
        tally=known.tally if unchanged_tally else _tally(connection, name, state),
    )


def _tally(connection: Connection, room: str, state: RoomState) -> Tally:
    played = connection.execute(ROUNDS_PLAYED, {"room": room, "match": state.match.number}).scalar_one()
    rows = connection.execute(MATCH_SCORES, {"room": room, "first_round": state.match.first_round})
    return Tally(played, {(player, game): total for player, game, total in rows})


def all_time_scores(connection: Connection, room: str) -> Scores:
    return {(player, game): total for player, game, total in connection.execute(ALL_SCORES, {"room": room})}


def load_rounds(connection: Connection, room: str, latest: int, count: int) -> list[Round]:
    """Up to `count` rounds, going back from number `latest`."""
    rows = connection.execute(ROUNDS, {"room": room, "latest": latest, "count": count})
    return [Round(number, match, title, decode(GAMES[game], state)) for number, match, title, game, state in rows]


def stamps(connection: Connection, names: Iterable[str]) -> dict[str, tuple[int, float]]:
    return {name: (version, at) for name, version, at in connection.execute(STAMPS, {"rooms": list(names)})}


def last_seen(connection: Connection, room: str) -> dict[str, float]:
    return {name: seen_at for name, seen_at in connection.execute(LAST_SEEN, {"room": room})}  # noqa: C416


def spelling(connection: Connection, room: str, folded_name: str) -> str | None:
    found: str | None = connection.scalar(SPELLING, {"room": room, "folded_name": folded_name})
    return found


def load_list(connection: Connection, room: str, list_id: str) -> ListContent | None:
    text = connection.scalar(LIST, {"room": room, "id": list_id})
    return decode(ListContent, text) if text else None


def load_deck(connection: Connection, room: str, list_id: str) -> Deck:
    row = fetch_one(connection, DECK, {"room": room, "id": list_id})
    return decode(Deck, row[0]) if row else Deck()
