"""The games. Each is one package here and one folder of templates, behind the interface in game.py."""

from typing import Any

from app.games import castlefall, spyfall
from app.games.game import Game

GAMES: dict[str, Game[Any]] = {game.id: game for game in (castlefall.GAME, spyfall.GAME)}
DEFAULT_GAME = next(iter(GAMES))
