"""From the form of each action to its rule."""

from app.forms import Fields
from app.games.castlefall import rules
from app.games.castlefall.state import Castlefall, Result
from app.games.game import Move
from app.games.steps import Step, Tap, require_live, require_over
from app.games.words import find
from app.refusals import Malformed, Refusal
from app.sentences import _


def _word(state: Castlefall, tap: Tap, form: Fields) -> str | None:
    """Matching against the whole sample keeps an ambiguous spelling from pointing at the teams' words."""
    # A button sends an entry, but what is typed is first of all a label: "coin" is French for "corner".
    spellings = (*tap.labellers, str) if form.flag("typed") else (str, *tap.labellers)
    return find(form.text("word"), state.words, spellings)


def _not_in_sample() -> Refusal:
    return Refusal(_("That is not one of this round's words."))


def timer(state: Castlefall, tap: Tap, form: Fields) -> Step[Castlefall]:
    if not form.flag("stop"):
        return rules.start_timer(state, tap)
    if form.sent("claimer") and state.clock:  # It says whose claim was meant, or is empty for a bare timer.
        meant = tap.cast.find(form.text("claimer")) if form.has("claimer") else None
        claimer = state.claim.by if state.claim else None
        if meant != claimer:
            raise Refusal(_("The timer or the claim changed just before you tapped. Take another look."))
    return rules.stop_timer(state, tap)


def claim(state: Castlefall, tap: Tap, form: Fields) -> Step[Castlefall]:
    # A shared phone asks who is claiming apart from who else is on the team.
    first = tap.dealt_actor() if form.sent("by") else tap.cast.find(form.text("player"))
    return rules.claim(state, tap, {first, *map(tap.cast.find, form.texts("player"))})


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
            _(
                "That word is from round %(round)s. To say who won that round, scroll down below the words.",
                round=tap.round - 1,
            )
        )
    raise _not_in_sample()


def result(state: Castlefall, tap: Tap, form: Fields) -> Step[Castlefall]:
    require_over(state)
    form.choice("ending", [Result.VOID])  # Any other is refused: `winner` records a win.
    return rules.void(state, tap)


MOVES: dict[str, Move[Castlefall]] = {"timer": timer, "claim": claim, "guess": guess}
CORRECTIONS: dict[str, Move[Castlefall]] = {"winner": winner, "result": result}
