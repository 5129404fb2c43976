"""What a room's address says: the room, the seat and the preselected game."""

from typing import Any

from flask import Flask, current_app, g, request

from app.games import DEFAULT_GAME, GAMES
from app.rooms.caller import Caller
from app.screens.viewer import Page, Viewer
from app.storage.records import Room
from app.text import room_name
from app.web.requests import cookies
from app.web.services import services

SAME_FOR_EVERY_SEAT = ("room.table", "invite.qr_code", "pictures.image")


def install(app: Flask) -> None:
    app.url_value_preprocessor(_take_room)
    app.url_defaults(_fill_in)


def _take_room(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.link_arguments = {}
    if values and "room" in values:
        g.room = room_name(values.pop("room"))


def _fill_in(endpoint: str, values: dict[str, Any]) -> None:
    """`url_for` stays in this room, and carries `g.link_arguments` along."""
    if "room" not in values and current_app.url_map.is_endpoint_expecting(endpoint, "room"):
        carried = {} if endpoint in SAME_FOR_EVERY_SEAT else g.link_arguments
        filled = {"room": g.room} | carried | values
        values.clear()  # Flask wants this dictionary changed, and its order is that of the query.
        values.update(filled)


def link_to_seat(viewer: Viewer) -> None:
    """A page's links name its seat. An update's do not, so that phones can share it: the script adds the seat."""
    g.link_arguments = {"as": viewer.name, "game": None if viewer.game == DEFAULT_GAME else viewer.game}


def preselected_game() -> str:
    game = request.args.get("game", "")
    return game if game in GAMES else DEFAULT_GAME


def caller() -> Caller:
    name = request.args.get("as")
    return Caller(cookies.phone(), name and name[:300])


def viewer_in(room: Room, asking: Caller, page: Page = Page.ROOM) -> Viewer:
    """Anyone may watch, but asking for a name that the phone does not hold is refused."""
    seat = asking.require_seat_in(room) if asking.asks_for_a_seat else asking.seat_in(room)
    shared = seat is not None and seat.shared and not asking.asks_for_a_seat
    return Viewer(seat, page, shared, preselected_game())


def open_room(page: Page = Page.ROOM) -> tuple[Room, Viewer]:
    asking = caller()
    room = services().rooms.look(g.room, asking)
    viewer = viewer_in(room, asking, page)
    link_to_seat(viewer)
    return room, viewer
