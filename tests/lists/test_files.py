import io
import json

import pytest
from PIL import Image

from app.lists.files import Picture
from app.lists.reader import read_list
from app.lists.wordlist import MAX_BYTES, MAX_CELLS, MAX_LINES, MAX_LOCATIONS, MAX_ROLES, MAX_ROLES_EACH, MAX_WORDS
from app.refusals import Malformed, TooLarge
from tests.lists.helpers import said

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


def refusal(source, ground, pack=False):
    with pytest.raises(ground) as raised:
        read_list(source, pack=pack)
    return str(raised.value.sentence)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("words", [("café", "owl"), ("фонарь", "якорь"), ("一月", "上海", "猫")])
def test_every_unicode_encoding_and_line_end(words, line_end, encoding, mark):
    sheet = ["Word,By", *(f"{word},A" for word in words)]
    for lines in (words, sheet, json.dumps(words, indent=1, ensure_ascii=False).split("\n")):
        assert read_list((mark + line_end.join(lines)).encode(encoding), pack=False).entries == words


def test_western_text_is_read_as_windows_1252():
    words = ("Größe", "œuf", "l’été", "ação", "pääsiäinen", "¿qué?", "Ærø")
    assert read_list("\n".join(words).encode("cp1252"), pack=False).entries == words


def test_a_stray_control_byte_is_dropped():
    assert read_list(b"lan\0tern\r\nanchor\r\n\x1a", pack=False).entries == ("lantern", "anchor")


@pytest.mark.parametrize(
    ("text", "encoding", "name"),
    [
        ("niño montaña corazón", "cp1252", "1252"),
        ("BMW Citroën Renault", "cp1252", "1252"),
        ("lantern anchor кот", "cp1251", "1251"),
        ("φανάρι άγκυρα", "cp1253", "1253"),
        ("등대 바이올린 빙하", "cp949", "949"),
        ("灯笼 小提琴 冰川", "gbk", "18030"),
        ("ねこ いぬ", "shift_jis", "932"),
    ],
)
def test_a_code_page_is_read_and_named(text, encoding, name):
    words = read_list("\n".join(text.split()).encode(encoding), pack=False)
    assert list(words.entries) == text.split()
    assert name in said(words)


@pytest.mark.parametrize("first", ["BMW", "OTTO", "MZ", "ID3"])
def test_a_list_that_begins_like_a_binary_file_is_text(first):
    assert read_list(f"{first}\nowl".encode(), pack=False).entries == (first, "owl")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP", "BMP"])
@pytest.mark.parametrize("padding", [0, MAX_BYTES])
def test_a_picture_of_any_size_is_told_apart(kind, padding):
    Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), kind)
    with pytest.raises(Picture):
        read_list(picture.getvalue() + bytes(padding), pack=False)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"PK\x03\x04\x14\0", "workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "workbook"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "image"),
        (b"\x1f\x8b\x08", "Unpack"),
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
    assert read_list(largest.encode(), pack=False).entries == ("cat", "owl")
    assert "1 MB" in refusal(largest.encode() + b"x", TooLarge)
    assert "1 MB" in refusal(largest[:-1] + "é", TooLarge)


@pytest.mark.parametrize(("pack", "limit"), [(False, MAX_WORDS), (True, MAX_LOCATIONS)])
def test_entry_limit_counts_distinct_entries_even_on_one_line(pack, limit):
    full = ", ".join(f"w{number}" for number in range(limit))
    assert len(read_list(full + ", W0", pack=pack).entries) == limit
    assert f"up to {limit:,}" in refusal(full + ", extra", TooLarge, pack)


def test_line_limit():
    assert "100,000 lines" in refusal("a\n" * (MAX_LINES + 1), TooLarge)


@pytest.mark.parametrize("character", ["x", "น้", "👨\u200d👩\u200d👧"])
def test_length_limit_counts_characters_as_they_are_seen(character):
    assert read_list(f"owl\n{character * 60}", pack=False).entries[1] == character * 60
    assert "longer than 60" in refusal(f"owl\n{character * 61}", Malformed)
    assert "longer than 60" in refusal(f"Zoo\nBank: {character * 61}", Malformed, pack=True)


def test_an_endless_stack_of_marks_is_too_long_and_is_quoted_short():
    sentence = refusal("owl\na" + "\u0301\u0316" * 100_000, Malformed)
    assert "longer than 60" in sentence
    assert len(sentence) < 200


def test_cell_limit():
    assert "250,000 cells" in refusal("a,b," * (MAX_CELLS // 2) + "c", TooLarge)


def test_roles_are_limited_for_each_location_and_in_all():
    roles = ",".join("x" * MAX_ROLES_EACH)
    full = "".join(f"Hall {number}: {roles}\n" for number in range(MAX_ROLES // MAX_ROLES_EACH))
    assert sum(map(len, read_list(full, pack=True).roles)) == MAX_ROLES
    assert "20,000 roles" in refusal(full + "Zoo: Vet", TooLarge, pack=True)
    assert "1,000" in refusal(f"Zoo\nBank: {roles},y", TooLarge, pack=True)
