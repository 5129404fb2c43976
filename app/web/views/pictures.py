"""Showing a room's pictures."""

from flask import Blueprint, Response, abort, g, request

from app.lists.labels import PICTURE_ID
from app.storage import pictures
from app.web.rendering.assets import assets
from app.web.services import services

blueprint = Blueprint("pictures", __name__)


@blueprint.get("/r/<room>/pictures/<picture>/<any(tile, large):size>")
def image(picture: str, size: str) -> Response:
    with services().database.connect() as connection:
        content = pictures.load(connection, g.room, picture, size) if PICTURE_ID.fullmatch(picture) else None
    if content is None and (request.accept_mimetypes.best or "").startswith("image/"):
        blank = assets()["deleted-picture.svg"]  # An <img> shows it, whatever the status.
        return Response(blank.content, 404, mimetype=blank.mimetype)
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(content or abort(404), mimetype="image/webp", headers=headers)
