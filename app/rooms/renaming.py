"""Renaming a player, and making two names one player."""

from dataclasses import replace

from app.refusals import Refusal, Unconfirmed
from app.rooms.edit import Edit
from app.sentences import _
from app.storage import reads, writes
from app.storage.records import Round, Seat
from app.text import folded_name

FORMER_NAMES_KEPT = 8


def rename(edit: Edit, typed: str, new: str, merge: bool) -> None:
    room, connection = edit.before, edit.connection
    old_folded, folded = folded_name(typed), folded_name(new)
    old = reads.spelling(connection, room.name, old_folded)
    if old is None:
        raise Refusal(_("Nobody called %(name)s has played in this room.", name=typed))
    other = reads.spelling(connection, room.name, folded) if folded != old_folded else None
    other_seat = room.seat_named(folded) if other else None
    if other_seat and room.seat_named(old_folded):
        raise Refusal(_("%(name)s already has a seat here. Choose another name.", name=other_seat.name))
    merging = other is not None and (other_seat is not None or _has_played(edit, other))
    if other and merging:
        new = other
        if not merge:
            question = _("Are %(name)s and %(to)s one player? Their scores will be joined for good.", name=old, to=new)
            raise Unconfirmed(question, "merge", _("Yes, make them one player"))
    if new == old:
        return
    edit.announce("merged" if merging else "renamed", name=old, to=new)
    _rename_in_rounds(edit, old, new)
    if other:  # Of two rows, the one with the seat stays.
        writes.forget_player(connection, room.name, old_folded if other_seat else folded)
    writes.rename_player(connection, room.name, old_folded, folded, new)
    edit.stored_seats = tuple(
        seat._replace(folded_name=folded, name=new) if seat.name == old else seat for seat in edit.seats
    )
    edit.seats = tuple(_remembering(seat, old_folded) if seat.name == new else seat for seat in edit.stored_seats)
    edit.recount()


def _has_played(edit: Edit, name: str) -> bool:
    dealt_now = edit.round is not None and name in edit.round.state.players
    return dealt_now or reads.has_played(edit.connection, edit.before.name, name)


def _remembering(seat: Seat, former: str) -> Seat:
    return seat._replace(former_names=" ".join([*seat.former_names.split(), former][-FORMER_NAMES_KEPT:]))


def _rename_in_rounds(edit: Edit, old: str, new: str) -> None:
    retired = old + " "
    while _has_played(edit, retired):
        retired += " "
    live = edit.live_round
    if live and {old, new} <= set(live.state.players) and old in edit.before.names:
        # The old card leaves play, and the other takes its seat before any vote is counted again.
        seats = tuple(each for name in edit.before.names for each in ((old, new) if name == old else (name,)))
        edit.apply(live, live.rules.seat_left(live.state, edit.tap._replace(actor=old, seats=seats)))
    edit.set(yet_to_look=tuple(new if name == old else name for name in edit.state.yet_to_look))
    writes.rename_cards(edit.connection, edit.before.name, old, new, retired)
    for played in (edit.previous_round, edit.round):  # Older rounds get their new names when they are read.
        if played and old in played.state.players:
            edit.store(_renamed(played, old, retired if new in played.state.players else new))


def _renamed(played: Round, old: str, new: str) -> Round:
    def name_now(name: str) -> str:
        return new if name == old else name

    undo = played.undo and replace(played.undo, state=played.rules.rename(played.undo.state, name_now))
    return played._replace(state=played.rules.rename(played.state, name_now), undo=undo)
