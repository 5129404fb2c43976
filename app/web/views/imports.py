"""The forms that change a room's own lists and decks."""

from collections.abc import Sequence

from flask import Blueprint, Response, request, url_for
from markupsafe import escape

from app.config import MEGABYTE
from app.forms import Fields
from app.games import GAMES
from app.games.drawing import ListKind
from app.lists import causes
from app.lists.catalogue import fingerprint
from app.lists.export import editable
from app.lists.files import Picture, Source
from app.lists.reader import Unsettled
from app.lists.wordlist import WordList
from app.refusals import Malformed, Refusal
from app.rooms import own_lists, picture_decks
from app.rooms.edit import Edit
from app.rooms.library import for_other_game, load_imported, own_list
from app.rooms.store import Change
from app.screens.viewer import Page
from app.sentences import _
from app.storage.records import OwnList, Room
from app.web.concurrency import off_the_loop
from app.web.rendering.list_pages import Draft, form_page, shown_page
from app.web.requests import list_forms
from app.web.requests.addresses import caller, open_room
from app.web.requests.body import MAX_TEXT_BYTES
from app.web.requests.changes import answer, as_seated, can_show_form_again, spend_action
from app.web.requests.long_work import SMALL_TEXT, in_turn
from app.web.requests.picture_forms import Upload
from app.web.services import services

UPLOAD_BYTES = 200 * MEGABYTE

blueprint = Blueprint("imports", __name__)


@blueprint.post("/r/<room>/lists")
def save() -> Response:
    """One address takes four forms: pictures, a new list, a list's source read again, and an edit."""
    spend_action()
    room, _viewer = open_room()
    caller().require_seat_in(room)
    # Only now that the phone is known to have a seat.
    request.max_content_length = UPLOAD_BYTES if services().config.picture_mb else MAX_TEXT_BYTES
    form = Fields(request.form)
    if "picture" in request.files:
        return _upload(room, form)
    if not form.has("list"):
        return _create(form)
    if list_forms.asks_only_for_another_reading(form, own_list(room, form.as_typed("list"))):
        return _reread(room, form)
    return _edit(room, form)


def _create(form: Fields) -> Response:
    source = Source(form.as_typed("text"))
    try:
        source = list_forms.sent_source(form)
        game_id = form.choice("game", GAMES)
        words = list_forms.read_as_asked(source, game_id)
        title = list_forms.typed_title(form) or words.title or list_forms.file_title()
        change = list_forms.save_text(
            form, lambda edit: own_lists.add(edit, game_id, ListKind.TEXT, words, title, source)
        )
    except Refusal as refusal:
        return _form_again(form, source, refusal)
    return _show(change, change.after.state.lists[-1].id)


def _edit(room: Room, form: Fields) -> Response:
    source = Source(form.as_typed("text"))
    try:
        if picture_decks.is_deck(room, form.text("list")):
            return _list_again(form, Malformed(picture_decks.NOT_BOTH))
        source = list_forms.sent_source(form)
        words = list_forms.read_as_asked(source, form.choice("game", GAMES))
        change = _replace(form, words, list_forms.typed_title(form) or words.title, source, may_move=False)
    except Refusal as refusal:
        return _form_again(form, source, refusal)
    return _show(change, form.text("list"))


def _reread(room: Room, form: Fields) -> Response:
    try:
        if picture_decks.is_deck(room, form.text("list")):
            raise Malformed(picture_decks.NOT_BOTH)
        source = _stored_source(room, form.text("list"))
        words = list_forms.read_as_asked(source, form.choice("game", GAMES))
        change = _replace(form, words, list_forms.typed_title(form), source, may_move=True)
    except Refusal as refusal:
        if refusal.sentence in (causes.IS_PACK, causes.IS_WORDS):  # They would say to add it where it already is.
            refusal.sentence = _("This list seems to be in the right game already, so it wasn't moved.")
        return _list_again(form, refusal)
    return _show(change, form.text("list"))


def _upload(room: Room, form: Fields) -> Response:
    try:
        upload = Upload(room, form)
        change = upload.store()
    except Refusal as refusal:
        return _list_again(form, refusal)
    if change is None:
        return _list_again(form, upload.left_out[0], upload.left_out[1:])
    return _show(change, upload.deck_id)


@blueprint.post("/r/<room>/pictures/remove")
def remove_pictures() -> Response:
    spend_action()
    form = Fields(request.form)
    try:
        deck_id, unwanted = form.text("list"), form.texts("picture")
        change = as_seated(caller(), lambda edit: picture_decks.remove(edit, deck_id, unwanted))
    except Refusal as refusal:
        return _list_again(form, refusal)
    return _show(change, deck_id)


def _stored_source(room: Room, list_id: str) -> Source:
    with services().database.connect() as connection:
        stored = load_imported(connection, room, own_lists.require_own(room, list_id).id)
    if stored.source_text:
        return Source(stored.source_text, stored.source_notes)
    with in_turn(True):  # It was saved before every list kept its source.
        return Source(off_the_loop(lambda: editable(WordList(stored.entries, stored.roles))))


def _replace(form: Fields, words: WordList, title: str | None, source: Source, *, may_move: bool) -> Change:
    def update(edit: Edit) -> OwnList:
        old = own_lists.require_own(edit.before, form.text("list"))
        if old.game != form.raw("game") and not may_move:  # Perhaps it was moved while this form was open.
            raise for_other_game()
        if form.has("began_from") and old.fingerprint not in (form.text("began_from"), fingerprint(words)):
            raise Refusal(
                _("Someone else has changed this list since you opened it. Save again to replace their version.")
            )
        return own_lists.update(edit, services().library, old, form.raw("game"), words, title, source)

    return list_forms.save_text(form, update)


def _show(change: Change, list_id: str) -> Response:
    return answer(change, lambda: url_for("lists.browse", show=list_id))


def _form_again(form: Fields, source: Source, refusal: Refusal) -> Response:
    """A file comes back as text in the box, so that it need not be chosen again."""
    if not can_show_form_again(refusal):
        raise refusal
    room, viewer = open_room(Page.LISTS)
    text = source.text if len(source.text) <= list_forms.LONGEST_PASTE else ""
    with in_turn(len(text) > SMALL_TEXT):
        draft = Draft(
            form.as_typed("game"),
            title=form.as_typed("title") or list_forms.file_title() or "",
            text=text if len(escape(text)) <= list_forms.LONGEST_PASTE else "",  # Quotation marks grow fivefold.
            list_id=form.as_typed("list"),
            notes=source.notes,
            readings=refusal.readings if isinstance(refusal, Unsettled) else (),
            was_picture=isinstance(refusal, Picture),
            was_yaml=refusal.sentence == causes.IS_YAML,
        )
        return Response(form_page(room, viewer, draft, [refusal.sentence]), refusal.status)


def _list_again(form: Fields, refusal: Refusal, others: Sequence[Refusal] = ()) -> Response:
    """The page of the list that the form was about, or else the page for a new one."""
    if not can_show_form_again(refusal):
        raise refusal
    room, viewer = open_room(Page.LISTS)
    sentences = [each.sentence for each in (refusal, *others)]
    if own := own_list(room, form.as_typed("list")):
        readings = refusal.readings if isinstance(refusal, Unsettled) else ()
        page = shown_page(room, viewer, own.id, sentences, readings if form.as_typed("game") != own.game else ())
    else:
        draft = Draft(room.state.next_game, form.as_typed("title"), form.as_typed("text")[:SMALL_TEXT])
        page = form_page(room, viewer, draft, sentences)
    return Response(page, refusal.status)
