import json

import pytest

from app.games.notices import TooLarge
from app.lists.export import editable, export
from app.lists.reader import read_list
from app.lists.wordlist import MAX_BYTES, WordList

PLAIN = WordList("castlefall", ("café", "ice cream"))
AWKWARD = WordList("castlefall", ("word", "#1 fan", "1. x", "a, b", "[x]", '"q', "# castlefall list", "# title: x"))
PACK = WordList("spyfall", ("Café", "Zoo"), (("Cook", "Cook"), ()))


def test_words_are_one_a_line_under_a_marker():
    assert export(PLAIN) == "# castlefall list\ncafé\nice cream\n"
    assert export(PLAIN, marked=False) == "café\nice cream\n"


def test_a_pack_is_a_json_object():
    assert json.loads(export(PACK)) == {"Café": ["Cook", "Cook"], "Zoo": []}
    assert "Café" in export(PACK, marked=False)


def test_marked_words_are_taken_literally_even_after_notepad():
    assert read_list(export(AWKWARD).replace("\n", "\r\n").encode("utf-16"), "castlefall") == AWKWARD


@pytest.mark.parametrize("name", ["name", "locations", "custom_locations", "words", "roles", "# x", "a: b"])
def test_a_pack_reads_back_whatever_its_locations_are_called(name):
    again = read_list(export(WordList("spyfall", (name, "title"), (("a, b", "c"), ()))), "spyfall")
    assert (again.entries, again.roles, again.title) == ((name, "title"), (("a, b", "c"), ()), None)


def test_editable_text_is_plain_where_that_is_safe():
    assert editable(PLAIN) == "café\nice cream\n"
    assert editable(PACK) == "Café: Cook, Cook\nZoo\n"


@pytest.mark.parametrize("words", [AWKWARD, WordList("spyfall", ("Bank", "Zoo"), (("Guard, armed",), ()))])
def test_editable_text_is_the_export_otherwise(words):
    assert editable(words) == export(words)


def test_the_largest_list_exports_within_the_limit():
    count, spare = divmod(MAX_BYTES - len("# castlefall list\n"), 60)
    lines = "".join(f"{number:x>59}\n" for number in range(count - 1)) + "y" * 59 + "\n" + "z" * (spare - 1)
    words = read_list(lines, "castlefall")
    assert len(export(words).encode()) == MAX_BYTES
    assert read_list(export(words).encode(), "castlefall") == words
    with pytest.raises(TooLarge, match="list_export_too_large"):
        read_list(lines + "z", "castlefall")


def test_a_pack_that_would_export_too_large_is_refused():
    with pytest.raises(TooLarge, match="list_export_too_large"):
        read_list("Zoo\nBank: " + ("x" * 50 + ",") * 20_000, "spyfall")
