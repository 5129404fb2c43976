"""The limits on what rooms store. Only growth is refused, so what is already over a limit stays."""

from app.config import MEGABYTE, Config
from app.lists.pictures import LeftOut
from app.refusals import Refusal
from app.rooms import picture_decks
from app.rooms.edit import Edit
from app.sentences import _
from app.storage import usage
from app.storage.usage import Uploads

PICTURES_A_ROOM = 60 * MEGABYTE


class Growth:
    """What an edit adds to its room's uploads from here on. A refusal rolls the edit back."""

    def __init__(self, edit: Edit, config: Config) -> None:
        self._edit = edit
        self._config = config
        self._before = self._measure()

    def _measure(self) -> Uploads:
        return usage.of_room(self._edit.connection, self._edit.before.name)

    def require_space_for_list(self) -> int:
        """Returns the bytes added."""
        added = max(0, self._measure().lists - self._before.lists)
        if added and usage.of_all_rooms(self._edit.connection).lists > self._config.list_mb * MEGABYTE:
            raise Refusal(_("The server's space for lists is full. Delete a list that you no longer play."))
        return added

    def require_space_for_picture(self, file: str) -> int:
        """Returns the bytes added."""
        in_room = self._measure().pictures
        added = in_room - self._before.pictures
        if added and in_room > PICTURES_A_ROOM:
            raise LeftOut("picture_room_full", file)
        if added and usage.of_all_rooms(self._edit.connection).pictures > self._config.picture_mb * MEGABYTE:
            raise LeftOut("picture_no_space", file)
        return added


def require_space_for_copies(edit: Edit, config: Config, count: int) -> int:
    """Each counts in full. Returns the bytes that they will add."""
    each = usage.of_copy(edit.connection, edit.before.name, picture_decks.in_any_deck(edit))
    total = usage.of_all_rooms(edit.connection)
    has_no_space_for_lists = each.lists and total.lists + count * each.lists > config.list_mb * MEGABYTE
    has_no_space_for_pictures = each.pictures and total.pictures + count * each.pictures > config.picture_mb * MEGABYTE
    if has_no_space_for_lists or has_no_space_for_pictures:
        raise Refusal(
            _("The server has no space for that many copies. Make fewer, or first delete a list or deck here.")
        )
    return count * (each.lists + each.pictures)
