"""Telling this release from any other, so that open pages can follow an upgrade."""

import hashlib
from functools import cache
from pathlib import Path

import app

SOURCES = (".py", ".html", ".css", ".js")


@cache
def release() -> str:
    """A hash of the source, because the version number does not change with every commit that a host may install."""
    files = sorted(path for path in Path(app.__file__).parent.rglob("*") if path.suffix in SOURCES)
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:8]
