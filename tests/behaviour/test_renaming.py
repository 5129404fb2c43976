"""Renaming a player."""

import pytest

from app.testing import View
from tests.behaviour.helpers import (
    FOUR,
    SIX,
    THREE,
    Cast,
    Teams,
    added_up,
    announced,
    destination,
    forms,
    join,
    links,
    open_panel,
    refused,
    saved_rounds,
    score_rows,
    submit,
    win,
)


def test_seat_card_scores_and_history_follow_a_rename_and_the_phone_carries_on(seat):
    table = seat(*FOUR)
    first, _, _, live = win(table), win(table), win(table), Teams(table)
    told = announced(table, table["Bob"], "rename", name="ANN", to="Cat")
    assert all(name in told for name in ("Bob", "Ann", "Cat"))
    for _ in range(2):
        view = table["Ann"].view("/poll")
        assert (view.players, view.secret, view.words) == (["Cat", *FOUR[1:]], live.our_word, live.sample)
        assert view.wins["Cat"] == 3 and "Ann" not in view.wins and "Cat" in view.revealed(3)
        history = table["Ann"].view("/history")
        assert history.revealed(1)["Cat"] == first.our_word and set(score_rows(history)) == set(view.players)
        table.restart()
    assert destination(table["Ann"].post("chat", text="hi"))[1] == {"seat": "Cat"}
    table["Bob"].act("winner", round=1, word=first.their_word)
    assert table.view().wins["Cat"] == added_up(saved_rounds(table["Bob"]), "wins")["Cat"] == 2


def test_a_name_can_change_in_spelling_alone(seat):
    table = seat(*THREE)
    win(table)
    table["Ann"].act("rename", name="Ann", to="aNN")
    table.restart()
    view = table["Ann"].view()
    assert (view.players[0], view.wins["aNN"], "aNN" in view.revealed(1)) == ("aNN", 1, True)
    assert announced(table, table["Ann"], "rename", name="Ann", to="aNN") == ""


def test_two_players_can_swap_names_by_way_of_a_third(seat):
    table = seat(*FOUR)
    teams = win(table)
    win(table), win(table)
    rival, before = teams.theirs[0], table.view().wins
    for name, to in (("Ann", "Spare"), (rival, "Ann"), ("Spare", rival)):
        table["Ann"].act("rename", name=name, to=to)
    table.restart()
    assert table.view().wins == before | {"Ann": before[rival], rival: 3}
    assert table["Ann"].view("/history").revealed(1) == teams.cards | {"Ann": teams.their_word, rival: teams.our_word}


def test_votes_and_turns_follow_a_rename(open_table):
    table = open_table(*SIX)
    Cast(table)
    table["Ann"].act("accuse", player="Bob")
    table["Cy"].act("vote", choice="no")
    for name in ("Ann", "Bob", "Cy"):
        table["Di"].act("rename", name=name, to=f"{name} 2")
        refused(table[name], "vote", choice="yes")
    table["Di"].act("hands", choice="no")
    assert table.view().turn == "Ann 2"
    refused(table["Ann"], "accuse", player="Di")


def test_an_unfit_name_and_an_unknown_player_are_refused(open_table):
    ann = open_table(*THREE)["Ann"]
    for unfit in ("", "\u200b", "x" * 25):
        refused(ann, "rename", 422, name="Ann", to=unfit)
    refused(ann, "rename", name="Nobody", to="Zed")


def test_the_name_left_behind_is_free_and_brings_no_card_or_score(seat):
    table = seat(*THREE)
    win(table)
    teams, old = Teams(table), table["Ann"]
    old.act("rename", name="Ann", to="Cat")
    view = table.join("Ann").view()
    assert (view.secret, view.wins["Ann"], view.wins["Cat"]) == (None, 0, 1)
    assert old.view().secret == teams.our_word


def test_an_old_address_shows_nothing_once_the_renamed_seat_is_taken_over(open_table):
    table = open_table(*THREE)
    Teams(table)
    table["Bob"].act("rename", name="Ann", to="Cat")
    table.join("Cat", takeover=True)
    assert (table["Ann"].get("/poll").status_code, table["Ann"].view().secret) == (403, None)


def test_the_next_join_form_offers_the_new_name(open_table):
    table = open_table(*THREE)
    table["Bob"].act("rename", name="Ann", to="Cat")
    table["Ann"].act("kick", name="Cat")
    assert 'value="Cat"' in table["Ann"].client.get("/r/test").text


def test_the_name_of_someone_who_left_without_playing_needs_no_question(open_table):
    table = open_table(*THREE)
    table["Ann"].act("kick", name="Cy")
    table["Ann"].act("rename", name="Ann", to="CY")
    assert table.view().players == ["CY", "Bob"]


@pytest.mark.parametrize("comes_by", ["join", "takeover", "rename"])
def test_an_old_name_never_opens_its_first_seat_once_another_on_the_phone_has_had_it(seat, comes_by):
    table = seat(*FOUR)
    phone, cy = table["Bob"], table["Cy"]
    Teams(table)
    cy.act("rename", name="Bob", to="Cat")
    if comes_by == "rename":
        join(table, "Zed", client=phone.client)
        cy.act("rename", name="Zed", to="Bob")
    else:
        if comes_by == "takeover":
            table.join("Bob")
        phone.act("join", name="Bob", takeover=1)
    cy.act("kick", name="Bob")
    table.restart()
    assert (phone.get("/poll").status_code, phone.view().secret) == (403, None)
    assert phone.view(**{"as": "Cat"}).secret


def test_a_player_who_has_left_is_renamed_from_their_record(open_table):
    table = open_table(*FOUR)
    win(table)
    bob = table["Bob"]
    bob.act("kick", name="Ann")
    [record] = [link for link in links(bob.get().text) if "/record?" in link and "name=Ann" in link]
    panel = open_panel(bob.client, View(bob.client.get(record).text), "player")
    assert "Zed" in score_rows(submit(bob.client, *forms(panel, "rename"), to="Zed"))
