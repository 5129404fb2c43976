import pytest

from app.rooms.settings import SETTINGS
from tests.behaviour.helpers import THREE, announced, forms, refused, submit


def test_anyone_may_change_each_setting_and_is_named_for_it(seat):
    table = seat("Ann", "Bob")
    changes = {
        "autokick": ("on", "off"),
        "claim_seconds": (10, 600),
        "claim_size": ("exact", "4of5", 2, 12, "auto"),
        "spyfall_minutes": (1, 60),
        "majority": ("all", "half"),
        "repeat_locations": ("off", "on"),
        "spies": (2, 1),
        "all_spies": (1, 100, "off"),
        "start_paused": ("on", "off"),
        "match_rounds": (1, 5, 0),
    }
    for name, values in changes.items():
        for value in values:
            assert "Bob" in announced(table, table["Bob"], "settings", **{name: value}), (name, value)


def test_saving_the_defaults_changes_nothing(seat):
    table = seat("Ann")
    defaults = {"autokick": "off", "claim_seconds": 60, "claim_size": "auto", "spyfall_minutes": 15, "majority": "half"}
    variants = {"spies": 1, "all_spies": "off", "start_paused": "off", "match_rounds": 0}
    assert announced(table, table["Ann"], "settings", repeat_locations="on", **defaults, **variants) == ""


def test_absent_settings_stay_and_all_survive_a_restart(seat):
    table = seat(*THREE)
    table["Ann"].act("settings", claim_seconds=20)
    table["Ann"].act("settings", spyfall_minutes=2)
    table.restart()
    table["Ann"].act("start", game="spyfall")
    assert table.view().remaining == 120
    table["Ann"].act("start", game="castlefall")
    table["Ann"].act("timer")
    assert table.view().remaining == 20


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("autokick", ["maybe", ""]),
        ("claim_seconds", [9, 601, "1.5"]),
        ("claim_size", [0, 1, 13, "5of4"]),
        ("spyfall_minutes", [0, 61]),
        ("majority", ["most"]),
        ("repeat_locations", ["2"]),
        ("spies", [0, 3]),
        ("all_spies", [0, 101, "on"]),
        ("start_paused", ["1"]),
        ("match_rounds", ["x", 10_000]),
    ],
)
def test_one_bad_value_refuses_the_whole_form(open_table, name, values):
    ann = open_table("Ann")["Ann"]
    for value in values:
        refused(ann, "settings", 422, **{"autokick": "on", "majority": "all"} | {name: value})


def test_saving_the_panel_keeps_what_someone_else_has_changed_since_it_was_opened(open_table):
    table = open_table(*THREE)
    [form] = forms(table["Ann"].view("/panel/settings"), "settings")
    table["Bob"].act("settings", spyfall_minutes=2)
    assert not submit(table["Ann"].client, form, spyfall_minutes=15, start_paused="on").error
    table["Ann"].act("start", game="spyfall")
    assert (table.view().remaining, table.view().paused) == (120, True)


def test_a_refused_panel_comes_back_as_it_was_filled_in(open_table):
    ann = open_table("Ann")["Ann"]
    [form] = forms(ann.view("/panel/settings"), "settings")
    again = submit(ann.client, form, claim_seconds=777, spyfall_minutes=43, match_rounds=321, majority="all")
    assert again.error
    assert all(field in again.html for field in ('value="777"', 'value="43"', 'value="321"', 'value="all" selected'))
    assert forms(again, "settings")[0][1] == form[1]


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting.name)
def test_every_value_that_a_setting_offers_can_be_announced(open_table, setting):
    table = open_table("Ann")
    for value in (*(setting.choices or ()), *setting.numbers[:1], setting.default):
        table["Ann"].act("settings", **{setting.name: value})
    assert len(table["Ann"].view().messages) >= 3
