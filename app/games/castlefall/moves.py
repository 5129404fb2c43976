"""From the form of each action to its rule, and the room's settings for Castlefall."""

from app.forms import Fields
from app.games.castlefall import rules
from app.games.castlefall.rules import Castlefall, Result
from app.games.game import Move, Setting
from app.games.steps import Step, Tap, as_dealt, require_live
from app.games.words import find
from app.refusals import Malformed, Refusal
from app.sentences import _

SETTINGS = (
    Setting("claim_seconds", _("Timer, in seconds"), "60", numbers=range(10, 601)),
    Setting(
        "claim_size",
        _("Players named in a claim"),
        "auto",
        {"auto": _("The usual for the table"), "exact": _("The exact team"), "4of5": _("5, of whom 4 are on the team")},
        range(2, 13),
    ),
)


def _word(state: Castlefall, tap: Tap, form: Fields) -> str | None:
    """Matching against the whole sample keeps an ambiguous spelling from pointing at the teams' words."""
    # A button sends an entry, but what is typed is first of all a label: "coin" is French for "corner".
    spellings = (*tap.labellers, str) if form.flag("typed") else (str, *tap.labellers)
    return find(form.text("word"), state.words, spellings)


def _not_in_sample() -> Refusal:
    return Refusal(_("That is not one of this round's words."))


def timer(state: Castlefall, tap: Tap, form: Fields) -> Step[Castlefall]:
    if form.flag("stop"):
        return rules.stop_timer(state, tap, as_dealt(state, form.text("claimer")) if form.sent("claimer") else None)
    return rules.start_timer(state, tap)


def claim(state: Castlefall, tap: Tap, form: Fields) -> Step[Castlefall]:
    first = tap.actor if form.sent("by") else form.text("player")  # A shared phone picks the claimer apart.
    return rules.claim(state, tap, [as_dealt(state, name) for name in (first, *form.texts("player"))])


def guess(state: Castlefall, tap: Tap, form: Fields) -> Step[Castlefall]:
    require_live(state)
    if word := _word(state, tap, form):
        return rules.guess(state, tap, word)
    raise _not_in_sample()


def winner(state: Castlefall, tap: Tap, form: Fields) -> Step[Castlefall]:
    if not form.text("word"):
        if not state.over:
            raise Malformed(_("Type the winning team's word."))
        return rules.clear_result(state, tap)
    if word := _word(state, tap, form):
        return rules.record_winner(state, tap, word)
    last = tap.previous
    if isinstance(last, Castlefall) and find(form.text("word"), [team.word for team in last.teams], tap.labellers):
        raise Refusal(
            _("That word is from round %(round)s. Record that result below this round's words.", round=tap.round - 1)
        )
    raise _not_in_sample()


def result(state: Castlefall, tap: Tap, form: Fields) -> Step[Castlefall]:
    form.choice("ending", [Result.VOID])
    return rules.void(state, tap)


MOVES: dict[str, Move[Castlefall]] = {"timer": timer, "claim": claim, "guess": guess}
CORRECTIONS: dict[str, Move[Castlefall]] = {"winner": winner, "result": result}
