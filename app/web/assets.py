"""Static files, under addresses that change with their content."""

import base64
import gzip
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response, abort, request

STATIC = Path(__file__).resolve().parent.parent / "static"
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}

blueprint = Blueprint("assets", __name__)


class Asset(NamedTuple):
    digest: str
    mimetype: str
    plain: bytes
    gzipped: bytes


def _content(path: Path) -> bytes:
    """Stylesheets lose their comments and layout on the way out; everything else is served as it stands."""
    if path.suffix != ".css":
        return path.read_bytes()
    rules = re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"))
    return re.sub(r"\s*([{};])\s*|([:,])\s+", r"\1\2", rules).replace(";}", "}").encode()


@cache
def _assets() -> dict[str, Asset]:
    files = {path: _content(path) for path in STATIC.rglob("*") if path.suffix in TYPES}
    return {
        path.relative_to(STATIC).as_posix(): Asset(
            hashlib.sha256(content).hexdigest()[:10], TYPES[path.suffix], content, gzip.compress(content, mtime=0)
        )
        for path, content in files.items()
    }


def asset_url(name: str) -> str:
    return f"{request.root_path}/static/{_assets()[name].digest}/{name}"


@cache
def inline_style() -> str:
    """In every page, so that the join form paints from its first response."""
    return _assets()["base.css"].plain.decode()


@cache
def inline_style_hash() -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(inline_style().encode()).digest()).decode()


@blueprint.get("/static/<digest>/<path:name>")
def static(digest: str, name: str) -> Response:
    asset = _assets().get(name) or abort(404)
    response = Response(asset.plain, mimetype=asset.mimetype)
    if request.accept_encodings["gzip"]:
        response.set_data(asset.gzipped)
        response.headers["Content-Encoding"] = "gzip"
    # A page from before an upgrade still gets a file, but one that it must not keep.
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if digest == asset.digest else "no-store"
    return response
