"""The room's settings for Spyfall."""

from enum import StrEnum, auto

from app.games.settings import Setting, is_on
from app.sentences import _


class Majority(StrEnum):
    HALF = auto()
    ALL = auto()


def _number_unless_off(text: str) -> int | None:
    return None if text == "off" else int(text)


MINUTES = Setting("spyfall_minutes", _("Timer, in minutes"), int, default="15", numbers=range(1, 61))
START_PAUSED = Setting(
    "start_paused",
    _("When does the timer start?"),
    is_on,
    default="off",
    choices={"off": _("When the cards are dealt"), "on": _("When someone starts it")},
)
MAJORITY = Setting(
    "majority",
    _("What does it take to vote someone out?"),
    Majority,
    default=Majority.HALF,
    choices={Majority.HALF: _("More than half of the others agree"), Majority.ALL: _("All the others agree")},
)
SPIES = Setting("spies", _("Spies"), int, default="1", choices={"1": _("One"), "2": _("Two, with six or more players")})
ALL_SPIES_ONE_IN = Setting(
    "all_spies",
    _("How often is everyone a spy? About 1 round in…"),
    _number_unless_off,
    default="off",
    choices={"off": _("Never")},
    numbers=range(1, 101),
    in_menu=(5, 10, 20),
)
REPEAT_LOCATIONS = Setting(
    "repeat_locations",
    _("Can a location come up again?"),
    is_on,
    default="on",
    choices={"on": _("Yes, at any time"), "off": _("Not until half the list is played")},
)
SETTINGS = (MINUTES, START_PAUSED, MAJORITY, SPIES, ALL_SPIES_ONE_IN, REPEAT_LOCATIONS)
