"""Renaming a player. A name that another player has makes it a merge."""

from app.games.cast import Key
from app.refusals import Refusal
from app.rooms import merging, seats
from app.rooms.edit import Edit
from app.sentences import _
from app.storage import reads
from app.text import folded_name


def rename(edit: Edit, name: str, new_name: str, merge_confirmed: bool) -> None:
    person = reads.find_person(edit.connection, edit.before.name, name)
    if person is None:
        raise Refusal(_("Nobody called %(name)s has played in this room.", name=name))
    namesake = reads.find_person(edit.connection, edit.before.name, new_name)
    if namesake and namesake != person:
        if _has_seat_or_card(edit, namesake.key):
            merging.make_one_player(edit, person, namesake, merge_confirmed)
            return
        edit.forget(namesake.key, heir=person.key)
    if new_name != person.name:
        edit.announce("renamed", name=person.name, to=new_name)
        seats.give_name(edit, person.key, new_name, [folded_name(person.name)])


def _has_seat_or_card(edit: Edit, player: Key) -> bool:
    return player in edit.before.keys or reads.was_ever_dealt_in(edit.connection, edit.before.name, player)
