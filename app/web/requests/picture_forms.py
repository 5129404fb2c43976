"""Reading the form for a deck, and storing its pictures one by one."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from flask import g, request

from app.forms import Fields
from app.games import GAMES
from app.lists.archives import Archive, is_zip
from app.lists.cleaning import quotation
from app.lists.pictures import Images, LeftOut, read_picture
from app.refusals import Malformed, Refusal
from app.rooms import picture_decks
from app.rooms.edit import Edit
from app.rooms.space import Growth
from app.rooms.store import Change
from app.sentences import _
from app.storage import pictures
from app.storage.records import OwnList, Room
from app.web.concurrency import off_the_loop
from app.web.rendering.wording import say
from app.web.requests.addresses import caller
from app.web.requests.changes import as_seated, spend_upload
from app.web.requests.list_forms import save, title_from, typed_title
from app.web.services import services
from app.web.turns import Turns

LONGEST_EXPORTED = 100_000  # Bytes, as `lists/shrink.py` makes a large copy.

_decoder = Turns()


class Upload:
    """Pictures on their way into a deck. Without a `list` in the form, the first of them starts a new deck."""

    def __init__(self, room: Room, form: Fields) -> None:
        self._form = form
        self._files = [file for file in request.files.getlist("picture") if file.filename]
        if not services().config.picture_mb:
            raise Refusal(_("This server takes no pictures."))
        if not self._files:
            raise Malformed(_("Choose or take some pictures first."))
        if form.has("text") or request.files.get("file"):
            raise Malformed(picture_decks.NOT_BOTH)
        games = [game.id for game in GAMES.values() if not game.has_roles]
        self._game = form.choice("game", games) if form.has("game") else games[0]
        self._title = typed_title(form) or self._name_of_zip() or say(_("Pictures")).unescape()
        self.deck_id = picture_decks.require_deck(room, form.text("list")).id if form.has("list") else ""
        self.left_out: list[LeftOut] = []
        self._change: Change | None = None

    def _name_of_zip(self) -> str | None:
        """An export is named after its deck."""
        return title_from(self._files[0]) if is_zip(self._files[0].stream) else None

    def store(self) -> Change | None:
        """Each picture is stored as soon as it is ready, so that no later one can cost it. None if none was."""
        for file in self._files:
            with self._noting_faults():
                self._take(file.stream, quotation(file.filename or ""))
            off_the_loop(file.close)  # Deleting 200 MB of temporary files at the end would stall the loop.
            if self._is_full:
                break
        if self._change and self.left_out:
            notes = [fault.note for fault in self.left_out]
            return as_seated(caller(), lambda edit: picture_decks.note_left_out(edit, self.deck_id, notes))
        return self._change

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        try:
            yield
        except LeftOut as fault:
            self.left_out.append(fault)

    @property
    def _is_full(self) -> bool:
        """The deck, the room or the server is."""
        return any(fault.status == Refusal.status for fault in self.left_out)

    def _take(self, file: IO[bytes], name: str) -> None:
        if not is_zip(file):
            self._store_one(_images_of(file, name), name)
            return
        archive = off_the_loop(lambda: Archive(file, name))
        for entry in archive.entries:
            entry_name = quotation(entry.filename)
            with self._noting_faults(), TemporaryFile() as unpacked:
                off_the_loop(partial(archive.unpack, entry, unpacked, entry_name))
                self._store_one(_images_of(unpacked, entry_name), entry_name)
            if self._is_full:
                break

    def _store_one(self, images: Images, name: str) -> None:
        def add(edit: Edit) -> OwnList:
            growth = Growth(edit, services().config)
            picture = picture_decks.store_images(edit, images)
            spend_upload(growth.require_space_for_picture(name))
            if self.deck_id:
                return picture_decks.add(edit, self.deck_id, picture, name)
            deck = picture_decks.create(edit, self._game, self._title, picture)
            self.deck_id = deck.id
            return deck

        self._change = save(self._form, add)


def _images_of(file: IO[bytes], name: str) -> Images:
    """A picture from this server's own export is kept as it is, so it loses no detail and is known for a repeat."""
    content = file.read(LONGEST_EXPORTED)
    with services().database.connect() as connection:
        tile = pictures.tile_of(connection, content)
    if tile:
        return Images(tile, content)
    file.seek(0)
    with _decoder.take(g.room):
        return read_picture(file, name)
