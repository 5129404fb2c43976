"""Reading the form for a deck, and storing its pictures one by one."""

from flask import g, request

from app.forms import Fields
from app.games import GAMES
from app.lists.cleaning import quotation
from app.lists.pictures import Images, LeftOut, read_picture
from app.refusals import Malformed, Refusal
from app.rooms import picture_decks
from app.rooms.edit import Edit
from app.rooms.space import Growth
from app.rooms.store import Change
from app.sentences import _
from app.storage.records import OwnList, Room
from app.web.concurrency import off_the_loop
from app.web.rendering.wording import say
from app.web.requests.addresses import caller
from app.web.requests.changes import as_seated, spend_upload
from app.web.requests.list_forms import save, typed_title
from app.web.services import services
from app.web.turns import Turns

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
        self._title = typed_title(form) or say(_("Pictures")).unescape()
        self.deck_id = picture_decks.require_deck(room, form.text("list")).id if form.has("list") else ""
        self.left_out: list[LeftOut] = []

    def store(self) -> Change | None:
        """Each picture is stored as soon as it is ready, so that no later one can cost it. None if none was."""
        change = None
        for file in self._files:
            name = quotation(file.filename or "")
            try:
                with _decoder.take(g.room):
                    images = read_picture(file.stream, name)
                change = self._store_one(images, name)
            except LeftOut as fault:
                self.left_out.append(fault)
                if fault.status == Refusal.status:  # The deck, the room or the server is full.
                    break
            off_the_loop(file.close)  # Deleting 200 MB of temporary files at the end would stall the loop.
        if change and self.left_out:
            notes = [fault.note for fault in self.left_out]
            change = as_seated(caller(), lambda edit: picture_decks.note_left_out(edit, self.deck_id, notes))
        return change

    def _store_one(self, images: Images, name: str) -> Change:
        def add(edit: Edit) -> OwnList:
            growth = Growth(edit, services().config)
            picture = picture_decks.store_images(edit, images)
            spend_upload(growth.require_space_for_picture(name))
            if self.deck_id:
                return picture_decks.add(edit, self.deck_id, picture, name)
            deck = picture_decks.create(edit, self._game, self._title, picture)
            self.deck_id = deck.id
            return deck

        return save(self._form, add)
