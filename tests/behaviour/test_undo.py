"""Taking back the latest move of a live round."""

import re

import pytest

from app.testing import View
from tests.behaviour.helpers import (
    FIVE,
    FOUR,
    HTMX,
    SPYFALL_SECONDS,
    Cast,
    Teams,
    accuse_and_vote,
    announced,
    forms,
    log,
    pass_round_the_circle,
    refused,
    send,
    submit,
)


def dealt(table, seconds=0):
    Cast(table)
    table.clock.advance(seconds)
    return table


def test_anyone_may_undo_a_question_one_step_and_is_named_for_it(seat):
    table = dealt(seat(*FOUR))
    assert table["Di"].view().undo is None
    refused(table["Di"], "undo")
    for name in ("Bob", "Cy"):
        table["Ann"].act("ask", player=name)
    table.restart()
    assert "Ed" in announced(table, table.join("Ed"), "undo")
    assert (table.view().turn, table["Di"].view().undo) == ("Bob", None)
    refused(table["Di"], "undo")
    refused(table["Bob"], "ask", player="Ann")


def test_two_taps_undo_once_and_a_late_one_spares_a_newer_move(open_table):
    table = dealt(open_table(*FOUR))
    table["Ann"].act("ask", player="Bob")
    [form] = forms(table["Cy"].view(), "undo")
    move = table["Cy"].view().undo
    assert submit(table["Cy"].client, form).turn == "Ann"
    refused(table["Di"], "undo", move=move)
    table["Ann"].act("ask", player="Di")
    refused(table["Di"], "undo", move=move)
    assert View(send(table["Di"], "undo", HTMX, round=1, move=table["Di"].view().undo).text).turn == "Ann"


@pytest.mark.parametrize("failed", [False, True], ids=["open", "failed"])
def test_an_accusation_that_is_undone_is_not_spent_and_its_votes_are_gone(seat, failed):
    table = dealt(seat(*FIVE), 100)
    table["Ann"].act("accuse", player="Bob")
    ballot = table.view().ballot
    for name in ("Cy", "Di")[: 1 + failed]:
        table[name].act("vote", choice="no")
    table.clock.advance(20)
    table["Ed"].act("undo")
    view = table.view()
    assert (view.phase, view.paused, view.remaining) == ("playing", False, SPYFALL_SECONDS - 100 - 20 * failed)
    table["Ann"].act("accuse", player="Bob")
    refused(table["Cy"], "vote", ballot=ballot, choice="yes")
    table["Cy"].act("vote", choice="yes")


def test_an_undo_leaves_the_clock_paused_with_the_time_that_it_has(open_table):
    table = dealt(open_table(*FOUR))
    table["Ann"].act("ask", player="Bob")
    table.clock.advance(30)
    table["Ann"].act("pause")
    table["Ann"].act("undo")
    view = table.view()
    assert (view.turn, view.paused, view.remaining) == ("Ann", True, SPYFALL_SECONDS - 30)


@pytest.mark.parametrize("move", ["pass", "turn", "accuse"])
def test_a_turn_of_the_final_circle_can_be_taken_back(open_table, move):
    table = dealt(open_table(*FOUR), SPYFALL_SECONDS)
    if move == "accuse":
        accuse_and_vote(table, table["Ann"], table["Bob"], "no")
    else:
        table["Ann"].act(move, player="Ann" if move == "pass" else "Cy")
    table["Di"].act("undo")
    assert pass_round_the_circle(table, table["Di"]) == list(FOUR)


def test_an_undo_does_not_hand_the_turn_to_someone_who_has_left(open_table):
    table = dealt(open_table(*FOUR))
    table["Ann"].act("ask", player="Cy")
    table["Di"].act("kick", name="Ann")
    table["Di"].act("undo")
    assert table.view().turn == "Bob"


