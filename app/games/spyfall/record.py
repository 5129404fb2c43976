"""What a round that counts adds to a player's record."""

from app.games.cast import Key
from app.games.spyfall.state import Ending, Spyfall
from app.sentences import _


def won_as_spy(state: Spyfall, player: Key) -> bool | None:
    return player in state.awards() if player in state.spies else None


def won_against_spy(state: Spyfall, player: Key) -> bool | None:
    return None if player in state.spies else player in state.awards()


def guessed_right(state: Spyfall, player: Key) -> bool | None:
    """Two spies share a guess that was made without the app."""
    guessers = (state.revealed,) if state.revealed else state.spies
    if player in guessers and state.result in (Ending.RIGHT_GUESS, Ending.WRONG_GUESS):
        return state.result is Ending.RIGHT_GUESS
    return None


FEATS = {
    _("Rounds won as the spy"): won_as_spy,
    _("Rounds won against the spy"): won_against_spy,
    _("Guesses that were right"): guessed_right,
}
