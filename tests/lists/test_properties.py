import json
import re
import unicodedata
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import app.lists
from app.games.notices import Malformed, TooLarge
from app.games.words import fold
from app.lists.export import editable, export
from app.lists.reader import read_list
from app.sentences import say
from app.sentences.lists import LIST_SENTENCES

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
KEYS = ["name", "Word", "words", "Location", "locations", "roles", "Role 1", "cat", "owl", "Total"]
PIECES = [*KEYS, *"\n\n\n\r\t,,;|:\"'#[]{}()1é、 \0\u0301\u200d\u202e\ud800", ", ", "- ", "2. ", "sep=;\n", "# title:"]

games = st.sampled_from(["castlefall", "spyfall"])
list_like_text = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
json_text = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(PIECES) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=12,
).map(json.dumps)


def check_list_or_refusal(source, game):
    try:
        words = read_list(source, game)
    except (Malformed, TooLarge) as refusal:
        assert not UNSAFE.search(say(refusal.notice))
        return
    assert len(set(map(fold, words.entries))) == len(words.entries) >= 2
    assert len(words.roles) == (len(words.entries) if game == "spyfall" else 0)
    for text in (*words.entries, *(role for roles in words.roles for role in roles), words.title or "untitled"):
        assert text and text == unicodedata.normalize("NFC", " ".join(text.split()))
        assert not UNSAFE.search(text)
    assert not UNSAFE.search(" ".join(map(say, words.notes)))
    for written in (export(words).encode(), editable(words)):
        again = read_list(written, game)
        assert (again.entries, again.roles) == (words.entries, words.roles)


@seeded
@given(st.binary(), games)
def test_any_bytes_give_a_list_or_a_refusal(source, game):
    check_list_or_refusal(source, game)


@seeded
@given(list_like_text | st.text(), games)
def test_any_text_gives_a_list_or_a_refusal(source, game):
    check_list_or_refusal(source, game)


@seeded
@given(json_text, games)
def test_any_json_gives_a_list_or_a_refusal(source, game):
    check_list_or_refusal(source, game)


def test_the_readers_kinds_are_exactly_those_with_sentences():
    modules = [path for path in Path(app.lists.__file__).parent.glob("*.py") if path.name != "catalogue.py"]
    kinds = {kind for path in modules for kind in re.findall(r'"(list_\w+)"', path.read_text(encoding="utf-8"))}
    assert kinds == set(LIST_SENTENCES)
