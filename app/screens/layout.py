"""The regions of a screen. Each name is the id of the element that holds the region."""

from collections.abc import Iterator

from app.games import GAMES
from app.games.game import SHARED_REGIONS


def _games_own(above_board: bool) -> Iterator[str]:
    for game in GAMES.values():
        names = list(game.regions)
        board = names.index("board")
        on_that_side = names[:board] if above_board else names[board:]
        yield from (game.slot(name) for name in on_that_side if name not in SHARED_REGIONS)


# From the top down, on a phone and on the table screen.
STAGE = ("champions", "card", *_games_own(above_board=True), "board", *_games_own(above_board=False), "past")
ON_EVERY_PAGE = ("address", "dock")
ALL_REGIONS = ("status", "detail", *STAGE, "players", "scores", *ON_EVERY_PAGE)
