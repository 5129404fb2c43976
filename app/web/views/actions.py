"""The POST routes of a room: from each form to the change that it asks for."""

from collections.abc import Callable
from contextlib import suppress

from flask import Blueprint, Response, g, request, url_for

from app.forms import Fields
from app.games.game import require_distinct
from app.refusals import Refusal, Unconfirmed
from app.rooms import copying, dealing, house_rules, next_deal, picture_decks, renaming, rounds, seats, space
from app.rooms.caller import Caller
from app.rooms.edit import Edit
from app.rooms.store import Change
from app.screens.screen import screen
from app.text import chat_line, folded_name, player_name
from app.web.rendering.pages import join_page, room_page
from app.web.rendering.panels import render_panel, render_question
from app.web.rendering.regions import receipt, update
from app.web.requests import cookies, looks
from app.web.requests.addresses import caller, link_to_seat, open_room, preselected_game, viewer_in
from app.web.requests.changes import answer, as_seated, can_show_form_again, spend_action, spend_copies
from app.web.requests.responses import from_htmx, go_to
from app.web.services import services


def _delete_list(edit: Edit, form: Fields) -> None:
    picture_decks.delete_list(edit, form.text("list"))
    next_deal.forget_deleted_lists(edit, services().library)


ROOM_ACTIONS: dict[str, Callable[[Edit, Fields], None]] = {
    "kick": lambda edit, form: seats.kick(edit, form.text("name")),
    "leave": lambda edit, form: seats.leave(edit),
    "move": lambda edit, form: seats.move(edit, form.text("name"), form.number("position", 1, seats.MAX_SEATS)),
    "sit": lambda edit, form: seats.sit_out(edit, form.text("name"), form.switch("out")),
    "rename": lambda edit, form: renaming.rename(
        edit, form.text("name"), player_name(form.raw("to")), form.flag("merge")
    ),
    "chat": lambda edit, form: edit.chat(chat_line(form.raw("text"))),
    "settings": house_rules.change_settings,
    "match": house_rules.new_match,
    "delete-list": _delete_list,
    "choose": lambda edit, form: next_deal.choose(edit, form, services().library),
    "start": lambda edit, form: dealing.start(edit, form, services().library, services().config.random),
    "looked": rounds.looked,
    "undo": rounds.undo,
    "end": rounds.end,
}
ACTIONS = (*ROOM_ACTIONS, *sorted(rounds.GAME_ACTIONS))
require_distinct("actions", ("join", "copy", "lists", *ACTIONS))  # The first three have views of their own.
COPIES_REMEMBERED_SECONDS = 7 * 24 * 3600

blueprint = Blueprint("actions", __name__)


@blueprint.post(f"/r/<room>/<any{ACTIONS!r}:action>")
def act(action: str) -> Response:
    spend_action()
    form = Fields(request.form)  # Read now: a slow phone must not hold the room's lock.
    try:
        history_page = Fields(request.values).optional_number("history_page", 1)
        # On a phone that is handed round, `by` says which of its players is acting.
        actor = Caller(cookies.phone(), form.text("by")) if form.has("by") else caller()
        change = as_seated(actor, lambda edit: _carry_out(action, edit, form))
    except Refusal as refusal:
        return _room_again(refusal, action, form)
    response = answer(change, lambda: _destination(action, form, history_page), leaving=action == "leave")
    _remember_new_name(response, change)
    return response


def _carry_out(action: str, edit: Edit, form: Fields) -> None:
    caller().require_seat_in(edit.before)
    if action in ROOM_ACTIONS:
        ROOM_ACTIONS[action](edit, form)
    else:
        in_public = caller().speaks_for_table(edit.before) and not form.flag("in_look")
        rounds.play(edit, form, action, cookies.language(), in_public)


def _destination(action: str, form: Fields, history_page: int | None) -> str:
    if action == "start":  # Wherever the dealer was, their card is waiting.
        return url_for("room.play")
    if history_page:
        anchor = f"result-{form.raw('round')[:10]}" if form.has("round") else None
        return url_for("history.show", page=history_page, _anchor=anchor)
    if action == "delete-list":
        return url_for("lists.browse")
    return url_for("room.play", tab=request.args.get("tab"))


