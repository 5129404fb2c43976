"""What the room is told. Stored messages name these kinds, so a kind keeps its name and its values."""

from app.sentences import _, ngettext

ANNOUNCEMENTS = {
    "set_spyfall_minutes": ngettext(
        "%(by)s set the Spyfall timer to %(value)s minute, from the next deal.",
        "%(by)s set the Spyfall timer to %(value)s minutes, from the next deal.",
        "value",
    ),
    "set_start_paused_on": _("%(by)s set the Spyfall timer to wait until someone starts it."),
    "set_start_paused_off": _("%(by)s set the Spyfall timer to start when the cards are dealt."),
    "set_majority_half": _(
        "%(by)s changed the rules: to vote someone out, more than half of the others have to agree."
    ),
    "set_majority_all": _("%(by)s changed the rules: to vote someone out, all the others have to agree."),
    "set_spies_1": _("%(by)s set Spyfall to one spy, from the next deal."),
    "set_spies_2": _("%(by)s set Spyfall to two spies, from the next deal."),
    "set_all_spies": _("%(by)s changed the rules: in about 1 round in %(value)s, everyone is a spy."),
    "set_all_spies_off": _("%(by)s turned off rounds where everyone is a spy."),
    "set_repeat_locations_on": _("%(by)s let played locations come up again."),
    "set_repeat_locations_off": _(
        "%(by)s changed the rules: a location won't come up again until half the list has been played."
    ),
    "dealt": _("%(by)s dealt round %(round)s: Spyfall, with “%(title)s”."),
    "paused": _("%(by)s paused the timer."),
    "resumed": _("%(by)s started the timer."),
    "accused": _("%(by)s accused %(name)s."),
    "vote_carried": _("%(accuser)s accused %(name)s, and enough of you agreed."),
    "vote_failed": _("%(accuser)s accused %(name)s, but too few of you agreed."),
    "vote_cancelled": _("The accuser or the accused has left, so the vote is off and the accusation doesn't count."),
    "hands_carried": _("%(by)s counted hands: %(name)s is voted out."),
    "hands_failed": _("%(by)s counted hands: %(name)s is not voted out."),
    "spy_revealed": _("%(by)s is a spy, and will guess the location."),
    "guess_entered": _("%(by)s entered the spy's guess: %(word)s."),
    "time_up": _("Time is up. Everyone gets a last turn to accuse."),
    "turn_corrected": _("%(by)s gave the first turn to %(name)s."),
    "passed": _("%(name)s passed."),
    "passed_for": _("%(by)s passed for %(name)s."),
    "undid_accusation": _("%(by)s undid the accusation."),
    "undid_pass": _("%(by)s undid the pass."),
    "undid_turn": _("%(by)s undid the change of who starts."),
    "undid_question": _("%(by)s undid the last question."),
    "voided": _("%(by)s ended the round. It doesn't count until someone says how it ended."),
    "result_void": _("%(by)s said that round %(round)s doesn't count."),
    "result_spy_convicted": _("%(by)s set the result of round %(round)s: a spy was voted out."),
    "result_innocent_convicted": _("%(by)s set the result of round %(round)s: the wrong person was voted out."),
    "result_right_guess": _("%(by)s set the result of round %(round)s: the spy guessed right."),
    "result_wrong_guess": _("%(by)s set the result of round %(round)s: the spy guessed wrong."),
    "result_full_circle": _("%(by)s set the result of round %(round)s: nobody was voted out."),
}
