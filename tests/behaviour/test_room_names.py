"""Rooms are named by whoever uses them, and cannot be discovered."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.testing import View
from tests.behaviour.helpers import FOUR, Teams, destination, join, links, open_panel, stranger


def enter(table, **fields):
    return table.app.test_client().post("/rooms", data=fields)


def test_a_room_needs_no_create_step(seat):
    table = seat("Ann", room="example")
    view = table["Ann"].view()
    assert (view.players, view.round, view.phase) == (["Ann"], 0, "lobby")


@pytest.mark.parametrize(
    ("typed", "folded"),
    [
        ("Game Night ", "game-night"),
        ("--game,  night!?", "game-night"),
        ("game_night", "game-night"),
        ("a/b#c?d%e", "a-b-c-d-e"),
        ("ＧＡＭＥ\u3000１", "game-1"),
        ("Straße", "strasse"),
        ("Cafe\u0301", "café"),
        ("ليلة اللعب", "ليلة-اللعب"),
        ("हिन्दी", "हिन्दी"),
        ("城", "城"),
        ("x" * 40, "x" * 40),
    ],
)
def test_a_room_name_is_folded(open_table, typed, folded):
    assert destination(enter(open_table(), room=typed))[0] == f"/r/{folded}"


@pytest.mark.parametrize("typed", ["   ", "?!-…", "\0", "\u200b", "x" * 41])
def test_a_room_name_that_folds_to_nothing_or_is_too_long_is_refused(open_table, typed):
    response = enter(open_table(), room=typed)
    assert response.status_code == 422
    assert View(response.text).error


def test_any_typed_room_name_is_refused_or_leads_to_a_room_that_keeps_its_name(open_table):
    table = open_table()

    @settings(max_examples=100)
    @given(st.text(min_size=1, max_size=12))
    def check(typed):
        response = enter(table, room=typed)
        if response.status_code != 422:
            name = destination(response)[0].removeprefix("/r/")
            assert enter(table, room=name).location == response.location
            assert table.app.test_client().get(response.location).status_code == 200

    check()


def test_two_spellings_of_a_name_are_one_room(seat):
    table = seat("Ann", room="game-night")
    join(table, "Bob", room="Game Night ")
    assert table.view().players == ["Ann", "Bob"]


def test_new_room_makes_up_names_without_look_alike_characters(open_table):
    table = open_table()
    names = {destination(enter(table))[0].removeprefix("/r/") for _ in range(200)}
    assert len(names) == 200
    assert not set("".join(names)) & set("0o1l")
    assert all(name.isascii() and len(name) <= 20 for name in names)


@pytest.mark.parametrize("game", ["castlefall", "spyfall"])
def test_an_entrance_preselects_its_game(open_table, game):
    client = open_table().app.test_client()

    def submit(page, route, **fields):
        action = next(link for link in links(page.text) if route in link)
        return client.post(action, data=fields, follow_redirects=True)

    form = submit(client.get(f"/{game}/"), "/rooms", room="example")
    lobby = View(submit(form, "/join", name="Ann").text)
    assert (lobby.game, lobby.phase) == (game, "lobby")


def test_a_room_links_to_where_rooms_are_changed(open_table):
    ann = open_table("Ann")["Ann"]
    leaving = open_panel(ann.client, open_panel(ann.client, ann.view(), "menu"), "leave")
    assert "/" in links(leaving.html)


def test_one_room_plays_both_games_with_the_same_people(seat):
    table = seat(*FOUR)
    for number, game in enumerate(("castlefall", "spyfall", "castlefall"), 1):
        table["Bob"].act("start", game=game)
        view = table.view()
        assert (view.round, view.game, view.players) == (number, game, list(FOUR))


def test_rooms_do_not_affect_each_other(seat):
    table = seat(*FOUR)
    other = join(table, "Ann", room="other", client=table["Ann"].client)
    before = other.get().text
    Teams(table)
    table["Bob"].act("chat", text="hello")
    table["Bob"].act("kick", name="Ann")
    assert other.get().text == before


def test_public_pages_and_the_join_form_look_the_same_whether_or_not_a_room_is_busy(seat):
    table = seat(room="secret-den")

    def look():
        return [table.app.test_client().get(path).text for path in ("/", "/castlefall/", "/spyfall/", "/r/secret-den")]

    empty = look()
    for name in FOUR:
        table.join(name)
    Teams(table)
    assert look() == empty


@pytest.mark.parametrize("route", ["", "/table", "/history", "/lists"])
def test_room_pages_say_noindex(open_table, route):
    table = open_table("Ann")
    assert "noindex" in table["Ann"].get(route).text
    assert "noindex" in table.app.test_client().get(f"/r/test{route}").text


def test_looking_at_a_room_stores_nothing(open_table, tmp_path):
    table = open_table(config={"DATA": tmp_path})

    def stored():
        return b"".join(path.read_bytes() for path in sorted(tmp_path.glob("*.*")) if "-shm" not in path.name)

    before = stored()
    enter(table, room="test")
    for route in ("", "/table", "/history", "/lists", "/poll?since=0", "/qr.svg"):
        assert table.app.test_client().get(f"/r/test{route}").status_code in (200, 204)
    stranger(table).post("chat", text="anyone there?")
    assert stored() == before
    table.join("Ann")
    assert stored() != before


@pytest.mark.parametrize(
    "pasted",
    [
        *(
            f"{left}http://x.org/r/game-night{right}"
            for left, right in ('""', "''", "<>", "()", "[]", "“”", "‘’", "«»")
        ),
        "Join us (x.org/r/game-night).",
        "[Game night](https://x.org/r/game-night)",
        "今夜は「https://x.org/r/game-night」に来てね",
        '"https://x.org/spyfall/#game-night"',
        "<http://[::1]:8000/r/game-night>",
    ],
)
def test_an_invitation_in_quotes_or_brackets_leads_to_its_room(open_table, pasted):
    response = open_table().app.test_client().post("/rooms", data={"room": pasted})
    assert destination(response)[0] == "/r/game-night"