def _room_again(refusal: Refusal, action: str, form: Fields) -> Response:
    """With the question, or with the refusal and the panel or chat line that the form came from."""
    if not can_show_form_again(refusal):
        raise refusal
    room, viewer = open_room()
    if viewer.seat is None:
        raise refusal
    if isinstance(refusal, Unconfirmed):
        return Response(room_page(room, viewer, render_question(refusal)), refusal.status)
    if form.as_typed("in_look"):
        return looks.send_to(room, looks.look_at(room, form.text("by"), action), refusal)
    panel = None
    if panel_name := request.args.get("from_panel"):
        with suppress(Refusal):  # Its round may have ended.
            panel = render_panel(panel_name, room, viewer)
    return Response(room_page(room, viewer, panel, refusal.sentence, form.as_typed("text")), refusal.status)


def _remember_new_name(response: Response, change: Change) -> None:
    """The next join form must not offer the name from before a rename."""
    seat = caller().seat_in(change.after) or caller().seat_in(change.before)
    remembered = folded_name(cookies.read(cookies.NAME)[:1000])
    if seat and remembered in seat.former_names:
        cookies.keep(response, cookies.NAME, seat.name)


@blueprint.post("/r/<room>/copy")
def copy() -> Response:
    spend_action()
    form, config = Fields(request.form), services().config
    names: list[str] = []

    def make_copies(edit: Edit) -> None:
        count = form.number("count", 1, copying.MAX_COPIES)
        spend_copies(count, space.require_space_for_copies(edit, config, count))
        names.extend(copying.copy_room(edit, count, config.random))

    try:
        room = as_seated(caller(), make_copies).after
    except Refusal as refusal:
        return _room_again(refusal, "copy", form)
    link_to_seat(viewer_in(room, caller()))
    response = go_to(url_for("copies.show", copy=names), receipt(room.version))
    cookies.keep(response, cookies.COPIES, " ".join(names), COPIES_REMEMBERED_SECONDS)
    return response


@blueprint.post("/r/<room>/join")
def join() -> Response:
    form = Fields(request.form)
    token = cookies.token_or_new()
    phone = cookies.phone_of(token)
    try:
        spend_action()
        names = _names_to_seat(form)
        room = services().rooms.change(g.room, Caller(phone), lambda edit: _seat(edit, phone, names, form)).after
    except Refusal as refusal:
        if from_htmx():
            raise
        return join_page(form.as_typed("name"), form.as_typed("names"), refusal)

    viewer = viewer_in(room, Caller(phone, names[0], even_if_shared=False))
    fragments = update(screen(room, viewer), None) if from_htmx() else ""
    link_to_seat(viewer)
    if "Castlefall-Page" in request.headers:  # static/join.js puts it in the form's place.
        response = Response(room_page(room, viewer))
    else:
        response = go_to(url_for("room.play"), fragments)
    cookies.keep(response, cookies.PHONE, token)
    if viewer.name and len(room.seats_on(phone)) == 1:
        cookies.keep(response, cookies.NAME, viewer.name)
    return response


def _names_to_seat(form: Fields) -> list[str]:
    if not form.sent("names"):
        return [player_name(form.raw("name"))]
    lines = [line for line in form.raw("names").splitlines() if line.strip()]
    lines = lines[: seats.MAX_SEATS + 1]  # One too many is enough to be refused.
    return [player_name(line) for line in lines or [""]]


def _seat(edit: Edit, phone: str, names: list[str], form: Fields) -> None:
    if edit.before.version == 0:
        services().new_rooms.spend(request.remote_addr or "")
        edit.set(settings={"language": cookies.language()})
    if form.sent("names"):
        seats.join_together(edit, phone, names, form.flag("takeover"))
    else:
        seats.join(edit, phone, names[0], form.flag("takeover"))
    next_deal.preselect(edit, preselected_game(), "" if names[1:] else names[0], services().library)
