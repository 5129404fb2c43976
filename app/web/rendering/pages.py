"""The whole pages of a room that more than one view answers with."""

from typing import Any

from flask import Response, after_this_request, g, render_template, request
from markupsafe import Markup

from app.refusals import Refusal, Unconfirmed
from app.screens.screen import screen
from app.screens.viewer import Viewer
from app.sentences import Sentence
from app.storage.records import Room
from app.text import tidy
from app.web.rendering.regions import page_regions
from app.web.requests import cookies, lessons
from app.web.requests.addresses import caller, preselected_game

TABS = ("play", "players", "scores", "chat")
SECONDS_SEEN = 3600


def live_page(template: str, room: Room, viewer: Viewer, **context: Any) -> str:
    """For templates that extend room/live.html."""
    regions = page_regions(screen(room, viewer))
    return render_template(template, version=room.version, viewer=viewer, regions=regions, **context)


def room_page(
    room: Room, viewer: Viewer, panel: Markup | None = None, refusal: Sentence | str | None = None, unsent: str = ""
) -> str:
    """Without scripts the page refreshes itself, except while it holds still for typing or choosing."""
    tab = "chat" if unsent else request.args.get("tab")
    return live_page(
        "room/play.html",
        room,
        viewer,
        tab=tab if tab in TABS else TABS[0],
        panel=panel,
        refusal=refusal,
        unsent=unsent,
        refreshes=not panel and tab != "chat",
        unchanged=_shows_again(room),
        lessons=lessons.to_teach(room, viewer),
        live_game=room.live_round and room.live_round.game_id,
    )


def _shows_again(room: Room) -> bool:
    """Whether this is a refresh of the same version, which need not guard its buttons again.

    A cookie tells, because a browser keeps its scroll position only if the address stays the same.
    """
    if cookies.read(cookies.SEEN) == str(room.version):
        return request.cache_control.max_age == 0  # As a browser marks a reload.

    @after_this_request
    def remember(response: Response) -> Response:
        cookies.keep(response, cookies.SEEN, str(room.version), SECONDS_SEEN)
        return response

    return False


def join_page(
    name: str, names: str = "", refusal: Refusal | None = None, held: str | None = None, was_deleted: bool = False
) -> Response:
    """Says nothing of the room but its name, which seat this phone holds, and whether the host has deleted it."""
    g.link_arguments = {"game": preselected_game()}
    page = render_template(
        "room/join.html",
        name=tidy(name[:5000]),
        names=names,
        held=held,
        was_deleted=was_deleted,
        refusal=refusal and refusal.sentence,
        question=refusal if isinstance(refusal, Unconfirmed) else None,
        seat_lost=refusal is None and bool(caller().name),
    )
    response = Response(page, refusal.status if refusal else 200)
    cookies.keep(response, cookies.PHONE, cookies.token_or_new())  # Now, so that a double tap comes from one phone.
    return response
