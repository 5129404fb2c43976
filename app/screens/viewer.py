"""Who is looking, and what the games are told about them."""

from enum import StrEnum, auto
from typing import NamedTuple

from app.games.region import Region, RoundInfo, Scene, UndoButton
from app.rooms.caller import NOBODY, Caller
from app.rooms.settings import table_language
from app.storage.records import Room, Round, Seat


class Page(StrEnum):
    ROOM = auto()
    TABLE = auto()
    HISTORY = auto()  # Also a story and a record.
    LISTS = auto()  # Also a room's copies.


SIDE_PAGES = (Page.HISTORY, Page.LISTS)


class Viewer(NamedTuple):
    seat: Seat | None
    page: Page = Page.ROOM
    shared: bool = False  # The phone is being handed round, so it shows no card unless asked.
    keeps_as: bool = False  # It was asked for with `as`, among several on its phone, so its addresses go on with that.

    @property
    def name(self) -> str | None:
        return self.seat.name if self.seat and not self.shared else None

    @property
    def query(self) -> dict[str, str | None]:
        """How its addresses name the seat. A shared phone ignores `seat`, so Back reaches no card from earlier."""
        return {"as": self.name, "seat": None} if self.keeps_as else {"as": None, "seat": self.name}

    @property
    def caller(self) -> Caller:
        """Asks for this same seat in a later version, so that losing it never shows the phone another of its own."""
        if self.seat is None:
            return NOBODY
        return Caller(self.seat.phone, key=None if self.shared else self.seat.key, even_if_shared=self.keeps_as)


def scene(room: Room, played: Round, viewer: Viewer) -> Scene:
    cast, seat = played.cast, viewer.seat
    holder = cast.key_of(seat.key) if seat and not viewer.shared else None
    on_phone = room.seats_on(seat.phone) if seat and viewer.shared else ()
    sharing = cast.keys_of(other.key for other in on_phone)
    is_live, is_latest = not played.state.over, played.number == room.round_number
    has_card = bool(holder or sharing)
    came_too_late = seat is not None and not has_card and not seat.sits_out
    info = RoundInfo(
        played.number,
        played.list_ids,
        played.has_pictures,
        table_language(room.state),
        seated=seat is not None,
        can_mark=viewer.name is not None,
        dealt_in=is_live and has_card,
        in_from_next_deal=is_live and came_too_late,
        in_earlier_match=played.match != room.state.match.number,
        would_end_match=is_latest and played.blocks_match and room.match_is_played_out,
    )
    undo = _undo_button(played) if seat else None
    on_stage = is_latest and viewer.page not in SIDE_PAGES
    return Scene(info, cast, holder, sharing, cast.keys_of(room.keys), cast.keys_of(room.away), undo, on_stage)


def _undo_button(played: Round) -> UndoButton | None:
    if played.undo is None:
        return None
    return UndoButton(played.undo.move, played.game.last_move(played.undo.state, played.state).button)


def result(played: Round, seen: Scene) -> Region:
    """Every card of a round that is over."""
    if not played.state.over:
        raise ValueError("A live round has no result to show.")
    return seen.region(f"{played.game_id}/result.html", played.game.result_view(played.state, seen))
