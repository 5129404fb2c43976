"""Renaming a player, and making two names one player."""

from collections.abc import Iterable

from app.games import DEFAULT_GAME, GAMES
from app.games.cast import Key
from app.refusals import Refusal, Unconfirmed
from app.rooms import seats
from app.rooms.edit import Edit
from app.sentences import Sentence, _
from app.storage import history, reads, writes
from app.storage.records import Person, Room
from app.text import folded_name

FORMER_NAMES_KEPT = 8


def rename(edit: Edit, name: str, new_name: str, merge_confirmed: bool) -> None:
    person = reads.find_person(edit.connection, edit.before.name, name)
    if person is None:
        raise Refusal(_("Nobody called %(name)s has played in this room.", name=name))
    namesake = reads.find_person(edit.connection, edit.before.name, new_name)
    if namesake and namesake != person:
        if _has_seat_or_card(edit, namesake.key):
            _merge(edit, person, namesake, merge_confirmed)
            return
        edit.forget(namesake.key)
    if new_name != person.name:
        edit.announce("renamed", name=person.name, to=new_name)
        _give_name(edit, person.key, new_name, [folded_name(person.name)])


def _has_seat_or_card(edit: Edit, player: Key) -> bool:
    return player in edit.before.keys or reads.was_ever_dealt_in(edit.connection, edit.before.name, player)


def _give_name(edit: Edit, player: Key, name: str, also_answers_to: Iterable[str]) -> None:
    writes.rename_player(edit.connection, edit.before.name, player, name)
    edit.reload_names()
    seat = next((seat for seat in edit.seats if seat.key == player), None)
    if seat is None:
        return
    distinct_names = dict.fromkeys((*seat.former_names, *also_answers_to))
    former_names = tuple(former for former in distinct_names if former != folded_name(name))
    seat = seat._replace(name=name, folded_name=folded_name(name), former_names=former_names[-FORMER_NAMES_KEPT:])
    seats.update(edit, seat)
    seats.reserve_names(edit, seat)


def _merge(edit: Edit, renamed: Person, namesake: Person, confirmed: bool) -> None:
    """One person came back under a second name. Whichever name is kept, the seat that stays is the one in use."""
    room = edit.before
    goes, stays = sorted((renamed, namesake), key=lambda person: _how_much_in_use(room, person.key))
    edit.announce("merged", name=renamed.name, to=namesake.name)
    about_live_round = _drop_second_live_card(edit, goes.key, stays.key, confirmed)
    dropped_old_cards = writes.merge_cards(edit.connection, room.name, goes.key, stays.key)
    _give_name(edit, stays.key, namesake.name, [folded_name(renamed.name)])
    second_seat = room.seat_of(goes.key)
    if second_seat:
        seats.vacate(edit, second_seat)
    edit.forget(goes.key)
    if confirmed:
        return

    # The question undoes all of the above, which was done so that it can give the totals.
    consequences = _totals(edit, namesake.name)
    if dropped_old_cards:
        consequences.append(_("Where a finished round dealt both names, only one of the two cards counts."))
    if second_seat:
        consequences.append(_("The phone that plays as %(name)s carries on, and the other seat goes.", name=stays.name))
    consequences += about_live_round
    question = _(
        "Are %(name)s and %(to)s one player? Their scores will be joined for good.", name=renamed.name, to=namesake.name
    )
    raise Unconfirmed(question, "merge", _("Yes, make them one player"), consequences)


def _how_much_in_use(room: Room, player: Key) -> tuple[bool, bool, int, Key]:
    """For sorting: seated, then present, then newer."""
    seat = room.seat_of(player)
    if seat is None:
        return False, False, 0, player
    return True, not seat.is_away, seat.joined_version, player


def _drop_second_live_card(edit: Edit, goes: Key, stays: Key, confirmed: bool) -> list[Sentence]:
    """Returns what this does to the live round. If that dealt only one name, the card is simply the merged player's."""
    live = edit.live_round
    if live is None:
        return []
    dropped, kept = live.cast.key_of(goes), live.cast.key_of(stays)
    if dropped is None or kept is None:
        return []
    step = live.game.seat_left(live.game.cards_merged(live.state, dropped, kept), edit.tap(live), dropped)
    if confirmed:  # The step may end the round, and then the question's totals would give away who won it.
        edit.apply(live, step)
    writes.drop_card(edit.connection, edit.before.name, live.number, dropped)
    if step.state.over:
        return [_("This will also end the current round, which is not in the score above.")]
    return [_("The other name's card stays in the current round, as if its player had left, and scores for nobody.")]


def _totals(edit: Edit, name: str) -> list[Sentence]:
    """A sentence for each game that the room has scores in, and for the one that it is playing."""
    all_time = history.all_time(edit.connection, edit.before.name).scores
    shown = {edit.before.latest_game(DEFAULT_GAME), *(game_id for _name, game_id in all_time)}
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
