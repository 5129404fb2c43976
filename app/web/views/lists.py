"""Importing, showing and exporting lists."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import accumulate
from pathlib import PureWindowsPath
from typing import Any
from urllib.parse import quote

from flask import Blueprint, Response, g, request, url_for
from markupsafe import escape

from app.forms import Fields
from app.games import GAMES
from app.games.steps import MIN_PLAYERS
from app.lists.catalogue import NamedList, fingerprint
from app.lists.cleaning import clean_title
from app.lists.export import editable, export
from app.lists.files import TOO_LARGE, WORKBOOKS, Picture, Source, to_text
from app.lists.labels import label_in
from app.lists.notes import NOTES
from app.lists.pictures import FAULTS
from app.lists.reader import Unsettled, read_list
from app.lists.wordlist import MAX_BYTES
from app.refusals import Malformed, NotFound, Refusal, TooLarge
from app.rooms import own_lists
from app.rooms.edit import Edit
from app.rooms.library import load_imported, no_such_list, own_list
from app.rooms.picture_decks import NOT_BOTH, is_deck
from app.screens.viewer import Page, Viewer
from app.sentences import _
from app.storage.records import ListContent, OwnList, Room
from app.text import list_title
from app.web.concurrency import off_the_loop
from app.web.requests.addresses import caller, open_room
from app.web.requests.cookies import language
from app.web.services import services
from app.web.views import pictures
from app.web.views.actions import answer, as_seated, spend_action
from app.web.views.panels import is_only_in_english
from app.web.views.room import render_live_page

HANDED_BACK_CHARACTERS = 2 * MAX_BYTES
TEXTS_SHOWN = 1500
SMALL_LIST = 1000  # Entries and roles.
SMALL_TEXT = 20_000
PAUSE_SECONDS = 0.02

blueprint = Blueprint("lists", __name__)
_large_work = threading.Lock()


@contextmanager
def _in_turn(is_large: bool) -> Iterator[None]:
    """Large lists are worked on one at a time, which bounds memory, with a pause in which other rooms are served."""
    with _large_work if is_large else nullcontext():
        if is_large:
            time.sleep(PAUSE_SECONDS)
        yield


def _is_large(room: Room, list_id: str) -> bool:
    """A pack's size does not count its roles."""
    own = own_list(room, list_id)
    return own is not None and (own.size > SMALL_LIST or GAMES[own.game].has_roles)


def _find(room: Room, list_id: str) -> NamedList:
    with services().database.connect() as connection:
        found = services().library.find(connection, room, list_id)
    if found is None:
        raise NotFound(no_such_list().sentence)
    return found


def _imported(room: Room, list_id: str) -> ListContent:
    with services().database.connect() as connection:
        return load_imported(connection, room, list_id)


def lists_page(room: Room, viewer: Viewer, typed: dict[str, str], **context: Any) -> str:
    services().library.catalogue.rescan()
    blank = {"game": room.latest_game(viewer.game), "title": "", "text": "", "list": ""}
    return render_live_page(
        "lists/browse.html",
        room,
        viewer,
        lists=services().library.summaries(room),
        own={own.id: own for own in room.state.lists},
        is_only_in_english=is_only_in_english,
        is_deck=is_deck,
        takes_pictures=services().config.picture_mb > 0,
        faults=FAULTS,
        typed=blank | typed,
        round_number=room.round_number,
        live=room.live_round is not None,
        enough=len(room.playing) >= MIN_PLAYERS,
        **{"shown": None, "refusal": None, "readings": (), "notes": (), "is_picture": False} | context,
    )


def _showing(room: Room, list_id: str) -> dict[str, Any]:
    found = _find(room, list_id)
    how = _imported(room, list_id) if own_list(room, list_id) else found.words
    roles = found.words.roles or [()] * min(TEXTS_SHOWN, len(found.words.entries))
    rows = [
        [label_in(language(), [list_id], text) for text in (entry, *its_roles)]
        for entry, its_roles, so_far in zip(
            found.words.entries, roles, accumulate(1 + len(each) for each in roles), strict=False
        )
        if so_far <= TEXTS_SHOWN
    ]
    return {"shown": found, "rows": rows, "how": how, "notes": [note.worded(NOTES | FAULTS) for note in how.notes]}


def refused_page(room: Room, viewer: Viewer, typed: dict[str, str], refusal: Refusal) -> str:
    """A file comes back as text in the box, so that it need not be chosen again."""
    if (g.get("rereading") or is_deck(typed.get("list", ""))) and own_list(room, typed["list"]):
        return lists_page(room, viewer, {}, refusal=refusal.sentence, **_showing(room, typed["list"]))
    source: Source = g.get("source") or Source(typed.get("text", ""))
    text = source.text if len(source.text) <= HANDED_BACK_CHARACTERS else ""
    with _in_turn(len(text) > SMALL_TEXT):
        if len(escape(text)) > HANDED_BACK_CHARACTERS:  # Quotation marks become five times as long.
            text = ""
        return lists_page(
            room,
            viewer,
            typed | {"text": text, "title": typed.get("title") or g.get("file_title") or ""},
            refusal=refusal.sentence,
            readings=refusal.readings if isinstance(refusal, Unsettled) else (),
            notes=[note.worded(NOTES) for note in source.notes],
            is_picture=isinstance(refusal, Picture),
        )


