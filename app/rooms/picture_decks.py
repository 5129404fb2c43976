"""A room's own decks of pictures: own lists whose entries are the ids of stored images."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from app.games.drawing import ListKind
from app.lists.catalogue import fingerprint, shipped
from app.lists.labels import picture_id, picture_number
from app.lists.pictures import Images, LeftOut
from app.lists.wordlist import WordList
from app.refusals import Malformed
from app.rooms import own_lists
from app.rooms.edit import Edit
from app.rooms.library import load_imported, own_list
from app.sentences import Remark, _
from app.storage import contents, pictures, writes
from app.storage.records import ListContent, OwnList, Room

MAX_PICTURES = 200
NOT_BOTH = _("A list holds words or pictures, not both.")


def is_deck(room: Room, list_id: str) -> bool:
    own = own_list(room, list_id)
    return own is not None and own.kind is ListKind.PICTURES


def require_deck(room: Room, list_id: str) -> OwnList:
    if list_id in shipped():
        raise Malformed(NOT_BOTH)
    own = own_lists.require_own(room, list_id)
    if own.kind is not ListKind.PICTURES:
        raise Malformed(NOT_BOTH)
    return own


def store_images(edit: Edit, images: Images) -> str:
    """Returns the picture's id. A picture that the room has already keeps the one that it has."""
    known = pictures.ids_by_digest(edit.connection, edit.before.name)
    if picture := known.get(contents.digest_of(images.large)):
        return picture
    taken = set(map(picture_number, known.values()))
    number = next(number for number in count(1) if number not in taken)
    picture = picture_id(number, edit.before.name.encode() + images.large)
    pictures.save(edit.connection, edit.before.name, picture, images.tile, images.large)
    return picture


def create(edit: Edit, game: str, title: str, picture: str) -> OwnList:
    return own_lists.add(edit, game, ListKind.PICTURES, WordList((picture,)), title)


def add(edit: Edit, deck_id: str, picture: str, name: str) -> OwnList:
    entries = tuple(dict.fromkeys((*_entries(edit, deck_id), picture)))
    if len(entries) > MAX_PICTURES:
        raise LeftOut("picture_deck_full", name)
    _save(edit, deck_id, entries)
    return require_deck(edit.before, deck_id)


def note_left_out(edit: Edit, deck_id: str, notes: Sequence[Remark]) -> None:
    """The deck's page shows them until it next changes."""
    _save(edit, deck_id, _entries(edit, deck_id), tuple(notes))


def remove(edit: Edit, deck_id: str, unwanted: Sequence[str]) -> None:
    entries = _entries(edit, deck_id)
    _save(edit, deck_id, tuple(picture for picture in entries if picture not in unwanted))
    _free(edit, entries)


def take_down(edit: Edit, picture: str) -> None:
    """The host deletes a picture, even one that rounds show. They keep a blank tile in its place."""
    pictures.remove(edit.connection, edit.before.name, picture)
    for deck in edit.state.lists:
        if deck.kind is ListKind.PICTURES and picture in (entries := _entries(edit, deck.id)):
            _write(edit, deck, tuple(other for other in entries if other != picture))
    edit.announce("picture_taken_down")


def delete_list(edit: Edit, list_id: str) -> None:
    """Delete any own list, and with a deck the pictures that nothing else uses."""
    entries = _entries(edit, list_id) if is_deck(edit.before, list_id) else ()
    own_lists.delete(edit, list_id)
    if entries:
        _free(edit, entries)


def in_any_deck(edit: Edit) -> set[str]:
    decks = (own for own in edit.state.lists if own.kind is ListKind.PICTURES)
    return {picture for deck in decks for picture in _entries(edit, deck.id)}


def _entries(edit: Edit, deck_id: str) -> tuple[str, ...]:
    return load_imported(edit.connection, edit.before, require_deck(edit.before, deck_id).id).entries


def _write(edit: Edit, old: OwnList, entries: tuple[str, ...], notes: tuple[Remark, ...] = ()) -> OwnList:
    new = replace(old, size=len(entries), fingerprint=fingerprint(WordList(entries)))
    writes.save_list(edit.connection, edit.before.name, old.id, ListContent(entries, (), notes))
    edit.set(lists=tuple(new if own == old else own for own in edit.state.lists))
    return new


def _save(edit: Edit, deck_id: str, entries: tuple[str, ...], notes: tuple[Remark, ...] = ()) -> None:
    old = require_deck(edit.before, deck_id)
    new = _write(edit, old, entries, notes)
    # Pictures arrive one at a time, and a line for each would push everything else out of the chat.
    lately = [dict(message.remark.values) for message in edit.before.messages[-2:]]  # The last may have chosen it.
    already_told = {"by": edit.by, "title": new.title} in lately
    if new != old and not already_told:
        edit.announce("own_list_edited", title=new.title)


def _free(edit: Edit, candidates: Sequence[str]) -> None:
    """Delete those of the pictures that no deck holds and no round shows."""
    pictures.remove_unless_dealt(edit.connection, edit.before.name, set(candidates) - in_any_deck(edit))
