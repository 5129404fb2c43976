from app.games.cast import Cast, Part
from app.games.settings import Settings
from app.games.steps import Tap


def tap_by(actor, dealt, seats, now=0, **settings):
    """What a room would give a rule. Here a player's key is a letter, and is also their name."""
    cast = Cast(tuple(Part(player, player, player) for player in dealt))
    return Tap(1, cast, cast.keys_of(seats), now, Settings(settings), actor, cast.key_of(actor))
