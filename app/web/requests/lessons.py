"""Which games are new to a phone. A cookie lists the others, so that it holds in every room."""

from collections.abc import Set as AbstractSet
from typing import Any

from flask import Response, after_this_request

from app.games import GAMES
from app.games.game import Game
from app.screens.viewer import Viewer, scene
from app.storage.records import Room
from app.web.requests import cookies


def _learnt() -> set[str]:
    return GAMES.keys() & cookies.read(cookies.LEARNT).split()


def finish(game_ids: AbstractSet[str]) -> None:
    if game_ids <= _learnt():
        return

    @after_this_request
    def remember(response: Response) -> Response:
        cookies.keep(response, cookies.LEARNT, " ".join(sorted(_learnt() | game_ids)))
        return response


def to_teach(room: Room, viewer: Viewer) -> list[Game[Any]]:
    """A lesson that nobody dismissed ends with its round."""
    finished = (each for each in (room.round, room.previous_round) if each and each.state.over)
    played = {each.game_id for each in finished if scene(room, each, viewer).playing}
    finish(played)
    return [game for game in GAMES.values() if game.id not in _learnt() | played]
