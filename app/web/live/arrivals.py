"""Phones come and go through one door, one at a time, so that taps go ahead of a crowd."""

from flask import g

from app.rooms.seats import MAX_SEATS
from app.web.concurrency import let_others_run
from app.web.services import services
from app.web.turns import Turns

CROWD = 50  # Phones.

_door = Turns(in_a_row=2 * MAX_SEATS)  # A room's phones come in together, and share what is rendered for them.


def wait_at_the_door() -> None:
    with _door.take(g.room):
        let_others_run()
    if _door.waiting >= CROWD:
        services().rooms.presence.postpone()  # A room's marks then change once, and not once for each phone.
