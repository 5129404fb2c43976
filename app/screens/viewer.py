"""Who is looking, and what the games are told about them."""

from enum import StrEnum, auto
from typing import NamedTuple

from app.games import DEFAULT_GAME
from app.games.region import Region, RoundInfo, Scene
from app.rooms.caller import NOBODY, Caller
from app.rooms.settings import table_language
from app.storage.records import Room, Round, Seat


class Page(StrEnum):
    ROOM = auto()
    TABLE = auto()
    HISTORY = auto()
    LISTS = auto()


class Viewer(NamedTuple):
    seat: Seat | None
    page: Page = Page.ROOM
    shared: bool = False  # The phone is being handed round, so it shows no card unless asked.
    game: str = DEFAULT_GAME  # Preselected until the room has played.

    @property
    def name(self) -> str | None:
        """The seat that this viewer's addresses ask for."""
        return self.seat.name if self.seat and not self.shared else None

    @property
    def caller(self) -> Caller:
        """Asks for this same seat in a later version, so that losing it never shows the phone another of its own."""
        if self.seat is None:
            return NOBODY
        return Caller(self.seat.phone, key=None if self.shared else self.seat.key)


def scene(room: Room, played: Round, viewer: Viewer) -> Scene:
    cast, seat = played.cast, viewer.seat
    holder = cast.key_of(seat.key) if seat and not viewer.shared else None
    on_phone = room.seats_on(seat.phone) if seat and viewer.shared else ()
    sharing = cast.keys_of(other.key for other in on_phone)
    came_too_late = seat is not None and not (holder or sharing or seat.sits_out)
    info = RoundInfo(
        played.number,
        played.list_ids,
        played.has_pictures,
        table_language(room.state),
        seated=seat is not None,
        in_from_next_deal=came_too_late and not played.state.over,
        in_earlier_match=played.match != room.state.match.number,
    )
    undo = played.undo.move if played.undo and seat else None
    return Scene(info, cast, holder, sharing, cast.keys_of(room.keys), cast.keys_of(room.away), undo)


def result(played: Round, seen: Scene) -> Region:
    """Every card of a round that is over."""
    if not played.state.over:
        raise ValueError("A live round has no result to show.")
    return seen.region(f"{played.game_id}/result.html", played.game.result_view(played.state, seen))