def test_an_undo_follows_a_rename(seat):
    table = dealt(seat(*FOUR))
    table["Ann"].act("ask", player="Cy")
    table["Di"].act("rename", name="Ann", to="Anna")
    table.restart()
    table["Di"].act("undo")
    assert table.view().turn == "Anna"


@pytest.mark.parametrize("then", ["time up", "reveal", "conviction", "end", "next deal"])
def test_nothing_is_undone_past_the_end_of_time_or_anything_uncovered(open_table, then):
    table = open_table(*FOUR)
    cast, ann = Cast(table), table["Ann"]
    ann.act("accuse" if then == "conviction" else "ask", player="Bob")
    move = ann.view().undo
    {
        "time up": lambda: table.clock.advance(SPYFALL_SECONDS),
        "reveal": lambda: cast.spy.act("reveal"),
        "conviction": lambda: ann.act("hands", choice="yes"),
        "end": lambda: ann.act("end"),
        "next deal": lambda: ann.act("start", game="spyfall"),
    }[then]()
    assert ann.view().undo is None
    refused(ann, "undo", move=move)
    refused(ann, "undo", round=1, move=move)


def test_a_claim_and_its_withdrawal_can_be_undone(seat):
    table = seat(*FOUR)
    teams, ann = Teams(table), table["Ann"]
    ann.act("claim", player=teams.ours)
    ann.act("undo")
    assert (table.view().phase, table.view().remaining) == ("playing", None)
    ann.act("claim", player=teams.ours)
    table.clock.advance(20)
    ann.act("timer", stop=1)
    table.clock.advance(300)
    ann.act("undo")
    assert (table.view().phase, table.view().remaining) == ("claimed", 40)


def test_a_claim_that_ran_out_has_shown_the_cards_and_stays(open_table):
    table = open_table(*FOUR)
    table["Ann"].act("claim", player=Teams(table).ours)
    move = table["Ann"].view().undo
    table.clock.advance(60)
    assert table["Ann"].post("undo", round=1, move=move).status_code == 409
    assert table.view().phase == "over"


def undo_button(phone):
    return View(re.search(r"<button[^>]*data-undo.*?</button>", phone.view().html, re.DOTALL)[0]).text


def test_the_button_and_the_announcement_say_which_move(open_table):
    table = open_table(*FOUR)
    ann, buttons, announcements = table["Ann"], [], []

    def make_and_undo(action, **fields):
        ann.act(action, **fields)
        buttons.append(undo_button(ann))
        ann.act("undo")
        announcements.append(log(table)[-1])

    ann.act("start", game="castlefall")
    for action, fields in (("timer", {}), ("claim", {"player": ["Ann", "Bob"]})):
        make_and_undo(action, **fields)
        ann.act(action, **fields)
        make_and_undo("timer", stop=1)
    ann.act("start", game="castlefall")
    ann.act("timer")
    table.clock.advance(60)
    make_and_undo("timer", stop=1)
    ann.act("start", game="spyfall")
    make_and_undo("ask", player="Bob")
    make_and_undo("accuse", player="Bob")
    table.clock.advance(900)
    make_and_undo("turn", player="Bob")
    make_and_undo("pass", player="Ann")
    assert len(set(buttons)) == len(set(announcements)) == 9


@pytest.mark.parametrize("voters", [[], ["Cy"], ["Cy", "Di"]], ids=["nobody", "an open vote", "a failed vote"])
def test_the_page_asks_before_it_undoes_votes(open_table, voters):
    table = open_table(*FOUR)
    ann = table["Ann"]
    ann.act("start", game="spyfall")
    ann.act("accuse", player="Bob")
    for name in voters:
        table[name].act("vote", choice="no")
    page = submit(ann.client, *forms(ann.view(), "undo"))
    assert bool(page.error) == bool(page.undo) == bool(voters)
    if voters:
        [yes] = [form for form in forms(page, "undo") if "sure" in form[1]]
        page = submit(ann.client, yes)
    assert (page.phase, page.undo) == ("playing", None)
