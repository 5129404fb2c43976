"""Decks in ZIP files, and how pictures look once they are reduced."""

import io
import re
import struct
import tempfile
import zipfile

import pytest
from PIL import Image, ImageCms, ImageStat

from app.lists.archives import MAX_ENTRIES, MAX_UNPACKED_BYTES
from app.lists.pictures import LeftOut, read_picture
from tests.behaviour.helpers import THREE, Teams, destination, join, refused, upload
from tests.behaviour.test_pictures import add_deck, key, tiles_of
from tests.support.pictures import encoded, noise, plain


def zipped(contents, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return file.getvalue()


def add_zip(phone, content, **fields):
    return destination(phone.post("lists", picture=upload(content, "Holiday.zip"), **fields))[1]["show"]


def test_an_exported_deck_comes_back_exactly_and_as_a_repeat_where_it_already_is(seat):
    table = seat("Ann")
    ann, zed = table["Ann"], join(table, "Zed", room="other")
    deck = add_deck(ann, noise(0), plain(1))
    exported = ann.get(f"/lists/{deck}").data
    theirs = add_zip(zed, exported)
    assert zed.view("/lists").lists[theirs] == ("Holiday", 2)
    assert [zed.client.get(tile).data for tile in tiles_of(zed, theirs)] == [
        ann.client.get(tile).data for tile in tiles_of(ann, deck)
    ]
    assert len(tiles_of(ann, add_zip(ann, exported, list=deck))) == 2
    as_a_list = ann.post("lists", game="castlefall", file=upload(exported, "Holiday.zip"))
    assert as_a_list.status_code == 422 and 'href="#pictures"' in as_a_list.text


def test_a_zipped_folder_gives_its_pictures_and_names_what_is_not_one(open_table):
    ann = open_table("Ann")["Ann"]
    contents = {"a/": b"", "a/1.png": plain(0), "__MACOSX/a/._1.png": b"x", "in.zip": zipped({"2.png": plain(2)})}
    deck = add_zip(ann, zipped(contents | {"../3.png": plain(3)}))
    page = ann.view("/lists", show=deck)
    assert page.lists[deck][1] == 2 and "in.zip" in page.text and "MACOSX" not in page.text


@pytest.mark.parametrize(
    ("make", "status"),
    [
        (lambda: zipped({}), 422),
        (lambda: zipped({"1.png": plain(0)})[:-30], 422),
        (lambda: zipped({"1.png": plain(0)}, zipfile.ZIP_BZIP2), 422),
        (lambda: zipped({f"{number}.png": b"" for number in range(MAX_ENTRIES + 1)}), 413),
        (lambda: zipped({"1.png": plain(0), "2.png": bytes(MAX_UNPACKED_BYTES)}), 413),
    ],
    ids=["empty", "cut short", "bzip2", "too many", "too large"],
)
def test_a_bad_zip_is_refused_by_name(open_table, make, status):
    assert "Holiday.zip" in refused(open_table("Ann")["Ann"], "lists", status, picture=upload(make(), "Holiday.zip"))


def reduced(content):
    with tempfile.TemporaryFile() as file:
        file.write(content)
        file.seek(0)
        return [Image.open(io.BytesIO(each)) for each in read_picture(file, "photo")]


def display_p3():
    """The sRGB profile, which has the same curves, with the primaries of Display P3."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.292, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, colour in primaries.items():
        [start] = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(value * 65536) for value in colour))
    return bytes(profile)


def test_a_colour_profile_is_honoured():
    photo = encoded(Image.new("RGB", (64, 64), (234, 51, 35)), "JPEG", icc_profile=display_p3(), quality=100)
    for image in reduced(photo):
        assert image.getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=8)


def test_fine_stripes_become_an_even_grey():
    stripes = Image.frombytes("L", (4000, 1), b"\0\xff" * 2000).resize((4000, 200))
    for image in reduced(encoded(stripes)):
        assert ImageStat.Stat(image.convert("L")).stddev[0] < 3


def test_a_jpeg_without_its_last_bytes_is_refused_for_that():
    with pytest.raises(LeftOut) as refusal:
        reduced(encoded(Image.open(io.BytesIO(noise(0))), "JPEG")[:-40])
    assert refusal.value.note.kind == "picture_cut_short"


def test_every_tile_has_its_own_name_which_is_the_same_for_everyone_and_in_every_deal(open_table):
    table = open_table(*THREE)
    deck = add_deck(table["Ann"], *map(plain, range(4)))

    def names(page):
        return {
            (key(source), name) for source, name in re.findall(r'src="([^"]*/picture-[^"]*)"\s+alt="([^"]*)"', page)
        }

    in_the_deck = names(table["Ann"].get("/lists", show=deck).text)
    assert len({name for _picture, name in in_the_deck}) == 4
    for _ in range(2):
        Teams(table, list=deck)
        assert [names(phone.get().text) for phone in table] == [in_the_deck] * 3
