"""The room's settings for Spyfall."""

from enum import StrEnum, auto

from app.games.settings import Setting, is_on
from app.sentences import _


class Majority(StrEnum):
    HALF = auto()
    ALL = auto()


def _number_unless_off(text: str) -> int | None:
    return None if text == "off" else int(text)


MINUTES = Setting("spyfall_minutes", _("Clock, in minutes"), int, default="15", numbers=range(1, 61))
START_PAUSED = Setting(
    "start_paused",
    _("The clock starts"),
    is_on,
    default="off",
    choices={"off": _("At the deal"), "on": _("When someone resumes it")},
)
MAJORITY = Setting(
    "majority",
    _("A conviction takes"),
    Majority,
    default=Majority.HALF,
    choices={Majority.HALF: _("More than half the votes"), Majority.ALL: _("Every vote")},
)
SPIES = Setting("spies", _("Spies"), int, default="1", choices={"1": _("One"), "2": _("Two, with six or more players")})
ALL_SPIES_ONE_IN = Setting(
    "all_spies",
    _("All-spies rounds: one in how many?"),
    _number_unless_off,
    default="off",
    choices={"off": _("Never")},
    numbers=range(1, 101),
    in_menu=(5, 10, 20),
)
REPEAT_LOCATIONS = Setting(
    "repeat_locations",
    _("A played location"),
    is_on,
    default="on",
    choices={"on": _("Can come up again"), "off": _("Sits out for half the pack")},
)
SETTINGS = (MINUTES, START_PAUSED, MAJORITY, SPIES, ALL_SPIES_ONE_IN, REPEAT_LOCATIONS)
