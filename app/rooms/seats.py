"""Who sits where, and on which phone."""

from collections.abc import Sequence
from typing import NamedTuple

from app.games.steps import not_seated
from app.refusals import Forbidden, Malformed, Refusal, Unconfirmed
from app.rooms.edit import Edit
from app.sentences import Remark, _, remark
from app.storage import reads
from app.storage.records import Room, Seat
from app.text import folded_name

MAX_SEATS = 24


class NoSeat(Forbidden):
    pass


class Caller(NamedTuple):
    """A phone, and the name among its seats that it asked for, if any."""

    phone: str | None = None
    name: str | None = None

    def seat_in(self, room: Room) -> Seat | None:
        held = room.seats_on(self.phone)
        if self.name is None:
            return max(held, key=lambda seat: seat.joined_version, default=None)
        wanted = folded_name(self.name)
        named = [seat for seat in held if seat.folded_name == wanted]
        return next(iter(named or (seat for seat in held if wanted in seat.former_names.split())), None)

    def require_seat_in(self, room: Room) -> Seat:
        if seat := self.seat_in(room):
            return seat
        if self.name is None:
            raise NoSeat(_("Join the room first."))
        raise NoSeat(_("This phone does not hold that seat. It may have been taken over by another phone, or kicked."))


def join(edit: Edit, phone: str, name: str, takeover: bool) -> None:
    if announcement := _sit_down(edit, phone, name, takeover):
        edit.post(announcement)


def join_together(edit: Edit, phone: str, names: Sequence[str], takeover: bool) -> None:
    """Seat everyone on one phone, which is then handed round."""
    folded = [folded_name(name) for name in names]
    for position, name in enumerate(names):
        if folded[position] in folded[:position]:
            raise Malformed(_("%(name)s is there twice. Give each player a different name.", name=name))
        announcement = _sit_down(edit, phone, name, takeover)
        if announcement and (announcement.kind == "taken_over" or len(names) == 1):
            edit.post(announcement)
    edit.seats = tuple(seat._replace(shared=True) if seat.phone == phone else seat for seat in edit.seats)
    _stop_sharing_if_alone(edit, phone)
    if len(names) > 1 and edit.changed:
        edit.post(remark("joined_together", names=tuple(seat.name for seat in edit.seats if seat.phone == phone)))


def _sit_down(edit: Edit, phone: str, name: str, takeover: bool) -> Remark | None:
    room, folded = edit.before, folded_name(name)
    seat, shared = room.seat_named(folded), any(other.shared for other in room.seats_on(phone))
    if seat is None:
        if len(edit.seats) >= MAX_SEATS:
            raise Refusal(_("This room is full: it seats 24."))
        if room.round:
            name = reads.spelling(edit.connection, room.name, folded) or name
        edit.seats += (Seat(folded, name, phone, edit.version, shared=shared),)
        return remark("joined", name=name)
    if seat.phone == phone:
        if seat != Caller(phone).seat_in(room) and not shared:
            _replace(edit, seat, seat._replace(joined_version=edit.version))
        return None
    if not takeover:
        question = _("%(name)s is already here on another phone.", name=seat.name)
        raise Unconfirmed(question, "takeover", _("Same person: move the seat here"))
    _replace(edit, seat, Seat(folded, seat.name, phone, edit.version, sits_out=seat.sits_out, shared=shared))
    has_looked(edit, seat.name)
    _stop_sharing_if_alone(edit, seat.phone)
    return remark("taken_over", name=seat.name)


def _stop_sharing_if_alone(edit: Edit, phone: str) -> None:
    """A phone with one seat shows its card like any other, so the round must not wait for a hand-over."""
    held = [seat for seat in edit.seats if seat.phone == phone]
    if len(held) == 1:
        _replace(edit, held[0], held[0]._replace(shared=False))
        has_looked(edit, held[0].name)


def _replace(edit: Edit, old: Seat, new: Seat) -> None:
    edit.seats = tuple(new if seat.folded_name == old.folded_name else seat for seat in edit.seats)


def _seated(edit: Edit, name: str) -> Seat:
    if seat := edit.before.seat_named(folded_name(name)):
        return seat
    raise not_seated(name)


def has_looked(edit: Edit, name: str) -> None:
    """A shared phone no longer waits for this player. The round begins when it waits for nobody."""
    waiting, played = edit.state.yet_to_look, edit.live_round
    if played and name in waiting:
        edit.set(yet_to_look=tuple(other for other in waiting if other != name))
        if not edit.state.yet_to_look:
            edit.store(played._replace(state=played.rules.hand_round(played.state, edit.tap, False)))


def sit_out(edit: Edit, name: str, out: bool) -> None:
    seat = _seated(edit, name)
    if seat.sits_out != out:
        _replace(edit, seat, seat._replace(sits_out=out))
        kinds = ("sits_in", "sits_out") if seat.name == edit.actor else ("sat_in", "sat_out")
        edit.announce(kinds[out], name=seat.name)


def kick(edit: Edit, name: str) -> None:
    seat = _seated(edit, name)
    remove(edit, seat, remark("left" if seat.name == edit.actor else "kicked", by=edit.actor, name=seat.name))


def leave(edit: Edit) -> None:
    """Give up every seat on the actor's phone."""
    for seat in edit.before.seats_on(_seated(edit, edit.actor).phone):
        remove(edit, seat, remark("left", name=seat.name))


def remove(edit: Edit, leaving: Seat, announcement: Remark) -> None:
    edit.post(announcement)
    has_looked(edit, leaving.name)
    if played := edit.live_round:
        edit.apply(played, played.rules.seat_left(played.state, edit.tap._replace(actor=leaving.name)))
    edit.seats = tuple(seat for seat in edit.seats if seat.folded_name != leaving.folded_name)
    _stop_sharing_if_alone(edit, leaving.phone)


def move(edit: Edit, name: str, position: int) -> None:
    moving = _seated(edit, name)
    if position > len(edit.seats):
        raise Malformed(_("The position must be from 1 to %(seats)s, the number of seats.", seats=len(edit.seats)))
    others = [seat for seat in edit.seats if seat != moving]
    edit.seats = (*others[: position - 1], moving, *others[position - 1 :])
    if edit.changed:
        edit.announce("moved", name=moving.name, position=position)
