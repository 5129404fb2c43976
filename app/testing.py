"""Play whole games through Flask's test client: a table of phones, a clock to advance, and parsed views."""

import random
import tempfile
from collections.abc import Iterator, Mapping
from html.parser import HTMLParser
from typing import Any, Self
from urllib.parse import quote

from flask import Flask
from flask.testing import FlaskClient
from werkzeug.test import TestResponse

from app import create_app

__all__ = ["Clock", "Phone", "Refused", "Table", "View"]

_ROOM_ACTIONS = ("join", "copy", "kick", "move", "chat", "settings", "match", "lists", "delete-list", "rename", "sit")


class Clock:
    """Epoch seconds that move only when told to."""

    def __init__(self, now: float = 1_800_000_000.0) -> None:
        self.now = now

    def __call__(self) -> float:
        return self.now

    def advance(self, seconds: float) -> None:
        self.now += seconds


class _Hooks(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.elements: list[dict[str, str]] = []
        self.text: list[str] = []
        self.messages: list[list[str]] = []
        self._in_message = False
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.elements.append({name[5:]: value or "" for name, value in attrs if name.startswith("data-")})
        if "message" in self.elements[-1]:
            self.messages.append([])
            self._in_message = True

    def handle_endtag(self, tag: str) -> None:
        self._in_message = self._in_message and tag != "p"

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None or self.cdata_elem == "textarea":
            self.text.append(data)
        if self._in_message:
            self.messages[-1].append(data)


class View:
    """A page or an update, read through its `data-` hooks. What it does not show is None or empty."""

    def __init__(self, html: str) -> None:
        hooks = _Hooks(html)
        self._elements = hooks.elements
        self.html = html
        self.text = " ".join("".join(hooks.text).split())
        self.version = self._number("version")
        self.round = self._number("round")
        self.game = self._first("game")
        self.phase = self._first("phase")
        self.players = [each["player"] for each in self._with("player")]
        self.away = [each["player"] for each in self._with("away")]
        self.out = [each["player"] for each in self._with("out")]
        self.words = [each["word"] for each in self._with("word")]
        self.secret = self._first("secret")
        self.role = self._first("role")
        self.spy = bool(self._with("spy"))
        self.remaining = self._number("remaining")
        self.paused = bool(self._with("paused"))
        self.ballot = self._first("ballot")
        self.turn = self._first("turn")
        self.wins = {each["score"]: int(each["wins"]) for each in self._with("score")}
        self.points = {each["score"]: int(each["points"]) for each in self._with("score")}
        self.lists = {each["list"]: (each["title"], int(each["size"])) for each in self._with("list")}
        self.error = self._first("error")
        self.undo = self._first("undo")
        self.messages = [" ".join("".join(pieces).split()) for pieces in hooks.messages]

    def ending(self, round: int) -> str | None:
        """The result of a finished round."""
        return next((each["ending"] for each in self._with("result") if each["result"] == str(round)), None)

    def revealed(self, number: int) -> dict[str, str | None]:
        """Each player's word or location in a finished round; None for the spy."""
        return {
            each["revealed"]: each.get("held") for each in self._with("revealed") if each["in-round"] == str(number)
        }

    def _with(self, hook: str) -> list[dict[str, str]]:
        return [element for element in self._elements if hook in element]

    def _first(self, hook: str) -> str | None:
        return next((element[hook] for element in self._with(hook)), None)

    def _number(self, hook: str) -> int | None:
        text = self._first(hook)
        return None if text is None else int(text)


class Refused(Exception):
    """The app refused an action. The message is its sentence."""

    def __init__(self, response: TestResponse) -> None:
        super().__init__(View(response.text).error)
        self.status = response.status_code


class Phone:
    """One seat on one test client."""

    def __init__(self, client: FlaskClient, room: str, name: str) -> None:
        self.client = client
        self.name = name
        self._path = f"/r/{quote(room, safe='')}"

    def get(self, route: str = "", /, **query: Any) -> TestResponse:
        """`route` follows the room's address: "", "/history", "/poll" and so on."""
        return self.client.get(self._path + route, query_string={"as": self.name} | query)

    def view(self, route: str = "", /, **query: Any) -> View:
        return View(self.get(route, **query).text)

    def post(self, action: str, /, **fields: Any) -> TestResponse:
        """Send exactly these fields. A list is sent as a repeated field."""
        return self.client.post(f"{self._path}/{action}", query_string={"as": self.name}, data=fields)

    def act(self, action: str, /, **fields: Any) -> None:
        """Like `post`, but fills in the current `round`, `ballot` and `move`, and raises `Refused` on a refusal."""
        if action not in _ROOM_ACTIONS:
            seen = View(self.client.get(f"{self._path}/poll?view=table").text)
            if action == "undo" and "move" not in fields:
                fields["move"] = self.view("/poll").undo or 0
            fields = {"round": seen.round, "ballot": seen.ballot or 0} | fields
        response = self.post(action, **fields)
        if response.status_code != 303:
            raise Refused(response)


class Table:
    """A fresh app, with a phone seated in one room for each name. `config` is passed on to `create_app`."""

    def __init__(self, *names: str, room: str = "test", seed: int = 0, config: Mapping[str, Any] | None = None) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="castlefall-")
        self.room = room
        self.clock = Clock()
        defaults = {"DATA": self._folder.name, "RATE_LIMITS": False, "POLL_SECONDS": 0, "RANDOM": random.Random(seed)}
        self._config = defaults | {"CLOCK": self.clock} | dict(config or {})
        self.app: Flask = create_app(self._config)
        self._phones: dict[str, Phone] = {}
        for name in names:
            self.join(name)

    def join(self, name: str, *, takeover: bool = False, language: str | None = None) -> Phone:
        """Seat a new phone, whose browser asks for `language`."""
        phone = Phone(self.app.test_client(), self.room, name)
        if language:
            phone.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        phone.act("join", name=name, takeover=int(takeover))
        self._phones[name] = phone
        return phone

    def view(self) -> View:
        """The table screen."""
        return View(self.app.test_client().get(f"/r/{quote(self.room, safe='')}/table").text)

    def restart(self) -> None:
        """Replace the app with a new one on the same data. The phones keep their cookies."""
        self.app.extensions["castlefall"].close()
        self.app = create_app(self._config)
        for phone in self:
            phone.client.application = self.app

    def close(self) -> None:
        self.app.extensions["castlefall"].close()
        self._folder.cleanup()

    def __getitem__(self, name: str) -> Phone:
        return self._phones[name]

    def __iter__(self) -> Iterator[Phone]:
        return iter(list(self._phones.values()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
