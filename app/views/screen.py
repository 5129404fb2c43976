"""A whole screen, as regions."""

from typing import NamedTuple

from app.games.castlefall import Castlefall
from app.games.clock import Clock
from app.games.moves import MIN_PLAYERS
from app.lists.catalogue import DEFAULTS, Heading
from app.storage.records import Message, Room, Round, Seat
from app.views import castlefall, scores, spyfall
from app.views.region import Region, Regions

PUBLIC = (
    "status",
    "champions",
    "result",
    "words",
    "ballot",
    "play",
    "places",
    "past",
    "past-champions",
    "seats",
    "scores",
)
IN_PANELS = (
    "panels",
    "guess-panel",
    "claim-panel",
    "own-seats",
    "arrange-list",
    "deal-warning",
    "deal-forms",
    "settings-form",
)
SEATED = (*PUBLIC, "card", *IN_PANELS)


class Viewer(NamedTuple):
    seat: Seat | None
    game: str = "castlefall"  # Preselected until the room has played.
    timer_only: bool = False


class Screen(NamedTuple):
    version: int
    clock: Clock | None
    common: Regions  # The same object for all viewers of a kind, so that an update is made once for them.
    own: Regions  # This viewer's alone. No slot is in both.
    chat: tuple[Message, ...] | None


class Status(NamedTuple):
    round: int
    game: str
    phase: str


class Between(NamedTuple):
    round: int
    game: str
    name: str | None  # Only in the lobby.
    seated: bool
    players_missing: int


class Seats(NamedTuple):
    markable: bool
    seats: tuple[tuple[str, bool], ...]  # name, away


class DealForms(NamedTuple):
    round: int
    lists: tuple[Heading, ...]
    chosen: tuple[str, ...]
    word_count: int


def screen(room: Room, viewer: Viewer, offered: tuple[Heading, ...]) -> Screen:
    """`offered` is the server's lists."""
    state = room.round.state if room.round else None
    clock = state.clock if state and state.ending in (None, "claim") else None
    if viewer.timer_only:
        return Screen(room.version, clock, {}, {"ledger": _ledger(room)}, None)
    memo = room.memo
    if memo.get("offered") is not offered:
        memo.clear()
        memo["offered"] = offered
    common, own = memo.get(viewer) or memo.setdefault(viewer, _regions(room, viewer, offered))
    return Screen(room.version, clock, common, own, room.messages)


def _ledger(room: Room) -> Region:
    """Changes whenever the history page would, which then reloads."""
    corrections = (message.number for message in room.messages if message.notice.kind.startswith("result_"))
    return Region("ledger", (room.rounds_finished, max(corrections, default=0)))


def _regions(room: Room, viewer: Viewer, offered: tuple[Heading, ...]) -> tuple[Regions, Regions]:
    own = _own(room, viewer)
    kind = viewer.seat is not None, "card" in own
    if (common := room.memo.get(kind)) is None:
        common = room.memo[kind] = {
            slot: region for slot, region in _common(room, *kind, offered).items() if slot not in own
        }
    return common, own


def _own(room: Room, viewer: Viewer) -> Regions:
    current, seat = room.round, viewer.seat
    regions: Regions = {}
    if current is None:
        regions["status"] = Region("status", Status(0, viewer.game, "lobby"))
        regions["play"] = _between(room, viewer.game, seat is not None, seat.name if seat else None)
    elif seat and room.live_round and seat.name in current.state.players:
        if isinstance(current.state, Castlefall):
            regions = castlefall.own(current.number, current.state, seat.name)
        else:
            regions = spyfall.own(current.number, current.state, seat.name)
    if seat:
        others = tuple([other.name for other in room.seats if other.phone == seat.phone and other.name != seat.name])
        regions["own-seats"] = Region("own_seats", others)
    return regions


def _common(room: Room, seated: bool, dealt: bool, offered: tuple[Heading, ...]) -> Regions:
    current, live = room.round, room.live_round
    board = scores.leaderboard(room)
    seats = tuple([(seat.name, seat.away_since is not None) for seat in room.seats])
    regions: Regions = dict.fromkeys(SEATED if seated else PUBLIC)
    regions["seats"] = Region("seats", Seats(seated and current is not None, seats))
    regions["scores"] = Region("scores", board)
    if current:
        regions["status"] = Region("status", Status(current.number, current.state.game, current.state.phase))
    if live:
        regions |= _live(room, live, seated, dealt)
    elif current:
        regions["result"] = result(current, seated)
        regions["play"] = _between(room, current.state.game, seated, None)
    if board.winners is not None:  # Under a live round it stands beside the last result, out of the game's way.
        regions["past-champions" if live else "champions"] = Region("champions", board)
    if seated:
        regions["arrange-list"] = Region("arrange", room.names)
        regions["settings-form"] = Region("settings", room.state.settings)
        regions["deal-forms"] = Region("deal", _deal_forms(room, offered))
        regions["deal-warning"] = Region("deal_warning", live.state.game) if live else None
    return regions


def _live(room: Room, live: Round, seated: bool, dealt: bool) -> Regions:
    previous = room.previous_round
    past: Regions = {"past": result(previous, seated) if previous else None}
    if isinstance(live.state, Castlefall):
        unrecorded = previous is not None and isinstance(previous.state, Castlefall) and not previous.state.winner
        return past | castlefall.common(live.number, live.state, seated, dealt, unrecorded)
    return past | spyfall.common(live.number, live.state, seated, dealt, room.names)


def _between(room: Room, game: str, seated: bool, name: str | None) -> Region:
    return Region("between", Between(room.round_number, game, name, seated, max(0, MIN_PLAYERS - len(room.seats))))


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
