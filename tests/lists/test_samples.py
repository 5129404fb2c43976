import json
from pathlib import Path

import pytest

from app.games.notices import Malformed
from app.lists.reader import read_list
from app.sentences import say

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
MUST_MENTION = {
    "windows-1252.txt": ["Windows-1252"],
    "comments-blanks-repeats.txt": ["2 repeats"],
    "sheet-with-title.csv": ["title", "header", "other columns"],
    "one-distinct-word.txt": ["two different words"],
    "windows-1251.txt": ["UTF-8", "Western", "paste"],
    "pack-cut-short.json": ["JSON is broken", "line 1"],
}


def read(name):
    return read_list((SAMPLES / name).read_bytes(), EXPECTED[name]["game"])


@pytest.mark.parametrize("name", [name for name in EXPECTED if "entries" in EXPECTED[name]])
def test_sample_gives_its_entries(name):
    words, expected = read(name), EXPECTED[name]["entries"]
    assert list(words.entries) == list(expected)
    assert [list(roles) for roles in words.roles] == (list(expected.values()) if words.game == "spyfall" else [])


@pytest.mark.parametrize("name", [name for name in EXPECTED if "note" in EXPECTED[name]])
def test_sample_says_what_was_dropped_or_assumed(name):
    said = " ".join(map(say, read(name).notes))
    assert [phrase for phrase in MUST_MENTION[name] if phrase not in said] == []


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refused" in EXPECTED[name]])
def test_sample_is_refused_with_its_cause(name):
    with pytest.raises(Malformed) as refusal:
        read(name)
    assert [phrase for phrase in MUST_MENTION[name] if phrase not in say(refusal.value.notice)] == []
