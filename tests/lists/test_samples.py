import json
from pathlib import Path

import pytest

from app.lists import causes
from app.lists.reader import read_list
from app.refusals import Malformed
from tests.lists.helpers import noted, offered

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
REFUSED = [name for name in EXPECTED if EXPECTED[name].keys() & {"refused", "or_refused"}]
NOTES = {
    "windows-1251.txt": [("list_assumed_encoding", "Windows-1251", "фонарь")],
    "windows-1252.txt": [("list_assumed_encoding", "Windows-1252", "café")],
    "windows-1254.txt": [("list_assumed_encoding", "Windows-1254", "ışık")],
    "comments-blanks-repeats.txt": [("list_comments", "# for the picnic"), ("list_repeats", 2, "Lantern, ANCHOR")],
    "sheet-with-title.csv": [
        ("list_title_rows", "Picnic words"),
        ("list_header", "Word, Added by"),
        ("list_unused_columns", "A"),
    ],
}
CAUSES = {
    "one-distinct-word.txt": causes.TOO_FEW_WORDS,
    "pack-one-location.json": causes.TOO_FEW_LOCATIONS,
    "pack-cut-short.json": causes.DAMAGED_JSON.with_values(line=1),
    "pack-translation-keys.json": causes.IS_TRANSLATIONS,
    "pack-yaml.yml": causes.IS_YAML,
    "pack-under-language-key.json": causes.SEVERAL_LANGUAGES,
    "themes-by-language.json": causes.SEVERAL_LANGUAGES,
    "category-keyword.csv": causes.UNCLEAR_WORDS.with_values(text="hint, keyword"),
}
OFFERED = {
    "pack-under-language-key.json": [("등대", "빵집", "수목원")],
    "themes-by-language.json": [
        ("chisel", "mallet", "drizzle", "sleet"),
        ("Meißel", "Holzhammer", "Niesel", "Graupel"),
    ],
    "category-keyword.csv": [("Chisel", "Mallet", "Trowel", "Drizzle", "Sleet", "Gale")],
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
    assert noted(read(name)) == NOTES[name]


@pytest.mark.parametrize("name", REFUSED)
def test_sample_is_refused_with_its_cause(name):
    with pytest.raises(Malformed) as refusal:
        read(name)
    assert refusal.value.sentence == CAUSES[name]


@pytest.mark.parametrize("name", OFFERED)
def test_a_refused_sample_is_one_step_from_its_list(name):
    lists = offered((SAMPLES / name).read_bytes(), pack=EXPECTED[name]["game"] == "spyfall")
    assert set(OFFERED[name]) <= {words.entries for words in lists.values()}
