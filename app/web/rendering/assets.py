"""Static files, minified, under addresses that change with their content."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flask import url_for
from rcssmin import cssmin
from rjsmin import jsmin

STATIC = Path(__file__).resolve().parents[2] / "static"
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}
MINIFIERS = {".css": cssmin, ".js": jsmin}
# The files in static/room/, in order. They are served as room.css and room.js.
ROOM_STYLES = (
    "frame",
    "buttons",
    "stage",
    "panel",
    "dock",
    "card",
    "lessons",
    "tiles",
    "marks",
    "results",
    "tabs",
    "chat",
    "adapting",
)
ROOM_SCRIPTS = ("connection", "controls", "marks", "chat", "sound", "timer", "calls", "lessons", "invite")


class Asset(NamedTuple):
    content: bytes
    mimetype: str
    digest: str


def _asset(path: Path, content: bytes) -> Asset:
    if path.suffix in MINIFIERS and path.parent.name != "vendor":
        content = MINIFIERS[path.suffix](content)
    return Asset(content, TYPES[path.suffix], hashlib.sha256(content).hexdigest()[:10])


@cache
def assets() -> dict[str, Asset]:
    files = {path: path.read_bytes() for path in STATIC.rglob("*") if path.suffix in TYPES}
    files[STATIC / "room.css"] = b"".join(files.pop(STATIC / f"room/{name}.css") for name in ROOM_STYLES)
    scripts = (files.pop(STATIC / f"room/{name}.js") for name in ROOM_SCRIPTS)
    files[STATIC / "room.js"] = b"".join(b"{\n%b}\n" % script for script in scripts)  # A block keeps its names apart.
    return {path.relative_to(STATIC).as_posix(): _asset(path, content) for path, content in files.items()}


def asset_url(name: str) -> str:
    return url_for("assets.static", digest=assets()[name].digest, name=name)


def inline_style() -> str:
    """In every page, so that the join form paints from its first response."""
    return assets()["base.css"].content.decode()


def inline_style_hash() -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(inline_style().encode()).digest()).decode()
