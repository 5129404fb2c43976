"""From the form of each action to its rule, and the room's settings for Spyfall."""

from collections.abc import Callable

from app.forms import Fields
from app.games.game import Move, Setting
from app.games.spyfall import rules
from app.games.spyfall.state import Ending, Spyfall, Verdict
from app.games.steps import Step, Tap, as_dealt
from app.games.words import find
from app.sentences import _

SETTINGS = (
    Setting("spyfall_minutes", _("Clock, in minutes"), "15", numbers=range(1, 61)),
    Setting(
        "start_paused", _("The clock starts"), "off", {"off": _("At the deal"), "on": _("When someone resumes it")}
    ),
    Setting(
        "majority", _("A conviction takes"), "half", {"half": _("More than half the votes"), "all": _("Every vote")}
    ),
    Setting("spies", _("Spies"), "1", {"1": _("One"), "2": _("Two, with six or more players")}),
    Setting("all_spies", _("All-spies rounds: one in how many?"), "off", {"off": _("Never")}, range(1, 101)),
    Setting(
        "repeat_locations",
        _("A played location"),
        "on",
        {"on": _("Can come up again"), "off": _("Sits out for half the pack")},
    ),
)


def _naming_a_player(rule: Callable[[Spyfall, Tap, str], Step[Spyfall]]) -> Move[Spyfall]:
    return lambda state, tap, form: rule(state, tap, as_dealt(state, form.text("player")))


def _says_yes(form: Fields) -> bool:
    return form.choice("choice", ("yes", "no")) == "yes"


def vote(state: Spyfall, tap: Tap, form: Fields) -> Step[Spyfall]:
    return rules.vote(state, tap, form.number("ballot"), _says_yes(form), may_change=form.flag("change"))


def hands(state: Spyfall, tap: Tap, form: Fields) -> Step[Spyfall]:
    return rules.show_of_hands(state, tap, form.number("ballot"), _says_yes(form))


def guess(state: Spyfall, tap: Tap, form: Fields) -> Step[Spyfall]:
    return rules.guess(state, tap, find(form.text("word"), state.locations, (str, *tap.labellers)))


def result(state: Spyfall, tap: Tap, form: Fields) -> Step[Spyfall]:
    ending, accuser = Ending(form.choice("ending", list(Ending))), form.optional_text("accuser")
    return rules.rule(state, tap, Verdict(ending, accuser and as_dealt(state, accuser)))


MOVES: dict[str, Move[Spyfall]] = {
    "ask": _naming_a_player(rules.ask),
    "turn": _naming_a_player(rules.correct_turn),
    "accuse": _naming_a_player(rules.accuse),
    "pass": _naming_a_player(rules.pass_turn),
    "vote": vote,
    "hands": hands,
    "pause": lambda state, tap, form: rules.set_paused(state, tap, True),
    "resume": lambda state, tap, form: rules.set_paused(state, tap, False),
    "reveal": lambda state, tap, form: rules.reveal(state, tap),
    "guess": guess,
}
CORRECTIONS: dict[str, Move[Spyfall]] = {"result": result}
