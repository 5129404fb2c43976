"""Who sits where, and on which phone."""

from typing import NamedTuple

from app.games import either
from app.games.notices import Forbidden, Malformed, Notice, Refusal, notice
from app.rooms.draft import Draft
from app.rooms.names import folded_name
from app.storage import reads
from app.storage.records import Room, Seat

MAX_SEATS = 24


class NameInUse(Refusal):
    """Joining needs a confirmation."""


class NoSeat(Forbidden):
    pass


class Caller(NamedTuple):
    """A phone, and the name among its seats that it asked for, if any."""

    phone: str | None = None
    name: str | None = None

    def seat_in(self, room: Room) -> Seat | None:
        held = [seat for seat in room.seats if seat.phone == self.phone]
        if self.name is not None:
            held = [seat for seat in held if seat.folded_name == folded_name(self.name)]
        return max(held, key=lambda seat: seat.joined_version, default=None)

    def require_seat_in(self, room: Room) -> Seat:
        if seat := self.seat_in(room):
            return seat
        raise NoSeat("no_seat" if self.name is None else "seat_not_held")


def join(draft: Draft, phone: str, name: str, takeover: bool) -> None:
    room, folded = draft.before, folded_name(name)
    seat = room.seat_named(folded)
    if seat is None:
        if len(room.seats) >= MAX_SEATS:
            raise Refusal("room_full", most=MAX_SEATS)
        if room.round:
            name = reads.spelling(draft.connection, room.name, folded) or name
        draft.seats += (Seat(folded, name, phone, draft.version),)
        draft.post(notice("joined", name=name))
    elif seat != Caller(phone).seat_in(room):
        if seat.phone != phone:
            if not takeover:
                raise NameInUse("name_in_use", name=seat.name)
            draft.post(notice("taken_over", name=seat.name))
        held = Seat(folded, seat.name, phone, draft.version)
        draft.seats = tuple(held if other == seat else other for other in draft.seats)


def _seated(draft: Draft, name: str) -> Seat:
    if seat := draft.before.seat_named(folded_name(name)):
        return seat
    raise Refusal("not_seated", name=name)


def kick(draft: Draft, name: str) -> None:
    seat = _seated(draft, name)
    remove(draft, seat, notice("left" if seat.name == draft.actor else "kicked", by=draft.actor, name=seat.name))


def remove(draft: Draft, leaving: Seat, announcement: Notice) -> None:
    draft.post(announcement)
    if draft.round:
        draft.apply(draft.round, either.seat_left(draft.round.state, draft.tap._replace(actor=leaving.name)))
    draft.seats = tuple(seat for seat in draft.seats if seat.folded_name != leaving.folded_name)


def move(draft: Draft, name: str, position: int) -> None:
    moving = _seated(draft, name)
    if position > len(draft.seats):
        raise Malformed("no_such_position", seats=len(draft.seats))
    others = [seat for seat in draft.seats if seat != moving]
    draft.seats = (*others[: position - 1], moving, *others[position - 1 :])
    if draft.changed:
        draft.announce("moved", name=moving.name, position=position)
