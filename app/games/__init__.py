"""The games. Each is one package here and one folder of templates, behind the interface in game.py."""

from typing import Any

from app.games import castlefall, spyfall
from app.games.game import Game, require_distinct

_ALL: tuple[Game[Any], ...] = (castlefall.GAME, spyfall.GAME)
require_distinct("games", (game.id for game in _ALL))

GAMES = {game.id: game for game in _ALL}
DEFAULT_GAME = _ALL[0].id
