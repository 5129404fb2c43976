"""Importing, showing and exporting lists."""

from urllib.parse import quote

from flask import Blueprint, Response, request, url_for

from app.forms import Fields
from app.games import GAMES
from app.lists.catalogue import NamedList, fingerprint
from app.lists.export import editable, export
from app.lists.notes import NOTES
from app.lists.reader import read_list
from app.lists.wordlist import MAX_BYTES
from app.notices import Malformed, NotFound, Refusal, _
from app.rooms import own_lists
from app.rooms.edit import Edit
from app.rooms.library import no_such_list
from app.screens.viewer import Page, Viewer
from app.storage.records import OwnList, Room
from app.text import list_title
from app.web.actions import answer, as_seated, spend_action
from app.web.addresses import caller, open_room
from app.web.concurrency import off_the_loop
from app.web.room import render_live_page
from app.web.services import services

# Well above the limit of a list, so that a paste which is too large can be handed back rather than lost.
UPLOAD_BYTES = 8 * MAX_BYTES

blueprint = Blueprint("lists", __name__)


def _find(room: Room, list_id: str) -> NamedList:
    with services().database.connect() as connection:
        found = services().library.find(connection, room, list_id)
    if found is None:
        raise NotFound(no_such_list().sentence)
    return found


def lists_page(
    room: Room, viewer: Viewer, typed: dict[str, str], shown: NamedList | None = None, refusal: Refusal | None = None
) -> str:
    services().library.catalogue.rescan()
    blank = {"game": room.round.game if room.round else viewer.game, "title": "", "text": "", "list": ""}
    return render_live_page(
        "lists/browse.html",
        room,
        viewer,
        lists=services().library.summaries(room),
        own={own.id: own.fingerprint for own in room.state.lists},
        shown=shown,
        notes=[note.worded(NOTES) for note in shown.words.notes] if shown else [],
        typed=blank | typed,
        round_number=room.round_number,
        live=room.live_round is not None,
        refusal=refusal and refusal.sentence,
    )


@blueprint.get("/r/<room>/lists")
def browse() -> str:
    room, viewer = open_room(Page.LISTS)
    if list_id := request.args.get("edit"):
        found = _find(room, list_id)
        text = off_the_loop(lambda: editable(found.words))
        return lists_page(room, viewer, {"game": found.game, "title": found.title, "text": text, "list": found.id})
    list_id = request.args.get("show")
    return lists_page(room, viewer, {}, _find(room, list_id) if list_id else None)


@blueprint.get("/r/<room>/lists/<list_id>")
def download(list_id: str) -> Response:
    found = _find(open_room()[0], list_id)
    suffix, mimetype = ("json", "application/json") if found.words.roles else ("txt", "text/plain")
    disposition = f"attachment; filename=list.{suffix}; filename*=UTF-8''{quote(found.title, safe='')}.{suffix}"
    return Response(export(found.words), mimetype=mimetype, headers={"Content-Disposition": disposition})


@blueprint.post("/r/<room>/lists")
def save() -> Response:
    spend_action()
    caller().require_seat_in(open_room()[0])
    request.max_content_length = UPLOAD_BYTES
    form = Fields(request.form)
    title = list_title(form.raw("title")) if form.has("title") else None
    game, source = GAMES[form.choice("game", GAMES)], _source(form)
    words = off_the_loop(lambda: read_list(source, pack=game.has_roles))
    saved: list[OwnList] = []

    def store(edit: Edit) -> None:
        if not form.has("list"):
            saved.append(own_lists.add(edit, game.id, words, title))
            return
        old = own_lists.require_own(edit.before, form.text("list"))
        if form.has("began_from") and old.fingerprint not in (form.text("began_from"), fingerprint(words)):
            raise Refusal(
                _("Someone else has changed this list since you opened it. Save again to replace their version.")
            )
        saved.append(own_lists.update(edit, services().library, old, game.id, words, title))

    return answer(as_seated(caller(), store), caller(), lambda: url_for("lists.browse", show=saved[0].id))


def _source(form: Fields) -> bytes | str:
    file = request.files.get("file")
    content = file.read(MAX_BYTES + 1) if file is not None else b""
    if content and form.has("text"):
        raise Malformed(_("There is both pasted text and a file. Send one or the other."))
    if form.has("text"):
        return form.raw("text").replace("\r\n", "\n")  # A browser sends CRLF, which must not count against the limit.
    if not content and not (file and file.filename):
        raise Malformed(_("Paste a list or choose a file."))
    return content
