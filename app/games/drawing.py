"""Drawing from a list so that a room does not meet the same entries again too soon."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from random import Random
from typing import NamedTuple


class ListKind(StrEnum):
    TEXT = auto()  # Words or locations.
    PICTURES = auto()  # A deck, whose entries are the ids of a room's pictures.


@dataclass(frozen=True)
class UsedEntries:
    """What a room has had from one list."""

    fingerprint: str = ""
    used_words: str = "0"  # A hexadecimal bit set over the positions of the list with that fingerprint.
    recent_locations: tuple[str, ...] = ()

    @property
    def word_bits(self) -> int:
        return int(self.used_words, 16)

    def with_word_bits(self, bits: int) -> "UsedEntries":
        return replace(self, used_words=f"{bits:x}")


class Stock(NamedTuple):
    """What a deal draws from."""

    entries: tuple[str, ...]
    roles: tuple[tuple[str, ...], ...]
    used: UsedEntries
    sample_size: int | None


def draw_words(size: int, used: int, count: int, rng: Random) -> tuple[list[int], int]:
    """Draw `count` positions of a list, and return them with the new `used`, which has a bit for each dealt position.

    When the list runs out, the last unused words are topped up from a fresh pass through it.
    """
    unused = size - used.bit_count()
    drawn = _pick_unused(size, used, min(count, unused), rng)
    if unused >= count:
        return drawn, used | _bits(drawn)
    top_up = _pick_unused(size, _bits(drawn), count - unused, rng)
    return drawn + top_up, _bits(top_up)


def _pick_unused(size: int, used: int, count: int, rng: Random) -> list[int]:
    if (size - used.bit_count() - count) * 8 < size:  # Too few are left to find them by chance.
        digits = format(used, f"0{size}b")[::-1]  # One for each position.
        unused = [zero.start() for zero in re.finditer("0", digits)]
        return rng.sample(unused, count)
    drawn: list[int] = []
    while len(drawn) < count:
        position = rng.randrange(size)
        if not used & (1 << position) and position not in drawn:
            drawn.append(position)
    return drawn


def _bits(positions: Sequence[int]) -> int:
    return sum(1 << position for position in positions)


def carry_over(used: int, old: Sequence[str], new: Sequence[str]) -> int:
    """`used` for an edited list: words that were dealt stay dealt."""
    dealt = {word.casefold() for position, word in enumerate(old) if used >> position & 1}
    return _bits([position for position, word in enumerate(new) if word.casefold() in dealt])


def draw_location(
    locations: Sequence[str], recent: Sequence[str], repeat: bool, rng: Random, pool_size: int | None = None
) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    """Returns a location, the pool that it was drawn from, and the most recently played half of the pack."""
    half = (len(locations) + 1) // 2
    held_out = set() if repeat else set(recent[-half:])
    pool = tuple(locations)
    if pool_size:  # Held-out locations only fill it up, since everyone can rule those out.
        shuffled = rng.sample(pool, len(pool))
        chosen = sorted(shuffled, key=lambda name: name in held_out)[:pool_size]
        pool = tuple(name for name in locations if name in chosen)
    location = rng.choice([name for name in pool if name not in held_out])
    earlier = [name for name in recent if name != location]
    return location, pool, (*earlier, location)[-half:]
