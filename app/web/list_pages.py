"""Importing, showing and exporting lists."""

from urllib.parse import quote

from flask import Blueprint, Response, request

from app.games.either import GAMES
from app.games.notices import Malformed, NotFound, Refusal
from app.lists.catalogue import Offer
from app.lists.export import editable, export
from app.lists.reader import read_list
from app.lists.wordlist import MAX_BYTES
from app.rooms.names import list_title, room_name
from app.storage.records import Room
from app.views.screen import Viewer, lists_on_offer
from app.web import phones
from app.web.actions import answer, as_seated, spend_action
from app.web.fields import Fields
from app.web.pages import open_room, render_in_room
from app.web.services import services
from app.web.waiting import off_the_loop

# Well above the limit of a list, so that a paste which is too large can be handed back rather than lost.
UPLOAD_BYTES = 8 * MAX_BYTES

blueprint = Blueprint("lists", __name__)


def _offer(room: Room, list_id: str) -> Offer:
    with services().gate.database.connect() as connection:
        offer = services().shelf.find(connection, room, list_id)
    if offer is None:
        raise NotFound("no_such_list")
    return offer


def lists_page(
    room: Room, viewer: Viewer, typed: dict[str, str], shown: Offer | None = None, refusal: Refusal | None = None
) -> str:
    catalogue = services().shelf.catalogue
    catalogue.rescan()
    return render_in_room(
        "lists.html",
        room,
        viewer._replace(timer_only=True),
        lists=lists_on_offer(room, catalogue.headings()),
        own={own.id: own.fingerprint for own in room.state.lists},
        shown=shown,
        typed={"game": room.round.state.game if room.round else viewer.game, "title": "", "text": "", "list": ""}
        | typed,
        round=room.round_number,
        live=room.live_round is not None,
        refusal=refusal and refusal.notice,
    )


@blueprint.get("/r/<room>/lists")
def browse(room: str) -> str:
    current, viewer = open_room(room)
    if list_id := request.args.get("edit"):
        offer = _offer(current, list_id)
        text = off_the_loop(lambda: editable(offer.words))
        typed = {"game": offer.words.game, "title": offer.title, "text": text, "list": offer.id}
        return lists_page(current, viewer, typed)
    list_id = request.args.get("show")
    return lists_page(current, viewer, {}, _offer(current, list_id) if list_id else None)


@blueprint.get("/r/<room>/lists/<list_id>")
def download(room: str, list_id: str) -> Response:
    offer = _offer(open_room(room)[0], list_id)
    suffix, mimetype = ("txt", "text/plain") if offer.words.game == "castlefall" else ("json", "application/json")
    disposition = f"attachment; filename=list.{suffix}; filename*=UTF-8''{quote(offer.title, safe='')}.{suffix}"
    return Response(export(offer.words), mimetype=mimetype, headers={"Content-Disposition": disposition})


@blueprint.post("/r/<room>/lists")
def save(room: str) -> Response:
    request.max_content_length = UPLOAD_BYTES
    caller, name, form = phones.caller(), room_name(room), Fields(request.form)
    spend_action(caller)
    caller.require_seat_in(services().gate.look(name, caller))
    title = list_title(form.raw("title")) if form.has("title") else None
    game, source = form.choice("game", GAMES), _source(form)
    words = off_the_loop(lambda: read_list(source, game))
    saved: list[str] = []
    replacing = form.optional_text("list"), form.optional_text("began_from")
    change = as_seated(name, caller, lambda draft: saved.append(services().shelf.save(draft, words, title, *replacing)))
    return answer(change, caller, lambda links: links.to("/lists", show=saved[0]))


def _source(form: Fields) -> bytes | str:
    file = request.files.get("file")
    content = file.read(MAX_BYTES + 1) if file is not None else b""
    if content and form.has("text"):
        raise Malformed("two_lists_given")
    if form.has("text"):
        return form.raw("text").replace("\r\n", "\n")  # A browser sends CRLF, which must not count against the limit.
    if not content and not (file and file.filename):
        raise Malformed("no_list_given")
    return content
