import pytest

from app.testing import View
from app.web.requests.limits import ACTIONS_A_PHONE, NEW_ROOMS_AN_ADDRESS
from tests.behaviour.helpers import HTMX, NAMES, refused, send

LIMITED = {"RATE_LIMITS": True}


def flood(phone):
    return {send(phone, "settings", HTMX).status_code for _ in range(ACTIONS_A_PHONE.burst + 1)}


def open_room(table, room, **headers):
    return table.app.test_client().post(f"/r/{room}/join", data={"name": "Ann"}, headers=headers)


def test_a_phone_that_floods_is_refused_alone_and_only_for_a_while(open_table):
    table = open_table("Ann", "Bob", config=LIMITED)
    assert flood(table["Ann"]) == {200, 429}
    refused(table["Ann"], "chat", 429, text="hi")
    response = table["Ann"].post("chat", text="my long speech")
    assert "my long speech" in response.text
    table["Bob"].act("chat", text="hi")
    table.clock.advance(int(response.headers["Retry-After"]))
    table["Ann"].act("chat", text="hi")


def test_limits_can_be_lifted(open_table):
    assert flood(open_table("Ann")["Ann"]) == {200}


def test_an_address_can_open_only_so_many_rooms_but_can_still_join_one(open_table):
    table = open_table(config=LIMITED)
    assert {open_room(table, f"room-{number}").status_code for number in range(NEW_ROOMS_AN_ADDRESS.burst)} == {303}
    response = open_room(table, "test")
    assert (response.status_code, bool(View(response.text).error)) == (429, True)
    assert table.view().players == []
    assert table.app.test_client().post("/r/room-0/join", data={"name": "Bob"}).status_code == 303
    table.clock.advance(60)
    assert open_room(table, "test").status_code == 303


@pytest.mark.parametrize(("proxies", "status"), [(0, 429), (1, 303)])
def test_a_forwarded_address_counts_only_behind_a_trusted_proxy(open_table, proxies, status):
    table = open_table(config=LIMITED | {"PROXIES": proxies})
    for number in range(NEW_ROOMS_AN_ADDRESS.burst):
        open_room(table, f"room-{number}", X_Forwarded_For="192.0.2.1")
    assert open_room(table, "test", X_Forwarded_For="192.0.2.2").status_code == status
    assert open_room(table, "other", X_Forwarded_For="192.0.2.3, 192.0.2.1").status_code == 429


def test_24_people_behind_one_address_never_meet_a_limit(open_table):
    table = open_table(*NAMES, config=LIMITED)
    statuses = {open_room(table, f"room-of-{name}").status_code for name in NAMES}
    for number in range(6):
        table.clock.advance(1)
        for phone in table:
            statuses.add(phone.post("start", game="castlefall", round=number).status_code)
            statuses.add(phone.post("chat", text="again!").status_code)
    assert statuses == {303}
