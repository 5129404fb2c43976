"""The sample, the teams and the size of a claim."""

import pytest

from tests.behaviour.helpers import (
    EIGHT,
    FOUR,
    NAMES,
    THREE,
    Teams,
    add_list,
    announced,
    card_back,
    made_up_words,
    numbers,
    prompt,
    refused,
)


def test_everyone_gets_the_same_18_words_in_an_order_of_their_own(seat):
    table = seat(*EIGHT)
    assert "Hal" in announced(table, table["Hal"], "start", game="castlefall")
    orders = [phone.view().words for phone in table]
    assert len(set(orders[0])) == 18
    assert all(sorted(order) == sorted(orders[0]) for order in orders)
    assert len(set(map(tuple, orders))) == 8


def test_a_players_order_and_word_stay_put_across_reloads_moves_and_a_restart(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    table["Bob"].act("move", name="Ann", position=3)
    table["Bob"].act("kick", name="Cy")
    table.restart()
    view = table["Ann"].view()
    assert (view.words, view.secret) == (teams.sample, teams.our_word)


def test_a_watcher_sees_the_sample_sorted(seat):
    table = seat(*THREE)
    assert sorted(Teams(table).sample, key=str.casefold) == table.view().words


def test_the_sample_is_2_to_50_words(seat):
    table = seat(*THREE)
    for count in (2, 50):
        assert len(set(Teams(table, count=count).sample)) == count
    for count in (0, 1, 51):
        refused(table["Ann"], "start", 422, game="castlefall", count=count)


@pytest.mark.parametrize("players", [3, 4, 7, 8, 24])
def test_two_teams_of_nearly_equal_size_hold_two_words_of_the_sample(open_table, players):
    table = open_table(*NAMES[:players])
    teams = Teams(table)
    small, large = sorted((len(teams.ours), len(teams.theirs)))
    assert (small, large) == (players // 2, (players + 1) // 2)
    assert {teams.our_word, teams.their_word} <= set(teams.sample)
    assert numbers(card_back(table["Ann"].view()))[:2] == [large, small]


@pytest.mark.parametrize("game", ["castlefall", "spyfall"])
def test_a_round_needs_three_players_and_a_refused_deal_leaves_the_live_round(seat, game):
    table = seat(*THREE)
    table["Ann"].act("start", game=game)
    table["Ann"].act("kick", name="Cy")
    assert "3" in refused(table["Ann"], "start", game=game)


def test_words_do_not_come_up_again_until_the_list_is_used_up_even_across_a_restart(seat):
    table, words = seat(*THREE), made_up_words(12)
    own = add_list(table["Ann"], words)
    for _ in range(2):
        dealt = []
        for _ in range(3):
            dealt += Teams(table, list=own, count=4).sample
            table.restart()
        assert sorted(dealt) == words


def test_the_last_unused_words_are_dealt_before_any_repeat_also_after_playing_another_list(seat):
    table, words = seat(*THREE), made_up_words(30)
    own, other = add_list(table["Ann"], words), add_list(table["Ann"], ["oak", "elm"])
    first = Teams(table, list=own).sample
    Teams(table, list=other)
    second = Teams(table, list=own).sample
    assert len(set(second)) == 18
    assert {*first, *second} == set(words)


def test_a_list_shorter_than_the_sample_is_used_whole_with_a_note(seat):
    table, words = seat(*THREE), made_up_words(7)
    teams = Teams(table, list=add_list(table["Ann"], words))
    assert sorted(teams.sample) == words
    assert numbers(prompt(table["Bob"].view())) == [7]


def test_fewer_than_two_distinct_words_are_refused(seat):
    refused(seat("Ann")["Ann"], "lists", 422, game="castlefall", text="oak\nOak\n OAK ")


def test_a_list_of_whole_numbers_is_a_word_list(seat):
    table, numbers = seat(*THREE), [str(number) for number in range(1, 13)]
    teams = Teams(table, list=add_list(table["Ann"], numbers))
    assert table.view().words == numbers
    table["Ann"].act("winner", word=teams.our_word)
    assert table.view().wins["Ann"] == 1


def test_an_unknown_list_or_one_for_the_other_game_is_refused(seat):
    ann = seat(*THREE)["Ann"]
    refused(ann, "start", 422, game="castlefall", list="no-such-list")
    refused(ann, "start", 422, game="spyfall", list=add_list(ann, ["oak", "elm"]))


def accepted_claim_sizes(table, players):
    accepted = []
    for size in range(1, players + 1):
        if table["Ann"].post("claim", round=1, player=list(NAMES[:size])).status_code == 303:
            accepted.append(size)
            table["Ann"].act("timer", stop=1)
    return accepted


@pytest.mark.parametrize(
    ("players", "setting", "sizes"),
    [
        (3, "auto", [1, 2]),
        (4, "auto", [2]),
        (5, "auto", [2, 3]),
        (6, "auto", [3]),
        (7, "auto", [3]),
        (8, "auto", [3]),
        (9, "auto", [4]),
        (10, "auto", [4]),
        (11, "auto", [4]),
        (12, "auto", [5]),
        (15, "auto", [6]),
        (7, "exact", [3, 4]),
        (8, "exact", [4]),
        (9, "4of5", [5]),
        (8, "2", [2]),
    ],
)
def test_how_many_players_a_claim_names(open_table, players, setting, sizes):
    table = open_table(*NAMES[:players])
    table["Ann"].act("settings", claim_size=setting)
    table["Ann"].act("start", game="castlefall")
    assert accepted_claim_sizes(table, players) == sizes


@pytest.mark.parametrize("setting", ["3", "4of5"])
def test_a_claim_size_that_no_team_could_meet_falls_back_to_the_default_with_a_note(open_table, setting):
    table = open_table(*FOUR)
    table["Ann"].act("settings", claim_size=setting)
    Teams(table)
    noted = prompt(table["Bob"].view()).text
    assert accepted_claim_sizes(table, 4) == [2]
    table["Ann"].act("settings", claim_size="auto")
    Teams(table)
    assert prompt(table["Bob"].view()).text != noted


def test_the_claim_size_is_fixed_at_the_deal_and_shown_on_the_card(seat):
    table = seat(*EIGHT)
    Teams(table)
    table["Ann"].act("settings", claim_size="2")
    table.join("Ivy")
    assert numbers(card_back(table["Ann"].view())) == [4, 4, 3]
    assert accepted_claim_sizes(table, 8) == [3]
