"""What a newcomer meets: joining, the lobby, and the lesson of a first round. These are the pages without scripts."""

import re

import pytest

from app.games import GAMES
from app.testing import Phone, View
from tests.behaviour.helpers import FOUR, Cast, forms, join, stranger, submit

each_game = pytest.mark.parametrize("game", GAMES)


@pytest.fixture
def table(open_table):
    return open_table(*FOUR)


def lessons(view):
    """Those in sight, by game."""
    found = re.findall(r'<form class="lesson[^>]*/lesson/(\w+)[^>]*?( hidden)?>(.*?)</form>', view.html, re.DOTALL)
    return {game: inside for game, hidden, inside in found if not hidden}


def test_a_page_with_scripts_joins_in_one_round_trip(table):
    table["Ann"].act("start", game="castlefall")
    client = stranger(table).client
    answer = client.post("/r/test/join", data={"name": "Zed"}, headers={"Castlefall-Page": "1"})
    assert answer.status_code == 200
    assert len(View(answer.text).words) == 18
    assert View(answer.text).players == View(client.get("/r/test").text).players == [*FOUR, "Zed"]


@pytest.mark.parametrize(("name", "status"), [(" ", 422), ("Ann", 409)])
def test_a_refused_join_answers_with_the_form_either_way(table, name, status):
    answer = stranger(table).client.post("/r/test/join", data={"name": name}, headers={"Castlefall-Page": "1"})
    assert answer.status_code == status
    assert View(answer.text).error
    assert forms(View(answer.text), "join")


def test_the_lobby_gives_each_phone_the_link_by_which_it_came(table):
    for host in ("party.example", "10.0.0.7:8000"):
        client = table.app.test_client()
        page = client.post(f"http://{host}/r/test/join", data={"name": "Zed", "takeover": 1}, follow_redirects=True)
        assert re.findall(r'<input value="([^"]*)"[^>]* readonly', page.text) == [f"http://{host}/r/test"]


@each_game
def test_the_television_shows_the_next_games_rules_while_people_join(table, game):
    table["Ann"].act("choose", game=game)
    [brief] = re.findall(r'<div class="brief">.*?</ol>', table.view().html, re.DOTALL)
    assert brief in table["Ann"].client.get(f"/{game}/rules").text
    table["Ann"].act("start", game=game)
    assert 'class="brief"' not in table.view().html


@each_game
def test_a_first_round_has_a_lesson_of_three_lines_and_an_example(table, game):
    assert lessons(table["Bob"].view()) == {}
    table["Ann"].act("start", game=game)
    shown = lessons(table["Bob"].view())
    assert list(shown) == [game]
    assert (shown[game].count("<li>"), shown[game].count('class="example"')) == (3, 1)


def test_it_is_the_same_for_the_spy(table):
    Cast(table)
    assert len({lessons(phone.view())["spyfall"] for phone in table}) == 1


def test_one_tap_dismisses_it_on_that_phone_in_every_room_and_changes_nothing_else(table):
    ann = table["Ann"]
    ann.act("start", game="castlefall")
    before = ann.view()
    after = submit(ann.client, forms(before, "lesson/castlefall")[0])
    assert (lessons(after), after.version, after.secret) == ({}, before.version, before.secret)
    assert lessons(table["Bob"].view())

    elsewhere = join(table, "Ann", "other", ann.client)
    for name in FOUR[1:]:
        join(table, name, "other")
    elsewhere.act("start", game="castlefall")
    assert lessons(elsewhere.view()) == {}
    elsewhere.act("start", game="spyfall")
    assert list(lessons(elsewhere.view())) == ["spyfall"]


@each_game
def test_it_outlasts_a_reload_but_not_its_round(table, game):
    table["Ann"].act("start", game=game)
    assert lessons(table["Bob"].view())
    assert lessons(table["Bob"].view())
    for _ in range(2):
        table["Ann"].act("start", game=game)
        assert lessons(table["Bob"].view()) == {}


def test_a_latecomer_gets_it_with_their_first_card(table):
    table["Ann"].act("start", game="castlefall")
    zed = table.join("Zed")
    assert lessons(zed.view()) == {}
    table["Ann"].act("start", game="castlefall")
    assert lessons(zed.view())


def test_a_shared_phone_is_not_told_to_cross_off_where_it_cannot(table):
    shared = Phone(table.app.test_client(), "test", "Jo")
    shared.act("join", names="Jo\nKit")
    table["Ann"].act("start", game="castlefall")
    for name in ("Jo", "Kit"):
        shared.act("looked", by=name)
    own, passed_round = lessons(table["Ann"].view()), lessons(View(shared.client.get("/r/test").text))
    assert passed_round["castlefall"].count("<p") == own["castlefall"].count("<p") - 1
