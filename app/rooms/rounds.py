"""Passing each tap to the round it was meant for."""

from functools import partial

from app.forms import Fields
from app.games import GAMES
from app.games.steps import RoundState, Step, Tap, Undo
from app.lists.labels import label_in
from app.refusals import AnnouncedRefusal, Refusal, Unconfirmed
from app.rooms import seats
from app.rooms.edit import Edit
from app.rooms.settings import table_language
from app.sentences import _, remark
from app.storage import reads
from app.storage.records import Round

# Games may share one of these names. The round that a form names decides whose move it is.
GAME_ACTIONS = {action for game in GAMES.values() for action in (*game.moves, *game.corrections)}


def not_dealt() -> Refusal:
    return Refusal(_("That round has not been dealt."))


def _too_late() -> Refusal:
    return Refusal(_("A new round began just before you tapped. Take another look."))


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


def play(edit: Edit, form: Fields, action: str, language: str, in_public: bool) -> None:
    """Pass one of the `GAME_ACTIONS` to its round's game. It is `in_public` on a shared phone, outside a look."""
    played = _named_round(edit, form)
    game = played.game
    if played is not edit.round and action not in game.corrections:
        raise _too_late()
    move = game.moves.get(action) or game.corrections.get(action)
    if move is None:
        raise Refusal(_("That is not part of a round of %(game)s.", game=game.title))
    if in_public and action in game.private_moves:
        raise Refusal(_("On a shared phone, open your own card first, and do that from there."))
    try:
        step = move(played.state, _tap_for_move(edit, played, language), form)
    except AnnouncedRefusal as refusal:
        edit.narrate(played, refusal.announcement)
        raise
    if form.flag("first_result"):
        _require_no_other_result(played, step)
    edit.apply(played, step)


def _require_no_other_result(played: Round, step: Step[RoundState]) -> None:
    """A result that was tapped as the first must not silently replace one that got there sooner."""
    if played.state.over and not played.state.awaits_result and step.state != played.state:
        raise Refusal(_("Someone has just entered a different result. Look at it before you change it."))


def _tap_for_move(edit: Edit, played: Round, language: str) -> Tap:
    """A move may be sent a word in the phone's language or the table's, or one of the round before."""
    labellers = [partial(label_in, each, played.list_ids) for each in (language, table_language(edit.state))]
    previous = edit.previous_round if played is edit.live_round else None
    return edit.tap(played)._replace(previous=previous.state if previous else None, labellers=labellers)


def end(edit: Edit, form: Fields) -> None:
    played = _current_round(edit, form)
    edit.apply(played, played.game.end(played.state, edit.tap(played)))


def close_for_deal(edit: Edit, form: Fields) -> None:
    """End a live round. The deal's form may also void that round, or agree with what was declared in it."""
    if live := edit.live_round:
        ended = live.game.end(live.state, edit.tap(live))
        edit.apply(live, ended._replace(announcement=None) if form.flag("misdeal") else ended)
    last = edit.round
    if last and (form.flag("misdeal") or form.flag("agree")):
        give_result = last.game.void if form.flag("misdeal") else last.game.agree
        step = give_result(last.state, edit.tap(last))
        _require_no_other_result(last, step)
        edit.apply(last, step)


def undo(edit: Edit, form: Fields) -> None:
    played = _current_round(edit, form)
    move = form.number("move", most=2**63)
    if played.undo is None or played.undo.move != move:
        raise Refusal(_("That move can no longer be undone."))
    undone = played.game.last_move(played.undo.state, played.state)
    if undone.warning and form.flag("ask") and not form.flag("sure"):
        raise Unconfirmed(undone.warning, "sure", undone.button)
    rewound = played.game.rewind(played.undo.state, played.undo.at, played.state, edit.tap(played))
    edit.narrate(played, remark(undone.announcement, by=edit.by))
    edit.store(played._replace(undo=None))  # Also when the state comes out the same, which `apply` would skip.
    edit.apply(played, Step(rewound, undo=Undo.NONE))


def looked(edit: Edit, form: Fields) -> None:
    """Any phone may say so, since the player or the shared phone may be out of the room."""
    _current_round(edit, form)
    seats.end_look(edit, edit.by if edit.by and not form.has("name") else form.text("name"))
