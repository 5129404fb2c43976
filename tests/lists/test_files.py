import json

import pytest

from app.games.notices import Malformed, TooLarge
from app.lists.reader import read_list
from app.lists.wordlist import MAX_BYTES, MAX_LINES, MAX_LOCATIONS, MAX_WORDS
from app.sentences import say

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def refusal(source, ground, game="castlefall"):
    with pytest.raises(ground) as raised:
        read_list(source, game)
    return say(raised.value.notice)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("words", [("café", "owl"), ("фонарь", "якорь"), ("一月", "上海", "猫")])
def test_every_unicode_encoding_and_line_end(words, line_end, encoding, mark):
    sheet = ["Word,By", *(f"{word},A" for word in words)]
    for lines in (words, sheet, json.dumps(words, indent=1, ensure_ascii=False).split("\n")):
        assert read_list((mark + line_end.join(lines)).encode(encoding), "castlefall").entries == words


def test_western_text_is_read_as_windows_1252():
    words = ("Größe", "œuf", "l’été", "ação", "pääsiäinen", "¿qué?", "Ærø")
    assert read_list("\n".join(words).encode("cp1252"), "castlefall").entries == words


def test_a_stray_control_byte_is_dropped():
    assert read_list(b"lan\0tern\r\nanchor\r\n\x1a", "castlefall").entries == ("lantern", "anchor")


@pytest.mark.parametrize(
    "data",
    [
        "lantern\nanchor\nкот".encode("cp1251"),
        "φανάρι\nάγκυρα".encode("cp1253"),
        "łódka\nksiążka".encode("cp1250"),
        "猫\n狗".encode("gbk"),
        "ねこ\nいぬ".encode("shift_jis"),
        "café\npiñata".encode("mac_roman"),
        "café\npiñata".encode("cp850"),
        "café\n".encode() + "piñata".encode("cp1252"),
    ],
)
def test_other_code_pages_are_refused(data):
    assert "Save it as UTF-8" in refusal(data, Malformed)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"PK\x03\x04\x14\0", "workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "workbook"),
        (b"\x89PNG\r\n\x1a\n", "image"),
        (b"\xff\xd8\xff\xe0", "image"),
        (b"\0\0\0\x18ftypheic", "image"),
        (b"\x1f\x8b\x08", "archive"),
        (b"%PDF-1.7\ncat\nowl", "PDF"),
        (b"{\\rtf1 cat\\par owl}", "RTF"),
        ("<!DOCTYPE html>\n<p>cat\n<p>owl".encode("utf-16"), "HTML"),
        (bytes(range(256)), "not plain text"),
        ("cat\nowl".encode("utf-16")[:-1], "damaged"),
        (b"[" * 500_000, "nested"),
        (b'{"a":' * 21 + b"1" + b"}" * 21, "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_kinds_of_file_are_named(source, cause):
    assert cause in refusal(source, Malformed)


def test_size_limit_counts_bytes():
    largest = "cat\nowl\n# ".ljust(MAX_BYTES, "x")
    assert read_list(largest.encode(), "castlefall").entries == ("cat", "owl")
    assert "1 MB" in refusal(largest.encode() + b"x", TooLarge)
    assert "1 MB" in refusal(largest[:-1] + "é", TooLarge)


@pytest.mark.parametrize(("game", "limit"), [("castlefall", MAX_WORDS), ("spyfall", MAX_LOCATIONS)])
def test_entry_limit_counts_distinct_entries_even_on_one_line(game, limit):
    full = ", ".join(f"w{number}" for number in range(limit))
    assert len(read_list(full + ", W0", game).entries) == limit
    assert f"more than {limit:,}" in refusal(full + ", extra", TooLarge, game)


def test_line_limit():
    assert "100,000 lines" in refusal("a\n" * (MAX_LINES + 1), TooLarge)


@pytest.mark.parametrize("character", ["x", "น้", "👨\u200d👩\u200d👧"])
def test_length_limit_counts_characters_as_they_are_seen(character):
    assert read_list(f"owl\n{character * 60}", "castlefall").entries[1] == character * 60
    assert "longer than 60" in refusal(f"owl\n{character * 61}", Malformed)
    assert "longer than 60" in refusal(f"Zoo\nBank: {character * 61}", Malformed, "spyfall")


def test_an_endless_stack_of_marks_is_too_long_and_is_quoted_short():
    sentence = refusal("owl\na" + "\u0301\u0316" * 100_000, Malformed)
    assert "longer than 60" in sentence
    assert len(sentence) < 200
