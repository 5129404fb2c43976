"""A room's own decks of pictures."""

import io
import re
import zipfile

import pytest
from PIL import ExifTags, Image, PngImagePlugin

from app.rooms import picture_decks
from app.testing import View
from tests.behaviour.helpers import THREE, Teams, add_list, destination, join, links, refused, stranger, upload
from tests.support.pictures import encoded, noise, plain

HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"


def files(*contents):
    return [upload(content, f"photo{number}.png") for number, content in enumerate(contents)]


def add_deck(phone, *contents, **fields):
    return destination(phone.post("lists", picture=files(*contents), **fields))[1]["show"]


def tiles(page):
    return list(dict.fromkeys(link for link in links(page) if "/pictures/picture-" in link))


def tiles_of(phone, deck):
    return tiles(phone.get("/lists", show=deck).text)


def key(address):
    return re.search("picture-[0-9a-f]+", address)[0]


def statuses(phone, addresses):
    return [phone.client.get(address).status_code for address in addresses]


def both_sizes(phone, content):
    [tile] = tiles_of(phone, add_deck(phone, content))
    return [phone.client.get(address).data for address in (tile, tile.replace("/tile", "/large"))]


def test_a_deck_is_dealt_guessed_and_kept_in_history_after_it_is_deleted(seat):
    table = seat(*THREE)
    ann = table["Ann"]
    deck = add_deck(ann, *map(plain, range(4)), title="Holiday <b>")
    assert ann.view("/lists").lists[deck] == ("Holiday <b>", 4)
    everything = tiles_of(ann, deck)
    teams = Teams(table, list=deck, words=3)
    assert {frozenset(tiles(phone.get().text)) for phone in table} == {
        frozenset(address for address in everything if key(address) in teams.sample)
    }
    ann.act("delete-list", list=deck)
    assert statuses(ann, everything) == [200 if key(address) in teams.sample else 404 for address in everything]
    ann.act("guess", word=teams.their_word)
    table.restart()
    shown = tiles(ann.get("/history").text)
    assert set(map(key, shown)) == {teams.our_word, teams.their_word}
    assert statuses(ann, shown) == [200, 200]


def test_pictures_are_added_and_removed_later_and_a_repeat_counts_once(seat):
    table = seat("Ann", "Bob")
    ann, bob = table
    deck, other = add_deck(ann, plain(0), plain(1), plain(0)), add_deck(ann, plain(1))
    before = len(table.view().messages)
    assert add_deck(bob, plain(1), plain(2), plain(3), list=deck) == deck
    assert len(table.view().messages) == before + 1
    first, shared, *rest = tiles_of(ann, deck)
    assert len(rest) == 2
    assert bob.post("pictures/remove", list=deck, picture=[key(first), key(shared)]).status_code == 303
    assert (tiles_of(ann, deck), tiles_of(ann, other)) == (rest, [shared])
    assert statuses(ann, [first, shared]) == [404, 200]


def test_a_picture_is_cached_for_good_and_belongs_to_one_room(seat):
    table = seat("Ann")
    ann, zed = table["Ann"], join(table, "Zed", room="other")
    deck = add_deck(ann, plain(0))
    [ours], [theirs] = tiles_of(ann, deck), tiles_of(zed, add_deck(zed, plain(0)))
    response = stranger(table).client.get(ours)
    assert response.mimetype == "image/webp"
    assert response.cache_control.private and response.cache_control.immutable
    assert "Ann" not in ours and key(ours) != key(theirs)
    assert statuses(zed, [ours.replace("/r/test/", "/r/other/"), ours.replace("picture-", "%00")]) == [404, 404]
    assert zed.get(f"/lists/{deck}").status_code == 404
    assert zed.post("pictures/remove", list=deck, picture=key(ours)).status_code == 404
    assert stranger(table).post("pictures/remove", list=deck, picture=key(ours)).status_code == 403
    assert stranger(table).post("lists", picture=files(plain(1))).status_code == 403


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_comes_out_upright_unsquashed_and_without_metadata(open_table, kind):
    lying = Image.new("RGB", (1600, 800), "blue")
    lying.paste("red", (0, 0, 800, 800))
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "secret"
    text.add_text("Author", "secret")
    photo = encoded(lying, kind, exif=exif, xmp=b"secret", comment="secret", pnginfo=text, icc_profile=b"secret")
    for content in both_sizes(open_table("Ann")["Ann"], photo):
        image = Image.open(io.BytesIO(content))
        assert image.height == 2 * image.width < 1600
        assert image.getpixel((image.width - 5, 5)) == pytest.approx((255, 0, 0), abs=10)
        assert b"secret" not in content and not image.getexif()


