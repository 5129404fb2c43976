"""Turning refusals and faults into a status and a sentence, on a page that keeps what was typed."""

import logging
from contextlib import suppress

from flask import Flask, Response, g, render_template, request, url_for
from markupsafe import Markup
from werkzeug.exceptions import HTTPException
from werkzeug.routing import WebsocketMismatch
from wsproto.utilities import RemoteProtocolError

from app.refusals import Refusal, TooFast, Unavailable, Unconfirmed
from app.screens.viewer import Page
from app.sentences import _
from app.storage.database import StorageFailure
from app.web.rendering.regions import refusal_fragment, swap
from app.web.requests.addresses import caller, open_room, preselected_game
from app.web.requests.guards import ForeignOrigin
from app.web.requests.responses import from_htmx
from app.web.views import home
from app.web.views.lists import refused_page
from app.web.views.panels import render_panel
from app.web.views.room import join_page, room_page

log = logging.getLogger(__name__)

BAD_REQUEST = _("The server could not make sense of that request. It may have been cut off, so try again.")
HTTP_SENTENCES = {
    404: _("There is no such page."),
    405: _("That address does not take this kind of request. Go back to the room and try from there."),
    413: _("That is too large to send. A list can be 1 MB, and a picture 20 MB."),
}


def install(app: Flask) -> None:
    app.register_error_handler(Exception, _respond)


def _respond(error: Exception) -> Response:
    refusal, status = _explain(error)
    if from_htmx() and isinstance(refusal, Unconfirmed):
        response = Response(swap("notice", "") + swap("panel", _question(refusal), "innerHTML"))
    elif from_htmx() or request.blueprint in ("poll", "socket"):
        response = Response(refusal_fragment(refusal.sentence))
    else:
        response = _page(refusal, status)
    response.status_code = status
    if status in (429, 503):
        response.headers["Retry-After"] = "5"
    if methods := getattr(error, "valid_methods", None):
        response.headers["Allow"] = ", ".join(methods)
    return response


def _explain(error: Exception) -> tuple[Refusal, int]:
    if isinstance(error, OSError):  # A connection cut mid-upload, or no space for the upload's temporary file.
        log.warning("%s could not be read: %s", request.endpoint, error.strerror or type(error).__name__)
        error = StorageFailure(type(error).__name__)
    if isinstance(error, Refusal):
        return error, error.status
    if isinstance(error, WebsocketMismatch | RemoteProtocolError):
        return Refusal(_("That address is for WebSockets only.")), 400
    if isinstance(error, HTTPException) and error.code:
        return Refusal(HTTP_SENTENCES.get(error.code, BAD_REQUEST)), error.code
    log.error("%s failed.", request.endpoint, exc_info=error)  # Not the path, which names the room.
    return Refusal(_("Something went wrong on the server. Its log has the details.")), 500


def _question(refusal: Unconfirmed) -> Markup:
    return Markup(render_template("panels/question.html", question=refusal))


def _page(refusal: Refusal, status: int) -> Response:
    typed: dict[str, str] = {}
    # Another site's form must not get its text into one of ours.
    if request.method == "POST" and not isinstance(refusal, ForeignOrigin):
        with suppress(HTTPException, OSError):
            typed = {name: value.replace("\0", "") for name, value in request.form.items()}
        with suppress(Refusal, HTTPException):
            if status != 500 and (response := _form_again(refusal, typed)):
                return response
    g.link_arguments = {"as": caller().name or None}
    back = url_for("room.play") if "room" in g else url_for("home.index")
    return Response(render_template("error.html", refusal=refusal.sentence, unsent=typed.get("text", ""), back=back))


def _form_again(refusal: Refusal, typed: dict[str, str]) -> Response | None:
    """The page that the form was on, with the refusal and what was typed."""
    if request.endpoint == "home.enter_room":
        game = preselected_game() if "game" in request.args else None
        return Response(home.index(game, typed.get("room", ""), refusal.sentence))
    if "room" not in g:
        return None
    if request.endpoint == "actions.join":
        return join_page(typed.get("name", ""), typed.get("names", ""), refusal)
    if isinstance(refusal, Unavailable | TooFast):
        return None
    room, viewer = open_room()
    if viewer.seat is None:
        return None
    if request.blueprint == "lists":
        return Response(refused_page(room, viewer._replace(page=Page.LISTS), typed, refusal))
    if isinstance(refusal, Unconfirmed):
        return Response(room_page(room, viewer, _question(refusal)))
    panel = render_panel(name, room, viewer) if (name := request.args.get("from_panel")) else None
    return Response(room_page(room, viewer, panel, refusal.sentence, typed.get("text", "")))
