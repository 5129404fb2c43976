"""What a round of Castlefall shows, and to whom. Until the reveal, only `Card` and `Panel` depend on a team's word."""

from typing import NamedTuple

from app.games.castlefall.messages import ANNOUNCEMENTS
from app.games.castlefall.rules import Castlefall, Claim, ClaimRule, Guess, Result, Team
from app.games.region import Player, Region, Scene
from app.sentences import Sentence


class Card(NamedTuple):
    name: str
    word: str
    split: tuple[int, ...]
    rule: ClaimRule


class Dock(NamedTuple):
    playing: bool
    claim: Claim | None
    timer_running: bool
    time_is_up: bool
    notes: tuple[Sentence, ...]
    undo: int | None


class Panel(NamedTuple):
    holder: str | None
    sharing: tuple[str, ...]
    players: tuple[Player, ...]
    rule: ClaimRule
    claimer: str | None
    timer_running: bool
    words: tuple[str, ...]
    guesses: tuple[str, ...]


class Reveal(NamedTuple):
    result: Result
    won: bool | None  # For a viewer who was dealt in, once there is a winner.
    teams: tuple[Team, ...]
    winner: str | None
    claim: Claim | None
    guess: Guess | None
    right: bool | None
    points_to: str | None


def _words(state: Castlefall, scene: Scene) -> tuple[str, ...]:
    return state.words_for(scene.holder) if scene.holder else state.words


def live(state: Castlefall, scene: Scene) -> dict[str, Region | None]:
    split = tuple(len(team.members) for team in state.teams)
    running = state.timer_running
    notes = tuple(note.worded(ANNOUNCEMENTS) for note in state.notes)
    dock = Dock(scene.playing, state.claim, running, bool(state.clock) and not running, notes, scene.undo)
    card = Card(scene.holder, state.held_by(scene.holder), split, state.rule) if scene.holder else None
    return {
        "detail": Region("castlefall/detail.html", split),
        "card": card and scene.region("castlefall/card.html", card),
        "board": scene.region("castlefall/board.html", _words(state, scene)),
        "dock": scene.region("castlefall/dock.html", dock),
    }


def panel(state: Castlefall, scene: Scene) -> Panel:
    words, own_word = _words(state, scene), scene.holder and state.held_by(scene.holder)
    return Panel(
        scene.holder,
        scene.sharing,
        tuple(map(scene.player, state.players)),
        state.rule,
        claimer=state.claim.by if state.claim else None,
        timer_running=state.timer_running,
        words=words,
        guesses=tuple(word for word in words if word != own_word),
    )


def result(state: Castlefall, scene: Scene) -> Reveal:
    right, team = state.declaration() or (None, None)
    won = state.held_by(scene.holder) == state.winner if scene.holder and state.winner else None
    return Reveal(
        state.result, won, state.teams, state.winner, state.claim, state.guess, right, team.word if team else None
    )
