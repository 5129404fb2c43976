"""What a poll carries, and that nothing rendered for one viewer reaches another."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from app.testing import Phone, View
from tests.behaviour.helpers import FOUR, THREE, Teams, add_list, join, links, regions

WAITING = {"POLL_SECONDS": 10}


def changes(phone, act):
    """The answer to the page's own kind of poll, which was waiting when `act` was done."""
    version = phone.view("/poll").version
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(phone.get, "/poll", since=version, changes=1)
        assert not wait([poll], timeout=0.1).done
        act()
        return poll.result(5)


def test_a_poll_carries_every_region_however_little_changed(open_table):
    table = open_table(*THREE)
    Teams(table)
    version = table.view().version
    table["Bob"].act("chat", text="hi")
    assert table["Ann"].get("/poll", since=version).text == table["Ann"].get("/poll").text


def test_the_changes_for_a_chat_line_are_that_line(open_table):
    table = open_table(*THREE, config=WAITING)
    Teams(table)
    first = changes(table["Ann"], lambda: table["Cy"].act("chat", text="hello")).text
    assert set(regions(first)) == {"version", "chat", "typing"}  # It also opens the chat on the Play tab.
    update = changes(table["Ann"], lambda: table["Bob"].act("chat", text="hi")).text
    assert (set(regions(update)), View(update).messages) == ({"version", "chat"}, ["Bob hi"])


def test_changes_add_up_to_the_whole_screen(seat):
    table = seat(*FOUR, config=WAITING)
    ann, taps = (
        table["Ann"],
        [
            ("start", {"game": "spyfall"}),
            ("accuse", {"player": "Cy"}),
            ("rename", {"name": "Ann", "to": "Cat"}),
            ("undo", {}),
            ("start", {"game": "castlefall"}),
            ("result", {"round": 1, "ending": "full_circle"}),
            ("end", {}),
        ],
    )
    shown = regions(ann.get("/poll").text)
    for action, fields in taps:
        shown |= regions(changes(ann, lambda: table["Bob"].act(action, **fields)).text)  # noqa: B023
        whole = regions(ann.get("/poll").text)
        assert [slot for slot in whole if shown[slot] != whole[slot] and slot not in ("version", "chat")] == [], action


@pytest.mark.parametrize("named", [True, False], ids=["by name", "as the latest"])
def test_a_poll_for_a_seat_that_goes_gets_neither_its_card_nor_another_of_the_phones(open_table, named):
    table = open_table(*THREE, config=WAITING)
    client = join(table, "Di", client=table["Ann"].client).client
    Teams(table)
    response = changes(Phone(client, "test", "Di" if named else None), lambda: table.join("Di", takeover=True))
    assert (response.status_code, View(response.text).secret) == (403, None)


def test_changes_since_a_version_that_is_long_gone_are_the_whole_screen(open_table):
    table = open_table(*THREE)
    Teams(table)
    assert table["Ann"].get("/poll", since=1, changes=1).text == table["Ann"].get("/poll").text


def test_two_rooms_in_the_same_state_each_link_only_to_themselves(open_table):
    table = open_table()
    for room in ("den", "attic"):
        ann, *_ = (join(table, name, room) for name in THREE)
        ann.act("start", game="spyfall", list=add_list(ann, ["Mill", "Pier"], "spyfall"))
        ann.act("start", game="castlefall")
        for route in ("", "/poll", "/table", "/history"):
            assert {link.split("/")[2].partition("?")[0] for link in links(ann.get(route).text) if "/r/" in link} == {
                room
            }


def test_each_seats_page_links_only_to_that_seat(open_table):
    table = open_table(*FOUR)
    Teams(table)
    Teams(table)
    for route in ("", "/history"):
        for phone in table:
            named = {link.partition("seat=")[2].partition("&")[0] for link in links(phone.get(route).text)}
            assert named == {"", phone.name}


def test_a_screen_is_the_same_whichever_language_looked_first(open_table):
    def looks(*languages):
        table = open_table(*THREE)
        Teams(table)
        seen = {}
        for language in languages:
            table["Ann"].client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
            seen[language] = [table["Ann"].get(route).text for route in ("", "/poll")]
        return seen

    seen = looks("en", "de")
    assert seen == looks("de", "en")
    assert all(english != german for english, german in zip(seen["en"], seen["de"], strict=True))
