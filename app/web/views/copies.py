"""The page of a room's new copies."""

from flask import Blueprint, abort, request

from app.rooms.copying import MAX_COPIES
from app.screens.viewer import Page
from app.text import room_name
from app.web.rendering.pages import live_page
from app.web.requests.addresses import open_room

blueprint = Blueprint("copies", __name__)


@blueprint.get("/r/<room>/copies")
def show() -> str:
    """The names come from the address and are not looked up, so the page tells nobody which rooms exist."""
    room, viewer = open_room(Page.LISTS)
    names = request.args.getlist("copy")
    if not 0 < len(names) <= MAX_COPIES:
        abort(404)
    return live_page("room/copies.html", room, viewer, copies=list(map(room_name, names)))
