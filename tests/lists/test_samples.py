import json
from pathlib import Path

import pytest

from app.lists.reader import read_list
from app.refusals import Malformed
from tests.lists.helpers import said

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
REFUSED = [name for name in EXPECTED if EXPECTED[name].keys() & {"refused", "or_refused"}]
MUST_MENTION = {
    "windows-1251.txt": ["Windows-1251"],
    "windows-1252.txt": ["Windows-1252"],
    "windows-1254.txt": ["Windows-1254"],
    "comments-blanks-repeats.txt": ["2 repeats", "for the picnic"],
    "sheet-with-title.csv": ["Picnic words", "Word, Added by", "other columns"],
    "one-distinct-word.txt": ["two different words"],
    "pack-one-location.json": ["two different locations"],
    "pack-cut-short.json": ["JSON is broken", "line 1"],
    "pack-translation-keys.json": ["translation file"],
}


def read(name):
    flags = EXPECTED[name].get("flags", [])
    options = dict(zip(flags[::2], flags[1::2], strict=True))
    return read_list(
        (SAMPLES / name).read_bytes(),
        pack=EXPECTED[name]["game"] == "spyfall",
        layout=options.get("--layout"),
        header={"on": True, "off": False}.get(options.get("--header")),
    )


@pytest.mark.parametrize("name", [name for name in EXPECTED if name not in REFUSED])
def test_sample_gives_its_entries(name):
    words, expected = read(name), EXPECTED[name]["entries"]
    assert list(words.entries) == list(expected)
    assert [list(roles) for roles in words.roles] == (list(expected.values()) if isinstance(expected, dict) else [])


@pytest.mark.parametrize("name", [name for name in EXPECTED if "note" in EXPECTED[name]])
def test_sample_says_what_was_dropped_or_assumed(name):
    assert [phrase for phrase in MUST_MENTION[name] if phrase not in said(read(name))] == []


@pytest.mark.parametrize("name", REFUSED)
def test_sample_is_refused_with_its_cause(name):
    with pytest.raises(Malformed) as refusal:
        read(name)
    assert [phrase for phrase in MUST_MENTION[name] if phrase not in str(refusal.value.sentence)] == []
