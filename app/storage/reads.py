"""The queries that a tap or a page needs. They are built once, because building one costs more than running it."""

from collections.abc import Iterable
from typing import Any

from msgspec.json import decode
from sqlalchemy import Connection, Row, Select, bindparam, func, select

from app.games import GAMES
from app.games.drawing import UsedEntries
from app.sentences import Remark
from app.storage.records import (
    MESSAGES_SHOWN,
    DealtList,
    ListContent,
    Message,
    Room,
    RoomState,
    Round,
    Seat,
    Tally,
    UndoPoint,
    is_retired,
)
from app.storage.tables import decks, lists, messages, players, rooms, rounds, wins

RECENT_ROOMS = 20
LARGEST_NUMBER = 2**31 - 1


def _in_room(*columns: Any) -> Select[*tuple[Any, ...]]:
    return select(*columns).where(columns[0].table.c.room == bindparam("room"))


ROOM = select(rooms.c.version, rooms.c.changed_at, rooms.c.state).where(rooms.c.name == bindparam("room"))
STAMPS = select(rooms.c.name, rooms.c.version, rooms.c.changed_at).where(rooms.c.name.in_(bindparam("rooms")))
SEATED = players.c.position.is_not(None)
SEATS = _in_room(*(players.c[name] for name in Seat._fields)).where(SEATED).order_by(players.c.position)
LAST_SEEN = _in_room(players.c.phone, func.max(players.c.seen_at)).where(SEATED).group_by(players.c.phone)
SPELLING = _in_room(players.c.name).where(players.c.folded_name == bindparam("folded_name"))
ROUNDS = (
    _in_room(*(rounds.c[name] for name in Round._fields))
    .where(rounds.c.number <= bindparam("latest"))
    .order_by(rounds.c.number.desc())
    .limit(bindparam("count"))
)
RENAMED = _in_room(wins.c.round, wins.c.dealt_as, wins.c.player).where(
    wins.c.round.between(bindparam("first"), bindparam("last")), wins.c.player != wins.c.dealt_as
)
MESSAGES = (
    _in_room(messages.c.number, messages.c.notice)
    .where(messages.c.number > bindparam("after"))
    .order_by(messages.c.number.desc())
    .limit(MESSAGES_SHOWN)
)
COUNTED = _in_room(rounds.c.number, rounds.c.blocks_match).where(rounds.c.match == bindparam("match"), rounds.c.counted)
SCORES = (
    _in_room(wins.c.player, wins.c.game, func.sum(wins.c.amount))
    .where(wins.c.round.between(bindparam("first"), bindparam("last")), wins.c.amount > 0)
    .group_by(wins.c.player, wins.c.game)
)
LIST = _in_room(lists.c.content).where(lists.c.id == bindparam("id"))
DECK = _in_room(decks.c.state).where(decks.c.list_id == bindparam("id"))


def is_current(connection: Connection, room: Room) -> bool:
    row = connection.execute(ROOM, {"room": room.name}).first()
    return room.stamp == (tuple(row[:2]) if row else (0, 0.0))


def load_room(connection: Connection, name: str, known: Room) -> Room:
    """The room as stored, reusing what still holds of the `known` one. A room that nobody has joined is empty."""
    key = {"room": name}
    row = connection.execute(ROOM, key).first()
    if row is None:
        return Room(name) if known.version else known
    version, changed_at, stored_state = row
    if known.stamp == (version, changed_at):
        return known
    state = decode(stored_state, type=RoomState)
    if known.version >= version or known.state.lineage != state.lineage:
        known = Room(name)
    latest: list[Round | None] = [*load_rounds(connection, name, LARGEST_NUMBER, 2), None, None]
    after = known.messages[-1].number if known.messages else 0
    news = connection.execute(MESSAGES, key | {"after": after}).all()
    shown = known.messages + tuple(Message(number, decode(text, type=Remark)) for number, text in reversed(news))
    same_results = known.version and known.state.results_version == state.results_version
    return Room(
        name,
        version,
        changed_at,
        state,
        seats=tuple(Seat(*seat) for seat in connection.execute(SEATS, key)),
        round=latest[0],
        previous_round=latest[1],
        messages=shown[-MESSAGES_SHOWN:],
        tally=known.tally if same_results else load_tally(connection, name, state.match.number),
    )


def load_tally(connection: Connection, room: str, match: int) -> Tally:
    counted = connection.execute(COUNTED, {"room": room, "match": match}).all()
    numbers = [number for number, _ in counted]
    rows = connection.execute(SCORES, {"room": room, "first": min(numbers, default=0), "last": max(numbers, default=0)})
    scores = {(player, game): total for player, game, total in rows if not is_retired(player)}
    return Tally(len(counted), scores, frozenset(number for number, blocks_match in counted if blocks_match))


def load_rounds(connection: Connection, room: str, latest: int, count: int) -> list[Round]:
    """Up to `count` rounds, going back from number `latest`, with the names that their players have today."""
    rows = connection.execute(ROUNDS, {"room": room, "latest": latest, "count": count}).all()
    if not rows:
        return []
    renames: dict[int, dict[str, str]] = {row.number: {} for row in rows}
    for number, old, new in connection.execute(RENAMED, {"room": room, "first": min(renames), "last": max(renames)}):
        renames[number][old] = new
    return [_round(row, renames[row.number]) for row in rows]


def _round(row: Row[*tuple[Any, ...]], renames: dict[str, str]) -> Round:
    game = GAMES[row.game]
    state = decode(row.state, type=game.state)
    return Round(
        row.number,
        row.match,
        row.game,
        decode(row.lists, type=tuple[DealtList, ...]),
        game.rename(state, lambda name: renames.get(name, name)) if renames else state,
        row.ended_at,
        decode(row.undo, type=UndoPoint[game.state]) if row.undo else None,  # type: ignore[name-defined]
    )


def stamps(connection: Connection, names: Iterable[str]) -> dict[str, tuple[int, float]]:
    return {name: (version, at) for name, version, at in connection.execute(STAMPS, {"rooms": list(names)})}


def last_seen(connection: Connection, room: str) -> list[tuple[str, float]]:
    return [(phone, seen_at) for phone, seen_at in connection.execute(LAST_SEEN, {"room": room})]


def spelling(connection: Connection, room: str, folded_name: str) -> str | None:
    found: str | None = connection.scalar(SPELLING, {"room": room, "folded_name": folded_name})
    return found


def has_played(connection: Connection, room: str, name: str) -> bool:
    """In a round that is over."""
    return bool(connection.scalar(select(wins.c.round).where(wins.c.room == room, wins.c.player == name).limit(1)))


def rooms_of(connection: Connection, phone: str) -> list[str]:
    """Where a phone holds a seat, latest first."""
    query = select(players.c.room).where(players.c.phone == phone).group_by(players.c.room)
    return list(connection.scalars(query.order_by(func.max(players.c.seen_at).desc()).limit(RECENT_ROOMS)))


def load_list(connection: Connection, room: str, list_id: str) -> ListContent | None:
    text = connection.scalar(LIST, {"room": room, "id": list_id})
    return decode(text, type=ListContent) if text else None


def load_deck(connection: Connection, room: str, list_id: str) -> UsedEntries:
    text = connection.scalar(DECK, {"room": room, "id": list_id})
    return decode(text, type=UsedEntries) if text else UsedEntries()
