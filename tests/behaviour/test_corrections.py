"""Any finished round can be given a result, changed or voided, and matches follow."""

import pytest

from app.testing import View
from tests.behaviour.helpers import (
    FOUR,
    HTMX,
    THREE,
    Cast,
    Teams,
    accuse_and_vote,
    announced,
    champions,
    destination,
    forms,
    numbers,
    open_panel,
    panel_links,
    prompt,
    refused,
    saved_rounds,
    score_rows,
    scored,
    send,
    submit,
    win,
)

SPY_POINTS = {"innocent_convicted": 4, "right_guess": 4, "wrong_guess": 0, "full_circle": 2, "void": 0}


def test_a_spyfall_round_that_was_ended_by_hand_is_void_until_one_tap_says_how_it_ended(seat):
    table = seat(*FOUR)
    cast = Cast(table)
    table["Ann"].act("end")
    view = table["Bob"].view()
    assert (view.ending(1), scored(view.points)) == ("void", {})
    [form] = [form for form in forms(view, "result") if form[1]["ending"] == ["right_guess"]]
    view = submit(table["Bob"].client, form)
    assert (view.ending(1), scored(view.points)) == ("right_guess", {cast.spy.name: 4})
    assert not forms(view, "result")


def test_any_ending_can_replace_any_other_on_a_past_round_and_is_announced(seat):
    table = seat(*FOUR)
    cast = Cast(table)
    accuse_and_vote(table, cast.spy, cast.innocents[0], "yes")
    for _ in range(3):
        table["Ann"].act("start", game="castlefall")
    late = table.join("Ed")
    for ending, points in reversed(SPY_POINTS.items()):
        assert "Ed" in announced(table, late, "result", round=1, ending=ending)
        view = late.view("/history")
        assert (view.ending(1), scored(table.view().points)) == (ending, scored({cast.spy.name: points}))
    table.restart()
    assert scored(table.view().points) == {cast.spy.name: 4}
    assert announced(table, late, "result", round=1, ending="innocent_convicted") == ""


def test_the_accuser_who_gets_the_extra_point_can_be_changed_or_left_out(seat):
    table = seat(*FOUR)
    cast = Cast(table)
    first, second, _ = cast.innocents
    accuse_and_vote(table, first, cast.spy, "yes")
    one_each = {phone.name: 1 for phone in cast.innocents}
    first.act("result", ending="spy_convicted", accuser=second.name.upper())
    assert scored(table.view().points) == one_each | {second.name: 2}
    first.act("result", ending="spy_convicted", accuser="")
    assert scored(table.view().points) == one_each


def test_a_result_needs_a_finished_round_an_ending_of_its_game_and_a_fit_accuser(open_table):
    table = open_table(*FOUR)
    ann = table["Ann"]
    Teams(table)
    refused(ann, "result", ending="void")
    cast = Cast(table)
    refused(ann, "result", ending="void")
    ann.act("end")
    refused(ann, "result", round=3, ending="void")
    for number, ending in ((1, "won"), (1, "right_guess"), (2, "won"), (2, "")):
        refused(ann, "result", 422, round=number, ending=ending)
    for accuser in (cast.spy.name, table.join("Ed").name, "Nobody"):
        refused(ann, "result", ending="spy_convicted", accuser=accuser)
    refused(ann, "result", ending="full_circle", accuser=cast.innocents[0].name)


def test_a_castlefall_round_can_be_voided_and_made_to_count_again(seat):
    table = seat(*FOUR)
    teams = win(table)
    assert table.view().ending(1) == "won"
    assert "Di" in announced(table, table["Di"], "result", ending="void")
    table.restart()
    assert (table.view().ending(1), scored(table.view().wins)) == ("void", {})
    table["Di"].act("winner", word="")
    assert table.view().ending(1) == "unrecorded"
    table["Di"].act("result", ending="void")
    table["Di"].act("winner", word=teams.their_word)
    assert (table.view().ending(1), scored(table.view().wins)) == ("won", dict.fromkeys(teams.theirs, 1))


@pytest.mark.parametrize(("game", "action"), [("castlefall", "winner"), ("spyfall", "result")])
def test_of_two_first_taps_on_different_results_the_second_is_refused(open_table, game, action):
    table = open_table(*FOUR)
    table["Ann"].act("start", game=game)
    table["Ann"].act("end")
    one, other = forms(table["Ann"].view(), action)[:2]
    scores = score_rows(submit(table["Ann"].client, one))
    assert not submit(table["Ann"].client, one).error
    late = submit(table["Ann"].client, other)
    assert late.error and score_rows(late) == scores


