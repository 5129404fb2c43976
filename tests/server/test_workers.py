"""Several servers and workers on one PostgreSQL."""

import pytest

from tests.support.programs import eventually
from tests.support.remote import Follower, RemotePhone, seat_phones


@pytest.fixture
def pair(make_server, postgres):
    """Started together on an empty database, so they race to migrate it."""
    url = postgres.fresh_url()
    return [server.wait_until_ready() for server in [make_server(database=url).launch() for _ in range(2)]]


def test_two_servers_play_one_room_and_one_is_killed_mid_vote(pair):
    first, second = pair
    phones = seat_phones(first.url, "ABC") + seat_phones(second.url, "DEF")
    followers = [Follower(phone, ("socket", "poll")[seat % 2]) for seat, phone in enumerate(phones)]
    phones[0].act("start", game="spyfall", round=0)
    cards = [follower.wait_for(lambda view: view.phase == "playing", 5) for follower in followers]
    spy = next(phone for phone, card in zip(phones, cards, strict=True) if card.spy)
    accuser, early, late, *_ = [phone for phone in phones if phone is not spy]
    accuser.act("accuse", round=1, player=spy.name)
    [ballot] = {follower.wait_for(lambda view: view.ballot, 5).ballot for follower in followers}
    early.act("vote", round=1, ballot=ballot, choice="yes")
    first.kill()
    for phone in phones:
        phone.url = second.url
    followers[:3] = [Follower(phone, "socket") for phone in phones[:3]]
    late.act("vote", round=1, ballot=ballot, choice="yes")
    points = {phone.name: 1 for phone in phones} | {spy.name: 0, accuser.name: 2}
    assert all(follower.wait_for(lambda view: view.phase == "over").points == points for follower in followers)
    assert "Traceback" not in first.log + second.log


def test_presence_and_take_overs_hold_whichever_server_a_phone_reaches(pair):
    first, second = pair
    ann, bob, cy = seat_phones(first.url, ("Ann", "Bob", "Cy"))
    closing = [bob.raw_socket(), cy.raw_socket()]
    assert all(connection.recv(100).startswith(b"HTTP/1.1 101") for connection in closing)
    ann.url = bob.url = second.url
    watcher, bob_elsewhere = Follower(ann, "socket"), Follower(bob, "socket")
    for connection in closing:
        connection.close()
    watcher.wait_for(lambda view: view.away == ["Cy"])
    RemotePhone(first.url, "Bob").join(takeover=1)
    bob_elsewhere.wait_for(lambda view: view.error, 5)
    assert not any("Bob" in view.away for view in watcher.updates)


def test_a_lost_listener_reconnects_and_catches_up(pair, postgres):
    [ann], [bob] = seat_phones(pair[0].url, ["Ann"]), seat_phones(pair[1].url, ["Bob"])
    follower = Follower(bob, "socket")
    cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query = 'LISTEN castlefall'"
    eventually(lambda: postgres.execute(cut))
    ann.act("chat", text="while you were out")
    follower.wait_for(lambda view: "while you were out" in view.text, 5)
    assert "reconnecting" in pair[1].log


def test_metrics_add_up_over_workers(make_server, postgres):
    server = make_server("--workers", "2", "--metrics", database=postgres.fresh_url()).start()
    eventually(lambda: server.log.count("Ready.") == 2)
    [ann] = seat_phones(server.url, ["Ann"])
    for number in range(30):
        ann.act("chat", text=number)
    for _ in range(5):
        assert 'castlefall_actions_total{action="chat",status="303"} 30.0' in ann.request("GET", "/metrics").text
