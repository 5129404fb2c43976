"""Spyfall: everyone knows the location but the spy."""

from dataclasses import replace

from app.games.game import Game, PrivateMove, SampleSize
from app.games.spyfall import messages, moves, practice, record, rules, screen, settings, state
from app.sentences import _, ngettext

GAME = Game(
    id="spyfall",
    title="Spyfall",
    tagline=_("Everyone knows where you are, except the spy. Ask carefully."),
    min_players=3,
    state=state.Spyfall,
    score="points",
    settings=settings.SETTINGS,
    announcements=messages.ANNOUNCEMENTS,
    default_list="around-town",
    has_roles=True,
    sample_size=SampleSize(
        "pool",
        _("How many locations? (leave empty for all)"),
        range(2, 1000),
        None,
        ngettext(
            "Next deal: %(game)s, with %(size)s location from “%(title)s”.",
            "Next deal: %(game)s, with %(size)s locations from “%(title)s”.",
            "size",
        ),
    ),
    deal=rules.deal,
    moves=moves.MOVES,
    corrections=moves.CORRECTIONS,
    end=rules.end,
    void=rules.void,
    regions=screen.REGIONS,
    panels=("accuse", "ask", "turn", "pass", "vote", "hands", "reveal", "guess", "idea", "end"),
    panel_view=screen.panel,
    result_view=screen.result,
    private_moves={"reveal": PrivateMove(_("I am the spy"), (state.Phase.PLAYING,))},
    practice=practice.script,
    feats=record.FEATS,
    time_up=rules.time_up,
    with_timer=lambda state, timer: replace(state, clock=timer),
    last_move=rules.last_move,
    rewind=rules.rewind,
    seat_left=rules.seat_left,
    cards_merged=rules.cards_merged,
    looks_begin=rules.hold_clock,
    looks_end=rules.release_clock,
)
