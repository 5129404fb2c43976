"""Listing rooms, and deleting a room or a picture, while the app runs."""

import gzip
import re
from urllib.parse import quote

import pytest

from app.testing import View
from tests.behaviour.helpers import THREE, Teams, add_list, destination, join, links, made_up_words, upload
from tests.support.pictures import noise, plain


def add_deck(phone, *contents):
    """Gives its id, and the address of each tile."""
    deck = destination(phone.post("lists", picture=[upload(content, "a.png") for content in contents]))[1]["show"]
    return deck, [link for link in dict.fromkeys(links(phone.get("/lists", show=deck).text)) if "/tile" in link]


def test_rooms_gives_a_line_for_each_with_the_latest_first(open_table, castlefall, storage):
    table = open_table(*THREE, "Di", config=storage)
    table["Ann"].act("start", game="castlefall")
    table["Ann"].act("start", game="spyfall")
    table["Ann"].act("kick", name="Di")
    table.clock.advance(86_400)
    zoe = join(table, "Zoë", "игра")
    add_deck(zoe, noise(0), noise(1))
    add_list(zoe, made_up_words(20_000))
    code, said = castlefall(storage, "rooms")
    latest, earlier = [line.split() for line in said.splitlines()]
    assert (code, latest[:3], earlier[:3]) == (0, ["игра", "2027-01-16", "08:00"], ["test", "2027-01-15", "08:00"])
    assert (latest[4:8:2], earlier[4:9:2]) == (["1", "0"], ["3", "2", "0.0"])
    assert 0.3 <= float(latest[8]) <= 0.6


def test_a_deleted_room_is_gone_and_its_phones_are_told(open_table, castlefall, storage, tmp_path):
    table = open_table(*THREE, room="rude-name", config=storage)
    other = join(table, "Di", "attic")
    _, [tile] = add_deck(table["Ann"], plain(0))
    table["Ann"].act("start", game="castlefall")
    table["Ann"].act("chat", text="something rude")
    before = table.view()
    never_seated = join(table, "Eve", "attic").client.post("/r/attic/chat?as=Zed", data={"text": "hi"})

    assert castlefall(storage, "delete-room", "Rude Name")[0] == 0
    for _ in range(2):
        told = table["Ann"].get("/poll", since=before.version)
        assert told.status_code == 403 and View(told.text).error != View(never_seated.text).error
        assert View(told.text).error in table["Bob"].view().text and View(told.text).error in table.view().text
        table.restart()
    assert table["Ann"].client.get(tile).status_code == 404
    assert "data-recent" not in table["Ann"].client.get("/").text
    assert other.view().players == ["Di", "Eve"]
    castlefall(storage, "backup", tmp_path / "backup.gz")
    assert b"rude" not in gzip.decompress((tmp_path / "backup.gz").read_bytes())
    assert castlefall(storage, "delete-room", "rude-name")[0] == 1

    table["Ann"].act("join", name="Ann")
    again = table.view()
    assert (again.players, again.round, 'id="deleted"' in again.html) == (["Ann"], 0, False)
    assert castlefall(storage, "delete-room", "rude-name")[0] == 0


def test_a_deleted_picture_is_never_shown_or_dealt_again_and_its_rounds_open(open_table, castlefall, storage):
    table = open_table(*THREE, room="café", config=storage)
    ann = table["Ann"]
    deck, tiles = add_deck(ann, *map(plain, range(4)))
    teams = Teams(table, list=deck)
    ann.act("timer")
    left = ann.view().remaining
    [tile] = [address for address in tiles if teams.our_word in address]
    copied = f"https://games.example.org/games{tile.replace('/tile', '/large')}?seat=Ann"

    assert castlefall(storage, "delete-picture", copied)[0] == 0
    assert [ann.client.get(address).status_code for address in tiles] == [
        404 if each == tile else 200 for each in tiles
    ]
    live = ann.view()
    assert (live.secret, live.remaining, ann.view("/lists").lists[deck][1]) == (teams.our_word, left, 3)
    ann.act("guess", word=teams.their_word)
    ann.act("winner", word=teams.our_word)
    assert ann.view("/history").revealed(1)["Ann"] == teams.our_word
    assert ann.get("/history.csv").status_code == ann.get(f"/lists/{deck}").status_code == 200
    ann.act("start", game="castlefall")
    assert teams.our_word not in ann.view().words
    assert castlefall(storage, "delete-picture", copied)[0] == 1


@pytest.mark.parametrize(
    "arguments",
    [
        ("delete-room", "nowhere"),
        ("delete-room", "\udcff"),
        ("delete-room", ""),
        ("delete-picture", "https://games.example.org/r/test"),
        ("delete-picture", f"/r/{quote('нигде')}/pictures/picture-{'0' * 24}/tile"),
    ],
)
def test_deleting_what_is_not_there_says_so_and_changes_nothing(open_table, castlefall, tmp_path, arguments):
    config = {"DATA": tmp_path}
    open_table("Ann", config=config)
    before = castlefall(config, "rooms")
    code, said = castlefall(config, *arguments)
    assert (code, said.count("\n"), castlefall(config, "rooms")) == (1, 1, before)


def test_the_hosts_contact_is_on_the_home_page_as_text(open_table):
    contact = "Sam <sam@example.org> & co"
    assert contact in View(open_table(config={"CONTACT": contact}).app.test_client().get("/").text).text
    assert not re.search('id="contact"', open_table().app.test_client().get("/").text)
