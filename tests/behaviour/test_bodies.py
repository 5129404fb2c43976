"""Bodies that come slowly, stop, or are too many at once."""

import io
import tempfile
from contextvars import Context
from urllib.parse import urlencode

import pytest

from app.config import MEGABYTE
from app.testing import View
from tests.behaviour.helpers import add_list, join, upload
from tests.support.remote import multipart

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
WORDS = "\n".join(f"word{number:050}" for number in range(5000))


class Arriving(io.BytesIO):
    """A body that calls `meanwhile` with the size of each piece and what is left, before the server gets that piece."""

    def __init__(self, content, meanwhile):
        super().__init__(content)
        self._size, self._meanwhile = len(content), meanwhile

    def readinto(self, buffer):
        size = super().readinto(buffer)
        self._meanwhile(size, self._size - self.tell())
        return size


def send(phone, body, headers, meanwhile):
    address = phone.get("/lists").request.path
    return phone.client.post(address, input_stream=Arriving(body, meanwhile), content_type=headers["Content-Type"])


def paste(text):
    return urlencode({"game": "castlefall", "title": "Pasted", "text": text}).encode(), FORM


def has_the_list(phone):
    return ("Pasted", 5000) in phone.view("/lists").lists.values()


@pytest.mark.parametrize(("bytes_a_second", "status"), [(2500, 303), (1200, 408)])
def test_a_slow_phone_has_all_the_time_it_needs_but_a_trickle_does_not(open_table, bytes_a_second, status):
    table = open_table("Ann")
    response = send(table["Ann"], *paste(WORDS), lambda size, _: table.clock.advance(size / bytes_a_second))
    assert (response.status_code, has_the_list(table["Ann"])) == (status, status == 303)


@pytest.mark.parametrize(("seconds", "status"), [(25, 303), (35, 408)])
def test_a_fast_start_buys_no_long_silence(open_table, seconds, status):
    table = open_table("Ann")
    response = send(table["Ann"], *paste(WORDS), lambda size, left: size and not left and table.clock.advance(seconds))
    assert (response.status_code, bool(View(response.text).error)) == (status, status == 408)


def stall(phones, body, headers, while_all_are_held):
    """Each phone's body stops just short of its end while the next is sent. Gives their statuses."""
    statuses = []

    def start(position):
        if position == len(phones):
            return while_all_are_held()
        went_on = []

        def hold(size, left):
            if size and not left:
                went_on.append(True)
                Context().run(start, position + 1)  # Outside this request's Flask context.

        statuses.append(send(phones[position], body, headers, hold).status_code)
        return went_on or start(position + 1)

    start(0)
    return statuses


@pytest.mark.parametrize(("rooms", "most_held"), [(1, 4), (12, 7)])
def test_unfinished_pastes_are_bounded_and_leave_space_for_other_rooms(open_table, rooms, most_held):
    table = open_table("Ann")
    phones = [join(table, f"Mal{number}", f"attic-{number % rooms}") for number in range(12)]

    def others_play_on():
        add_list(table["Ann"], WORDS.split())
        phones[0].act("chat", text="A tap is never crowded out")

    statuses = stall(phones, *multipart(game="castlefall", text="x" * 8_000_000), others_play_on)
    assert sorted(statuses) == [413] * most_held + [429] * (12 - most_held)
    assert send(phones[0], *paste(WORDS), lambda *_: None).status_code == 303


def test_one_phone_has_one_share_however_many_rooms_it_sits_in(open_table):
    table = open_table("Mal")
    phones = [join(table, "Mal", f"attic-{number}", table["Mal"].client) for number in range(6)]
    statuses = stall(phones, *multipart(game="castlefall", text="x" * 8_000_000), lambda: None)
    assert sorted(statuses) == [413] * 4 + [429] * 2


def test_without_pictures_uploads_take_little_disk_and_each_file_is_closed(open_table, monkeypatch):
    files, make_file = [], tempfile.TemporaryFile
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **given: files.append(make_file(**given)) or files[-1])
    table = open_table("Mal", config={"PICTURE_MB": 0})
    assert table["Mal"].post("lists", picture=upload(bytes(9 * MEGABYTE), "a.png")).status_code == 413
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'
    cut_off, headers = head + bytes(7 * MEGABYTE), {"Content-Type": "multipart/form-data; boundary=x"}
    files.clear()
    assert sorted(stall([table["Mal"]] * 5, cut_off, headers, lambda: None)) == [422] * 2 + [429] * 3
    assert len(files) == 5 and all(file.closed for file in files)
