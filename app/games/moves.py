"""What every rule takes and gives: (state, tap, ...) -> step, or a refusal."""

from typing import Generic, NamedTuple, TypeVar

from app.games.notices import Notice, Refusal

S_co = TypeVar("S_co", covariant=True)

MIN_PLAYERS = 3


class Tap(NamedTuple):
    actor: str
    seats: tuple[str, ...]
    now: float


class Step(NamedTuple, Generic[S_co]):
    state: S_co
    announcement: Notice | None = None


def require_enough(players: tuple[str, ...]) -> None:
    if len(players) < MIN_PLAYERS:
        raise Refusal("too_few_players", least=MIN_PLAYERS, seated=len(players))


def require_dealt(players: tuple[str, ...], *names: str) -> None:
    for name in names:
        if name not in players:
            raise Refusal("not_dealt_in", name=name)
