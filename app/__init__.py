"""Castlefall and Spyfall. `create_app` and `app.testing` are the public API; every other module is internal."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(config: Mapping[str, Any] | None = None) -> "Flask":
    """A migrated, ready app. It starts no server, and needs no gevent patching."""
    # Imported late: gunicorn's master imports this package, and must load nothing that gevent has yet to patch.
    from app.config import load, sqlite_url
    from app.web.factory import build

    given = dict(config or {})
    if given.get("DATA") and not given.get("DATABASE"):  # A test's own folder must win over CASTLEFALL_DATABASE.
        given["DATABASE"] = sqlite_url(load(given).data)
    app = build(load(given))
    app.config.update(config or {})
    return app
