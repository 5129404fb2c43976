"""What a round that counts adds to a player's record."""

from app.games.cast import Key
from app.games.castlefall.state import Castlefall
from app.sentences import _


def claimed_right(state: Castlefall, player: Key) -> bool | None:
    """Also of a claim that a guess overrode, but not of one that was undone."""
    return state.is_true(state.claim) if state.claim and state.claim.by == player else None


def guessed_right(state: Castlefall, player: Key) -> bool | None:
    return state.is_right(state.guess) if state.guess and state.guess.by == player else None


def teammates(state: Castlefall, player: Key) -> list[Key]:
    return [member for member in state.team_of(player).members if member != player]


FEATS = {_("Claims that were right"): claimed_right, _("Guesses that were right"): guessed_right}
