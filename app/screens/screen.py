"""A whole screen, as regions."""

from typing import NamedTuple

from app.games.clock import Clock
from app.games.region import Region, Scene
from app.games.steps import MIN_PLAYERS
from app.rooms.settings import table_language
from app.screens import scores
from app.screens.viewer import Page, Viewer, result, scene
from app.storage.records import Message, Room, Round

Regions = dict[str, Region | None]  # By the id of the element that each fills.

BESIDE_THE_GAME = ("address", "dock")
THE_GAME = ("status", "detail", "champions", "card", "board", "past", "players", "scores", *BESIDE_THE_GAME)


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
    away: tuple[str, ...]
    enough_without_them: bool
    round_without_result: int | None
    match_is_over: bool
    result: object


def screen(room: Room, viewer: Viewer) -> Screen:
    if viewer not in room.memo:
        room.memo[viewer] = _regions(room, viewer)
    regions: Regions = room.memo[viewer]
    clock = room.round.state.timer if room.round else None
    if viewer.page in (Page.HISTORY, Page.LISTS):
        return Screen(room.version, clock, {slot: regions[slot] for slot in BESIDE_THE_GAME}, None)
    news = next((each for each in reversed(room.messages) if each.notice.kind != "chat"), None)
    return Screen(room.version, clock, regions | {"news": news and Region("room/news.html", news)}, room.messages)


def _regions(room: Room, viewer: Viewer) -> Regions:
    current, seated = room.round, viewer.seat is not None
    if "table" not in room.memo:
        seats = tuple(SeatRow(seat.name, seat.away_since is not None, seat.sits_out) for seat in room.seats)
        room.memo["table"] = seats, scores.current_match(room)
    seats, standings = room.memo["table"]
    status = Status(current.number, current.game, current.state.phase) if current else Status(0, viewer.game, "lobby")
    reload_on = {Page.HISTORY: room.state.results_version, Page.TABLE: table_language(room.state)}.get(viewer.page)
    regions: Regions = dict.fromkeys(THE_GAME) | {
        "address": Region("room/address.html", Address(viewer.page, viewer.name, viewer.game, reload_on)),
        "status": Region("room/status.html", status),
        "players": Region("room/players.html", Players(seated, seats)),
        "scores": Region("room/scores.html", Scores(seated, standings)),
    }
    if current is None:
        lobby = Region("room/lobby.html", (seated, room.names))
        return regions | {"board": lobby, "dock": Region("room/next_deal.html", _next_deal(room, viewer, standings))}
    seen = scene(room, current, viewer)
    if room.live_round:
        return regions | _live(room, current, viewer, seen)
    revealed = result(current, seen)
    dock = f"{current.game}/awaiting_result.html" if current.state.awaits_result else "room/next_deal.html"
    return regions | {
        "champions": None if standings.winners is None else Region("room/champions.html", standings.winners),
        "board": revealed,
        "dock": seen.region(dock, _next_deal(room, viewer, standings, revealed.view)),
    }


def _live(room: Room, live: Round, viewer: Viewer, seen: Scene) -> Regions:
    regions = dict(live.rules.screen(live.state, seen))
    if previous := room.previous_round:
        if (past := ("past", viewer.seat is not None)) not in room.memo:
            room.memo[past] = result(previous, scene(room, previous, viewer)._replace(holder=None))
        regions["past"] = room.memo[past]
    watching = viewer.seat is None and live.state.phase == "playing"  # Any other phase matters more to the table.
    if yet_to_look := [name for name in room.state.yet_to_look if name in seen.sharing or watching]:
        regions["dock"] = seen.region("room/hand_over.html", yet_to_look[0])
    elif seen.sharing:
        regions["card"] = seen.region("room/look_again.html", seen.sharing)
    elif viewer.seat and viewer.seat.sits_out and not seen.playing:
        regions["card"] = Region("room/sitting_out.html", viewer.seat.name)
    return regions


def _next_deal(room: Room, viewer: Viewer, standings: scores.Standings, revealed: object = None) -> NextDeal:
    playing = [seat.name for seat in room.playing]
    away = tuple(name for name in room.away if name in playing)
    return NextDeal(
        room.round_number,
        room.latest_game(viewer.game),
        seated=viewer.seat is not None,
        sitting_out=viewer.name if viewer.seat and viewer.seat.sits_out else None,
        players_missing=max(0, MIN_PLAYERS - len(playing)),
        away=away,
        enough_without_them=len(playing) - len(away) >= MIN_PLAYERS,
        round_without_result=min(standings.missing, default=None),
        match_is_over=standings.winners is not None,
        result=revealed,
    )
