"""Run by test_third_game.py, in a copy of the app that has the toy game."""

import pytest

from app.games import GAMES
from app.testing import Refused, Table
from tests.behaviour.helpers import Cast, added_up, forms, open_panel, refused, regions, saved_rounds, submit


@pytest.fixture
def table():
    with Table("Ann", "Bob") as table:
        yield table


def catch_the_odd_one(table):
    """Among three, it is whoever shares no word."""
    words = {phone.name: phone.view().secret for phone in table}
    [odd_one] = [name for name, word in words.items() if list(words.values()).count(word) == 1]
    accuser = next(phone for phone in table if phone.name != odd_one)
    panel = open_panel(accuser.client, accuser.view(), "accuse")
    [form] = [form for form in forms(panel, "accuse") if form[1]["player"] == [odd_one]]
    assert submit(accuser.client, form).revealed(table.view().round) == words
    return accuser


def test_it_has_its_own_least_number_of_players(table):
    ann = table["Ann"]
    [switch] = [form for form in forms(ann.view(), "choose") if form[1]["game"] == ["point"]]
    [form] = forms(submit(ann.client, switch), "start")
    refused(ann, "start", game="spyfall")
    assert submit(ann.client, form).game == "point"
    ann.act("kick", name="Bob")
    assert "2" in refused(ann, "start", game="point")


def test_its_fifth_region_is_on_phones_and_the_table_screen_and_goes_with_its_round(table):
    ann = table.join("Cy")
    ann.act("settings", prize=3)
    ann.act("start", game="point")
    assert all('data-prize="3"' in view.html for view in (ann.view(), ann.view("/poll"), table.view()))
    ann.act("start", game="castlefall")
    assert "data-prize" not in regions(ann.get("/poll").text)["point_prize"]


def test_it_scores_and_follows_a_rename_and_a_restart(table):
    table.join("Cy").act("settings", prize=3)
    table["Ann"].act("start", game="point")
    winner = catch_the_odd_one(table)
    winner.act("rename", name=winner.name, to="Zed")
    table.restart()
    assert added_up(saved_rounds(winner), "stars") == {"Zed": 3}
    assert 'data-stars="3"' in winner.view().html and "Zed" in winner.view("/history").revealed(1)


def test_the_names_that_it_shares_with_spyfall_mean_each_games_own_thing(table):
    cy = table.join("Cy")
    cy.act("start", game="point")
    winner = catch_the_odd_one(table)
    toys_line = table.view().messages[-1]
    Cast(table)
    cy.act("accuse", player="Bob")
    assert toys_line in table.view().messages[:-1] and {"Cy", "Bob"} <= set(table.view().messages[-1][:-1].split())
    cy.act("start", game="point")
    with pytest.raises(Refused):
        cy.act("pause", round=2)
    assert added_up(saved_rounds(cy), "stars") == {winner.name: 1}
    submit(cy.client, *forms(cy.view("/panel/result", round=1), "pause"))
    assert added_up(saved_rounds(cy), "stars") == {}


def test_an_announcement_that_it_lacks_fails_the_tap_and_leaves_the_room_whole(table, monkeypatch):
    table["Ann"].act("start", game="point")
    monkeypatch.delitem(GAMES["point"].announcements, "accused")
    refused(table["Ann"], "accuse", 500, player="Bob")
    assert table.view().phase == "playing"


@pytest.mark.parametrize(
    "route", ["", "/history", "/lists", "/panel/help", "/panel/settings", "/panel/deal?deal=point"]
)
def test_the_rooms_pages_offer_it(table, route):
    table["Ann"].act("start", game="point")
    table["Ann"].act("end")
    assert "Point" in table["Ann"].client.get(f"/r/test{route}").text


@pytest.mark.parametrize("page", ["/", "/point/", "/point/rules"])
def test_the_home_pages_offer_it(table, page):
    assert "Point" in table["Ann"].client.get(page).text
