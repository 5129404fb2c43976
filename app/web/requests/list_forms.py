"""Reading the form for a list: what was pasted or chosen, the list that it holds, and whether to deal it next."""

from collections.abc import Callable
from pathlib import PureWindowsPath

from flask import request
from werkzeug.datastructures import FileStorage

from app.forms import Fields
from app.games import GAMES
from app.lists import causes
from app.lists.cleaning import clean_title
from app.lists.files import WORKBOOKS, Source, to_text
from app.lists.reader import read_list
from app.lists.wordlist import MAX_BYTES, WordList
from app.refusals import Malformed, Refusal, TooLarge
from app.rooms import next_deal
from app.rooms.edit import Edit
from app.rooms.space import Growth
from app.rooms.store import Change
from app.sentences import _
from app.storage.records import OwnList
from app.text import list_title
from app.web.concurrency import off_the_loop
from app.web.requests.addresses import caller
from app.web.requests.changes import as_seated, spend_upload
from app.web.requests.long_work import SMALL_TEXT, in_turn
from app.web.services import services

LONGEST_PASTE = 2 * MAX_BYTES  # A browser's CRLF must not count against the limit.


def typed_title(form: Fields) -> str | None:
    return list_title(form.raw("title")) if form.has("title") else None


def title_from(file: FileStorage | None) -> str | None:
    return clean_title(PureWindowsPath(file.filename or "").stem) if file else None


def file_title() -> str | None:
    return title_from(request.files.get("file"))


def asks_only_for_another_reading(form: Fields, own: OwnList | None) -> bool:
    """In another layout, or for the other game."""
    options = Fields(request.values)
    is_move = own is not None and form.as_typed("game") != own.game
    return (is_move or options.has("layout") or options.has("header")) and not (
        form.has("text") or request.files.get("file")
    )


def sent_source(form: Fields) -> Source:
    """The text that was pasted, or that of the file."""
    file = request.files.get("file")
    content = file.read(MAX_BYTES + 1) if file is not None else b""
    if content and form.has("text"):
        raise Malformed(_("There is both pasted text and a file. Send one or the other."))
    if form.has("text"):
        if len(form.raw("text")) > LONGEST_PASTE:  # Refused before it is copied or waits its turn.
            raise TooLarge(causes.TOO_LARGE)
        return to_text(form.raw("text").replace("\r\n", "\n"))
    if not (content or file):
        raise Malformed(_("Paste a list or choose a file."))
    is_workbook = content.startswith(WORKBOOKS)
    with in_turn(len(content) > SMALL_TEXT or is_workbook):
        # In a thread, gevent cannot start the process that opens a workbook.
        return to_text(content) if is_workbook else off_the_loop(lambda: to_text(content))


def save(form: Fields, store: Callable[[Edit], OwnList]) -> Change:
    def store_and_use(edit: Edit) -> None:
        saved = store(edit)
        if form.flag("use"):
            next_deal.use_saved(edit, saved)

    return as_seated(caller(), store_and_use)


def save_text(form: Fields, store: Callable[[Edit], OwnList]) -> Change:
    def store_if_it_fits(edit: Edit) -> OwnList:
        growth = Growth(edit, services().config)
        saved = store(edit)
        spend_upload(growth.require_space_for_list())
        return saved

    return save(form, store_if_it_fits)


def read_as_asked(source: Source, game_id: str) -> WordList:
    options = Fields(request.values)  # A button puts its reading in the address.
    layout = options.optional_text("layout")
    header = options.switch("header") if options.has("header") else None
    with in_turn(len(source.text) > SMALL_TEXT):
        try:
            return off_the_loop(lambda: read_list(source, pack=GAMES[game_id].has_roles, layout=layout, header=header))
        except Refusal as refusal:
            refusal.__context__ = None  # Tracebacks hold every cell, for as long as the page waits its turn.
            raise refusal.with_traceback(None) from None
