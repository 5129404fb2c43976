"""Dealing, and passing each tap to the round it was meant for."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from app.forms import Fields
from app.games import GAMES
from app.games.drawing import Stock, UsedEntries
from app.games.game import Game
from app.games.steps import Step, Undo
from app.lists.catalogue import NamedList
from app.lists.labels import label_in
from app.lists.wordlist import MIN_ENTRIES
from app.refusals import Refusal
from app.rooms import seats
from app.rooms.edit import Edit
from app.rooms.library import Library
from app.rooms.settings import table_language
from app.sentences import _
from app.storage import reads, writes
from app.storage.records import DealChoice, DealtList, Round

GAME_ACTIONS = {action for game in GAMES.values() for action in (*game.moves, *game.corrections)}


def _not_dealt() -> Refusal:
    return Refusal(_("That round has not been dealt."))


def _choose(edit: Edit, form: Fields, library: Library, game: Game[Any]) -> list[NamedList]:
    """Remember the lists and the sample size of the form. What it leaves out stays as it was."""
    last, size = edit.state.choices.get(game.id, DealChoice()), game.sample_size
    chosen = library.for_deal(edit.connection, edit.before, game, form.texts("list"))
    sample_size = form.optional_number(size.field, size.numbers[0], size.numbers[-1])
    if sample_size is None and (size.default or not form.sent(size.field)):
        sample_size = last.sample_size or size.default
    edit.set(choices={**edit.state.choices, game.id: DealChoice(tuple(each.id for each in chosen), sample_size)})
    return chosen


def _announce_lists(edit: Edit, kind: str, lists: Sequence[NamedList], number: int) -> None:
    edit.announce(kind, round=number, title=tuple(each.title for each in lists), lists=tuple(each.id for each in lists))


def choose(edit: Edit, form: Fields, library: Library) -> None:
    chosen = _choose(edit, form, library, GAMES[form.choice("game", GAMES)])
    if edit.changed:
        _announce_lists(edit, "chose_lists", chosen, edit.before.round_number + 1)


def start(edit: Edit, form: Fields, library: Library, rng: Random) -> None:
    game, number, room = GAMES[form.choice("game", GAMES)], form.number("round"), edit.before
    if number > room.round_number:
        raise _not_dealt()
    if number < room.round_number:
        if form.flag("from_lists"):  # No race: that page may be minutes old.
            raise Refusal(_("Someone else has dealt since you opened that page, so your list was not used."))
        return  # Someone else's Start came first, which is all that this one wanted.
    chosen = _choose(edit, form, library, game)
    if edit.live_round:
        end(edit, form)
    for name in form.texts("without"):
        seats.sit_out(edit, name, True)
    dealt_in = [seat for seat in edit.seats if not seat.sits_out]
    tap = edit.tap._replace(seats=tuple(seat.name for seat in dealt_in))

    source = library.combined(chosen)
    if len(source.words.entries) < MIN_ENTRIES:  # Only a deck of pictures can be so short.
        raise Refusal(_("“%(title)s” needs at least two pictures before it can be dealt.", title=chosen[0].title))
    deck = reads.load_deck(edit.connection, room.name, source.id)
    if deck.fingerprint != source.fingerprint:
        deck = UsedEntries(source.fingerprint, recent_locations=deck.recent_locations)
    stock = Stock(source.words.entries, source.words.roles, deck, edit.state.choices[game.id].sample_size)
    state, deck = game.deal(tap, stock, rng)
    writes.save_deck(edit.connection, room.name, source.id, deck)

    edit.set(yet_to_look=tuple(seat.name for seat in dealt_in if seat.shared))
    if edit.state.yet_to_look:
        state = game.hand_round(state, tap, True)
    lists = tuple(DealtList(each.id, each.title) for each in chosen)
    edit.begin_round(Round(number + 1, edit.state.match.number, game.id, lists, state))
    _announce_lists(edit, f"dealt_{game.id}", chosen, number + 1)


def _named_round(edit: Edit, form: Fields, may_be_past: bool = False) -> Round:
    number = form.number("round")
    if edit.round is None or not 0 < number <= edit.round.number:
        raise _not_dealt()
    if number == edit.round.number:
        return edit.round
    if not may_be_past:
        raise Refusal(_("That tap was meant for an earlier round."))
    return reads.load_rounds(edit.connection, edit.before.name, number, 1)[0]


def play(edit: Edit, form: Fields, action: str, language: str) -> None:
    """Pass one of the `GAME_ACTIONS` to the game of the round that it names."""
    played = _named_round(edit, form, may_be_past=any(action in game.corrections for game in GAMES.values()))
    move = played.rules.moves.get(action) or played.rules.corrections.get(action)
    if move is None:
        raise Refusal(_("That is not part of a round of %(game)s.", game=played.rules.title))
    if action == "result" and not played.state.over:
        raise Refusal(_("That round is still being played. End it first."))
    previous = edit.previous_round if played is edit.live_round else None
    labellers = [partial(label_in, each, played.list_ids) for each in (language, table_language(edit.state))]
    tap = edit.tap._replace(round=played.number, previous=previous and previous.state, labellers=labellers)
    step = move(played.state, tap, form)
    # A result that was tapped as the first must not silently replace one that got there sooner.
    if form.flag("first_result") and not played.state.awaits_result and step.state != played.state:
        raise Refusal(_("Someone has just recorded a different result. Look at it before you change it."))
    edit.apply(played, step)


def end(edit: Edit, form: Fields) -> None:
    played = _named_round(edit, form)
    edit.apply(played, played.rules.end(played.state, edit.tap))


def undo(edit: Edit, form: Fields) -> None:
    played, move = _named_round(edit, form), form.number("move", most=2**63)
    if played.undo is None or played.undo.move != move:
        raise Refusal(_("That move can no longer be undone."))
    rewound = played.rules.rewind(played.undo.state, played.undo.at, played.state, edit.tap)
    edit.announce("undone")
    edit.store(played._replace(undo=None))
    edit.apply(played, Step(rewound, undo=Undo.NONE))


def looked(edit: Edit, form: Fields) -> None:
    _named_round(edit, form)
    seats.has_looked(edit, edit.actor)
