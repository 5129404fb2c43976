"""Renaming a player, and making two names one."""

import pytest

from app.testing import View
from tests.behaviour.helpers import (
    FIVE,
    FOUR,
    HTMX,
    SIX,
    SPYFALL_SECONDS,
    THREE,
    Cast,
    Teams,
    added_up,
    announced,
    destination,
    forms,
    open_panel,
    panel_links,
    refused,
    saved_rounds,
    score_rows,
    scored,
    send,
    stranger,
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
    assert destination(table["Ann"].post("chat", text="hi"))[1] == {"as": "Cat"}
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


def test_a_seated_name_an_unfit_one_and_an_unknown_player_are_refused(open_table):
    ann = open_table(*THREE)["Ann"]
    for merge in (0, 1):
        refused(ann, "rename", name="Ann", to="BOB", merge=merge)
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


def back_as_cat(table):
    """Ann wins a round and leaves; she returns as Cat, and wins another."""
    win(table)
    table["Bob"].act("kick", name="Ann")
    cat = table.join("Cat")
    cat.act("start", game="castlefall")
    cat.act("winner", word=cat.view().secret)
    return cat


@pytest.mark.parametrize(("name", "kept"), [("Cat", "Ann"), ("Ann", "Cat")], ids=["seated", "departed"])
def test_a_merge_asks_first_and_then_adds_the_two_up(seat, name, kept):
    table = seat(*FOUR)
    cat = back_as_cat(table)
    refused(cat, "rename", name=name, to=kept)
    cat.act("rename", name=name, to=kept, merge=1)
    for _ in range(2):
        view = cat.view()
        assert (view.players[-1], view.wins[kept], name in view.wins) == (kept, 2, False)
        assert score_rows(cat.view("/history"))[kept][1:] == (2, 0, 2)
        table.restart()


@pytest.mark.parametrize("headers", [{}, HTMX], ids=["plain", "htmx"])
def test_the_question_about_a_merge_is_answered_with_one_tap(open_table, headers):
    table = open_table(*FOUR)
    cat = back_as_cat(table)
    asked = send(cat, "rename", headers, name="Cat", to="ann")
    assert asked.status_code == 409 and View(asked.text).error
    assert submit(cat.client, *forms(View(asked.text), "rename")).wins["Ann"] == 2


def test_a_player_is_renamed_from_wherever_they_are_listed(open_table):
    table = open_table(*FOUR)
    cat = back_as_cat(table)
    assert any("name=Ann" in link for link in panel_links(cat.view(), "player"))
    panel = open_panel(cat.client, cat.view("/history"), "player")
    assert "Zed" in score_rows(submit(cat.client, *forms(panel, "rename"), to="Zed"))


@pytest.mark.parametrize("live", [False, True], ids=["finished", "live"])
def test_a_round_that_dealt_both_counts_once_for_the_card_of_the_name_that_is_kept(seat, live):
    table = seat(*FOUR)
    teams, ann = Teams(table), table["Ann"]
    kept = teams.theirs[0]
    if not live:
        for _ in range(3):
            ann.act("start", game="spyfall")
    ann.act("kick", name=kept)
    ann.act("rename", name="Ann", to=kept, merge=1)
    assert ann.view().secret == teams.their_word or not live
    for word, winners in ((teams.our_word, teams.ours[1:]), (teams.their_word, teams.theirs)):
        ann.act("winner", round=1, word=word)
        assert scored(table.view().wins) == added_up(saved_rounds(ann), "wins") == dict.fromkeys(winners, 1)
        table.restart()
        assert scored(table.view().wins) == dict.fromkeys(winners, 1)
    assert score_rows(ann.view("/history"))[kept][-1] == 1


def test_one_round_can_be_merged_again_and_again_under_the_same_names(seat):
    table = seat(*FIVE)
    cast, ann = Cast(table), table["Ann"]
    ann.act("end")
    ann.act("result", ending="spy_convicted")
    for name in FIVE[1:]:
        ann.act("kick", name=name)
        ann.act("rename", name="Ann", to=name, merge=1)
        ann.act("rename", name=name, to="Ann")
        assert table.view().points["Ann"] == (name != cast.spy.name)
    table.restart()
    assert score_rows(ann.view("/history")) == {"Ann": (1, 0, int(cast.spy.name != "Ed"), 1)}
    assert len(saved_rounds(ann)) == 5


def test_a_newcomer_under_a_merged_name_gets_no_card_of_the_live_round(open_table):
    table = open_table(*FOUR)
    Teams(table)
    table["Ann"].act("kick", name="Di")
    table["Ann"].act("rename", name="Di", to="Ann", merge=1)
    newcomer = stranger(table, "Di")
    newcomer.act("join", name="Di")
    assert newcomer.view().secret is None
    assert newcomer.get("/panel/look", name="Di").status_code == 409


def test_a_merge_of_two_dealt_players_leaves_the_vote_waiting_for_the_one_that_is_kept(open_table):
    table = open_table(*SIX)
    Cast(table)
    table["Ann"].act("kick", name="Ed")
    table["Ann"].act("accuse", player="Bob")
    table["Cy"].act("vote", choice="yes")
    table["Ann"].act("rename", name="Di", to="Ed", merge=1)
    assert table.view().phase == "voting"
    table["Di"].act("vote", choice="yes")
    assert table.view().phase == "over"


def test_a_merge_of_two_dealt_players_keeps_the_last_turn_of_the_circle(open_table):
    table = open_table(*FOUR)
    Cast(table)
    table["Ann"].act("kick", name="Di")
    table.clock.advance(SPYFALL_SECONDS)
    for name in ("Ann", "Bob"):
        table[name].act("pass", player=name)
    table["Ann"].act("rename", name="Cy", to="Di", merge=1)
    assert (table.view().phase, table.view().turn) == ("final", "Di")
