"""Over thousands of seeded deals, nothing about a secret follows from a seat, the starter or the last deal."""

from collections import Counter
from itertools import pairwise
from math import comb, sqrt
from random import Random

import pytest

from app.games import GAMES, drawing
from tests.games.helpers import tap_by

DEALS = 4000
WORDS = ("ash", "elm", "fir", "oak")
ROLES = tuple("1234567")


def seats(count):
    return tuple("ABCDEFGHIJKL"[:count])


def assert_uniform(outcomes, kinds):
    """A chi-squared test that a fair source fails about once in a million (Wilson and Hilferty's bound)."""
    counts = Counter(outcomes)
    expected, spread = counts.total() / kinds, 2 / (9 * (kinds - 1))
    assert len(counts) == kinds
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    assert statistic < (kinds - 1) * (1 - spread + 4.75 * sqrt(spread)) ** 3


def deals_of(game, players, sample_size=None, **settings):
    rng, tap = Random(players), tap_by("B", seats(players), seats(players), **settings)
    stock = drawing.Stock(WORDS, (ROLES,) * len(WORDS), drawing.UsedEntries(), sample_size)
    return [GAMES[game].deal(tap, stock, rng)[0] for _ in range(DEALS)]


def castlefall_deals(players):
    return deals_of("castlefall", players)


def spyfall_deals(players, **options):
    return deals_of("spyfall", players, **options)


@pytest.mark.parametrize(("players", "splits"), [(3, 3), (4, 3), (5, comb(5, 2)), (8, comb(8, 4) // 2)])
def test_every_balanced_split_into_teams_is_equally_likely(players, splits):
    assert_uniform((deal.team_of("A").members for deal in castlefall_deals(players)), splits)


def test_teams_do_not_depend_on_the_last_deal():
    assert_uniform(pairwise(deal.team_of("A").members for deal in castlefall_deals(4)), 3 * 3)


def test_every_pair_of_different_words_is_equally_likely():
    assert_uniform(((deal.team_of("A").word, deal.rivals_of("A").word) for deal in castlefall_deals(5)), 4 * 3)


def test_a_players_order_says_nothing_of_the_team_words_or_of_a_teammates_order():
    deals = castlefall_deals(4)

    def places(deal, *words):
        return tuple(map(deal.words_for("A").index, words))

    assert_uniform((deal.words_for("A") for deal in deals), 24)
    assert_uniform((places(deal, deal.team_of("A").word, deal.rivals_of("A").word) for deal in deals), 4 * 3)
    assert_uniform((places(deal, deal.words_for(deal.team_of("A").members[1])[0]) for deal in deals), 4)


@pytest.mark.parametrize("players", [3, 4, 8, 12])
def test_each_seat_the_starters_too_is_the_spy_equally_often(players):
    assert_uniform((deal.spies for deal in spyfall_deals(players)), players)


def test_the_spy_does_not_depend_on_the_last_deal():
    assert_uniform(pairwise(deal.spies for deal in spyfall_deals(4)), 4 * 4)


@pytest.mark.parametrize("players", [4, 12])
def test_a_players_role_says_nothing_of_who_the_spy_is(players):
    deals = [deal for deal in spyfall_deals(players) if deal.spies != ("B",)]
    assert_uniform(((deal.roles[1], deal.spies) for deal in deals), len(ROLES) * (players - 1))


def test_every_pair_of_spies_is_equally_likely():
    assert_uniform((deal.spies for deal in spyfall_deals(6, spies="2")), comb(6, 2))


def test_one_round_in_n_is_all_spies_whatever_the_last_one_was():
    assert_uniform(pairwise(deal.all_spies for deal in spyfall_deals(4, all_spies="2")), 2 * 2)
    assert sum(deal.all_spies for deal in spyfall_deals(4, all_spies="10")) == pytest.approx(DEALS / 10, rel=0.2)


def test_a_pool_says_nothing_of_which_of_its_locations_was_drawn():
    assert_uniform(((deal.locations, deal.location) for deal in spyfall_deals(4, sample_size=2)), comb(4, 2) * 2)


def test_every_location_is_equally_likely_whatever_the_last_one_was():
    rng, recent, drawn = Random(0), (), []
    for _ in range(DEALS):
        location, _, recent = drawing.draw_location(WORDS, recent, True, rng)
        drawn.append(location)
    assert_uniform(pairwise(drawn), 4 * 4)


@pytest.mark.parametrize("dealt", [0, 17], ids=["fresh list", "nearly used up"])
def test_every_unused_word_is_equally_likely(dealt):
    rng = Random(0)
    draws = (drawing.draw_words(20, 2**dealt - 1, 2, rng)[0] for _ in range(DEALS))
    assert_uniform((position for drawn in draws for position in drawn), 20 - dealt)
