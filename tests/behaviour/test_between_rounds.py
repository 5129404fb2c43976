"""From the end of one round to the next deal, and what the screen leaves out."""

import re

import pytest

from app.testing import View
from tests.behaviour.helpers import (
    FOUR,
    Cast,
    Teams,
    champions,
    choices,
    forms,
    numbers,
    open_panel,
    panel_links,
    prompt,
    score_columns,
    scored,
    submit,
    win,
)


def main_button(phone):
    """The dock's form whose button stands out, if any."""
    found = re.findall(r"<form(?:(?!</form>).)*primary.*?</form>", prompt(phone.view()).html, re.DOTALL)
    return next((form for each in found for action in ("start", "winner") for form in forms(View(each), action)), None)


def header(table):
    return View(re.search(r"<span data-round.*?</span>", table.view().html, re.DOTALL)[0])


@pytest.mark.parametrize("ending", ["right guess", "wrong guess", "claim"])
def test_the_main_button_agrees_with_what_was_declared_and_deals_again(seat, ending):
    table = seat(*FOUR)
    teams = Teams(table)
    if ending == "claim":
        table["Ann"].act("claim", player=teams.ours)
        table.clock.advance(60)
    else:
        table["Ann"].act("guess", word=teams.their_word if ending == "right guess" else teams.unheld[0])
    taps = [(phone.client, main_button(phone)) for phone in table]
    assert scored(table.view().wins) == {}
    for client, form in taps:
        page = submit(client, form)
        assert (page.error, page.round, page.ending(1)) == (None, 2, "won")
    assert scored(table.view().wins) == dict.fromkeys(teams.theirs if ending == "wrong guess" else teams.ours, 1)


def test_agreeing_does_not_replace_a_result_that_came_first(open_table):
    table = open_table(*FOUR)
    teams = Teams(table)
    table["Ann"].act("guess", word=teams.their_word)
    agree = main_button(table["Ann"])
    table["Bob"].act("winner", word=teams.their_word)
    page = submit(table["Ann"].client, agree)
    assert page.error and (page.round, scored(page.wins)) == (1, dict.fromkeys(teams.theirs, 1))


def test_agreeing_after_someone_else_has_dealt_says_that_nothing_was_recorded(open_table):
    table = open_table(*FOUR)
    teams = Teams(table)
    table["Ann"].act("guess", word=teams.their_word)
    agree = main_button(table["Ann"])
    Teams(table)
    page = submit(table["Ann"].client, agree)
    assert page.error and (page.round, page.ending(1)) == (2, "unrecorded")


def test_agreeing_on_the_last_round_of_a_match_shows_its_winners_and_deals_nothing(open_table):
    table = open_table(*FOUR)
    table["Ann"].act("match", rounds=1)
    teams = Teams(table)
    table["Ann"].act("guess", word=teams.their_word)
    assert len(forms(table["Bob"].view(), "winner")) == 2
    page = submit(table["Bob"].client, main_button(table["Bob"]))
    assert (page.round, champions(page)[0][1:]) == (1, sorted(teams.ours))


@pytest.mark.parametrize("game", ["castlefall", "spyfall"])
def test_with_nothing_declared_dealing_is_not_the_main_button(open_table, game):
    ann = open_table(*FOUR)["Ann"]
    ann.act("start", game=game)
    ann.act("end")
    assert main_button(ann) is None
    assert submit(ann.client, *forms(ann.view(), "start")).round == 2


def test_the_declare_box_does_not_replace_a_result_but_a_programs_winner_does(open_table):
    table = open_table(*FOUR)
    teams, ann = Teams(table), table["Ann"]
    [box] = forms(open_panel(ann.client, open_panel(ann.client, ann.view(), "more"), "declare"), "winner")
    assert not submit(ann.client, box, word=teams.our_word).error
    late = submit(ann.client, box, word=teams.their_word)
    assert late.error and scored(late.wins) == dict.fromkeys(teams.ours, 1)
    ann.act("winner", word=teams.their_word)
    assert scored(table.view().wins) == dict.fromkeys(teams.theirs, 1)


def test_after_a_bare_timer_has_run_out_the_table_can_play_on(open_table):
    table = open_table(*FOUR)
    Teams(table)
    table["Ann"].act("timer")
    table.clock.advance(60)
    page = submit(table["Bob"].client, *forms(prompt(table["Bob"].view()), "timer"))
    assert (page.phase, page.remaining) == ("playing", None)
    assert panel_links(prompt(page), "claim")