@pytest.mark.parametrize(
    ("content", "colour"),
    [
        (encoded(Image.new("RGB", (9, 9), "red"), "GIF", append_images=[Image.new("RGB", (9, 9))]), (255, 0, 0)),
        (encoded(Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG"), (255, 0, 0)),
        (encoded(Image.new("RGB", (9, 9), "red"), "JPEG", exif=b"Exif\0\0broken"), (255, 0, 0)),
        (encoded(Image.new("RGB", (5000, 1), "red")), (255, 0, 0)),
        (encoded(Image.new("I;16", (9, 9), 2**15)), (128, 128, 128)),
        (encoded(Image.new("RGBA", (9, 9))), (230, 230, 230)),
    ],
    ids=["animated", "CMYK", "broken EXIF", "one row", "16-bit grey", "transparent"],
)
def test_unusual_pictures_keep_their_colour(open_table, content, colour):
    for kept in both_sizes(open_table("Ann")["Ann"], content):
        assert Image.open(io.BytesIO(kept)).getpixel((0, 0)) == pytest.approx(colour, abs=10)


def test_eighteen_of_the_noisiest_tile_weigh_under_150_kb(open_table):
    tile, _large = both_sizes(open_table("Ann")["Ann"], noise(0, (320, 320)))
    assert 18 * len(tile) < 150_000
    assert Image.open(io.BytesIO(tile)).width > 100


def test_bad_files_are_named_and_cost_none_of_the_good_ones(open_table):
    ann = open_table("Ann")["Ann"]
    bad = {
        "<i>notes.txt": (b"apple\npear", 422),
        "empty.png": (b"", 422),
        "drawing.svg": (b'<svg xmlns="http://www.w3.org/2000/svg"/>', 422),
        "scan.tiff": (encoded(Image.new("RGB", (9, 9)), "TIFF"), 422),
        "cut.png": (noise(0)[:5000], 422),
        "IMG_1.HEIC": (HEIC, 422),
        "heavy.png": (plain(0).ljust(20 * 2**20 + 1), 413),
        "vast.png": (encoded(Image.new("1", (10_000, 6_501))), 413),
    }

    def all_bad():
        return [upload(content, name) for name, (content, _) in bad.items()]

    for file, (_, status) in zip(all_bad(), bad.values(), strict=True):
        assert file[1] in refused(ann, "lists", status, picture=file)
    nothing_saved = View(ann.post("lists", picture=all_bad()).text)
    deck = destination(ann.post("lists", picture=[*files(plain(0)), *all_bad(), *files(plain(1))]))[1]["show"]
    page = ann.view("/lists", show=deck)
    assert set(page.lists) - set(nothing_saved.lists) == {deck}
    assert page.lists[deck][1] == 2
    assert all(name in page.text and name in nothing_saved.text for name in bad)
    add_deck(ann, plain(2), list=deck)
    assert "cut.png" not in ann.view("/lists", show=deck).text


def test_a_deck_of_fewer_than_two_cannot_be_dealt(open_table):
    table = open_table(*THREE)
    ann = table["Ann"]
    deck, twin = add_deck(ann, plain(0), title="Few"), add_deck(ann, plain(0), title="Twin")
    assert "Few" in refused(ann, "start", game="castlefall", list=[deck, twin])
    add_deck(ann, plain(1), list=deck)
    ann.act("start", game="castlefall", list=deck)
    everything = tiles_of(ann, deck)
    assert ann.post("pictures/remove", list=deck, picture=list(map(key, everything))).status_code == 303
    assert "Few" in refused(ann, "start", game="castlefall")
    assert statuses(ann, everything) == [200, 200]
    assert zipfile.ZipFile(io.BytesIO(ann.get(f"/lists/{deck}").data)).namelist() == []


def test_words_and_pictures_stay_apart(open_table):
    ann = open_table(*THREE)["Ann"]
    deck, words = add_deck(ann, plain(0), plain(1)), add_list(ann, ["apple", "pear"])
    refused(ann, "lists", 422, game="castlefall", list=deck, text="plum\nfig")
    refused(ann, "lists", 422, list=words, picture=files(plain(2)))
    refused(ann, "lists", 422, text="plum\nfig", picture=files(plain(2)))
    refused(ann, "lists", 422, game="spyfall", picture=files(plain(2)))
    refused(ann, "lists", 422, picture=upload(b"", ""))
    refused(ann, "pictures/remove", 422, list=words, picture="apple")
    refused(ann, "start", 422, game="spyfall", list=deck)
    assert "<textarea" not in ann.get("/lists", edit=deck).text


def test_a_full_deck_keeps_what_fits(open_table, monkeypatch):
    monkeypatch.setattr(picture_decks, "MAX_PICTURES", 2)  # Two hundred would take half a minute.
    ann = open_table("Ann")["Ann"]
    deck = add_deck(ann, *map(plain, range(4)))
    page = ann.view("/lists", show=deck)
    assert page.lists[deck][1] == 2 and "photo2.png" in page.text
    refused(ann, "lists", list=deck, picture=files(plain(5)))


def test_all_rooms_share_the_hosts_space_and_deleting_frees_it(seat):
    table = seat("Ann", config={"PICTURE_MB": 1})
    ann, zed = table["Ann"], join(table, "Zed", room="other")
    deck = add_deck(ann, *map(noise, range(13)))
    kept = [size for tile in tiles_of(ann, deck) for size in (tile, tile.replace("/tile", "/large"))]
    assert 2**20 - 110_000 < sum(len(ann.client.get(address).data) for address in kept) <= 2**20
    assert "photo0.png" in refused(zed, "lists", picture=files(noise(20)))
    ann.act("delete-list", list=deck)
    assert tiles_of(zed, add_deck(zed, noise(20)))


def test_uploads_can_be_turned_off(open_table):
    ann = open_table("Ann", config={"PICTURE_MB": 0})["Ann"]
    refused(ann, "lists", picture=files(plain(0)))
    assert 'name="picture"' not in ann.get("/lists").text


def test_a_deck_is_exported_as_a_zip_of_its_pictures(open_table):
    ann = open_table("Ann")["Ann"]
    response = ann.get(f"/lists/{add_deck(ann, plain(0), plain(1))}")
    assert response.mimetype == "application/zip"
    archive = zipfile.ZipFile(io.BytesIO(response.data))
    assert [Image.open(archive.open(name)).size for name in archive.namelist()] == [(40, 30), (41, 30)]
