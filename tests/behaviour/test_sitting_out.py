"""Sitting out, leaving, and coming back next week."""

import re

import pytest

from app.testing import View
from tests.behaviour.helpers import (
    FIVE,
    FOUR,
    HTMX,
    THREE,
    Cast,
    Teams,
    add_list,
    announced,
    choices,
    destination,
    forms,
    join,
    links,
    mentioned,
    open_panel,
    prompt,
    refused,
    send,
    stranger,
    submit,
    wait,
    win,
)


@pytest.mark.parametrize("game", ["castlefall", "spyfall"])
def test_a_player_who_sits_out_keeps_seat_and_score_and_comes_back_with_one_tap(seat, game):
    table = seat(*FOUR)
    win(table)
    told = announced(table, table["Bob"], "sit", name="ann", out="on")
    assert "Bob" in told and "Ann" in told
    assert announced(table, table["Bob"], "sit", name="Ann", out="on") == ""
    table.restart()
    table["Ann"].act("start", game=game)
    view = table["Ann"].view()
    assert (view.players, view.out, view.wins["Ann"]) == (list(FOUR), ["Ann"], 1)
    assert (view.secret, view.spy) == (None, False) and view.turn != "Ann"
    assert submit(table["Ann"].client, *forms(view, "sit")).out == []
    table["Ann"].act("start", game=game)
    table["Ann"].act("end")
    history = table["Ann"].view("/history")
    assert (set(history.revealed(2)), set(history.revealed(3))) == (set(FOUR[1:]), set(FOUR))


def test_a_live_round_keeps_the_card_and_vote_of_a_player_who_sits_out(open_table):
    table = open_table(*THREE)
    cast = Cast(table)
    assert View(send(table["Cy"], "sit", HTMX, name="Cy", out="on").text).out == ["Cy"]
    assert table["Cy"].view().secret == cast.views["Cy"].secret
    table["Ann"].act("accuse", player="Bob")
    table["Cy"].act("vote", choice="yes")
    assert table.view().phase == "over"


def test_sitting_out_needs_a_seated_player_and_goes_with_the_seat_to_another_phone(open_table):
    table = open_table(*THREE)
    refused(table["Ann"], "sit", name="Nobody", out="on")
    refused(table["Ann"], "sit", 422, name="Bob", out="1")
    table["Ann"].act("sit", name="Bob", out="on")
    assert table.join("Bob", takeover=True).view().out == ["Bob"]
    refused(table["Ann"], "start", game="castlefall")


def test_the_dealer_is_shown_who_is_away_and_leaves_them_out_in_one_tap(seat):
    table = seat(*FIVE)
    wait(table, 60, *THREE)
    waiting = prompt(table["Ann"].view())
    assert [name for name in mentioned(waiting) if name in FIVE] == ["Di", "Ed"]
    [form] = [form for form in forms(waiting, "start") if "without" in form[1]]
    assert submit(table["Ann"].client, form).out == ["Di", "Ed"]
    table["Ann"].act("end")
    assert set(table.view().revealed(1)) == set(THREE)


def test_a_deal_that_is_refused_or_too_late_sits_nobody_out(open_table):
    table = open_table(*FOUR)
    Teams(table)
    refused(table["Ann"], "start", game="spyfall", without=["Cy", "Di"])
    refused(table["Ann"], "start", game="spyfall", without=["Cy", "Nobody"])
    table["Ann"].act("start", game="spyfall", round=0, without="Cy")
    assert table.view().out == []


def test_a_list_can_be_chosen_before_there_are_three_players(open_table):
    table = open_table("Ann")
    ann = table["Ann"]
    own = add_list(ann, ["oak", "elm"])
    panel = open_panel(ann.client, ann.view(), "deal")
    assert own in choices(panel, "list")
    address = re.search(r'formaction="([^"]*)"', panel.html)[1]
    submit(ann.client, (address, {"game": "castlefall"}), list=own)
    table.join("Bob"), table.join("Cy")
    assert sorted(Teams(table).sample) == ["elm", "oak"]


def test_a_borrower_who_leaves_gives_the_phone_back_and_the_last_to_leave_goes_home(open_table):
    table = open_table(*THREE)
    client = join(table, "Di", client=table["Ann"].client).client
    for goes_to, left in (("/r/test", ["Ann", "Bob", "Cy"]), ("/", ["Bob", "Cy"])):
        menu = open_panel(client, View(client.get("/r/test").text), "menu")
        [(address, _)] = forms(open_panel(client, menu, "leave"), "leave")
        assert destination(client.post(address))[0] == goes_to
        assert table.view().players == left


def test_a_phone_that_was_lent_returns_to_its_own_seat_and_is_not_autokicked(seat):
    table = seat("Ann", "Cy", "Di")
    ann = table["Ann"]
    ann.act("settings", autokick="on")
    bob = join(table, "Bob", client=ann.client)
    teams = Teams(table)
    wait(table, 150, "Cy", "Di", "Ann")
    assert (table.view().players, table.view().away) == (["Ann", "Cy", "Di", "Bob"], [])
    table.join("Bob", takeover=True)
    assert View(ann.client.get("/r/test?seat=Bob", follow_redirects=True).text).secret == teams.our_word
    page = bob.view()
    assert 'value="Bob"' not in page.html and "/r/test" in links(page.html)
    assert "Ann" in table.view().players


def recent(client):
    return re.findall(r'data-recent="([^"]*)"', client.get("/").text)


def test_home_lists_the_rooms_that_this_phone_has_played_in_latest_first(seat):
    table = seat("Bob")
    client, phones = table.app.test_client(), {}
    for room in ("den", "attic", "cellar", "porch"):
        table.clock.advance(10)
        phones[room] = join(table, "Ann", room, client)
    table.clock.advance(10)
    phones["den"].get()
    client.get("/r/test/table")
    assert recent(client) == ["den", "porch", "cellar", "attic"]
    table.clock.advance(10)
    phones["cellar"].post("leave")
    table.clock.advance(10)
    stranger(table, room="attic").act("join", name="Ann", takeover=1)
    table.restart()
    client.application = table.app
    assert recent(client) == ["attic", "cellar", "den", "porch"]
    assert (recent(table["Bob"].client), recent(table.app.test_client())) == (["test"], [])


@pytest.mark.parametrize(
    "pasted",
    [
        "http://192.168.1.5:8000/r/game-night",
        "https://party.example/games/r/game-night?as=Ann",
        "party.example/r/Game%20Night/table",
        "localhost:8000/r/game-night/",
        "Join us: https://party.example/r/game-night.",
        "https://party.example/spyfall/#game-night",
    ],
)
def test_an_invitation_pasted_as_the_rooms_name_leads_to_that_room(open_table, pasted):
    assert destination(open_table().app.test_client().post("/rooms", data={"room": pasted}))[0] == "/r/game-night"


@pytest.mark.parametrize("has_left", [True, False])
def test_a_room_that_is_forgotten_stays_so_until_the_phone_plays_there_again(seat, has_left):
    table = seat("Ann", "Bob")
    ann = table["Ann"]
    if has_left:
        ann.post("leave")
    version = table.view().version
    [form] = forms(View(ann.client.get("/").text), "forget")
    assert "data-recent" not in submit(ann.client, form).html
    assert (recent(table["Bob"].client), table.view().version) == (["test"], version)
    assert ann.client.post("/r/nowhere/forget").status_code == 303
    table.clock.advance(10)
    table["Bob"].post("kick", name="Ann")
    assert recent(ann.client) == []
    ann.act("join", name="Ann")
    assert recent(ann.client) == ["test"]
