"""A status and a sentence for every fault, and for each refusal that no view has answered with its form."""

import logging
from contextlib import suppress

from flask import Flask, Response, g, render_template, request, url_for
from werkzeug.exceptions import HTTPException
from werkzeug.routing import WebsocketMismatch
from wsproto.utilities import RemoteProtocolError

from app.forms import Fields
from app.refusals import NO_SUCH_PAGE, Refusal, Unconfirmed
from app.sentences import _
from app.storage.database import StorageFailure
from app.web.rendering.panels import render_question
from app.web.rendering.regions import refusal_fragment, swap
from app.web.requests.addresses import caller
from app.web.requests.guards import ForeignOrigin
from app.web.requests.responses import from_htmx

log = logging.getLogger(__name__)

BAD_REQUEST = _("The server could not make sense of that request. It may have been cut off, so try again.")
HTTP_SENTENCES = {
    404: NO_SUCH_PAGE,
    405: _("That address does not take this kind of request. Go back to the room and try from there."),
    413: _("That is too large to send. A list can be 1 MB, and a picture 20 MB."),
}


def install(app: Flask) -> None:
    app.register_error_handler(Exception, _respond)


def respond_with_fragment(error: Exception) -> Response:
    """For htmx, and for every request of the poll and the socket."""
    refusal, status = _explain(error)
    if isinstance(refusal, Unconfirmed):
        return Response(swap("notice", "") + swap("panel", render_question(refusal), "innerHTML"), status)
    return Response(refusal_fragment(refusal.sentence), status)


def _respond(error: Exception) -> Response:
    response = respond_with_fragment(error) if from_htmx() else _respond_with_page(error)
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


def _respond_with_page(error: Exception) -> Response:
    refusal, status = _explain(error)
    unsent = ""
    # Another site's form must not get its text into one of ours.
    if request.method == "POST" and not isinstance(refusal, ForeignOrigin):
        with suppress(HTTPException, OSError, Refusal):
            unsent = Fields(request.form).as_typed("text")
    g.link_arguments = {"seat": caller().name or None}
    back = url_for("room.play") if "room" in g else url_for("home.index")
    return Response(render_template("error.html", refusal=refusal.sentence, unsent=unsent, back=back), status)
