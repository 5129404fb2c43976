"""Static files."""

from flask import Blueprint, Response, abort

from app.web.rendering.assets import assets

blueprint = Blueprint("assets", __name__)


@blueprint.get("/static/<digest>/<path:name>")
def static(digest: str, name: str) -> Response:
    asset = assets().get(name) or abort(404)
    # A page from before an upgrade still gets a file, but one that it must not keep.
    caching = "public, max-age=31536000, immutable" if digest == asset.digest else "no-store"
    return Response(asset.content, mimetype=asset.mimetype, headers={"Cache-Control": caching})
