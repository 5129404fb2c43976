"""What a room is told. Stored messages name these kinds, so a kind keeps its name and its values."""

from collections.abc import Mapping

from app.games import GAMES
from app.sentences import Sentence, _, ngettext

ANNOUNCEMENTS = {
    "joined": _("%(name)s joined."),
    "joined_together": _("These players share one phone: %(names)s."),
    "taken_over": _("%(name)s moved to another phone."),
    "left": _("%(name)s left."),
    "kicked": _("%(by)s kicked %(name)s."),
    "autokicked": _("%(name)s was away too long and lost their seat."),
    "moved": _("%(by)s moved %(name)s to seat %(position)s."),
    "renamed": _("%(by)s renamed %(name)s to %(to)s."),
    "merged": _("%(by)s made %(name)s and %(to)s one player."),
    "sat_out": _("%(by)s had %(name)s sit out."),
    "sat_in": _("%(by)s brought %(name)s back in."),
    "sits_out": _("%(name)s is sitting out."),
    "sits_in": _("%(name)s is back in."),
    "look_skipped": _("%(by)s went on without waiting for %(name)s."),
    "undone": _("%(by)s undid the last move."),  # Only in rooms from format 0002.
    "chose_game": _("%(by)s switched to %(game)s, with “%(title)s”."),
    "chose_lists": _("%(by)s chose “%(title)s” for the next deal."),
    "chosen_list_deleted": _("A list that was chosen has been deleted, so %(game)s will be dealt with “%(title)s”."),
    "set_autokick_on": _("%(by)s changed the settings: anyone who is away for a minute gets kicked."),
    "set_autokick_off": _("%(by)s changed the settings: anyone who is away keeps their seat."),
    "set_language": _("%(by)s changed the language you all speak: %(value)s."),
    "match_started": ngettext(
        "%(by)s started a new match of %(rounds)s round.", "%(by)s started a new match of %(rounds)s rounds.", "rounds"
    ),
    "match_started_open": _("%(by)s started a new match."),
    "match_length": ngettext(
        "%(by)s set this match to %(rounds)s round.", "%(by)s set this match to %(rounds)s rounds.", "rounds"
    ),
    "match_length_open": _("%(by)s took the limit off this match's rounds."),
    "own_list_added": _("%(by)s added the list “%(title)s”."),
    "own_list_edited": _("%(by)s edited the list “%(title)s”."),
    "own_list_deleted": _("%(by)s deleted the list “%(title)s”."),
    "own_list_moved": _("%(by)s moved the list “%(title)s” to %(game)s."),
    "copied": ngettext(
        "%(by)s made %(count)s copy of this room.", "%(by)s made %(count)s copies of this room.", "count"
    ),
    "picture_taken_down": _("The host of this server has deleted one of this room's pictures."),
}


def announcements_of(game_id: str) -> Mapping[str, Sentence]:
    """A game's kinds are its own. An empty id gives the room's."""
    return GAMES[game_id].announcements if game_id else ANNOUNCEMENTS