@blueprint.get("/r/<room>/lists")
def browse() -> str:
    room, viewer = open_room(Page.LISTS)
    list_id = request.args.get("edit") or request.args.get("show")
    if not list_id:
        return lists_page(room, viewer, {})
    with _in_turn(_is_large(room, list_id)):
        if is_deck(list_id) or not (viewer.seat and request.args.get("edit")):
            return lists_page(room, viewer, {}, **_showing(room, list_id))
        found = _find(room, list_id)
        text = off_the_loop(lambda: editable(found.words))
        return lists_page(room, viewer, {"game": found.game, "title": found.title, "text": text, "list": found.id})


@blueprint.get("/r/<room>/lists/<list_id>")
def download(list_id: str) -> Response:
    room = open_room()[0]
    found = _find(room, list_id)
    body: str | Iterator[bytes]
    if is_deck(list_id):
        body = pictures.archive(services().database, room.name, found.words.entries)
        suffix, mimetype = "zip", "application/zip"
    else:
        with _in_turn(_is_large(room, list_id)):
            body = export(found.words)
        suffix, mimetype = ("json", "application/json") if found.words.roles else ("txt", "text/plain")
    disposition = f"attachment; filename=list.{suffix}; filename*=UTF-8''{quote(found.title, safe='')}.{suffix}"
    return Response(body, mimetype=mimetype, headers={"Content-Disposition": disposition})


@blueprint.post("/r/<room>/lists")
def save() -> Response:
    spend_action()
    room = open_room()[0]
    caller().require_seat_in(room)
    request.max_content_length = pictures.UPLOAD_BYTES
    if "picture" in request.files:
        return pictures.save(room)
    form, options = Fields(request.form), Fields(request.values)  # A button puts its reading in the address.
    if is_deck(form.optional_text("list") or ""):
        raise Malformed(NOT_BOTH)
    title = list_title(form.raw("title")) if form.has("title") else None
    game, layout = GAMES[form.choice("game", GAMES)], options.optional_text("layout")
    header = options.choice("header", ("on", "off")) == "on" if options.has("header") else None
    g.source = source = _source(room, form, may_reread=layout is not None or header is not None)
    with _in_turn(len(source.text) > SMALL_TEXT):
        try:
            words = off_the_loop(lambda: read_list(source, pack=game.has_roles, layout=layout, header=header))
        except Refusal as refusal:
            refusal.__context__ = None  # Tracebacks hold every cell, for as long as the page waits its turn.
            raise refusal.with_traceback(None) from None
    saved: list[OwnList] = []

    def store(edit: Edit) -> None:
        if not form.has("list"):
            saved.append(
                own_lists.add(edit, game.id, words, title or words.title or g.get("file_title"), source=source)
            )
            return
        old = own_lists.require_own(edit.before, form.text("list"))
        if form.has("began_from") and old.fingerprint not in (form.text("began_from"), fingerprint(words)):
            raise Refusal(
                _("Someone else has changed this list since you opened it. Save again to replace their version.")
            )
        kept_title = title or (old.title if g.get("rereading") else None)
        saved.append(own_lists.update(edit, services().library, old, game.id, words, kept_title, source))

    return answer(as_seated(caller(), store), caller(), lambda: url_for("lists.browse", show=saved[0].id))


def _source(room: Room, form: Fields, may_reread: bool) -> Source:
    file = request.files.get("file")
    content = file.read(MAX_BYTES + 1) if file is not None else b""
    if content and form.has("text"):
        raise Malformed(_("There is both pasted text and a file. Send one or the other."))
    if form.has("text"):
        if len(form.raw("text")) > HANDED_BACK_CHARACTERS:  # Refused before it is copied or waits its turn.
            raise TooLarge(TOO_LARGE)
        return to_text(form.raw("text").replace("\r\n", "\n"))  # A browser's CRLF must not count against the limit.
    if file is not None and (content or file.filename):
        g.file_title = clean_title(PureWindowsPath(file.filename or "").stem)
        is_workbook = content.startswith(WORKBOOKS)
        with _in_turn(len(content) > SMALL_TEXT or is_workbook):
            # In a thread, gevent cannot start the process that opens a workbook.
            return to_text(content) if is_workbook else off_the_loop(lambda: to_text(content))
    if may_reread and form.has("list"):
        g.rereading = True
        stored = _imported(room, own_lists.require_own(room, form.text("list")).id)
        if stored.source_text:
            return Source(stored.source_text, stored.source_notes)
    raise Malformed(_("Paste a list or choose a file."))
