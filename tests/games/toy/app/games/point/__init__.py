"""Point: one player holds the odd word, and an accusation ends the round. It borrows Spyfall's names on purpose."""

from dataclasses import dataclass, replace

from app.games.cast import Key
from app.games.game import Game, SampleSize
from app.games.region import Region
from app.games.settings import Setting
from app.games.steps import Step, require_live, require_over
from app.sentences import _, remark

PRIZE = Setting("prize", _("Stars for being right"), int, default="1", numbers=range(1, 10))


@dataclass(frozen=True)
class Point:
    players: tuple[Key, ...]
    entries: tuple[str, ...]
    odd_one: Key
    prize: int
    over: bool = False
    winner: Key | None = None

    timer = None
    awaits_result = False

    @property
    def phase(self):
        return "over" if self.over else "playing"

    @property
    def result(self):
        return "caught" if self.winner else "missed"

    @property
    def counted(self):
        return self.over

    def awards(self):
        return {self.winner: self.prize} if self.winner else {}

    def held_by(self, player):
        return self.entries[1] if player == self.odd_one else self.entries[0]


def deal(tap, stock, rng):
    return Point(tap.seats, tuple(rng.sample(stock.entries, 2)), rng.choice(tap.seats), tap.settings[PRIZE]), stock.used


def accuse(state, tap, form):
    require_live(state)
    suspect = tap.cast.find(form.text("player"))
    winner = tap.dealt_actor() if suspect == state.odd_one else None
    return Step(replace(state, over=True, winner=winner), remark("accused", suspect=tap.cast.mention(suspect)))


def take_back(state, tap, form):
    require_over(state)
    return Step(replace(state, winner=None))


def end(state, tap):
    require_live(state)
    return Step(replace(state, over=True))


def card(state, scene):
    return scene.region("point/card.html", state.held_by(scene.holder)) if scene.holder else None


def result(state, scene):
    cards = tuple((player, state.held_by(player.key)) for player in scene.cast.players(state.players))
    return Reveal(state.result, won=None, cards=cards)


@dataclass(frozen=True)
class Reveal:
    result: str
    won: bool | None
    cards: tuple


GAME = Game(
    id="point",
    title="Point",
    tagline=_("One of you has the odd word."),
    min_players=2,
    state=Point,
    score="stars",
    settings=(PRIZE,),
    announcements={
        "dealt": _("%(by)s dealt Point."),
        "set_prize": _("%(by)s set the prize to %(value)s."),
        "accused": _("A finger points at %(suspect)s."),
    },
    default_list="trees",
    has_roles=False,
    sample_size=SampleSize(
        "count", _("Words in play"), range(2, 3), 2, _("Next deal: %(game)s, with two from “%(title)s”.")
    ),
    deal=deal,
    moves={"accuse": accuse},
    corrections={"pause": take_back},
    end=end,
    void=lambda state, tap: Step(replace(state, winner=None)),
    regions={
        "detail": lambda state, scene: None,
        "card": card,
        "board": lambda state, scene: None,
        "dock": lambda state, scene: scene.region("point/dock.html", scene.undo),
        "prize": lambda state, scene: Region("point/prize.html", state.prize),
    },
    panels=("accuse",),
    panel_view=lambda state, scene: scene.cast.players(state.players),
    result_view=result,
)
