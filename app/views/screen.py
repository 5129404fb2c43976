"""A whole screen, as regions."""

from typing import NamedTuple

from app.games.castlefall import Castlefall
from app.games.clock import Clock
from app.games.moves import MIN_PLAYERS
from app.lists.catalogue import DEFAULTS, Heading
from app.storage.records import Message, Room, Round, Seat
from app.views import castlefall, scores, spyfall
from app.views.region import Region, Regions

PUBLIC = ("status", "champions", "result", "words", "ballot", "play", "places", "past", "seats", "scores")
IN_PANELS = ("panels", "own-panel", "own-seats", "arrange-list", "deal-warning", "deal-forms", "settings-form")
SEATED = (*PUBLIC, "card", *IN_PANELS)


class Viewer(NamedTuple):
    seat: Seat | None
    game: str = "castlefall"  # Preselected until the room has played.
    timer_only: bool = False


class Screen(NamedTuple):
    version: int
    clock: Clock | None
    regions: Regions
    chat: tuple[Message, ...] | None


class Status(NamedTuple):
    round: int
    game: str
    phase: str


class Between(NamedTuple):
    round: int
    game: str
    name: str | None  # Only in the lobby, so that later one rendering serves everyone.
    seated: bool
    players_missing: int


class Seats(NamedTuple):
    round: int | None  # Set while players can be crossed off.
    seats: tuple[tuple[str, bool], ...]  # name, away


class DealForms(NamedTuple):
    round: int
    lists: tuple[Heading, ...]
    chosen: tuple[str, ...]
    word_count: int


def screen(room: Room, viewer: Viewer, offered: tuple[Heading, ...]) -> Screen:
    """Built once for each version and viewer. `offered` is the server's lists."""
    if room.memo.get("offered") is not offered:
        room.memo.clear()
        room.memo["offered"] = offered
    if viewer not in room.memo:
        room.memo[viewer] = _build(room, viewer, offered)
    built: Screen = room.memo[viewer]
    return built


def _build(room: Room, viewer: Viewer, offered: tuple[Heading, ...]) -> Screen:
    if viewer.timer_only:
        return Screen(room.version, _clock(room), {}, None)
    seat = viewer.seat
    seated = seat is not None
    if seated not in room.memo:
        room.memo[seated] = _shared(room, seated, offered)
    regions: Regions = room.memo[seated] | _round(room, seat.name if seat else None, viewer.game)
    if seat:
        others = tuple([other.name for other in room.seats if other.phone == seat.phone and other.name != seat.name])
        regions["own-seats"] = Region("own_seats", others)
    return Screen(room.version, _clock(room), regions, room.messages)


def _clock(room: Room) -> Clock | None:
    state = room.round and room.round.state
    return state.clock if state and state.ending in (None, "claim") else None


def _shared(room: Room, seated: bool, offered: tuple[Heading, ...]) -> Regions:
    """What is the same for every seat, or for everyone without one."""
    current = room.round
    live = current if current and not current.state.ending else None
    board = scores.leaderboard(room)
    seats = tuple([(seat.name, seat.away_since is not None) for seat in room.seats])
    regions: Regions = dict.fromkeys(SEATED if seated else PUBLIC)
    regions["seats"] = Region("seats", Seats(live.number if live and seated else None, seats))
    regions["scores"] = Region("scores", board)
    if board.winners is not None and not live:
        regions["champions"] = Region("champions", board)
    if current:
        regions["status"] = Region("status", Status(current.number, current.state.game, current.state.phase))
    if current and not live:
        regions["result"] = result(current, seated)
    if live and room.previous_round:
        regions["past"] = result(room.previous_round, seated)
    if seated:
        regions["arrange-list"] = Region("arrange", room.names)
        regions["settings-form"] = Region("settings", room.state.settings)
        regions["deal-forms"] = Region("deal", _deal_forms(room, offered))
        regions["deal-warning"] = Region("deal_warning", live.state.game) if live else None
    return regions


def _round(room: Room, name: str | None, preselected: str) -> Regions:
    current, missing = room.round, max(0, MIN_PLAYERS - len(room.seats))
    if current is None:
        return {
            "status": Region("status", Status(0, preselected, "lobby")),
            "play": Region("between", Between(0, preselected, name, name is not None, missing)),
        }
    state = current.state
    if state.ending:
        return {"play": Region("between", Between(current.number, state.game, None, name is not None, missing))}
    if isinstance(state, Castlefall):
        previous = room.previous_round and room.previous_round.state
        return castlefall.live(current.number, state, name, isinstance(previous, Castlefall) and not previous.winner)
    return spyfall.live(current.number, state, name, room.names)


def result(played: Round, seated: bool) -> Region:
    """Every card of a round that is over."""
    if not played.state.ending:
        raise ValueError("A live round has no result to show.")
    if isinstance(played.state, Castlefall):
        return castlefall.result(played.number, played.state, seated)
    return spyfall.result(played.number, played.state)


def lists_on_offer(room: Room, offered: tuple[Heading, ...]) -> tuple[Heading, ...]:
    return tuple([Heading(own.id, own.game, own.title, own.size) for own in room.state.lists]) + offered


def _deal_forms(room: Room, offered: tuple[Heading, ...]) -> DealForms:
    last, lists = room.state.last_deal, lists_on_offer(room, offered)
    ids = {heading.id for heading in lists}
    remembered = {game: last.list_for(game) or default for game, default in DEFAULTS.items()}
    chosen = tuple(list_id if list_id in ids else DEFAULTS[game] for game, list_id in remembered.items())
    return DealForms(room.round_number, lists, chosen, last.word_count)
