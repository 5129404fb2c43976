"""What every view that changes a room does: count the tap, make the change from a seat, and answer."""

from collections.abc import Callable

from flask import Response, g, request, url_for

from app.refusals import Refusal, TooFast, Unavailable
from app.rooms.caller import Caller
from app.rooms.edit import Edit
from app.rooms.store import Change
from app.screens.screen import screen
from app.sentences import _
from app.web.concurrency import let_others_run
from app.web.rendering.regions import receipt, seat_gone, update
from app.web.requests import cookies
from app.web.requests.addresses import caller, link_to_seat, viewer_in
from app.web.requests.responses import from_htmx, go_to, see_other
from app.web.services import services


def spend_action() -> None:
    services().actions.spend(cookies.phone() or request.remote_addr or "")


def spend_upload(size: int) -> None:
    services().uploads.spend(request.remote_addr or "", size)


def spend_copies(count: int, size: int) -> None:
    """Copies are both new rooms and uploads. A refusal costs neither allowance."""
    address = request.remote_addr or ""
    if size > services().uploads.left(address):
        raise TooFast(_("That many copies are more than this network may store today. Make fewer, or try tomorrow."))
    if count > services().new_rooms.left(address):
        raise TooFast(_("This network can't make that many new rooms just now. Make fewer, or wait ten minutes."))
    services().uploads.spend(address, size)
    services().new_rooms.spend(address, count)


def as_seated(actor: Caller, act: Callable[[Edit], object]) -> Change:
    def checked(edit: Edit) -> None:
        actor.require_seat_in(edit.before)
        act(edit)

    return services().rooms.change(g.room, actor, checked)


def answer(change: Change, destination: Callable[[], str], leaving: bool = False) -> Response:
    """Send a plain form on to its `destination`, and htmx what the tap changed, unless its socket brings that."""
    let_others_run()  # The table hears first.
    before, after = change
    viewer_before = viewer_in(before, caller())
    if viewer_before.caller.seat_in(after) is None:
        goes_home = leaving and not after.seats_on(cookies.phone())
        return go_to(url_for("home.index" if goes_home else "room.play"), seat_gone(after.version))
    viewer = viewer_in(after, viewer_before.caller)
    if not from_htmx():
        link_to_seat(viewer)
        return see_other(destination())
    if "Castlefall-Socket" in request.headers:
        return Response(receipt(after.version))
    shown = None if after is before else screen(before, viewer_before)
    return Response(update(screen(after, viewer), shown, always="status"))


def can_show_form_again(refusal: Refusal) -> bool:
    """htmx leaves the form where it is. A server that is busy or cannot reach the room should not draw it."""
    return not from_htmx() and not isinstance(refusal, TooFast | Unavailable)
