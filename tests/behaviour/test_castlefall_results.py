"""The reveal, and recording who won."""

import pytest

from app.testing import Refused
from tests.behaviour.helpers import FOUR, Cast, Teams, add_list, announced, log, refused, scored


def test_end_and_reveal_uncovers_both_teams_and_scores_nothing(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    assert "Di" in announced(table, table["Di"], "end")
    view = table["Bob"].view()
    assert (view.phase, view.revealed(1), view.secret, scored(view.wins)) == ("over", teams.cards, None, {})
    refused(table["Di"], "end")


@pytest.mark.parametrize("game", ["castlefall", "spyfall"])
def test_the_next_deal_uncovers_the_last_round_whose_winner_can_still_be_tapped(seat, game):
    table = seat(*FOUR)
    teams = Teams(table)
    table["Bob"].act("start", game=game)
    table["Cy"].act("winner", round=1, word=teams.their_word)
    view = table["Di"].view()
    assert (view.round, view.phase, view.revealed(1), view.revealed(2)) == (2, "playing", teams.cards, {})
    assert scored(view.wins) == dict.fromkeys(teams.theirs, 1)


def test_the_table_decides_even_against_what_was_declared(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    table["Ann"].act("guess", word=teams.their_word)
    table["Bob"].act("winner", word=teams.their_word)
    assert scored(table.view().wins) == dict.fromkeys(teams.theirs, 1)


def test_a_round_has_one_result_however_often_it_is_tapped(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    table["Ann"].act("winner", word=teams.our_word)
    before = table.view()
    for phone in table:
        phone.post("winner", round=1, word=teams.our_word)
    assert table.view().html == before.html
    assert scored(before.wins) == dict.fromkeys(teams.ours, 1)


def test_any_past_result_can_be_changed_or_cleared_and_that_is_announced(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    table["Ann"].act("winner", word=teams.our_word)
    for _ in range(3):
        table["Ann"].act("start", game="castlefall")
    late = table.join("Ed")
    assert "Ed" in announced(table, late, "winner", round=1, word=teams.their_word)
    assert scored(table.view().wins) == dict.fromkeys(teams.theirs, 1)
    assert "Ed" in announced(table, late, "winner", round=1, word="")
    assert scored(table.view().wins) == {}
    refused(late, "winner", round=1, word=teams.unheld[0])


def test_a_spyfall_round_takes_no_winning_word(seat):
    table = seat(*FOUR)
    cast = Cast(table)
    refused(cast.spy, "winner", word=cast.location)
    Teams(table)
    refused(cast.spy, "winner", round=1, word=cast.location)


def test_declaring_either_teams_word_mid_round_records_it_and_ends_the_round(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    table["Ann"].act("claim", player=teams.ours)
    table["Ann"].act("winner", word=teams.their_word)
    view = table.view()
    assert (view.phase, view.revealed(1), view.remaining) == ("over", teams.cards, None)
    assert scored(view.wins) == dict.fromkeys(teams.theirs, 1)


@pytest.mark.parametrize(
    "typed", ["CRÈME BRÛLÉE", "  crème   brûlée ", "cre\u0300me bru\u0302le\u0301e", "creme brulee"]
)
def test_a_declared_word_ignores_case_spacing_unicode_form_and_accents(open_table, typed):
    table = open_table(*FOUR)
    teams = Teams(table, list=add_list(table["Ann"], ["Crème brûlée", "oak"]))
    table["Ann"].act("winner", word=typed)
    assert set(scored(table.view().wins)) == {name for name, word in teams.cards.items() if word != "oak"}


def test_accents_count_where_they_tell_two_words_apart(seat):
    table = seat(*FOUR)
    teams = Teams(table, list=add_list(table["Ann"], ["pêche", "péché"]))
    refused(table["Ann"], "winner", word="peche")
    table["Ann"].act("winner", word=teams.our_word.upper())
    assert scored(table.view().wins) == dict.fromkeys(teams.ours, 1)


def test_declaring_a_word_from_outside_the_sample_or_none_is_refused_quietly(seat):
    table = seat(*FOUR)
    Teams(table)
    refused(table["Ann"], "winner", word="not-in-any-list")
    refused(table["Ann"], "winner", 422, word="")


def test_declaring_an_unheld_word_of_the_sample_tells_the_room_who_missed_but_not_the_word(seat):
    table = seat(*FOUR)
    teams = Teams(table, list=add_list(table["Ann"], ["quokka", "zebu", "axolotl"]))
    told = len(log(table))
    with pytest.raises(Refused) as refusal:
        table["Bob"].act("winner", word=teams.unheld[0].upper())
    assert refusal.value.status == 409
    table.restart()
    [notice] = log(table)[told:]
    assert "Bob" in notice and teams.unheld[0] not in notice.lower()
    assert (table.view().phase, scored(table.view().wins)) == ("playing", {})


@pytest.mark.parametrize(
    ("word", "typed"), [("T-shirt", "T shirt"), ("vanilla", "vanilla."), ("ice cream", "Ice-cream!")]
)
def test_a_declared_word_ignores_punctuation(open_table, word, typed):
    table = open_table(*FOUR)
    teams = Teams(table, list=add_list(table["Ann"], [word, "oak"]))
    table["Ann"].act("winner", word=typed)
    assert set(scored(table.view().wins)) == {name for name, held in teams.cards.items() if held == word}


def test_declaring_the_previous_rounds_word_points_to_that_round(open_table):
    table = open_table(*FOUR)
    earlier = Teams(table)
    Teams(table)
    sentence = refused(table["Ann"], "winner", word=earlier.our_word)
    assert "1" in sentence and sentence != refused(table["Ann"], "winner", word="not-in-any-list")
