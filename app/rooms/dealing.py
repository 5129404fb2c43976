"""Choosing what to deal, and dealing it."""

from collections.abc import Sequence
from random import Random
from typing import Any

from app.forms import Fields
from app.games import GAMES
from app.games.cast import Cast, Part
from app.games.drawing import Stock, UsedEntries
from app.games.game import Game, S, SampleSize, require_distinct
from app.games.steps import Tap
from app.lists.catalogue import NamedList
from app.lists.wordlist import MIN_ENTRIES
from app.refusals import Refusal
from app.rooms import rounds, seats
from app.rooms.edit import Edit
from app.rooms.library import Library
from app.sentences import Remark, _, ngettext, remark
from app.storage import pictures, reads, writes
from app.storage.records import DealChoice, DealtList, Round

for _game in GAMES.values():
    require_distinct("fields of a deal", ("game", "round", "list", "without", "from_lists", _game.sample_size.field))


def choose(edit: Edit, form: Fields, library: Library) -> None:
    chosen = _remember_choice(edit, form, library, GAMES[form.choice("game", GAMES)])
    if edit.changed:
        edit.post(_naming_lists("chose_lists", edit, chosen))


def start(edit: Edit, form: Fields, library: Library, rng: Random) -> None:
    game = GAMES[form.choice("game", GAMES)]
    last_seen = form.number("round")
    if last_seen > edit.before.round_number:
        raise rounds.not_dealt()
    if last_seen < edit.before.round_number:
        if form.flag("from_lists"):  # No race: that page may be minutes old.
            raise Refusal(_("Someone else has dealt since you opened that page, so your list was not used."))
        return  # Someone else's Start came first, which is all that this one wanted.
    chosen = _remember_choice(edit, form, library, game)
    if edit.live_round:
        rounds.end(edit, form)
    for name in form.texts("without"):
        seats.sit_out(edit, name, out=True)

    playing = [seat for seat in edit.seats if not seat.sits_out]
    _require_enough(game, len(playing))
    cast = Cast(tuple(Part(seat.key, seat.key, seat.name) for seat in playing))
    tap = edit.tap_with(last_seen + 1, cast)
    state = _deal(edit, game, tap, library, chosen, rng)
    edit.set(yet_to_look=tuple(seat.key for seat in playing if seat.shared))
    if edit.state.yet_to_look:
        state = game.looks_begin(state, tap)

    lists = tuple(DealtList(each.id, each.title, each.kind) for each in chosen)
    dealt = Round(tap.round, edit.state.match.number, game.id, lists, cast, state)
    edit.begin_round(dealt)
    if dealt.has_pictures:
        pictures.mark_dealt(edit.connection, edit.before.name, state.entries)
    edit.post(_naming_lists("dealt", edit, chosen), game.id)


def _remember_choice(edit: Edit, form: Fields, library: Library, game: Game[Any]) -> list[NamedList]:
    """The lists and the sample size of the form. What it leaves out stays as it was."""
    last = edit.state.choices.get(game.id, DealChoice())
    chosen = library.for_deal(edit.connection, edit.before, game, form.texts("list"))
    choice = DealChoice(tuple(each.id for each in chosen), _sample_size(form, game.sample_size, last.sample_size))
    edit.set(choices={**edit.state.choices, game.id: choice})
    return chosen


def _sample_size(form: Fields, size: SampleSize, last: int | None) -> int | None:
    if form.has(size.field):
        return form.number(size.field, size.numbers[0], size.numbers[-1])
    if form.sent(size.field) and size.default is None:  # Left empty, it asks for the whole list.
        return None
    return last or size.default


def _require_enough(game: Game[Any], players: int) -> None:
    if players < game.min_players:
        raise Refusal(
            ngettext(
                "A round needs at least %(least)s player who is not sitting out.",
                "A round needs at least %(least)s players who are not sitting out.",
                "least",
                least=game.min_players,
            )
        )


def _deal(edit: Edit, game: Game[S], tap: Tap, library: Library, chosen: Sequence[NamedList], rng: Random) -> S:
    source = library.combined(chosen)
    if len(source.words.entries) < MIN_ENTRIES:  # Only a deck of pictures can be so short.
        raise Refusal(_("“%(title)s” needs at least two pictures before it can be dealt.", title=chosen[0].title))
    used = reads.load_used(edit.connection, edit.before.name, source.id)
    if used.fingerprint != source.fingerprint:  # The list has changed, so positions in it mean nothing.
        used = UsedEntries(source.fingerprint, recent_locations=used.recent_locations)
    stock = Stock(source.words.entries, source.words.roles, used, edit.state.choices[game.id].sample_size)
    state, used = game.deal(tap, stock, rng)
    writes.save_used(edit.connection, edit.before.name, source.id, used)
    return state


def _naming_lists(kind: str, edit: Edit, lists: Sequence[NamedList]) -> Remark:
    titles, ids = tuple(each.title for each in lists), tuple(each.id for each in lists)
    return remark(kind, by=edit.by, round=edit.before.round_number + 1, title=titles, lists=ids)
