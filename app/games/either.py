"""What a room needs of a round, whichever game it is."""

from app.games import castlefall, spyfall
from app.games.castlefall import Castlefall
from app.games.moves import Step, Tap
from app.games.spyfall import Spyfall

State = Castlefall | Spyfall
GAMES: dict[str, type[State]] = {Castlefall.game: Castlefall, Spyfall.game: Spyfall}


def deadline(state: State) -> float | None:
    return state.clock.deadline if state.clock else None


def settle(state: State, seats: tuple[str, ...], now: float) -> Step[State]:
    due = deadline(state)
    if state.clock is None or due is None or now < due:
        return Step(state)
    return castlefall.time_up(state, state.clock) if isinstance(state, Castlefall) else spyfall.time_up(state, seats)


def end(state: State, tap: Tap) -> Step[State]:
    return castlefall.end(state, tap) if isinstance(state, Castlefall) else spyfall.end(state, tap)


def seat_left(state: State, tap: Tap) -> Step[State]:
    return spyfall.seat_left(state, tap) if isinstance(state, Spyfall) else Step(state)
