"""Copying a room for other tables."""

import re

import pytest
from sqlalchemy import func, select

from app.storage.tables import images, list_contents, rooms
from tests.behaviour.helpers import THREE, Teams, add_list, join, links, named_deal, refused, stranger, win
from tests.behaviour.test_pictures import add_deck
from tests.support.pictures import noise


def listed(page):
    return re.findall(r'data-copy="([^"]*)"', page)


def make_copies(phone, count):
    return listed(phone.client.get(phone.post("copy", count=count).location).text)


def stored(table):
    """How many rooms, lists' contents and images there are."""
    with table.app.extensions["castlefall"].database.read() as connection:
        return [connection.scalar(select(func.count()).select_from(each)) for each in (rooms, list_contents, images)]


def test_a_copy_has_the_lists_settings_and_next_deal_and_nothing_of_the_evening(seat):
    table = seat(*THREE)
    ann = table["Ann"]
    Teams(table)
    win(table)
    ann.act("chat", text="our secret")
    ann.act("settings", spyfall_minutes=3)
    pack = add_list(ann, ["Bank: Teller", "Zoo: Vet"], "spyfall", title="Town", use=1)
    names = make_copies(ann, 3)
    assert len(set(names) - {"test"}) == 3
    table.restart()
    di, *_ = (join(table, name, names[2]) for name in ("Di", "Ed", "Flo"))
    view = di.view()
    assert (view.players, view.round, named_deal(view)[:2]) == (["Di", "Ed", "Flo"], 0, ("spyfall", ["Town"]))
    everything = "".join(di.get(route).text for route in ("", "/history", "/lists", "/history.csv"))
    assert not [text for text in ("Ann", "our secret", "/r/test", *names[:2]) if text in everything]
    assert not [name for name in names if name in ann.get().text]
    di.act("start", game="spyfall")
    assert (sorted(di.view().words), di.view().remaining) == (["Bank", "Zoo"], 180)
    di.act("lists", list=pack, game="spyfall", text="Mill\nPier")
    assert ann.get(f"/lists/{pack}").json == {"Bank": ["Teller"], "Zoo": ["Vet"]}


def test_the_page_gives_each_rooms_link_and_code_and_survives_a_reload(open_table):
    table = open_table("Ann")
    address = table["Ann"].post("copy", count=20).location
    page = table["Ann"].client.get(address).text
    assert len(set(listed(page))) == 20 and listed(table["Ann"].client.get(address).text) == listed(page)
    for name in listed(page):
        assert any(link.endswith(f"/r/{name}") for link in links(page))
        assert any(link.startswith(f"/r/{name}/qr.svg") for link in links(page))
    assert stored(table)[0] == 21


def test_only_the_phone_that_made_them_is_led_back_to_them(open_table):
    table = open_table("Ann", "Bob")
    names = make_copies(table["Ann"], 20)
    [link] = (link for link in links(table["Ann"].get("/panel/copy").text) if "/copies" in link)
    assert listed(table["Ann"].client.get(link).text) == names
    assert names[0] not in table["Bob"].get("/panel/copy").text


@pytest.mark.parametrize("count", ["", "0", "21", "two"])
def test_only_a_seated_player_copies_and_only_up_to_twenty(open_table, count):
    table = open_table("Ann")
    refused(table["Ann"], "copy", 422, count=count)
    assert stranger(table).post("copy", count=1).status_code == 403
    assert stored(table)[0] == 1


def test_copies_that_do_not_all_fit_are_not_made(seat):
    table = seat("Ann", config={"PICTURE_MB": 1})
    ann = table["Ann"]
    add_deck(ann, noise(0))
    refused(ann, "copy", count=20)
    assert stored(table)[0] == 1
    assert len(make_copies(ann, 5)) == 5


def test_copies_count_as_new_rooms_and_a_refusal_costs_none(open_table):
    table = open_table("Ann", config={"RATE_LIMITS": True})
    ann = table["Ann"]
    for _ in range(2):
        make_copies(ann, 20)
    refused(ann, "copy", 429, count=20)
    assert stored(table)[0] == 41
    assert len(make_copies(ann, 19)) == 19
    assert stranger(table, room="one-more").post("join", name="Zed").status_code == 429
