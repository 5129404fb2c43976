"""Recognising a phone. Its cookie is a random token, and the database keeps only the token's hash."""

import hashlib
import secrets
from urllib.parse import quote, unquote

from flask import Response, request

from app.games.either import GAMES
from app.rooms.seats import Caller
from app.storage.records import Room, Seat
from app.views.screen import Viewer
from app.web.services import services

PHONE_COOKIE = "castlefall_phone"
NAME_COOKIE = "castlefall_name"
COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow.
TOKEN_LENGTH = 32


def _token() -> str | None:
    token = request.cookies.get(PHONE_COOKIE, "")
    return token if len(token) == TOKEN_LENGTH and token.isascii() else None


def token_or_new() -> str:
    return _token() or secrets.token_hex(TOKEN_LENGTH // 2)


def phone_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def caller() -> Caller:
    token, name = _token(), request.args.get("as")
    return Caller(token and phone_of(token), name and name[:300])


def seat_if_any(room: Room, asking: Caller) -> Seat | None:
    """Anyone may watch, but asking for a name that the phone does not hold is refused."""
    return asking.seat_in(room) if asking.name is None else asking.require_seat_in(room)


def preselected_game() -> str:
    game = request.args.get("game", "")
    return game if game in GAMES else "castlefall"


def viewer_at(seat: Seat | None) -> Viewer:
    return Viewer(seat, preselected_game())


def remembered_name() -> str:
    return unquote(request.cookies.get(NAME_COOKIE, ""))


def remember(response: Response, token: str, name: str | None = None) -> None:
    secure = request.is_secure or (services().config.public_url or "").startswith("https:")
    for cookie, value in {PHONE_COOKIE: token, NAME_COOKIE: name and quote(name, safe="")}.items():
        if value:
            path = request.root_path + "/"
            response.set_cookie(cookie, value, COOKIE_SECONDS, path=path, secure=secure, httponly=True, samesite="Lax")
