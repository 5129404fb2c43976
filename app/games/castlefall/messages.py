"""What the room is told. Stored messages and rounds name these kinds, so a kind keeps its name and its values."""

from app.sentences import _, ngettext

ANNOUNCEMENTS = {
    "set_claim_seconds": ngettext(
        "%(by)s set the Castlefall timer to %(value)s second.",
        "%(by)s set the Castlefall timer to %(value)s seconds.",
        "value",
    ),
    "set_claim_size": _("%(by)s changed how many players you name to win: %(value)s, from the next deal."),
    "set_claim_size_auto": _("%(by)s changed how many players you name to win: the usual number, from the next deal."),
    "set_claim_size_exact": _("%(by)s changed how many players you name to win: your whole team, from the next deal."),
    "set_claim_size_4of5": _(
        "%(by)s changed how many players you name to win: 5, with at least 4 on your team, from the next deal."
    ),
    "dealt": _("%(by)s dealt round %(round)s: Castlefall, with “%(title)s”."),
    "short_list": ngettext(
        "This list has only %(size)s word, so all of it is in play.",
        "This list has only %(size)s words, so all of them are in play.",
        "size",
    ),
    "claim_size_too_large": _(
        "The teams are too small to name as many players as the settings ask, so name the usual number."
    ),
    "timer_started": _("%(by)s started the timer."),
    "timer_stopped": _("%(by)s stopped the timer."),
    "timer_ran_out": _("Time is up. Reveal the teams when you are ready."),
    "claimed": _("%(by)s claimed their team is: %(names)s."),
    "claim_withdrawn": _("%(by)s undid %(name)s's claim."),
    "claim_ran_out": _("Time is up on %(name)s's claim."),
    "undid_claim": _("%(by)s undid the claim."),
    "undid_withdrawal": _("%(by)s put the claim back."),
    "undid_timer_start": _("%(by)s stopped the timer that had just been started."),
    "undid_timer_stop": _("%(by)s put the timer back on."),
    "played_on": _("%(by)s chose to keep playing."),
    "undid_playing_on": _("%(by)s undid “Keep playing”."),
    "guessed": _("%(by)s guessed that the other team's word is “%(word)s”."),
    "missed_winner": _("%(by)s entered a winning word, but neither team has it."),
    "revealed": _("%(by)s ended the round and revealed the teams."),
    "result_recorded": _("%(by)s said that team “%(word)s” won round %(round)s."),
    "result_changed": _("%(by)s changed the winner of round %(round)s to team “%(word)s”."),
    "result_void": _("%(by)s said that round %(round)s doesn't count."),
    "result_cleared": _("%(by)s cleared the result of round %(round)s."),
}
