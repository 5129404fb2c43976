"""Rate limits."""

import math
from collections import OrderedDict
from typing import NamedTuple

from app.config import MEGABYTE, Config
from app.refusals import TooFast
from app.sentences import Sentence, _

KEYS_KEPT = 20_000


class Rate(NamedTuple):
    burst: int
    per_second: float
    refusal: Sentence


ACTIONS_A_PHONE = Rate(200, 5, _("Too many taps from this phone. Wait a moment and try again."))
NEW_ROOMS_AN_ADDRESS = Rate(
    60,
    1 / 30,
    _("Too many new rooms have been made from this network. Wait a minute, or join one that already exists."),
)
BYTES_STORED_AN_ADDRESS = Rate(
    120 * MEGABYTE,
    120 * MEGABYTE / 86_400,
    _("This network has uploaded as much as it may in one day. Try again tomorrow."),
)


class Allowance:
    """A token bucket for each key."""

    def __init__(self, rate: Rate, config: Config) -> None:
        self._rate = rate
        self._config = config
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def left(self, key: str) -> float:
        if not self._config.rate_limits:
            return math.inf
        rate, now = self._rate, self._config.clock()
        tokens, counted_at = self._buckets.get(key, (rate.burst, now))
        return min(rate.burst, tokens + max(0.0, now - counted_at) * rate.per_second)

    def spend(self, key: str, amount: int = 1) -> None:
        if not self._config.rate_limits:
            return
        tokens = self.left(key)
        allowed = tokens >= amount
        self._buckets[key] = (tokens - amount if allowed else tokens, self._config.clock())
        self._buckets.move_to_end(key)
        if len(self._buckets) > KEYS_KEPT:
            self._buckets.popitem(last=False)
        if not allowed:
            raise TooFast(self._rate.refusal)
