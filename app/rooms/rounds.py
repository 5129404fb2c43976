"""Passing each tap to the round it was meant for."""

from functools import partial

from app.forms import Fields
from app.games import GAMES
from app.games.steps import Step, Tap, Undo
from app.lists.labels import label_in
from app.refusals import AnnouncedRefusal, Refusal
from app.rooms import seats
from app.rooms.edit import Edit
from app.rooms.settings import table_language
from app.sentences import _
from app.storage import reads
from app.storage.records import Round

# Games may share one of these names. The round that a form names decides whose move it is.
GAME_ACTIONS = {action for game in GAMES.values() for action in (*game.moves, *game.corrections)}


def not_dealt() -> Refusal:
    return Refusal(_("That round has not been dealt."))


def _too_late() -> Refusal:
    return Refusal(_("That tap was meant for an earlier round."))


def _named_round(edit: Edit, form: Fields) -> Round:
    number = form.number("round")
    if edit.round is None or not 0 < number <= edit.round.number:
        raise not_dealt()
    if number == edit.round.number:
        return edit.round
    return reads.load_round(edit.connection, edit.before.name, number)


def _current_round(edit: Edit, form: Fields) -> Round:
    played = _named_round(edit, form)
    if played is not edit.round:
        raise _too_late()
    return played


def play(edit: Edit, form: Fields, action: str, language: str) -> None:
    """Pass one of the `GAME_ACTIONS` to the game of the round that it names."""
    played = _named_round(edit, form)
    game = played.game
    if played is not edit.round and action not in game.corrections:
        raise _too_late()
    move = game.moves.get(action) or game.corrections.get(action)
    if move is None:
        raise Refusal(_("That is not part of a round of %(game)s.", game=game.title))
    try:
        step = move(played.state, _tap_for_move(edit, played, language), form)
    except AnnouncedRefusal as refusal:
        edit.post(refusal.announcement, game.id)
        raise
    # A result that was tapped as the first must not silently replace one that got there sooner.
    if form.flag("first_result") and not played.state.awaits_result and step.state != played.state:
        raise Refusal(_("Someone has just recorded a different result. Look at it before you change it."))
    edit.apply(played, step)


def _tap_for_move(edit: Edit, played: Round, language: str) -> Tap:
    """A move may be sent a word in the phone's language or the table's, or one of the round before."""
    labellers = [partial(label_in, each, played.list_ids) for each in (language, table_language(edit.state))]
    previous = edit.previous_round if played is edit.live_round else None
    return edit.tap(played)._replace(previous=previous.state if previous else None, labellers=labellers)


def end(edit: Edit, form: Fields) -> None:
    played = _current_round(edit, form)
    edit.apply(played, played.game.end(played.state, edit.tap(played)))


def undo(edit: Edit, form: Fields) -> None:
    played = _current_round(edit, form)
    move = form.number("move", most=2**63)
    if played.undo is None or played.undo.move != move:
        raise Refusal(_("That move can no longer be undone."))
    rewound = played.game.rewind(played.undo.state, played.undo.at, played.state, edit.tap(played))
    edit.announce("undone")
    edit.store(played._replace(undo=None))  # Also when the state comes out the same, which `apply` would skip.
    edit.apply(played, Step(rewound, undo=Undo.NONE))


def looked(edit: Edit, form: Fields) -> None:
    _current_round(edit, form)
    seats.has_looked(edit, edit.actor)
