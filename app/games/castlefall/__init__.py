"""Castlefall: two hidden teams, each sharing one word of a common sample."""

from dataclasses import replace

from app.games.castlefall import messages, moves, practice, record, rules, screen, settings, state
from app.games.game import Game, PrivateMove, SampleSize
from app.sentences import _, ngettext

GAME = Game(
    id="castlefall",
    title="Castlefall",
    tagline=_("Two secret teams, two secret words. Find your side before they find your word."),
    min_players=3,
    state=state.Castlefall,
    score="wins",
    settings=settings.SETTINGS,
    announcements=messages.ANNOUNCEMENTS,
    default_list="everyday",
    has_roles=False,
    sample_size=SampleSize(
        "count",
        _("How many words?"),
        range(2, 51),
        18,
        ngettext(
            "Next deal: %(game)s, with %(size)s word from “%(title)s”.",
            "Next deal: %(game)s, with %(size)s words from “%(title)s”.",
            "size",
        ),
    ),
    deal=rules.deal,
    moves=moves.MOVES,
    corrections=moves.CORRECTIONS,
    end=rules.end,
    void=rules.void,
    regions=screen.REGIONS,
    panels=("claim", "guess", "more", "declare", "end"),
    panel_view=screen.panel,
    result_view=screen.result,
    private_moves={"guess": PrivateMove(_("Guess their word"), (state.Phase.PLAYING, state.Phase.CLAIMED))},
    agree=rules.agree,
    practice=practice.script,
    feats=record.FEATS,
    teammates=record.teammates,
    time_up=rules.time_up,
    with_timer=lambda state, timer: replace(state, clock=timer),
    last_move=rules.last_move,
    rewind=rules.rewind,
)
