"""The regions of a screen. Each name is the id of the element that holds the region."""

from app.games import GAMES
from app.games.game import SHARED_REGIONS

_GAMES_OWN = [game.slot(name) for game in GAMES.values() for name in game.regions if name not in SHARED_REGIONS]

STAGE = ("champions", "card", *_GAMES_OWN, "board", "past")  # From the top down, on a phone and on the table screen.
ON_EVERY_PAGE = ("address", "dock")
ALL_REGIONS = ("status", "detail", *STAGE, "players", "scores", *ON_EVERY_PAGE)
