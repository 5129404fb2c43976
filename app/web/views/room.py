"""The room's own page, its join form and its table screen."""

from typing import Any

from flask import Blueprint, Response, g, render_template, request, url_for
from markupsafe import Markup

from app.refusals import Refusal, Unconfirmed
from app.rooms.settings import table_language
from app.screens.screen import screen
from app.screens.viewer import Page, Viewer
from app.sentences import Sentence
from app.storage.records import Room
from app.text import tidy
from app.web.rendering.regions import page_regions
from app.web.requests import cookies
from app.web.requests.addresses import caller, link_to_seat, open_room, preselected_game, viewer_in
from app.web.requests.responses import see_other
from app.web.services import services

TABS = ("play", "players", "scores", "chat")

blueprint = Blueprint("room", __name__)


def render_live_page(template: str, room: Room, viewer: Viewer, **context: Any) -> str:
    """For templates that extend room/live.html."""
    regions = page_regions(screen(room, viewer))
    return render_template(template, version=room.version, viewer=viewer, regions=regions, **context)


def room_page(
    room: Room, viewer: Viewer, panel: Markup | None = None, refusal: Sentence | None = None, unsent: str = ""
) -> str:
    """Without scripts the page refreshes itself, except while it holds still for typing or choosing."""
    tab = "chat" if unsent else next((tab for tab in TABS if tab == request.args.get("tab")), TABS[0])
    return render_live_page(
        "room/play.html",
        room,
        viewer,
        tab=tab,
        panel=panel,
        refusal=refusal,
        unsent=unsent,
        refreshes=not panel and tab != "chat",
        unchanged=request.args.get("seen") == str(room.version),
    )


def join_page(name: str, names: str = "", refusal: Refusal | None = None, held: str | None = None) -> Response:
    """Says nothing of the room but its name, and which seat this phone holds."""
    link_to_seat(Viewer(None, game=preselected_game()))
    page = render_template(
        "room/join.html",
        name=tidy(name[:5000]),
        names=names,
        held=held,
        refusal=refusal and refusal.sentence,
        question=refusal if isinstance(refusal, Unconfirmed) else None,
        seat_lost=refusal is None and bool(request.args.get("as")),
    )
    response = Response(page)
    cookies.keep(response, cookies.PHONE, cookies.token_or_new())  # Now, so that a double tap comes from one phone.
    return response


@blueprint.get("/r/<room>")
def play() -> str | Response:
    asking = caller()
    room = services().rooms.look(g.room, asking)
    if asking.seat_in(room):
        viewer = viewer_in(room, asking)
        link_to_seat(viewer)
        return room_page(room, viewer)
    other_seat = asking._replace(name=None).seat_in(room)
    if other_seat is None:
        return join_page(cookies.read(cookies.NAME) if asking.name is None else asking.name)
    if "seen" in request.args:  # The page was following a seat that has gone.
        return see_other(url_for("room.play"))
    return join_page("", held=other_seat.name)


@blueprint.get("/r/<room>/table")
def table() -> str:
    room, viewer = open_room()
    g.language, g.link_arguments = table_language(room.state), {}
    return render_live_page("room/table.html", room, Viewer(None, Page.TABLE, game=viewer.game), refreshes=True)
