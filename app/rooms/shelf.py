"""The lists that a room can play with: the server's, and its own."""

import hashlib
from dataclasses import replace

from sqlalchemy import Connection

from app.games import deck
from app.games.notices import Malformed, NotFound, Refusal
from app.lists.catalogue import DEFAULTS, Catalogue, Offer, fingerprint
from app.lists.wordlist import WordList
from app.rooms.draft import Draft
from app.storage import reads, writes
from app.storage.records import Deck, ListContent, OwnList, Room

MAX_LISTS = 20
LISTS_KEPT_PARSED = 32


class Shelf:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._parsed: dict[OwnList, WordList] = {}  # Parsing 20,000 words for each deal would double its cost.

    def find(self, connection: Connection, room: Room, list_id: str) -> Offer | None:
        own = _own(room, list_id)
        if own is None:
            return self.catalogue.find(list_id)
        words = self._parsed.pop(own, None)
        if words is None:
            content = reads.load_list(connection, room.name, list_id)
            if content is None:
                return None
            words = WordList(own.game, content.entries, content.roles, notes=content.notes)
        self._parsed[own] = words
        for stale in list(self._parsed)[:-LISTS_KEPT_PARSED]:
            self._parsed.pop(stale, None)
        return Offer(own.id, own.title, own.fingerprint, words)

    def for_deal(self, connection: Connection, room: Room, game: str, list_id: str | None) -> Offer:
        """The chosen list; without a choice, the room's last, or the default if that one is gone."""
        choices = (list_id,) if list_id else (room.state.last_deal.list_for(game), DEFAULTS[game])
        for choice in choices:
            if choice and (offer := self.find(connection, room, choice)):
                if offer.words.game != game:
                    raise Malformed("list_for_other_game")
                return offer
        raise Malformed("no_such_list")

    def save(
        self, draft: Draft, words: WordList, title: str | None, replacing: str | None, began_from: str | None
    ) -> str:
        """Add a list, or replace an own one whose fingerprint is still `began_from`. Returns its id."""
        room, own_lists = draft.before, draft.state.lists
        title, mark = title or words.title, fingerprint(words)
        if replacing:
            old = _require_own(room, replacing)
            if old.game != words.game:
                raise Malformed("list_for_other_game")
            if began_from and old.fingerprint not in (began_from, mark):
                raise Refusal("edited_meanwhile")
            saved = replace(old, title=title or old.title, size=len(words.entries), fingerprint=mark)
            self._keep_dealt_words(draft, old, words.entries, mark)
            own_lists = tuple(saved if own == old else own for own in own_lists)
        else:
            if len(own_lists) >= MAX_LISTS:
                raise Refusal("too_many_lists", most=MAX_LISTS)
            list_id = "own-" + hashlib.sha256(f"{room.name} {draft.version}".encode()).hexdigest()[:10]
            title = title or ", ".join(words.entries[:2])[:40] + "…"
            saved = OwnList(list_id, words.game, title, len(words.entries), mark)
            own_lists += (saved,)
        draft.state = replace(draft.state, lists=own_lists)
        if draft.changed:
            writes.save_list(
                draft.connection, room.name, saved.id, ListContent(words.entries, words.roles, words.notes)
            )
            draft.announce("own_list_edited" if replacing else "own_list_added", title=saved.title)
        return saved.id

    def _keep_dealt_words(self, draft: Draft, old: OwnList, entries: tuple[str, ...], mark: str) -> None:
        stored = reads.load_deck(draft.connection, draft.before.name, old.id)
        if stored.fingerprint == old.fingerprint and (offer := self.find(draft.connection, draft.before, old.id)):
            used = deck.carry_over(int(stored.used_words, 16), offer.words.entries, entries)
            writes.save_deck(draft.connection, draft.before.name, old.id, Deck(mark, f"{used:x}"))


def delete_list(draft: Draft, list_id: str) -> None:
    gone = _require_own(draft.before, list_id)
    draft.state = replace(draft.state, lists=tuple(own for own in draft.state.lists if own != gone))
    writes.save_list(draft.connection, draft.before.name, list_id, None)
    draft.announce("own_list_deleted", title=gone.title)


def _own(room: Room, list_id: str) -> OwnList | None:
    return next((own for own in room.state.lists if own.id == list_id), None)


def _require_own(room: Room, list_id: str) -> OwnList:
    if own := _own(room, list_id):
        return own
    raise NotFound("not_own_list")
