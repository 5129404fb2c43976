"""What the room is told. Stored messages and rounds name these kinds, so a kind keeps its name and its values."""

from app.sentences import _, ngettext

ANNOUNCEMENTS = {
    "set_claim_seconds": ngettext(
        "%(by)s set the Castlefall timer to %(value)s second.",
        "%(by)s set the Castlefall timer to %(value)s seconds.",
        "value",
    ),
    "set_claim_size": _("%(by)s set the size of a claim to %(value)s, from the next deal."),
    "set_claim_size_auto": _("%(by)s set claims to the usual size, from the next deal."),
    "set_claim_size_exact": _("%(by)s set claims to name the exact team, from the next deal."),
    "set_claim_size_4of5": _("%(by)s set claims to name 5, of whom 4 are on the team, from the next deal."),
    "dealt": _("%(by)s dealt round %(round)s: Castlefall, with “%(title)s”."),
    "short_list": ngettext(
        "This list has only %(size)s word, so all of it is in play.",
        "This list has only %(size)s words, so all of them are in play.",
        "size",
    ),
    "claim_size_too_large": _("The teams are too small for the room's claim size, so the usual one applies."),
    "timer_started": _("%(by)s started the timer."),
    "timer_stopped": _("%(by)s stopped the timer."),
    "timer_ran_out": _("Time is up. Reveal the teams when you are ready."),
    "claimed": _("%(by)s claimed a team: %(names)s."),
    "claim_withdrawn": _("%(by)s withdrew %(name)s's claim."),
    "claim_ran_out": _("The timer on %(name)s's claim ran out."),
    "undid_claim": _("%(by)s undid the claim."),
    "undid_withdrawal": _("%(by)s brought back the claim that was withdrawn."),
    "undid_timer_start": _("%(by)s undid starting the timer."),
    "undid_timer_stop": _("%(by)s undid stopping the timer."),
    "played_on": _("%(by)s chose to play on."),
    "undid_playing_on": _("%(by)s undid playing on."),
    "guessed": _("%(by)s guessed that the other team's word is “%(word)s”."),
    "missed_winner": _("%(by)s tried to declare a winner with a word that neither team holds."),
    "revealed": _("%(by)s ended the round and revealed the teams."),
    "result_recorded": _("%(by)s recorded team “%(word)s” as the winner of round %(round)s."),
    "result_changed": _("%(by)s changed the winner of round %(round)s to team “%(word)s”."),
    "result_void": _("%(by)s voided round %(round)s."),
    "result_cleared": _("%(by)s cleared the result of round %(round)s."),
}
