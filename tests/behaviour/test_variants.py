"""Two spies, all spies, combined lists, a smaller pool, a paused start and question ideas."""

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
    accuse_and_vote,
    add_list,
    card_back,
    champions,
    made_up_words,
    numbers,
    open_panel,
    refused,
    saved_rounds,
    scored,
)


def deal(table, **settings):
    """Returns the spies' phones, and everyone else's."""
    table["Ann"].act("settings", **settings)
    table["Ann"].act("start", game="spyfall")
    spies = [phone for phone in table if phone.view("/poll").spy]
    return spies, [phone for phone in table if phone not in spies]


def test_two_spies_need_six_players_and_each_card_says_what_is_in_force(open_table):
    backs = set()
    for names, setting, count in ((SIX, 1, 1), (SIX, 2, 2), (FIVE, 2, 1)):
        table = open_table(*names)
        assert len(deal(table, spies=setting)[0]) == count
        [back] = {card_back(phone.view()).text.replace(phone.name, "") for phone in table}
        backs.add(back)
    assert len(backs) == 3


@pytest.mark.parametrize("which", [0, 1])
def test_convicting_either_spy_wins_for_the_rest(seat, which):
    table = seat(*SIX)
    spies, rest = deal(table, spies=2)
    table.restart()
    accuse_and_vote(table, rest[0], spies[which], "yes")
    view = table.view()
    assert scored(view.points) == {phone.name: 1 for phone in rest} | {rest[0].name: 2}
    assert [name for name, held in view.revealed(1).items() if held is None] == [phone.name for phone in spies]


def test_a_spy_who_convicts_the_other_is_credited_with_no_extra_point(open_table):
    table = open_table(*SIX)
    spies, rest = deal(table, spies=2)
    accuse_and_vote(table, *spies, "yes")
    as_played = table.view()
    assert scored(as_played.points) == {phone.name: 1 for phone in rest}
    rest[0].act("result", ending="spy_convicted")
    assert table.view().html == as_played.html


@pytest.mark.parametrize("which", [0, 1])
def test_either_spy_may_reveal_for_one_guess_and_they_score_together(open_table, which):
    table = open_table(*SIX)
    spies, rest = deal(table, spies=2)
    spies[which].act("reveal")
    refused(spies[1 - which], "reveal")
    spies[1 - which].act("guess", word=rest[0].view().secret)
    assert scored(table.view().points) == {phone.name: 4 for phone in spies}
    rest[0].act("result", ending="full_circle")
    assert scored(table.view().points) == {phone.name: 2 for phone in spies}


@pytest.mark.parametrize("ending", ["conviction", "guess", "end"])
def test_an_all_spies_round_shows_the_joke_and_never_scores_or_counts(open_table, ending):
    table = open_table(*FOUR)
    ann = table["Ann"]
    ann.act("match", rounds=1)
    assert deal(table, all_spies=1)[1] == []
    if ending == "conviction":
        accuse_and_vote(table, ann, table["Bob"], "yes")
    elif ending == "guess":
        ann.act("reveal")
        ann.act("guess", word=ann.view().words[0])
    else:
        ann.act("end")
    for correction in ("right_guess", "spy_convicted", "full_circle"):
        view = table.view()
        assert (view.revealed(1), scored(view.points)) == (dict.fromkeys(FOUR), {})
        assert 'class="champions"' not in view.html and not champions(view)
        assert {(row["held"], row["points"]) for row in saved_rounds(ann)} == {("", "0")}
        ann.act("result", ending=correction)


def test_word_lists_combine_without_repeats_and_are_kept_for_the_next_deal(seat):
    table, words = seat(*THREE), made_up_words(8)
    both = [add_list(table["Ann"], words[:5]), add_list(table["Ann"], words[3:])]
    first = Teams(table, list=both, count=4).sample
    table.restart()
    assert sorted(first + Teams(table).sample) == words
    table["Ann"].act("delete-list", list=both[0])
    assert sorted(Teams(table, count=18).sample) == words[3:]


def test_packs_combine_and_each_location_keeps_its_roles(open_table):
    table, roles = open_table(*THREE), {"Mill": "Miller", "Pier": "Angler", "Zoo": "", "Den": ""}
    ann = table["Ann"]
    packs = [add_list(ann, ["Mill: Miller", "Pier: Angler"], "spyfall"), add_list(ann, ["Zoo", "Den"], "spyfall")]
    ann.act("settings", repeat_locations="off")
    for _ in range(4):
        cast = Cast(table, list=packs)
        assert (sorted(table.view().words), set(cast.roles)) == (sorted(roles), {roles[cast.location]})
    assert len(Cast(table, list=["around-town", "far-and-away"]).views["Ann"].words) == 60
    refused(ann, "start", 422, game="spyfall", list=[packs[0], "everyday"])


def test_a_smaller_pool_is_all_that_the_table_sees_and_can_guess(seat):
    table = seat(*THREE)
    pack = Cast(table).views["Ann"].words
    cast = Cast(table, pool=5)
    pool = table.view().words
    assert len(pool) == 5 and cast.location in pool and all(view.words == pool for view in cast.views.values())
    assert numbers(card_back(cast.spy.view())) == [5]
    cast.spy.act("reveal")
    refused(cast.spy, "guess", word=next(place for place in pack if place not in pool))
    assert [len(Cast(table, **size).views["Ann"].words) for size in ({}, {"pool": ""}, {"pool": 99})] == [5, 30, 30]
    refused(cast.spy, "start", 422, game="spyfall", pool=1)


def test_a_setting_starts_the_clock_paused(open_table):
    table = open_table(*THREE)
    deal(table, start_paused="on")
    table.clock.advance(50)
    assert (table.view().paused, table.view().remaining) == (True, SPYFALL_SECONDS)
    table["Bob"].act("resume")
    table.clock.advance(5)
    assert table.view().remaining == SPYFALL_SECONDS - 5


def test_anyone_may_ask_for_question_ideas_and_nobody_is_told(open_table):
    table = open_table(*THREE)
    spy = Cast(table).spy
    version = table.view().version
    assert open_panel(spy.client, spy.view(), "idea").version == version
    assert len({View(spy.client.get("/r/test/panel/idea", headers=HTMX).text).text for _ in range(20)}) > 5
    assert table.view().version == version
