"""A whole screen, as regions."""

from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

from app.games import GAMES
from app.games.cast import Key
from app.games.clock import Clock
from app.games.region import Region, Scene
from app.rooms.settings import table_language
from app.screens import scores
from app.screens.layout import ALL_REGIONS, ON_EVERY_PAGE
from app.screens.viewer import Page, Viewer, result, scene
from app.storage.records import Edition, Message, Room, Round

Regions = dict[str, Region | None]  # By the id of the element that each fills.


class Screen(NamedTuple):
    version: int
    clock: Clock | None
    regions: Regions
    chat: tuple[Message, ...] | None


class Address(NamedTuple):
    page: Page
    name: str | None
    game: str
    reload_on: object  # The page loads itself again when this changes.


class Status(NamedTuple):
    round: int
    game: str
    phase: str


class SeatRow(NamedTuple):
    name: str
    away: bool
    sits_out: bool


class Players(NamedTuple):
    seated: bool
    seats: tuple[SeatRow, ...]


class Scores(NamedTuple):
    seated: bool
    standings: scores.Standings


class NextDeal(NamedTuple):
    round: int
    game: str
    seated: bool
    sitting_out: str | None  # The viewer's own name, if they are.
    players_missing: int
    games_ready: tuple[str, ...]  # Those that have enough players.
    away: tuple[str, ...]
    enough_without_them: bool
    round_without_result: int | None
    match_is_over: bool
    result: object


@dataclass
class _WorkedOut:
    """What is known of one edition of a room, so that the next viewer need not work it out again."""

    seats: tuple[SeatRow, ...]
    standings: scores.Standings
    last_result: dict[bool, Region] = field(default_factory=dict)  # By whether the viewer has a seat.
    regions: dict[Viewer, Regions] = field(default_factory=dict)


_editions = WeakKeyDictionary[Edition, _WorkedOut]()


def _worked_out(room: Room) -> _WorkedOut:
    if room.edition not in _editions:
        seats = tuple(SeatRow(seat.name, seat.is_away, seat.sits_out) for seat in room.seats)
        _editions[room.edition] = _WorkedOut(seats, scores.current_match(room))
    return _editions[room.edition]


def screen(room: Room, viewer: Viewer) -> Screen:
    known = _worked_out(room)
    if viewer not in known.regions:
        known.regions[viewer] = _regions(room, viewer, known)
    regions = known.regions[viewer]
    clock = room.round.state.timer if room.round else None
    if viewer.page in (Page.HISTORY, Page.LISTS):
        return Screen(room.version, clock, {slot: regions[slot] for slot in ON_EVERY_PAGE}, None)
    news = next((message for message in reversed(room.messages) if not message.is_chat), None)
    return Screen(room.version, clock, regions | {"news": news and Region("room/news.html", news)}, room.messages)


def _regions(room: Room, viewer: Viewer, known: _WorkedOut) -> Regions:
    seated = viewer.seat is not None
    regions: Regions = dict.fromkeys(ALL_REGIONS) | {
        "address": Region("room/address.html", _address(room, viewer)),
        "status": Region("room/status.html", _status(room, viewer)),
        "players": Region("room/players.html", Players(seated, known.seats)),
        "scores": Region("room/scores.html", Scores(seated, known.standings)),
    }
    if room.round is None:
        return regions | _lobby(room, viewer, known.standings)
    if room.live_round:
        return regions | _live(room, room.live_round, viewer) | {"past": _last_result(room, viewer, known)}
    return regions | _between_rounds(room, room.round, viewer, known.standings)


def _address(room: Room, viewer: Viewer) -> Address:
    reload_on = {Page.HISTORY: room.state.results_version, Page.TABLE: table_language(room.state)}
    return Address(viewer.page, viewer.name, viewer.game, reload_on.get(viewer.page))


def _status(room: Room, viewer: Viewer) -> Status:
    if room.round is None:
        return Status(0, viewer.game, "lobby")
    return Status(room.round.number, room.round.game_id, room.round.state.phase)


def _lobby(room: Room, viewer: Viewer, standings: scores.Standings) -> Regions:
    return {
        "board": Region("room/lobby.html", (viewer.seat is not None, room.names)),
        "dock": Region("room/next_deal.html", _next_deal(room, viewer, standings)),
    }


def _between_rounds(room: Room, finished: Round, viewer: Viewer, standings: scores.Standings) -> Regions:
    seen = scene(room, finished, viewer)
    revealed = result(finished, seen)
    dock = f"{finished.game_id}/awaiting_result.html" if finished.state.awaits_result else "room/next_deal.html"
    return {
        "champions": None if standings.winners is None else Region("room/champions.html", standings.winners),
        "board": revealed,
        "dock": seen.region(dock, _next_deal(room, viewer, standings, revealed.view)),
    }


def _live(room: Room, live: Round, viewer: Viewer) -> Regions:
    game, seen = live.game, scene(room, live, viewer)
    regions = {game.slot(name): show(live.state, seen) for name, show in game.regions.items()}
    if next_to_look := _next_to_look(room, live, viewer, seen):
        regions["dock"] = seen.region("room/hand_over.html", live.cast.name(next_to_look))
    elif seen.sharing:
        regions["card"] = seen.region("room/look_again.html", tuple(map(live.cast.name, seen.sharing)))
    elif viewer.seat and viewer.seat.sits_out and not seen.playing:
        regions["card"] = Region("room/sitting_out.html", viewer.seat.name)
    return regions


def _next_to_look(room: Room, live: Round, viewer: Viewer, seen: Scene) -> Key | None:
    """A shared phone names the next of its own players. The table screen names anyone, until the phase changes."""
    waiting = live.cast.keys_of(room.state.yet_to_look)
    if viewer.seat:
        return next((key for key in waiting if key in seen.sharing), None)
    return waiting[0] if waiting and live.state.phase == "playing" else None


def _last_result(room: Room, viewer: Viewer, known: _WorkedOut) -> Region | None:
    """The round before the live one. It does not say "You won", so that all the seats can share it."""
    previous, seated = room.previous_round, viewer.seat is not None
    if previous and seated not in known.last_result:
        known.last_result[seated] = result(previous, scene(room, previous, viewer)._replace(holder=None))
    return known.last_result.get(seated)


def _next_deal(room: Room, viewer: Viewer, standings: scores.Standings, revealed: object = None) -> NextDeal:
    game, players = GAMES[room.latest_game(viewer.game)], len(room.playing)
    offered = [game] if room.round else GAMES.values()  # The lobby has a button for each.
    away = tuple(seat.name for seat in room.playing if seat.is_away)
    return NextDeal(
        room.round_number,
        game.id,
        seated=viewer.seat is not None,
        sitting_out=viewer.name if viewer.seat and viewer.seat.sits_out else None,
        players_missing=max(0, min(each.min_players for each in offered) - players),
        games_ready=tuple(each.id for each in offered if players >= each.min_players),
        away=away,
        enough_without_them=players - len(away) >= game.min_players,
        round_without_result=min(standings.missing, default=None),
        match_is_over=standings.winners is not None,
        result=revealed,
    )
