"""The room's own page, its join form and its table screen."""

from flask import Blueprint, Response, g, request, url_for

from app.rooms.caller import Caller
from app.rooms.settings import table_language
from app.screens.viewer import Page, Viewer
from app.web.rendering.pages import join_page, live_page, room_page
from app.web.requests import cookies
from app.web.requests.addresses import caller, link_to_seat, open_room, viewer_in
from app.web.requests.responses import see_other
from app.web.services import services

blueprint = Blueprint("room", __name__)


@blueprint.get("/r/<room>")
def play() -> str | Response:
    asking = caller()
    room = services().rooms.look(g.room, asking)
    if asking.seat_in(room):
        viewer = viewer_in(room, asking)
        link_to_seat(viewer)
        return room_page(room, viewer)
    other_seat = Caller(asking.phone).seat_in(room)
    if other_seat is None:
        return join_page(cookies.read(cookies.NAME) if asking.name is None else asking.name)
    if "seen" in request.args:  # The page was following a seat that has gone.
        return see_other(url_for("room.play"))
    return join_page("", held=other_seat.name)


@blueprint.get("/r/<room>/table")
def table() -> str:
    room, viewer = open_room()
    g.language = table_language(room.state)
    g.link_arguments = {}
    return live_page("room/table.html", room, Viewer(None, Page.TABLE, game=viewer.game), refreshes=True)
