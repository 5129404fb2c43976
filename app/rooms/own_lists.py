"""Adding, replacing and deleting a room's own lists."""

import hashlib
from dataclasses import astuple, replace

from app.games import GAMES
from app.games.drawing import ListKind, carry_over
from app.lists.catalogue import NamedList, fingerprint
from app.lists.files import Source
from app.lists.wordlist import WordList
from app.refusals import NotFound, Refusal
from app.rooms import next_deal
from app.rooms.edit import Edit
from app.rooms.library import Library, own_list
from app.sentences import _
from app.storage import reads, writes
from app.storage.records import ListContent, ListReading, OwnList, Room

MAX_LISTS = 20


def add(
    edit: Edit, game: str, kind: ListKind, words: WordList, title: str | None, source: Source | None = None
) -> OwnList:
    """It becomes the last of the room's lists."""
    list_id = "own-" + hashlib.sha256(f"{edit.before.name} {edit.version}".encode()).hexdigest()[:10]
    added = OwnList(list_id, game, title or _stand_in_title(words), len(words.entries), fingerprint(words), kind)
    if edit.state.lists and replace(edit.state.lists[-1], id=list_id) == added:  # A double tap.
        return edit.state.lists[-1]
    if len(edit.state.lists) >= MAX_LISTS:
        raise Refusal(_("A room can keep 20 lists of its own. Delete one first."))
    edit.set(lists=(*edit.state.lists, added))
    _store(edit, added, words, source)
    edit.announce("own_list_added", title=added.title)
    return added


def _stand_in_title(words: WordList) -> str:
    return ", ".join(words.entries[:2])[:40] + "…"


def update(
    edit: Edit, library: Library, old: OwnList, game: str, words: WordList, title: str | None, source: Source
) -> OwnList:
    """Another `game` moves it there."""
    before = library.require(edit.connection, edit.before, old.id)
    if not title:  # One that was made of its first entries follows them.
        title = _stand_in_title(words) if old.title == _stand_in_title(before.words) else old.title
    new = replace(old, game=game, title=title, size=len(words.entries), fingerprint=fingerprint(words))
    if new == old:
        return new
    edit.set(lists=tuple(new if own == old else own for own in edit.state.lists))
    _store(edit, new, words, source)
    if game == old.game:
        _carry_over_used(edit, before, new, words)
        edit.announce("own_list_edited", title=title)
    else:
        next_deal.drop_list(edit, old)
        edit.announce("own_list_moved", title=title, game=GAMES[game].title)
    return new


def _carry_over_used(edit: Edit, before: NamedList, new: OwnList, words: WordList) -> None:
    """Words that the room has been dealt stay dealt."""
    used = reads.load_used(edit.connection, edit.before.name, new.id)
    if used.fingerprint == before.fingerprint:
        carried = used.with_word_bits(carry_over(used.word_bits, before.words.entries, words.entries))
        writes.save_used(edit.connection, edit.before.name, new.id, replace(carried, fingerprint=new.fingerprint))


def _store(edit: Edit, saved: OwnList, words: WordList, source: Source | None) -> None:
    reading = ListReading(*astuple(words.reading)) if words.reading else None
    others = tuple(ListReading(*astuple(other)) for other in words.other_readings)
    text, text_notes = source or (None, ())
    content = ListContent(words.entries, words.roles, words.notes, reading, others, text, text_notes)
    writes.save_list(edit.connection, edit.before.name, saved.id, content)


def delete(edit: Edit, list_id: str) -> None:
    gone = require_own(edit.before, list_id)
    edit.set(lists=tuple(own for own in edit.state.lists if own != gone))
    writes.delete_list(edit.connection, edit.before.name, list_id)
    edit.announce("own_list_deleted", title=gone.title)


def require_own(room: Room, list_id: str) -> OwnList:
    if own := own_list(room, list_id):
        return own
    raise NotFound(_("This room has no such list of its own. It may have been deleted."))
