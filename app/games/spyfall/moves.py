"""From the form of each action to its rule."""

from collections.abc import Callable

from app.forms import Fields
from app.games.cast import Key
from app.games.game import Move
from app.games.spyfall import rules
from app.games.spyfall.state import Ending, Spyfall, Verdict
from app.games.steps import Step, Tap, require_over
from app.games.words import find


def _naming_a_player(rule: Callable[[Spyfall, Tap, Key], Step[Spyfall]]) -> Move[Spyfall]:
    return lambda state, tap, form: rule(state, tap, tap.cast.find(form.text("player")))


def _says_yes(form: Fields) -> bool:
    return form.choice("choice", ("yes", "no")) == "yes"


def vote(state: Spyfall, tap: Tap, form: Fields) -> Step[Spyfall]:
    return rules.vote(state, tap, form.number("ballot"), _says_yes(form), may_change=form.flag("change"))


def hands(state: Spyfall, tap: Tap, form: Fields) -> Step[Spyfall]:
    return rules.show_of_hands(state, tap, form.number("ballot"), _says_yes(form))


def guess(state: Spyfall, tap: Tap, form: Fields) -> Step[Spyfall]:
    return rules.guess(state, tap, find(form.text("word"), state.locations, (str, *tap.labellers)))


def result(state: Spyfall, tap: Tap, form: Fields) -> Step[Spyfall]:
    require_over(state)
    ending = Ending(form.choice("ending", list(Ending)))
    accuser = tap.cast.find(form.text("accuser")) if form.has("accuser") else None
    return rules.record_verdict(state, tap, Verdict(ending, accuser))


MOVES: dict[str, Move[Spyfall]] = {
    "ask": _naming_a_player(rules.ask),
    "turn": _naming_a_player(rules.correct_turn),
    "accuse": _naming_a_player(rules.accuse),
    "pass": _naming_a_player(rules.pass_turn),
    "vote": vote,
    "hands": hands,
    "pause": lambda state, tap, form: rules.pause(state, tap),
    "resume": lambda state, tap, form: rules.resume(state, tap),
    "reveal": lambda state, tap, form: rules.reveal(state, tap),
    "guess": guess,
}
CORRECTIONS: dict[str, Move[Spyfall]] = {"result": result}
