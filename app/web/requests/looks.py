"""A look at one card of a shared phone, for a browser without scripts.

An address that showed the card would show it again on Back or a reload. So the look goes into a cookie, and the browser
to the room's usual address, whose next page uses the cookie up.
"""

import zlib
from typing import NamedTuple

from flask import Response, url_for

from app.games.cast import Key
from app.refusals import Refusal
from app.rooms.caller import Caller
from app.storage.records import Room
from app.web.rendering.wording import say
from app.web.requests import cookies
from app.web.requests.responses import see_other

SECONDS_TO_ARRIVE = 20


class Look(NamedTuple):
    player: Key
    move: str = ""  # One of the game's private moves, if the look is at its panel.


def look_at(room: Room, name: str, move: str) -> Look:
    return Look(Caller(cookies.phone(), name).require_seat_in(room).key, move)


def _round_of(room: Room) -> str:
    """The cookie is sent to every room, and is good for one round of one."""
    return f"{zlib.crc32(room.name.encode())}-{room.round_number}"


def send_to(room: Room, look: Look, refusal: Refusal | None = None) -> Response:
    response = see_other(url_for("room.play"))
    sentence = say(refusal.sentence).striptags() if refusal else ""
    cookies.keep(response, cookies.LOOK, f"{_round_of(room)}/{look.player}/{look.move}/{sentence}", SECONDS_TO_ARRIVE)
    return response


def arrived(room: Room) -> tuple[Look, str] | None:
    """The look that the browser was sent to, and any refusal to show in it."""
    match cookies.read(cookies.LOOK).split("/", 3):
        case [dealt, player, move, sentence] if dealt == _round_of(room) and player.isdecimal() and len(player) < 10:
            return Look(Key(int(player)), move), sentence
    return None