def test_the_header_counts_the_rounds_of_the_match_and_then_gives_no_number(open_table):
    table = open_table(*FOUR)
    win(table)
    assert numbers(header(table)) == [1]
    table["Ann"].act("match", rounds=2)
    Teams(table)
    assert numbers(header(table)) == [1, 2]
    table["Ann"].act("start", game="castlefall", misdeal=1)
    assert numbers(header(table)) == [1, 2]
    win(table)
    assert numbers(header(table)) == [2, 2]
    Teams(table)
    assert header(table).text and numbers(header(table)) == []


def test_the_dock_offers_a_new_match_only_when_one_is_over_and_of_the_last_length(open_table):
    table = open_table(*FOUR)
    ann = table["Ann"]
    ann.act("match", rounds=2)
    for is_over in (False, True):
        win(table)
        assert (len(panel_links(prompt(ann.view()), "match")), len(panel_links(ann.view(), "match"))) == (is_over, 1)
    assert choices(open_panel(ann.client, ann.view(), "match"), "rounds") == ["2"]


def test_the_last_round_is_folded_away_unless_it_lacks_a_result(open_table):
    table = open_table(*FOUR)
    first = Teams(table)
    Teams(table)

    def is_open():
        page = table["Ann"].view()
        assert page.revealed(1) == first.cards
        return " open" in re.search(r'<details id="past-[^>]*"([^">]*)>', page.html)[1]

    assert is_open()
    table["Ann"].act("winner", round=1, word=first.our_word)
    assert not is_open()


def test_saying_that_the_spy_was_convicted_asks_who_accused(open_table):
    table = open_table(*FOUR)
    cast, ann = Cast(table), table["Ann"]
    ann.act("end")
    assert ["spy_convicted"] not in [fields["ending"] for _, fields in forms(ann.view(), "result")]
    answers = forms(open_panel(ann.client, ann.view(), "result"), "result")
    answers = [form for form in answers if "accuser" in form[1]]
    assert [fields["accuser"] for _, fields in answers] == [[phone.name] for phone in cast.innocents] + [[""]]
    assert submit(ann.client, answers[1]).points[cast.innocents[1].name] == 2


def test_naming_the_accuser_does_not_replace_a_result_that_came_first(open_table):
    table = open_table(*FOUR)
    Cast(table)
    ann = table["Ann"]
    ann.act("end")
    page = ann.view()
    table["Bob"].act("result", ending="full_circle")
    late = submit(ann.client, forms(open_panel(ann.client, page, "result"), "result")[0])
    assert late.error and late.ending(1) == "full_circle"


def test_a_wrong_guess_has_a_note_that_a_right_one_lacks(open_table):
    table = open_table(*FOUR)
    cast = Cast(table)
    cast.spy.act("reveal")
    cast.spy.act("guess", word=cast.elsewhere)
    assert 'class="note"' in table.view().html
    cast.spy.act("result", ending="right_guess")
    assert 'class="note"' not in table.view().html


def test_an_all_spies_round_offers_no_result(open_table):
    ann = open_table(*FOUR)["Ann"]
    ann.act("settings", all_spies=1)
    ann.act("start", game="spyfall")
    ann.act("end")
    for page in (ann.view(), ann.view("/history"), ann.view("/panel/result", round=1)):
        assert not panel_links(page, "result") and not forms(page, "result")


def test_who_asks_next_is_offered_only_during_the_questioning(open_table):
    table = open_table(*FOUR)
    Cast(table)
    assert panel_links(table["Ann"].view(), "ask")
    table.clock.advance(900)
    assert not panel_links(table["Ann"].view(), "ask")


def test_only_a_game_that_the_room_has_played_has_a_column_and_the_hooks_stay(seat):
    table = seat(*FOUR)
    Cast(table)
    table["Ann"].act("end")
    for page in (table.view(), table["Ann"].view("/history")):
        assert score_columns(page) == ["Spyfall"]
    assert table.view().wins == dict.fromkeys(FOUR, 0)
    Teams(table)
    table["Ann"].act("match")
    assert score_columns(table.view()) == ["Castlefall", "Spyfall"]


def test_the_all_spies_menu_is_short_but_keeps_any_number_that_was_set(open_table):
    ann = open_table("Ann")["Ann"]
    ann.act("settings", all_spies=37)
    menu = re.search(r'<select name="all_spies".*?</select>', ann.view("/panel/settings").html, re.DOTALL)[0]
    assert menu.count("<option") == 5 and "selected>37<" in menu
