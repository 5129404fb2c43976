"""Turning refusals and faults into a status and a sentence, on a page that keeps what was typed."""

import logging
from contextlib import suppress

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException
from werkzeug.routing import WebsocketMismatch
from wsproto.utilities import RemoteProtocolError

from app.games.notices import Forbidden, Malformed, NotFound, Refusal, TooFast, TooLarge, Unavailable
from app.rooms.names import room_name
from app.web import phones
from app.web.guards import REQUEST_BYTES, from_htmx
from app.web.links import links_for
from app.web.list_pages import lists_page
from app.web.pages import join_page, open_room, room_page
from app.web.templating import render_page
from app.web.updates import refusal_fragment

log = logging.getLogger(__name__)

STATUSES = {Forbidden: 403, NotFound: 404, TooLarge: 413, Malformed: 422, TooFast: 429, Unavailable: 503}
HTTP_REFUSALS = {404: "no_such_page", 405: "wrong_method", 413: "request_too_large"}


def install(app: Flask) -> None:
    app.register_error_handler(Exception, _respond)


def _respond(error: Exception) -> Response:
    refusal, status = _explain(error)
    if from_htmx() or request.blueprint == "live":
        response = Response(refusal_fragment(refusal.notice))
    else:
        response = _page(refusal, status)
    response.status_code = status
    if status in (429, 503):
        response.headers["Retry-After"] = "5"
    if methods := getattr(error, "valid_methods", None):
        response.headers["Allow"] = ", ".join(methods)
    return response


def _explain(error: Exception) -> tuple[Refusal, int]:
    if isinstance(error, Refusal):
        return error, next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 409)
    if isinstance(error, WebsocketMismatch | RemoteProtocolError):
        return Refusal("socket_only"), 400
    if isinstance(error, HTTPException) and error.code:
        if error.code == 413 and request.endpoint == "lists.save":
            return Refusal("upload_too_large"), 413
        return Refusal(HTTP_REFUSALS.get(error.code, "bad_request"), kilobytes=REQUEST_BYTES // 1024), error.code
    if isinstance(error, OSError):  # A connection cut mid-upload, or no space for the upload's temporary file.
        log.warning("%s could not be read: %s", request.endpoint, error.strerror or type(error).__name__)
        return Refusal("storage_unavailable"), 503
    log.error("%s failed.", request.endpoint, exc_info=error)  # Not the path, which names the room.
    return Refusal("server_fault"), 500


def _page(refusal: Refusal, status: int) -> Response:
    typed: dict[str, str] = {}
    # Another site's form must not get its text into one of ours.
    if request.method == "POST" and refusal.notice.kind != "foreign_origin":
        with suppress(HTTPException, OSError):
            typed = {name: value.replace("\0", "") for name, value in request.form.items()}
        with suppress(Refusal):
            if status != 500 and (response := _form_again(refusal, typed)):
                return response
    back = request.root_path + "/"
    with suppress(Refusal, KeyError):
        links = links_for(room_name((request.view_args or {})["room"]), phones.viewer_at(None))
        back = links.to("", **({"as": name} if (name := phones.caller().name) else {}))
    return Response(render_page("error.html", refusal=refusal.notice, unsent=typed.get("text", ""), back=back))


def _form_again(refusal: Refusal, typed: dict[str, str]) -> Response | None:
    """The page that the form was on, with the refusal and what was typed."""
    room = (request.view_args or {}).get("room", "")
    if request.endpoint == "actions.enter_room":
        game = request.args.get("game") and phones.preselected_game()
        return Response(render_page("home.html", game=game, typed=typed.get("room", ""), refusal=refusal.notice))
    if request.endpoint == "actions.join":
        return join_page(room_name(room), typed.get("name", ""), refusal)
    if isinstance(refusal, Unavailable | TooFast):
        return None
    current, viewer = open_room(room)
    if viewer.seat is None:
        return None
    if request.endpoint == "lists.save":
        return Response(lists_page(current, viewer, typed, refusal=refusal))
    return Response(room_page(current, viewer, refusal, typed.get("text", "")))
