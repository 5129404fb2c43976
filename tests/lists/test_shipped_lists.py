from pathlib import Path

import pytest

from app.games.words import fold
from app.lists.reader import read_list

WORDLISTS = Path(__file__).parents[2] / "wordlists"


def shipped(game):
    return {path.stem: read_list(path.read_bytes(), game) for path in sorted((WORDLISTS / game).glob("*.txt"))}


LISTS = shipped("castlefall")
PACKS = shipped("spyfall")


@pytest.mark.parametrize("name", LISTS | PACKS)
def test_each_has_a_title_and_needs_no_note(name):
    words = (LISTS | PACKS)[name]
    assert words.title
    assert words.notes == ()


def test_everyday_has_a_thousand_words():
    assert len(LISTS["everyday"].entries) >= 1000


def test_there_are_six_themes_and_one_is_for_children():
    themes = {name for name, words in LISTS.items() if name != "everyday" and len(words.entries) >= 150}
    assert len(themes) >= 6
    assert "children" in themes


def test_picture_cards_run_from_1_to_84():
    assert LISTS["picture-cards"].entries == tuple(map(str, range(1, 85)))


@pytest.mark.parametrize("name", LISTS)
def test_each_word_fits_its_tile(name):
    assert [word for word in LISTS[name].entries if len(word) > 16 or max(map(len, word.split())) > 11] == []


def test_two_packs_of_thirty_share_no_location():
    assert [len(pack.entries) for pack in PACKS.values()] == [30, 30]
    assert len({fold(name) for pack in PACKS.values() for name in pack.entries}) == 60


@pytest.mark.parametrize("name", PACKS)
def test_each_location_has_seven_roles(name):
    assert min(map(len, PACKS[name].roles)) >= 7
