"""Every room setting: the room's own, and each game's."""

from collections.abc import Mapping

from app.forms import Fields, not_a_choice
from app.games import GAMES
from app.games.game import Setting
from app.languages import ENGLISH, closest_language, language_names
from app.sentences import _
from app.storage.records import RoomState

LANGUAGE = Setting("language", _("The language that the table speaks"), ENGLISH, language_names())
ROOM_SETTINGS = (
    LANGUAGE,
    Setting(
        "autokick", _("When a phone disconnects"), "off", {"off": _("Keep its seat"), "on": _("Kick it after a minute")}
    ),
)
SETTINGS = (*ROOM_SETTINGS, *(setting for game in GAMES.values() for setting in game.settings))
DEFAULTS = {setting.name: setting.default for setting in SETTINGS}


def settings_of(state: RoomState) -> Mapping[str, str]:
    return {**DEFAULTS, **state.settings}


def table_language(state: RoomState) -> str:
    chosen = state.settings.get("language")
    return chosen if chosen in language_names() else ENGLISH  # The host may have removed it.


def read_setting(setting: Setting, form: Fields) -> str:
    name, numbers = setting.name, setting.numbers
    if not setting.choices:
        return str(form.number(name, numbers[0], numbers[-1]))
    value = closest_language(form.text(name)) if setting is LANGUAGE else form.text(name)
    if value is None or value not in (*setting.choices, *map(str, numbers)):
        raise not_a_choice(name, (*setting.choices, *([f"{numbers[0]}–{numbers[-1]}"] if numbers else [])))
    return value
