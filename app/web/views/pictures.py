"""Uploading, showing, removing and exporting a room's pictures."""

import io
import threading
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

from flask import Blueprint, Response, abort, g, request, url_for

from app.forms import Fields
from app.games import GAMES
from app.lists.cleaning import quotation
from app.lists.labels import PICTURE_ID
from app.lists.pictures import LeftOut, read_picture
from app.refusals import Malformed, Refusal
from app.rooms import picture_decks
from app.rooms.edit import Edit
from app.rooms.store import Change
from app.sentences import _
from app.storage import pictures
from app.storage.database import Database
from app.storage.records import Room
from app.text import list_title
from app.web.concurrency import let_others_run, off_the_loop
from app.web.rendering.wording import say
from app.web.requests.addresses import caller
from app.web.services import services
from app.web.views.actions import answer, as_seated, spend_action

UPLOAD_BYTES = 200 * 2**20

blueprint = Blueprint("pictures", __name__)
_one_at_a_time = threading.Lock()


@blueprint.get("/r/<room>/pictures/<picture>/<any(tile, large):size>")
def image(picture: str, size: str) -> Response:
    with services().database.connect() as connection:
        content = pictures.load(connection, g.room, picture, size) if PICTURE_ID.fullmatch(picture) else None
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(content or abort(404), mimetype="image/webp", headers=headers)


def save(room: Room) -> Response:
    """Each picture is stored as soon as it is ready, so that no later one can cost it."""
    form, space = Fields(request.form), services().config.picture_mb * 2**20
    files = [file for file in request.files.getlist("picture") if file.filename]
    if not space:
        raise Refusal(_("This server takes no pictures."))
    if not files:
        raise Malformed(_("Choose or take some pictures first."))
    if form.has("text") or request.files.get("file"):
        raise Malformed(picture_decks.NOT_BOTH)
    games = [game.id for game in GAMES.values() if not game.has_roles]
    game = form.choice("game", games) if form.has("game") else games[0]
    title = list_title(form.raw("title")) if form.has("title") else say(_("Pictures")).unescape()
    deck_id = picture_decks.require_deck(room, form.text("list")).id if form.has("list") else ""
    change: Change | None = None
    left_out: list[LeftOut] = []

    def store(edit: Edit) -> None:
        nonlocal deck_id
        picture = picture_decks.store_images(edit, images, name, space)
        if deck_id:
            picture_decks.add(edit, deck_id, picture, name)
        else:
            deck_id = picture_decks.create(edit, game, title, picture).id

    for file in files:
        name = quotation(file.filename or "")
        try:
            with _one_at_a_time:
                images = read_picture(file.stream, name)
            change = as_seated(caller(), store)
        except LeftOut as fault:
            left_out.append(fault)
            if fault.status == Refusal.status:  # The deck or the server is full.
                break
        off_the_loop(file.close)  # Deleting 200 MB of temporary files at the end would stall the loop.
    if change is None:
        g.also_left_out = [fault.sentence for fault in left_out[1:]]
        raise left_out[0]
    if notes := [fault.note for fault in left_out]:
        change = as_seated(caller(), lambda edit: picture_decks.note_left_out(edit, deck_id, notes))
    return answer(change, caller(), lambda: url_for("lists.browse", show=deck_id))


@blueprint.post("/r/<room>/pictures/remove")
def remove() -> Response:
    spend_action()
    form = Fields(request.form)
    deck_id, unwanted = form.text("list"), form.texts("picture")
    change = as_seated(caller(), lambda edit: picture_decks.remove(edit, deck_id, unwanted))
    return answer(change, caller(), lambda: url_for("lists.browse", show=deck_id))


class _Pipe(io.RawIOBase):
    """It cannot seek, so a ZIP is written to it in order and can be sent as it grows."""

    unsent = b""

    def write(self, data: Any) -> int:
        self.unsent += data
        return len(data)


def archive(database: Database, room: str, entries: Sequence[str]) -> Iterator[bytes]:
    """A ZIP, with one picture in memory at a time."""
    pipe = _Pipe()
    # Some programs cannot unpack a streamed ZIP unless it is deflated.
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=0) as file:
        for number, picture in enumerate(entries, 1):
            with database.connect() as connection:
                content = pictures.load(connection, room, picture, "large")
            if content:
                file.writestr(f"{number:03}.webp", content)
                yield pipe.unsent
                pipe.unsent = b""
            let_others_run()
    yield pipe.unsent
