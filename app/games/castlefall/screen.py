"""What a round of Castlefall shows, and to whom. Until the reveal, only `Card` and `Panel` depend on a team's word."""

from typing import NamedTuple

from app.games.cast import Player
from app.games.castlefall.messages import ANNOUNCEMENTS
from app.games.castlefall.state import Castlefall, ClaimRule, Result
from app.games.marks import Mark, marks_region
from app.games.region import Region, Scene, UndoButton
from app.sentences import Sentence, _

MARKS = {Mark.FRIEND: _("With me"), Mark.FOE: _("Against me")}


class ShownClaim(NamedTuple):
    by: Player
    named: tuple[Player, ...]


class ShownGuess(NamedTuple):
    by: Player
    word: str


class ShownTeam(NamedTuple):
    word: str
    members: tuple[Player, ...]


class Card(NamedTuple):
    name: str
    word: str
    split: tuple[int, ...]
    rule: ClaimRule


class Dock(NamedTuple):
    playing: bool
    claim: ShownClaim | None
    timer_running: bool
    time_is_up: bool
    notes: tuple[Sentence, ...]
    undo: UndoButton | None


class Panel(NamedTuple):
    holder: Player | None
    sharing: tuple[Player, ...]
    players: tuple[Player, ...]
    rule: ClaimRule
    claim: ShownClaim | None
    timer_running: bool
    words: tuple[str, ...]
    own_word: str | None


class Reveal(NamedTuple):
    result: Result
    won: bool | None  # For a viewer who was dealt in, once there is a winner.
    teams: tuple[ShownTeam, ...]
    winner: str | None
    claim: ShownClaim | None
    guess: ShownGuess | None
    right: bool | None  # Of the claim or guess that ended the round.
    points_to: str | None


def _words(state: Castlefall, scene: Scene) -> tuple[str, ...]:
    return state.words_for(scene.holder) if scene.holder else state.words


def _split(state: Castlefall) -> tuple[int, ...]:
    return tuple(len(team.members) for team in state.teams)


def _claim(state: Castlefall, scene: Scene) -> ShownClaim | None:
    if state.claim is None:
        return None
    return ShownClaim(scene.cast.player(state.claim.by), scene.cast.players(state.claim.named))


def detail(state: Castlefall, scene: Scene) -> Region:
    return Region("castlefall/detail.html", _split(state))


def card(state: Castlefall, scene: Scene) -> Region | None:
    if scene.holder is None:
        return None
    view = Card(scene.cast.name(scene.holder), state.held_by(scene.holder), _split(state), state.rule)
    return scene.region("castlefall/card.html", view)


def board(state: Castlefall, scene: Scene) -> Region:
    return scene.region("castlefall/board.html", _words(state, scene))


def marks(state: Castlefall, scene: Scene) -> Region | None:
    return marks_region(state.players, scene, MARKS)


def dock(state: Castlefall, scene: Scene) -> Region:
    view = Dock(
        scene.playing,
        _claim(state, scene),
        state.timer_running,
        time_is_up=state.clock is not None and not state.timer_running,
        notes=tuple(note.worded(ANNOUNCEMENTS) for note in state.notes),
        undo=scene.undo,
    )
    return scene.region("castlefall/dock.html", view)


REGIONS = {"detail": detail, "card": card, "board": board, "marks": marks, "dock": dock}


def panel(state: Castlefall, scene: Scene) -> Panel:
    return Panel(
        holder=scene.with_presence(scene.holder) if scene.holder else None,
        sharing=scene.cast.players(scene.sharing),
        players=tuple(map(scene.with_presence, state.players)),
        rule=state.rule,
        claim=_claim(state, scene),
        timer_running=state.timer_running,
        words=_words(state, scene),
        own_word=state.held_by(scene.holder) if scene.holder else None,
    )


def result(state: Castlefall, scene: Scene) -> Reveal:
    declared = state.declaration()
    return Reveal(
        state.result,
        won=state.held_by(scene.holder) == state.winner if scene.holder and state.winner else None,
        teams=tuple(ShownTeam(team.word, scene.cast.players(team.members)) for team in state.teams),
        winner=state.winner,
        claim=_claim(state, scene),
        guess=ShownGuess(scene.cast.player(state.guess.by), state.guess.word) if state.guess else None,
        right=declared.right if declared else None,
        points_to=declared.points_to.word if declared else None,
    )
