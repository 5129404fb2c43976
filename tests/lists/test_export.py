import json

import pytest

from app.lists import causes
from app.lists.export import editable, export
from app.lists.reader import read_list
from app.lists.wordlist import MAX_BYTES, WordList
from app.refusals import TooLarge
from tests.lists.helpers import cause

PLAIN = WordList(("café", "ice cream"))
AWKWARD = WordList(("word", "#1 fan", "1. x", "a, b", "[x]", '"q', "# castlefall list", "# title: x"))
PACK = WordList(("Café", "Zoo"), (("Cook", "Cook"), ()))


def test_words_are_one_a_line_under_a_marker():
    assert export(PLAIN) == "# castlefall list\ncafé\nice cream\n"
    assert export(PLAIN, marked=False) == "café\nice cream\n"


def test_a_pack_is_a_json_object():
    assert json.loads(export(PACK)) == {"Café": ["Cook", "Cook"], "Zoo": []}
    assert "Café" in export(PACK, marked=False)


def test_marked_words_are_taken_literally_even_after_notepad():
    assert read_list(export(AWKWARD).replace("\n", "\r\n").encode("utf-16"), pack=False) == AWKWARD


@pytest.mark.parametrize("name", ["name", "locations", "custom_locations", "words", "roles", "# x", "a: b"])
def test_a_pack_reads_back_whatever_its_locations_are_called(name):
    again = read_list(export(WordList((name, "title"), (("a, b", "c"), ()))), pack=True)
    assert (again.entries, again.roles, again.title) == ((name, "title"), (("a, b", "c"), ()), None)


def test_editable_text_is_plain_where_that_is_safe():
    assert editable(PLAIN) == "café\nice cream\n"
    assert editable(PACK) == "Café: Cook, Cook\nZoo\n"


def test_editable_words_are_the_export_otherwise():
    assert editable(AWKWARD) == export(AWKWARD)


def test_an_editable_pack_has_quotes_where_it_needs_them():
    pack = WordList(("UsedEntries 9: Galley", "# Zoo", "Paris, Texas"), (("Guard, armed", 'The "chef"'), ("Vet",), ()))
    assert editable(pack) == '"UsedEntries 9: Galley": "Guard, armed", "The ""chef"""\n"# Zoo": Vet\n"Paris, Texas"\n'


def test_the_largest_list_exports_within_the_limit():
    count, spare = divmod(MAX_BYTES - len("# castlefall list\n"), 60)
    lines = "".join(f"{number:x>59}\n" for number in range(count - 1)) + "y" * 59 + "\n" + "z" * (spare - 1)
    words = read_list(lines, pack=False)
    assert len(export(words).encode()) == MAX_BYTES
    assert read_list(export(words).encode(), pack=False) == words
    assert cause(lines + "z", TooLarge) == causes.TOO_LARGE


def test_a_pack_that_would_export_too_large_is_refused():
    halls = "".join(f"Hall {number}: " + ("x" * 50 + ",") * 1000 + "\n" for number in range(20))
    assert cause(halls, TooLarge, pack=True) == causes.TOO_LARGE
