"""Spyfall: everyone knows the location but the spy."""

from app.games.game import Game, SampleSize
from app.games.spyfall import messages, moves, rules, screen, state
from app.sentences import _

GAME = Game(
    id="spyfall",
    title="Spyfall",
    tagline=_("Everyone knows where you are, except the spy. Ask carefully."),
    state=state.Spyfall,
    score="points",
    settings=moves.SETTINGS,
    announcements=messages.ANNOUNCEMENTS,
    default_list="around-town",
    has_roles=True,
    sample_size=SampleSize("pool", _("Locations in play (empty for all)"), range(2, 1000), None),
    deal=rules.deal,
    moves=moves.MOVES,
    corrections=moves.CORRECTIONS,
    time_up=rules.time_up,
    end=rules.end,
    rewind=rules.rewind,
    rename=state.rename,
    screen=screen.live,
    panels=("accuse", "ask", "turn", "pass", "vote", "hands", "reveal", "guess", "idea", "end"),
    panel_view=screen.panel,
    result_view=screen.result,
    seat_left=rules.seat_left,
    hand_round=rules.hand_round,
)
