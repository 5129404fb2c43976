"""Dealing, and passing each tap to the round it was meant for."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import TypeVar

from app.games import castlefall, deck, either, spyfall
from app.games.castlefall import Castlefall
from app.games.moves import Step, Tap
from app.games.notices import Refusal
from app.games.spyfall import Spyfall
from app.lists.catalogue import Offer
from app.rooms.draft import Draft
from app.rooms.names import folded_name
from app.rooms.shelf import Shelf
from app.storage import reads, writes
from app.storage.records import Deck, Round

S = TypeVar("S", Castlefall, Spyfall)


def start(
    draft: Draft, shelf: Shelf, rng: Random, game: str, number: int, list_id: str | None, count: int | None
) -> None:
    if number < draft.before.round_number:
        return  # Someone else's Start came first, which is all that this one wanted.
    if number > draft.before.round_number:
        raise Refusal("no_such_round")
    last = draft.state.last_deal
    offer = shelf.for_deal(draft.connection, draft.before, game, list_id)
    state: either.State
    if game == Castlefall.game:
        last = replace(last, castlefall_list=offer.id, word_count=count or last.word_count)
        state = _deal_castlefall(draft, offer, last.word_count, rng)
    else:
        last = replace(last, spyfall_list=offer.id)
        state = _deal_spyfall(draft, offer, rng)
    if draft.round and not draft.round.state.ending:
        end(draft, number)
    draft.state = replace(draft.state, last_deal=last)
    draft.begin_round(offer.title, state)
    draft.announce(f"dealt_{game}", round=number + 1, title=offer.title)


def _deal_castlefall(draft: Draft, offer: Offer, count: int, rng: Random) -> Castlefall:
    words, room = offer.words.entries, draft.before.name
    stored = reads.load_deck(draft.connection, room, offer.id)
    used = int(stored.used_words, 16) if stored.fingerprint == offer.fingerprint else 0
    positions, used = deck.draw_words(len(words), used, min(count, len(words)), rng)
    writes.save_deck(draft.connection, room, offer.id, Deck(offer.fingerprint, used_words=f"{used:x}"))
    sample = [words[position] for position in positions]
    return castlefall.deal(draft.names, sample, count, draft.state.settings.claim_size, rng)


def _deal_spyfall(draft: Draft, offer: Offer, rng: Random) -> Spyfall:
    pack, room, settings = offer.words, draft.before.name, draft.state.settings
    recent = reads.load_deck(draft.connection, room, offer.id).recent_locations
    location, recent = deck.draw_location(pack.entries, recent, settings.repeat_locations, rng)
    writes.save_deck(draft.connection, room, offer.id, Deck(recent_locations=recent))
    roles = pack.roles[pack.entries.index(location)]
    return spyfall.deal(draft.tap, pack.entries, location, roles, settings.spyfall_minutes, rng)


def current_round(draft: Draft, number: int) -> Round:
    if draft.round is None or number > draft.round.number:
        raise Refusal("no_such_round")
    if number != draft.round.number:
        raise Refusal("stale_round")
    return draft.round


def take_step(draft: Draft, played: Round, game: type[S], rule: Callable[[S, Tap], Step[S]]) -> None:
    if not isinstance(played.state, game):
        raise Refusal(f"only_in_{game.game}")
    draft.apply(played, rule(played.state, draft.tap))


def end(draft: Draft, number: int) -> None:
    played = current_round(draft, number)
    draft.apply(played, either.end(played.state, draft.tap))


def record_winner(draft: Draft, number: int, word: str) -> None:
    if 0 < number < draft.before.round_number:
        [played] = reads.load_rounds(draft.connection, draft.before.name, number, 1)
    else:
        played = current_round(draft, number)
    take_step(draft, played, Castlefall, lambda state, tap: castlefall.record_winner(state, tap, word, number))


def as_dealt(state: either.State, typed: str) -> str:
    """A player's name as the round spells it."""
    return next((name for name in state.players if folded_name(name) == folded_name(typed)), typed)
