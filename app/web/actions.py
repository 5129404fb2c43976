"""The POST routes."""

from collections.abc import Callable

from flask import Blueprint, Response, request

from app.rooms import names, seats
from app.rooms.draft import Draft
from app.rooms.gate import Change
from app.rooms.seats import Caller
from app.web import phones
from app.web.commands import COMMANDS
from app.web.fields import Fields
from app.web.guards import from_htmx
from app.web.links import Links, links_for
from app.web.services import services
from app.web.updates import farewell, receipt, update
from app.web.waiting import let_others_run

blueprint = Blueprint("actions", __name__)


def _see_other(location: str) -> Response:
    return Response(status=303, headers={"Location": location})


def _go_to(location: str, fragments: str) -> Response:
    return Response(fragments, headers={"HX-Redirect": location}) if from_htmx() else _see_other(location)


def spend_action(caller: Caller) -> None:
    services().actions.spend(caller.phone or request.remote_addr or "")


def as_seated(room: str, caller: Caller, act: Callable[[Draft], object]) -> Change:
    def checked(draft: Draft) -> None:
        caller.require_seat_in(draft.before)
        act(draft)

    return services().gate.change(room, caller, checked)


def answer(change: Change, caller: Caller, destination: Callable[[Links], str]) -> Response:
    """Send a plain form on to its `destination`, and htmx what the tap changed, unless its socket brings that."""
    let_others_run()  # The table hears first.
    before, after = change
    seat_before = caller.require_seat_in(before)
    seat = after.seat_named(seat_before.folded_name)
    viewer = phones.viewer_at(seat)
    links = links_for(after.name, viewer)
    if not from_htmx():
        return _see_other(destination(links))
    if seat is None:
        return _go_to(links.home, farewell(after.version, None))
    if "HTTP_CASTLEFALL_SOCKET" in request.environ:
        return Response(receipt(after.version))
    parts = services()
    shown = None if after is before else parts.screen(before, phones.viewer_at(seat_before))
    return Response("".join(update(parts.screen(after, viewer), shown, links, parts.config.clock(), always="status")))


@blueprint.post("/rooms")
def enter_room() -> Response:
    typed = request.form.get("room")
    room = names.room_name(typed) if typed else names.invent_room_name(services().config.random)
    return _go_to(links_for(room, phones.viewer_at(None)).home, "")


@blueprint.post("/r/<room>/join")
def join(room: str) -> Response:
    parts, form, token = services(), Fields(request.form), phones.token_or_new()
    spend_action(phones.caller())
    phone, name, takeover = phones.phone_of(token), names.player_name(form.raw("name")), form.flag("takeover")

    def sit_down(draft: Draft) -> None:
        if draft.before.version == 0:
            parts.new_rooms.spend(request.remote_addr or "")
        seats.join(draft, phone, name, takeover)

    caller = Caller(phone, name)
    joined = parts.gate.change(names.room_name(room), caller, sit_down).after
    seat = caller.require_seat_in(joined)
    parts.gate.note_alive(parts.gate.hub.channel(joined.name), seat, joined.changed_at)
    viewer = phones.viewer_at(seat)
    links = links_for(joined.name, viewer)
    fragments = update(parts.screen(joined, viewer), None, links, parts.config.clock()) if from_htmx() else []
    response = _go_to(links.home, "".join(fragments))
    only_seat = sum(other.phone == phone for other in joined.seats) == 1
    phones.remember(response, token, seat.name if only_seat else None)
    return response


@blueprint.post(f"/r/<room>/<any({', '.join(map(repr, COMMANDS))}):action>")
def act(room: str, action: str) -> Response:
    caller = phones.caller()
    spend_action(caller)
    form = Fields(request.form)  # Read now: a slow phone must not hold the room's lock.
    history_page = form.optional_number("history_page", 1)
    change = as_seated(names.room_name(room), caller, lambda draft: COMMANDS[action](draft, form))

    def destination(links: Links) -> str:
        if history_page:
            return links.to("/history", page=history_page) + f"#result-{form.optional_number('round')}"
        return links.to("/lists") if action == "delete-list" else links.home

    return answer(change, caller, destination)
