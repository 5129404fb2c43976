from pathlib import Path

import pytest
import regex

from app.games.spyfall.ideas import IDEAS
from app.lists.reader import read_list
from app.lists.wordlist import repeat_key

WORDLISTS = Path(__file__).parents[2] / "wordlists"


def shipped(game):
    paths = sorted((WORDLISTS / game).glob("*.txt"))
    return {path.stem: read_list(path.read_bytes(), pack=game == "spyfall") for path in paths}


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
    themes = {name for name, words in LISTS.items() if name not in ("everyday", "emoji") and len(words.entries) >= 150}
    assert len(themes) >= 6
    assert "children" in themes


def test_picture_cards_run_from_1_to_84():
    assert LISTS["picture-cards"].entries == tuple(map(str, range(1, 85)))


@pytest.mark.parametrize("name", LISTS)
def test_each_word_fits_its_tile(name):
    assert [word for word in LISTS[name].entries if len(word) > 16 or max(map(len, word.split())) > 11] == []


def test_three_packs_of_thirty_share_no_location():
    assert [len(pack.entries) for pack in PACKS.values()] == [30, 30, 30]
    assert len({repeat_key(name) for pack in PACKS.values() for name in pack.entries}) == 90


@pytest.mark.parametrize("name", PACKS)
def test_each_location_has_seven_roles(name):
    assert min(map(len, PACKS[name].roles)) >= 7


def test_the_emoji_deck_has_250_pictures():
    assert len(LISTS["emoji"].entries) >= 250


def test_each_emoji_is_one_character_that_is_drawn_as_a_picture():
    # Components are skin tones and halves of flags, which mean nothing alone.
    picture = regex.compile(r"(?!\p{Emoji_Component})\p{Emoji_Presentation}")
    assert [emoji for emoji in LISTS["emoji"].entries if not picture.fullmatch(emoji)] == []


def test_each_emoji_is_old_enough_for_a_phone_of_2018():
    # Where the emoji of Unicode 10 lie. Python's Unicode tables do not give ages.
    spans = [(0x231A, 0x1F6D2), (0x1F6EB, 0x1F6F8), (0x1F910, 0x1F93E), (0x1F940, 0x1F94C), (0x1F950, 0x1F96B)]
    spans += [(0x1F980, 0x1F997), (0x1F9C0, 0x1F9C0), (0x1F9D0, 0x1F9E6)]
    emoji = LISTS["emoji"].entries
    assert [one for one in emoji if not any(first <= ord(one) <= last for first, last in spans)] == []


def test_each_sense_explains_one_word_of_a_translated_list():
    lines = (WORDLISTS / "senses.txt").read_text(encoding="utf-8").splitlines()
    senses = [line.partition(": ") for line in lines if not line.startswith("#")]
    explained = {word for word, _, sense in senses if sense}
    translated = [LISTS["everyday"], LISTS["children"], *PACKS.values()]
    assert len(explained) == len(senses) > 0
    assert explained - {word for words in translated for word in words.entries} == set()


def test_there_are_sixty_different_ideas_for_a_question():
    assert len({repeat_key(idea.text) for idea in IDEAS}) == len(IDEAS) >= 60
