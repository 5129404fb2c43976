"""JSON with several parts that could be the list."""

import json

import pytest

from app.lists import causes
from app.lists.reader import read_list
from tests.lists.helpers import cause, offered


def parts(text, pack=False):
    """{name: entries} of the named parts on offer. Each must be as large as it was said to be."""
    lists = {reading: words for reading, words in offered(text, pack).items() if reading.part_name}
    assert all(reading.size == len(words.entries) for reading, words in lists.items())
    return {reading.part_name: words.entries for reading, words in lists.items()}


@pytest.mark.parametrize(
    "text",
    [
        '{"en": ["cat", "owl"], "de": ["Katze", "Eule"]}',
        '{"name": "Pets", "words_en": ["cat", "owl"], "words_de": ["Katze", "Eule"]}',
        '[{"en": "cat", "de": "Katze"}, {"en": "owl", "de": "Eule"}]',
        '[{"id": 1, "word": {"en": "cat", "de": "Katze"}}, {"id": 2, "word": {"en": "owl", "de": "Eule"}}]',
        '[{"lang": "en", "words": ["cat", "owl"]}, {"lang": "de", "words": ["Katze", "Eule"]}]',
        '{"en": {"1": "cat", "2": "owl"}, "de": {"1": "Katze", "2": "Eule"}}',
    ],
)
def test_languages_are_never_mixed_unasked(text):
    assert cause(text) == causes.SEVERAL_LANGUAGES
    assert parts(text) == {"en": ("cat", "owl"), "de": ("Katze", "Eule")}


def test_a_language_may_go_by_its_name_and_all_together_can_be_chosen():
    text = '{"German": ["Katze", "Eule"], "Français": ["chat", "hibou"]}'
    assert cause(text) == causes.SEVERAL_LANGUAGES
    assert [reading.size for reading in offered(text)] == [2, 2, 4]


@pytest.mark.parametrize(
    "value",
    [
        {"en": {"Mill": ["Miller"], "Zoo": []}, "de": {"Mühle": ["Müller"], "Tierpark": []}},
        [
            {"name": {"en": "Mill", "de": "Mühle"}, "roles": [{"en": "Miller", "de": "Müller"}]},
            {"name": {"en": "Zoo", "de": "Tierpark"}, "roles": []},
        ],
        [
            {"name_en": "Mill", "name_de": "Mühle", "roles_en": ["Miller"], "roles_de": ["Müller"]},
            {"name_en": "Zoo", "name_de": "Tierpark", "roles_en": [], "roles_de": []},
        ],
    ],
)
def test_a_packs_roles_follow_its_language(value):
    assert cause(json.dumps(value), pack=True) == causes.SEVERAL_LANGUAGES
    [pack] = (words for reading, words in offered(json.dumps(value), pack=True).items() if reading.part_name == "de")
    assert (pack.entries, pack.roles) == (("Mühle", "Tierpark"), (("Müller",), ()))


@pytest.mark.parametrize(
    ("text", "pack"),
    [
        ('{"ui": {"start": "Старт", "back": "Назад", "stop": "Стоп"}, "town": {"bank": "Банк", "zoo": "Зоо"}}', False),
        ('{"ui": {"start": "Старт", "stop": "Стоп"}, "town": {"bank": "Банк", "zoo": "Зоо"}}', True),
        ('{"translation": {"town": {"Bank": "Банк", "Zoo": "Зоо"}}}', True),
    ],
)
def test_a_nested_translation_file_offers_its_texts_and_not_its_keys(text, pack):
    assert cause(text, pack=pack) == causes.IS_TRANSLATIONS
    assert parts(text, pack)["town"] == ("Банк", "Зоо")


@pytest.mark.parametrize(
    ("text", "pack"),
    [
        ('{"Town": ["Bank", "Zoo"], "Coast": ["Pier", "Dune"]}', False),
        ('[{"name": "Town", "words": ["Bank", "Zoo"]}, {"name": "Coast", "words": ["Pier", "Dune"]}]', False),
        ('{"Town": {"Bank": {"roles": []}, "Zoo": {}}, "Coast": {"Pier": {"roles": []}, "Dune": {}}}', True),
    ],
)
def test_groups_are_read_together_and_each_is_offered(text, pack):
    assert read_list(text, pack=pack).entries == ("Bank", "Zoo", "Pier", "Dune")
    assert parts(text, pack) == {"Town": ("Bank", "Zoo"), "Coast": ("Pier", "Dune")}


@pytest.mark.parametrize("value", [{"hint": "tall"}, {"taboo": ["tall", "stone"]}, ["tall", "stone"]])
def test_keys_that_may_be_the_words_are_offered_even_if_one_is_a_heading(value):
    words = ("Wort", *(f"Turm{letter}" for letter in "abcdefghijklmnop"))
    text = json.dumps(dict.fromkeys(words, value))
    assert cause(text) == causes.SEVERAL_PARTS
    assert next(iter(offered(text).values())).entries == words
