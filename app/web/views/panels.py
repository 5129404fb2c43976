"""Panels, which are fetched when they are opened. Without scripts, the same address gives the room with one open."""

from flask import Blueprint, Response, request

from app.forms import Fields
from app.web.rendering.pages import room_page
from app.web.rendering.panels import render_look, render_panel
from app.web.rendering.regions import swap
from app.web.requests import looks
from app.web.requests.addresses import caller, open_room
from app.web.requests.responses import from_htmx

blueprint = Blueprint("panels", __name__)


@blueprint.get("/r/<room>/panel/<panel>")
def show(panel: str) -> str:
    room, viewer = open_room()
    caller().require_seat_in(room)
    html = render_panel(panel, room, viewer)
    return swap("panel", html, "innerHTML") if from_htmx() else room_page(room, viewer, html)


@blueprint.get("/r/<room>/panel/look")
def look() -> str | Response:
    room, _viewer = open_room()
    query = Fields(request.args)
    asked = looks.look_at(room, query.text("name"), query.optional_text("move") or "")
    html = render_look(room, asked)
    return swap("panel", html, "innerHTML") if from_htmx() else looks.send_to(room, asked)
