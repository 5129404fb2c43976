"""The POST routes of a room: from each form to the change that it asks for."""

from collections.abc import Callable

from flask import Blueprint, Response, g, request, url_for

from app.forms import Fields
from app.rooms import house_rules, picture_decks, renaming, rounds, seats
from app.rooms.edit import Edit
from app.rooms.seats import Caller
from app.rooms.store import Change
from app.screens.screen import screen
from app.text import chat_line, folded_name, player_name
from app.web.concurrency import let_others_run
from app.web.rendering.regions import receipt, seat_gone, update
from app.web.requests import cookies
from app.web.requests.addresses import caller, link_to_seat, viewer_in
from app.web.requests.responses import from_htmx, go_to, see_other
from app.web.services import services

ROOM_ACTIONS: dict[str, Callable[[Edit, Fields], None]] = {
    "kick": lambda edit, form: seats.kick(edit, form.text("name")),
    "leave": lambda edit, form: seats.leave(edit),
    "move": lambda edit, form: seats.move(edit, form.text("name"), form.number("position", 1, seats.MAX_SEATS)),
    "sit": lambda edit, form: seats.sit_out(edit, form.text("name"), form.choice("out", ("on", "off")) == "on"),
    "rename": lambda edit, form: renaming.rename(
        edit, form.text("name"), player_name(form.raw("to")), form.flag("merge")
    ),
    "chat": lambda edit, form: edit.announce("chat", text=chat_line(form.raw("text"))),
    "settings": house_rules.change_settings,
    "match": house_rules.new_match,
    "delete-list": lambda edit, form: picture_decks.delete_list(edit, form.text("list")),
    "choose": lambda edit, form: rounds.choose(edit, form, services().library),
    "start": lambda edit, form: rounds.start(edit, form, services().library, services().config.random),
    "looked": rounds.looked,
    "undo": rounds.undo,
    "end": rounds.end,
}
ANY_ACTION = f"<any({', '.join(map(repr, [*ROOM_ACTIONS, *sorted(rounds.GAME_ACTIONS)]))}):action>"

blueprint = Blueprint("actions", __name__)


def spend_action() -> None:
    services().actions.spend(cookies.phone() or request.remote_addr or "")


def as_seated(actor: Caller, act: Callable[[Edit], object]) -> Change:
    def checked(edit: Edit) -> None:
        actor.require_seat_in(edit.before)
        act(edit)

    return services().rooms.change(g.room, actor, checked)


def answer(change: Change, asking: Caller, destination: Callable[[], str]) -> Response:
    """Send a plain form on to its `destination`, and htmx what the tap changed, unless its socket brings that."""
    let_others_run()  # The table hears first.
    before, after = change
    viewer_before = viewer_in(before, asking)
    same_seat = asking._replace(name=viewer_before.name)
    if same_seat.seat_in(after) is None:
        elsewhere = url_for("home.index") if request.path.endswith("/leave") else url_for("room.play")
        return go_to(elsewhere, seat_gone(after.version))
    viewer = viewer_in(after, same_seat)
    if not from_htmx():
        link_to_seat(viewer)
        return see_other(destination())
    if "Castlefall-Socket" in request.headers:
        return Response(receipt(after.version))
    return Response(update(screen(after, viewer), None if after is before else screen(before, viewer_before), "status"))


@blueprint.post(f"/r/<room>/{ANY_ACTION}")
def act(action: str) -> Response:
    spend_action()
    asking, form = caller(), Fields(request.form)  # Read now: a slow phone must not hold the room's lock.
    history_page = Fields(request.values).optional_number("history_page", 1)

    def change(edit: Edit) -> None:
        asking.require_seat_in(edit.before)
        if action in ROOM_ACTIONS:
            ROOM_ACTIONS[action](edit, form)
        else:
            rounds.play(edit, form, action, cookies.language())

    def destination() -> str:
        if history_page:
            anchor = f"result-{form.raw('round')[:10]}" if form.has("round") else None
            return url_for("history.show", page=history_page, _anchor=anchor)
        return url_for("lists.browse") if action == "delete-list" else url_for("room.play", tab=request.args.get("tab"))

    # On a phone that is handed round, `by` says which of its players is acting.
    actor = asking._replace(name=form.optional_text("by") or asking.name)
    made = as_seated(actor, change)
    response = answer(made, asking, destination)
    seat, remembered = asking.seat_in(made.after) or asking.seat_in(made.before), cookies.read(cookies.NAME)
    if seat and remembered != seat.name and folded_name(remembered[:1000]) in seat.former_names.split():
        cookies.keep(response, cookies.NAME, seat.name)  # The next join form must not offer the name from before.
    return response


@blueprint.post("/r/<room>/join")
def join() -> Response:
    spend_action()
    form, token = Fields(request.form), cookies.token_or_new()
    phone, takeover, together = cookies.phone_of(token), form.flag("takeover"), form.sent("names")
    typed = [line for line in form.raw("names").splitlines() if line.strip()] if together else [form.raw("name")]
    names = [player_name(name) for name in typed[: seats.MAX_SEATS + 1] or [""]]

    def sit_down(edit: Edit) -> None:
        if edit.before.version == 0:
            services().new_rooms.spend(request.remote_addr or "")
            edit.set(settings={"language": cookies.language()})
        if together:
            seats.join_together(edit, phone, names, takeover)
        else:
            seats.join(edit, phone, names[0], takeover)

    room = services().rooms.change(g.room, Caller(phone), sit_down).after
    viewer = viewer_in(room, Caller(phone))
    if not viewer.shared:
        viewer = viewer_in(room, Caller(phone, names[0]))
    fragments = update(screen(room, viewer), None) if from_htmx() else ""
    link_to_seat(viewer)
    response = go_to(url_for("room.play"), fragments)
    cookies.keep(response, cookies.PHONE, token)
    if viewer.name and len(room.seats_on(phone)) == 1:
        cookies.keep(response, cookies.NAME, viewer.name)
    return response
