"""Who is looking, and what the games are told about them."""

from enum import StrEnum, auto
from typing import NamedTuple

from app.games import DEFAULT_GAME
from app.games.region import Region, RoundInfo, Scene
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


def scene(room: Room, played: Round, viewer: Viewer) -> Scene:
    players, seat = played.state.players, viewer.seat
    on_phone = room.seats_on(seat.phone) if seat and viewer.shared else ()
    holder = viewer.name if viewer.name in players else None
    sharing = tuple(other.name for other in on_phone if other.name in players)
    info = RoundInfo(
        played.number,
        played.list_ids,
        table_language(room.state),
        seated=seat is not None,
        in_from_next_deal=bool(seat and not (holder or sharing or seat.sits_out or played.state.over)),
        in_earlier_match=played.match != room.state.match.number,
    )
    return Scene(info, holder, sharing, room.names, room.away, played.undo.move if played.undo and seat else None)


def result(played: Round, seen: Scene) -> Region:
    """Every card of a round that is over."""
    if not played.state.over:
        raise ValueError("A live round has no result to show.")
    return seen.region(f"{played.game}/result.html", played.rules.result_view(played.state, seen))
