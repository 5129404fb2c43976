"""Making two names one player, for someone who came back under a second name."""

from dataclasses import replace
from typing import NamedTuple

from app.games import GAMES
from app.games.cast import Key
from app.games.steps import RoundState, Step
from app.refusals import Unconfirmed
from app.rooms import seats
from app.rooms.edit import Edit
from app.sentences import Sentence, _
from app.storage import history, writes
from app.storage.records import Person, Room, Round
from app.text import folded_name


class _Merge(NamedTuple):
    renamed: Person
    namesake: Person  # Whose name is kept.
    goes: Person
    stays: Person  # Whose seat and key are kept, whichever the name.


class _DealtTwice(NamedTuple):
    live: Round
    dropped: Key
    kept: Key


def make_one_player(edit: Edit, renamed: Person, namesake: Person, confirmed: bool) -> None:
    goes, stays = sorted((renamed, namesake), key=lambda person: _how_much_in_use(edit.before, person.key))
    merge = _Merge(renamed, namesake, goes, stays)
    if not confirmed:
        raise _question(edit, merge)
    _carry_out(edit, merge)


def _how_much_in_use(room: Room, player: Key) -> tuple[bool, bool, int, Key]:
    """For sorting: seated, then present, then newer."""
    seat = room.seat_of(player)
    if seat is None:
        return False, False, 0, player
    return True, not seat.is_away, seat.joined_version, player


def _carry_out(edit: Edit, merge: _Merge) -> None:
    edit.announce("merged", name=merge.renamed.name, to=merge.namesake.name)
    if twice := _dealt_twice(edit, merge):
        edit.apply(_with_undo_merged(twice), _step_for(edit, twice))
    _join_cards(edit, merge, twice)
    if second_seat := edit.before.seat_of(merge.goes.key):
        seats.vacate(edit, second_seat)
    edit.forget(merge.goes.key, heir=merge.stays.key)


def _question(edit: Edit, merge: _Merge) -> Unconfirmed:
    """It joins the cards in order to give the totals. Raising the question rolls that back."""
    twice = _dealt_twice(edit, merge)
    # The live round's step is never applied here: if it ended the round, the totals would tell who had won.
    would_end_round = twice is not None and _step_for(edit, twice).state.over
    old_cards_dropped = _join_cards(edit, merge, twice)

    consequences = _totals(edit, merge.namesake.name)
    if old_cards_dropped:
        consequences.append(_("If both names played in the same round, only one of their cards counts."))
    if edit.before.seat_of(merge.goes.key):
        consequences.append(
            _(
                "The phone that plays as %(name)s stays in the game, and the other name's seat is removed.",
                name=merge.stays.name,
            )
        )
    if would_end_round:
        consequences.append(_("This will also end the current round, which is not in the score above."))
    elif twice:
        consequences.append(
            _("The other name's card stays in the current round, as if its player had left, and scores for nobody.")
        )
    question = _(
        "Are %(name)s and %(to)s one player? Their scores will be joined for good.",
        name=merge.renamed.name,
        to=merge.namesake.name,
    )
    return Unconfirmed(question, "merge", _("Yes, make them one player"), consequences)


def _dealt_twice(edit: Edit, merge: _Merge) -> _DealtTwice | None:
    """None unless the live round dealt both names. If it dealt only one, that card is simply the merged player's."""
    live = edit.live_round
    if live is None:
        return None
    dropped, kept = live.cast.key_of(merge.goes.key), live.cast.key_of(merge.stays.key)
    return _DealtTwice(live, dropped, kept) if dropped and kept else None


def _step_for(edit: Edit, twice: _DealtTwice) -> Step[RoundState]:
    live, dropped, kept = twice
    merged = live.game.cards_merged(live.state, dropped, kept)
    return live.game.seat_left(merged, edit.tap(live), dropped)


def _with_undo_merged(twice: _DealtTwice) -> Round:
    """An undo must not make them two players again."""
    live, dropped, kept = twice
    if live.undo is None:
        return live
    merged = live.game.cards_merged(live.undo.state, dropped, kept)
    return live._replace(undo=replace(live.undo, state=merged))


def _join_cards(edit: Edit, merge: _Merge, twice: _DealtTwice | None) -> int:
    """Put all their cards under one key and one name. Returns how many cards of finished rounds no longer count."""
    room = edit.before.name
    if twice:
        writes.drop_card(edit.connection, room, twice.live.number, twice.dropped)
    writes.give_cards(edit.connection, room, merge.goes.key, merge.stays.key)
    dropped = writes.drop_earlier_cards(edit.connection, room, merge.stays.key)
    seats.give_name(edit, merge.stays.key, merge.namesake.name, [folded_name(merge.renamed.name)])
    return dropped


def _totals(edit: Edit, name: str) -> list[Sentence]:
    """A sentence for each game that the room has scores in, and for the one that it is playing."""
    all_time = history.all_time(edit.connection, edit.before.name).scores
    shown = {edit.before.latest_game, *(game_id for _name, game_id in all_time)}
    return [
        _total(name, game.title, edit.tally.scores.get((name, game.id), 0), all_time.get((name, game.id), 0))
        for game in GAMES.values()
        if game.id in shown
    ]


def _total(name: str, game: str, in_match: int, all_time: int) -> Sentence:
    if in_match == all_time:
        return _("%(name)s's score in %(game)s will be %(score)s.", name=name, game=game, score=in_match)
    return _(
        "%(name)s's score in %(game)s will be %(score)s in this match, and %(total)s over all matches.",
        name=name,
        game=game,
        score=in_match,
        total=all_time,
    )