def test_a_result_that_stands_is_changed_through_a_panel_and_history_is_returned_to(open_table):
    table = open_table(*FOUR)
    teams, ann = win(table), table["Ann"]
    assert not forms(ann.view(), "winner") and not forms(ann.view("/history"), "winner")
    panel = open_panel(ann.client, ann.view("/history"), "result")
    [(address, fields)] = [form for form in forms(panel, "winner") if form[1]["word"] == [teams.their_word]]
    assert destination(ann.client.post(address, data=fields)) == ("/r/test/history", {"seat": "Ann", "page": "1"})
    assert scored(table.view().wins) == dict.fromkeys(teams.theirs, 1)


def test_a_correction_through_htmx_answers_with_the_new_result_and_scores(open_table):
    table = open_table(*FOUR)
    cast = Cast(table)
    Teams(table)
    update = View(send(table["Ann"], "result", HTMX, round=1, ending="full_circle").text)
    assert (update.ending(1), scored(update.points)) == ("full_circle", {cast.spy.name: 2})


def test_a_match_with_a_round_unrecorded_names_that_round_and_no_winners(seat):
    table = seat(*FOUR)
    table["Ann"].act("match", rounds=3)
    win(table)
    second = Teams(table)
    win(table)
    for _ in range(2):
        view = table["Ann"].view()
        assert not champions(view) and not champions(table["Ann"].view("/history"))
        assert numbers(prompt(table.view()))[0] == 2
        assert "round=2" in panel_links(prompt(view), "result")[0]
        table.restart()
    table["Ann"].act("winner", round=2, word=second.our_word)
    assert "Ann" in champions(table.view())[0]


def test_a_misdeal_does_not_use_up_a_round_of_the_match(seat):
    table = seat(*FOUR)
    table["Ann"].act("match", rounds=2)
    Teams(table)
    win(table)
    table["Ann"].act("result", round=1, ending="void")
    assert not champions(table.view())
    win(table)
    assert champions(table.view())


def test_a_spyfall_round_that_is_given_its_ending_completes_the_match(open_table):
    table = open_table(*THREE)
    table["Ann"].act("match", rounds=1)
    cast = Cast(table)
    cast.spy.act("end")
    cast.spy.act("result", ending="full_circle")
    assert champions(table["Ann"].view("/history")) == [["Spyfall", cast.spy.name]]


def test_a_matchs_length_can_be_set_and_lifted_later_and_the_scores_stay(seat):
    table = seat(*FOUR)
    teams = win(table)
    assert "Di" in announced(table, table["Di"], "settings", match_rounds=1)
    table.restart()
    assert champions(table["Ann"].view("/history")) == [["Castlefall", *teams.ours]]
    table["Di"].act("settings", match_rounds=0)
    assert (champions(table.view()), scored(table.view().wins)) == ([], dict.fromkeys(teams.ours, 1))
    refused(table["Di"], "settings", 422, match_rounds=-1)


@pytest.mark.parametrize("answers", [[False], [True], [False, True], [True, False]], ids=str)
def test_a_new_match_during_a_live_round_offers_to_count_that_round(open_table, answers):
    table = open_table(*FOUR)
    ann = table["Ann"]
    win(table)
    teams = Teams(table)
    for counted in answers:
        panel = open_panel(ann.client, ann.view(), "match")
        assert 'name="with_live_round"' in panel.html
        told = len(panel.messages)
        assert len(submit(ann.client, *forms(panel, "match"), with_live_round=int(counted)).messages) == told + 1
    ann.act("winner", word=teams.our_word)
    for _ in range(2):
        assert scored(table.view().wins) == (dict.fromkeys(teams.ours, 1) if answers[-1] else {})
        table.restart()
    assert saved_rounds(ann)[-1]["match"] == ("2" if True in answers else "1")


def test_a_round_that_ends_while_the_offer_is_open_still_counts_in_the_new_match(open_table):
    table = open_table(*FOUR)
    ann = table["Ann"]
    win(table)
    teams = Teams(table)
    [form] = forms(ann.view("/panel/match"), "match")
    ann.act("winner", word=teams.our_word)
    assert scored(submit(ann.client, form, with_live_round=1).wins) == dict.fromkeys(teams.ours, 1)
