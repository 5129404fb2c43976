"""Rooms share what is scarce: the picture decoder, and the door that returning phones come in by."""

import select
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.testing import View
from app.web.turns import Turns
from tests.support.pictures import plain
from tests.support.programs import eventually
from tests.support.remote import RemotePhone, as_file, seat_phones


@pytest.mark.parametrize(
    ("in_a_row", "expected"), [(1, "attic cellar den attic den den"), (2, "den attic attic cellar den den")]
)
def test_a_room_with_many_requests_has_one_turn_in_each_round(in_a_row, expected):
    turns, order = Turns(in_a_row), []

    def work(room):
        with turns.take(room):
            order.append(room)

    with ThreadPoolExecutor(6) as pool, turns.take("den"):
        for waiting, room in enumerate(("den", "den", "den", "attic", "attic", "cellar"), 2):
            pool.submit(work, room)
            eventually(lambda waiting=waiting: turns.waiting == waiting)
    assert order == expected.split()


def test_one_uploader_does_not_keep_the_decoder(make_server):
    server = make_server().start()
    mal, ann = RemotePhone(server.url, "Mal", "attic").join(), RemotePhone(server.url, "Ann").join()

    def send(phone, *numbers):
        return phone.upload("lists", picture=[as_file(plain(number)) for number in numbers])

    def stored(phone):
        return sum(size for key, (_, size) in phone.view("/lists").lists.items() if key.startswith("own-"))

    with ThreadPoolExecutor(5) as pool:
        for first in range(0, 30, 6):
            pool.submit(send, mal, *range(first, first + 6))
        eventually(lambda: stored(mal))
        assert send(ann, 0).status == 303
        assert stored(mal) < 20


def test_a_phone_that_has_missed_nothing_is_sent_only_the_timer_and_then_only_changes(make_server):
    ann, bob, _ = seat_phones(make_server().start().url, ("Ann", "Bob", "Cy"))
    since = ann.act("start", game="spyfall", round=0).view().version
    with ann.socket(since=since) as socket:
        for update in (View(socket.recv(5)), ann.get("/poll", since=since, changes=1, at_once="").view):
            assert (update.version, update.remaining > 0, update.players, update.words) == (since, True, [], [])
        bob.act("chat", text="hello")
        assert View(socket.recv(5)).text == "Bob hello"
    assert ann.get("/poll", since=1, changes=1, at_once="").view.words


def test_a_tap_goes_ahead_of_a_crowd_that_came_first(make_server):
    server = make_server().start()
    [ann], [worker] = seat_phones(server.url, ["Ann"]), server.workers
    worker.suspend()
    crowd = [RemotePhone(server.url, None, f"room-{number // 8}").raw_socket() for number in range(500)]
    tap = ann.raw_request("/match", "Content-Length: 0\r\n", method="POST")
    worker.resume()
    assert tap.recv(100).startswith(b"HTTP/1.1 303")
    worker.suspend()
    let_in, _, _ = select.select(crowd, [], [], 0)
    worker.resume()
    assert len(let_in) < len(crowd) / 2
    for connection in crowd:
        with connection:
            assert connection.recv(100).startswith(b"HTTP/1.1 101")
    tap.close()
