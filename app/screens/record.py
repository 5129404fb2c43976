"""A player's record, added up from the rounds that count."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from app.games.cast import Key
from app.sentences import Sentence
from app.storage.records import Round


@dataclass
class Rate:
    attempts: int = 0
    successes: int = 0

    @property
    def share(self) -> float:
        return self.successes / self.attempts

    def add(self, success: bool | None) -> None:
        if success is not None:
            self.attempts += 1
            self.successes += success


@dataclass
class GameRecord:
    rounds: int = 0
    wins: Rate = field(default_factory=Rate)  # Of the rounds that have a result.
    feats: defaultdict[Sentence, Rate] = field(default_factory=lambda: defaultdict(Rate))
    teammates: Counter[str] = field(default_factory=Counter)


class Record:
    def __init__(self, player: Key) -> None:
        self._player = player
        self.games = defaultdict[str, GameRecord](GameRecord)

    def add(self, played: Round) -> None:
        state, card = played.state, played.cast.key_of(self._player)
        if card is None or not state.counted:
            return
        record = self.games[played.game_id]
        record.rounds += 1
        record.wins.add(None if state.awaits_result else card in state.awards())
        for title, achieved in played.game.feats.items():
            record.feats[title].add(achieved(state, card))
        teammates = played.cast.players(played.game.teammates(state, card))
        record.teammates.update(teammate.name for teammate in teammates if teammate.played)
