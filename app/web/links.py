"""The addresses of a room."""

from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, urlencode, urlsplit

from flask import request

from app.network import is_this_machine_only, lan_address
from app.views.screen import Viewer
from app.web.services import services


class Links(NamedTuple):
    room: str  # A path.
    query: str  # Picks the seat. Empty without one.

    @property
    def home(self) -> str:
        return self.room + self.query

    def to(self, route: str, **extra: str | int) -> str:
        query = "&".join(filter(None, (self.query[1:], urlencode(extra))))
        return self.room + route + ("?" + query if query else "")

    def fill(self, html: str) -> str:
        """Templates write <room>, <as> and <hold>. People's text cannot contain these, because < is escaped."""
        hold = self.to("", hold=1).replace("&", "&amp;")
        return (
            html.replace("<room>", self.room).replace("<as>", self.query.replace("&", "&amp;")).replace("<hold>", hold)
        )

    def fill_for_anyone(self, html: str) -> str:
        """For partial updates, which phones share. Only a script reads those, and it knows its own seat."""
        return html.replace("<room>", self.room).replace("<as>", "").replace("<hold>", "")


def links_for(room: str, viewer: Viewer) -> Links:
    return _links(request.root_path, room, viewer.seat.name if viewer.seat else None, viewer.game)


@lru_cache(maxsize=4096)
def _links(root: str, room: str, name: str | None, game: str) -> Links:
    values = {"as": name, "game": game if game != "castlefall" else None}
    query = urlencode({key: value for key, value in values.items() if value}, quote_via=quote)
    return Links(f"{quote(root)}/r/{quote(room, safe='')}", "?" + query if query else "")


def share_url(room: str) -> str:
    """The room's address as another phone must open it."""
    path = f"/r/{quote(room, safe='')}"
    if public_url := services().config.public_url:
        return public_url + path
    address = urlsplit(f"//{request.host}")
    host = request.host
    if is_this_machine_only(address.hostname or "") and (reachable := lan_address()):
        host = f"{reachable}:{address.port}" if address.port else reachable
    return f"{request.scheme}://{host}{quote(request.root_path)}{path}"
