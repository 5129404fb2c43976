import cProfile
import json
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import app.lists
from app.lists.export import editable, export
from app.lists.notes import NOTES
from app.lists.reader import read_list
from app.lists.wordlist import repeat_key
from app.refusals import Malformed, TooLarge
from app.sentences import remark
from tests.lists.helpers import said

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
KEYS = ["name", "Word", "words", "Location", "locations", "roles", "Role 1", "cat", "owl", "Total"]
PIECES = [*KEYS, *"\n\n\n\r\t,,;|:\"'#[]{}()1é、 \0\u0301\u200d\u202e\ud800", ", ", "- ", "2. ", "sep=;\n", "# title:"]

is_pack = st.booleans()
list_like_text = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
json_text = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(PIECES) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=12,
).map(json.dumps)


def check_list_or_refusal(source, pack, **options):
    try:
        words = read_list(source, pack=pack, **options)
    except (Malformed, TooLarge) as refusal:
        assert not UNSAFE.search(str(refusal.sentence))
        return
    assert len(set(map(repeat_key, words.entries))) == len(words.entries) >= 2
    assert len(words.roles) == (len(words.entries) if pack else 0)
    for text in (*words.entries, *(role for roles in words.roles for role in roles), words.title or "untitled"):
        assert text and text == unicodedata.normalize("NFC", " ".join(text.split()))
        assert not UNSAFE.search(text)
    assert not UNSAFE.search(said(words))
    for written in (export(words).encode(), editable(words)):
        again = read_list(written, pack=pack)
        assert (again.entries, again.roles) == (words.entries, words.roles)


@seeded
@given(st.binary(), is_pack)
def test_any_bytes_give_a_list_or_a_refusal(source, pack):
    check_list_or_refusal(source, pack)


@seeded
@given(list_like_text | st.text(), is_pack)
def test_any_text_gives_a_list_or_a_refusal(source, pack):
    check_list_or_refusal(source, pack)


@seeded
@given(json_text, is_pack)
def test_any_json_gives_a_list_or_a_refusal(source, pack):
    check_list_or_refusal(source, pack)


@seeded
@given(list_like_text, is_pack, st.sampled_from([None, True, False]), st.data())
def test_any_layout_gives_a_list_or_a_refusal(source, pack, header, data):
    layout = data.draw(st.sampled_from(["rows", "columns"] if pack else ["lines", "cells", "1", "2", "9"]))
    check_list_or_refusal(source, pack, layout=layout, header=header)


def calls_to_read(source, pack):
    """Work is counted in calls, which a busy machine does not change."""
    profile = cProfile.Profile()
    with suppress(Malformed, TooLarge), profile:
        read_list(source, pack=pack)
    return sum(entry.callcount for entry in profile.getstats())


@settings(seeded, max_examples=40)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join), is_pack)
def test_work_grows_in_proportion_to_size(unit, pack):
    assert calls_to_read(unit * 800, pack) < 6 * calls_to_read(unit * 200, pack) + 1000


def test_every_kind_of_note_has_a_sentence():
    modules = [path for path in Path(app.lists.__file__).parent.glob("*.py") if path.name != "notes.py"]
    kinds = {kind for path in modules for kind in re.findall(r'(?:note|notice)\("(list_\w+)"', path.read_text("utf-8"))}
    assert kinds and kinds <= set(NOTES)


@pytest.mark.parametrize(
    ("kinds", "values"),
    [
        ("number_columns no_roles", {}),
        ("assumed_unicode", {"encoding": "UTF-16LE"}),
        ("repeat repeats comments section_headings", {"count": 2, "text": "owl"}),
        ("markers", {"text": "a. owl", "entry": "owl"}),
        ("assumed_western garbled title_rows total_row header column unused_columns first_line_kept", {"text": "owl"}),
        ("lines_kept_whole every_cell joined_lines rows_as_locations", {"text": "owl"}),
        ("json_key json_field json_key_as_location", {"text": "owl"}),
    ],
)
def test_notes_that_the_first_release_stored_are_still_worded(kinds, values):
    for kind in kinds.split():
        assert ("owl" in str(remark(f"list_{kind}", **values).worded(NOTES))) == ("text" in values)
