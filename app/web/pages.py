"""The pages that people open."""

import io
import math
from typing import Any

import segno
from flask import Blueprint, Response, jsonify, request
from markupsafe import Markup

from app.games.notices import Refusal
from app.rooms.names import room_name, tidy
from app.rooms.seats import NameInUse
from app.storage import reads
from app.storage.records import Room
from app.views import scores
from app.views.screen import Viewer, result
from app.web import phones
from app.web.assets import asset_url
from app.web.fields import Fields
from app.web.links import links_for, share_url
from app.web.services import services
from app.web.templating import render_page, render_region
from app.web.updates import page_parts

ROUNDS_A_PAGE = 10

blueprint = Blueprint("pages", __name__)


def open_room(room: str) -> tuple[Room, Viewer]:
    caller = phones.caller()
    current = services().gate.look(room_name(room), caller)
    return current, phones.viewer_at(phones.seat_if_any(current, caller))


def render_in_room(template: str, room: Room, viewer: Viewer, **context: Any) -> str:
    links = links_for(room.name, viewer)
    page = render_page(
        template,
        room=room.name,
        version=room.version,
        name=viewer.seat and viewer.seat.name,
        links=links,
        parts=page_parts(services().screen(room, viewer), services().config.clock()),
        **context,
    )
    return links.fill(page)


def room_page(room: Room, viewer: Viewer, refusal: Refusal | None = None, unsent: str = "") -> str:
    """Without scripts the page refreshes itself, except when it is held still for typing or choosing."""
    follows = not (unsent or "hold" in request.args)
    context = {"share_url": share_url(room.name), "refusal": refusal and refusal.notice}
    return render_in_room("room.html", room, viewer, follows=follows, unsent=unsent, **context)


def join_page(room: str, name: str, refusal: Refusal | None = None) -> Response:
    """Says nothing of the room but its name."""
    page = render_page(
        "join.html",
        room=room,
        name=tidy(name[:5000]),
        links=links_for(room, phones.viewer_at(None)),
        refusal=refusal and refusal.notice,
        confirming=isinstance(refusal, NameInUse),
        adding=request.args.get("as") == "",
        seat_lost=refusal is None and bool(request.args.get("as")),
    )
    response = Response(page)
    phones.remember(response, phones.token_or_new())  # Now, so that a double tap on Join comes from one phone.
    return response


@blueprint.get("/")
def home() -> str:
    return render_page("home.html", game=None, typed="")


@blueprint.get("/<any(castlefall, spyfall):game>/")
def entrance(game: str) -> str:
    return render_page("home.html", game=game, typed="")


@blueprint.get("/<any(castlefall, spyfall):game>/rules")
def rules(game: str) -> str:
    return render_page(f"{game}_rules.html", game=game)


@blueprint.get("/r/<room>")
def play(room: str) -> str | Response:
    caller = phones.caller()
    current = services().gate.look(room_name(room), caller)
    if seat := caller.seat_in(current):
        return room_page(current, phones.viewer_at(seat))
    return join_page(current.name, phones.remembered_name() if caller.name is None else caller.name)


@blueprint.get("/r/<room>/table")
def table(room: str) -> str:
    current, viewer = open_room(room)
    return render_in_room("table.html", current, viewer._replace(seat=None), share_url=share_url(current.name))


@blueprint.get("/r/<room>/history")
def history(room: str) -> str:
    current, viewer = open_room(room)
    finished = current.rounds_finished
    pages = max(1, math.ceil(finished / ROUNDS_A_PAGE))
    page = min(pages, Fields(request.args).optional_number("page", 1) or 1)
    with services().gate.database.read() as connection:
        rounds = reads.load_rounds(connection, current.name, finished - (page - 1) * ROUNDS_A_PAGE, ROUNDS_A_PAGE)
        totals = reads.all_time_scores(connection, current.name)
    return render_in_room(
        "history.html",
        current,
        viewer._replace(timer_only=True),
        rounds=[
            (played.match, played.list_title, Markup(render_region(result(played, viewer.seat is not None))))
            for played in rounds
        ],
        totals=scores.ranked(totals, (), scores.ranking_game(current, totals)),
        page=page,
        pages=pages,
    )


@blueprint.get("/r/<room>/qr.svg")
def qr_code(room: str) -> Response:
    image = io.BytesIO()
    code = segno.make_qr(share_url(room_name(room)), error="l")
    code.save(image, kind="svg", border=3, light="#fff", omitsize=True, xmldecl=False)
    return Response(image.getvalue(), mimetype="image/svg+xml", headers={"Cache-Control": "private, max-age=600"})


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    response = jsonify(
        name="Castlefall and Spyfall",
        short_name="Castlefall",
        start_url=request.root_path + "/",
        display="standalone",
        background_color="#f6f2ea",
        theme_color="#383c96",
        icons=[
            {"src": asset_url("icon.svg"), "sizes": "any", "type": "image/svg+xml"},
            {"src": asset_url("icon.png"), "sizes": "192x192", "type": "image/png"},
        ],
    )
    response.mimetype = "application/manifest+json"
    response.headers["Cache-Control"] = "public, max-age=86400"
    return response
