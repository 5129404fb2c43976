"""The room's settings for Castlefall."""

from enum import StrEnum

from app.games.settings import Setting
from app.sentences import _


class ClaimSize(StrEnum):
    USUAL = "auto"
    EXACT_TEAM = "exact"
    FOUR_OF_FIVE = "4of5"


def _claim_size(text: str) -> ClaimSize | int:
    return int(text) if text.isdecimal() else ClaimSize(text)


CLAIM_SECONDS = Setting("claim_seconds", _("Timer, in seconds"), int, default="60", numbers=range(10, 601))
CLAIM_SIZE = Setting(
    "claim_size",
    _("How many players you name to win"),
    _claim_size,
    default=ClaimSize.USUAL,
    choices={
        ClaimSize.USUAL: _("The usual for this many players"),
        ClaimSize.EXACT_TEAM: _("Your whole team"),
        ClaimSize.FOUR_OF_FIVE: _("5, with at least 4 on your team"),
    },
    numbers=range(2, 13),
)
SETTINGS = (CLAIM_SECONDS, CLAIM_SIZE)
