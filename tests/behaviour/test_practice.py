"""The practice rounds, which one person plays by following links."""

import re

import pytest

from app.games import GAMES
from app.languages import language_names
from app.lists.catalogue import shipped
from app.testing import View
from tests.behaviour.helpers import forms, links, open_panel, practice_pages, practice_steps

each_game = pytest.mark.parametrize("game", GAMES)


@pytest.fixture
def table(open_table):
    return open_table("Ann")


@pytest.fixture
def client(table):
    return table.app.test_client()


def ending(client, game, choices):
    return View(client.get(f"/{game}/practice", query_string={"chose": choices.split()}).text)


@each_game
def test_every_path_ends_in_a_result_and_nothing_is_stored(open_table, tmp_path, game):
    def stored():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    client = open_table("Ann", config={"DATA": tmp_path}).app.test_client()

    before = stored()
    pages = practice_pages(client, f"/{game}/practice")
    assert len(pages) > 10
    for address, page in pages.items():
        assert page.status_code == 200, address
        assert "Set-Cookie" not in page.headers
        assert "<script" not in page.text
        assert ("data-result" in page.text) != bool(practice_steps(page.text)), address
    assert before
    assert stored() == before


@pytest.mark.parametrize(
    ("choices", "winner"),
    [
        ("seen plain", "candle"),
        ("seen subtle claim leo", "moon"),
        ("seen subtle claim mia", "candle"),
        ("seen subtle guess candle", "moon"),
        ("seen subtle guess egg", "candle"),
        ("seen empty wait", "candle"),
        ("seen empty guess candle", "moon"),
    ],
)
def test_choices_decide_castlefall(client, choices, winner):
    assert ending(client, "castlefall", "").secret == "moon"
    last = ending(client, "castlefall", choices)
    assert re.findall(r'class="team won".*?data-held="(\w+)"', last.html, re.DOTALL) == [winner]
    assert ('class="card-back won"' in last.html) == (winner == "moon")


@pytest.mark.parametrize(
    ("choices", "result"),
    [
        ("innocent seen plain", "right_guess"),
        ("innocent seen empty", "innocent_convicted"),
        ("innocent seen subtle zoe", "spy_convicted"),
        ("innocent seen subtle leo", "innocent_convicted"),
        ("spy seen risky", "spy_convicted"),
        ("spy seen safe nosy wait", "spy_convicted"),
        ("spy seen safe safe wait", "full_circle"),
        ("spy seen safe nosy guess Gym", "wrong_guess"),
    ],
)
def test_choices_decide_spyfall(client, choices, result):
    part = choices.split()[0]
    assert ending(client, "spyfall", part).spy == (part == "spy")
    assert ending(client, "spyfall", choices).ending(1) == result


def test_the_spy_can_guess_right(client):
    guesses = practice_steps(ending(client, "spyfall", "spy seen safe nosy guess").html)
    assert [View(client.get(guess).text).ending(1) for guess in guesses].count("right_guess") == 1


@each_game
def test_its_words_and_roles_are_the_default_lists_and_so_are_translated(client, game):
    words = shipped()[GAMES[game].default_list].words
    for page in practice_pages(client, f"/{game}/practice").values():
        seen = View(page.text)
        assert set(seen.words) <= set(words.entries)
        assert not seen.role or seen.role in words.roles[words.entries.index(seen.secret)]


@pytest.mark.parametrize("language", language_names())
def test_its_clues_call_the_players_by_the_names_that_it_shows(client, language):
    page = client.get("/spyfall/practice?chose=spy&chose=seen", headers={"Accept-Language": language}).text
    _, asked = (View(name).text for name in re.findall(r"<dt>(.*?)</dt>", page, re.DOTALL))
    assert asked in re.search(r"<dd.*?</dd>", page, re.DOTALL)[0]


@pytest.mark.parametrize("query", ["chose=nonsense", "chose=", "chose=%00", "chose=seen&chose=plain&chose=plain"])
def test_a_step_that_does_not_exist_is_told_so(client, query):
    page = client.get(f"/castlefall/practice?{query}")
    assert page.status_code == 404
    assert View(page.text).error


@pytest.mark.parametrize("room", ["//evil.example", "<b>", "\0", "a" * 5000, ".."])
def test_the_way_back_never_leaves_the_rooms(client, room):
    page = client.get("/spyfall/practice", query_string={"room": room})
    assert page.status_code < 500
    assert [link for link in links(page.text) if "//" in link or ".." in link] == []


@each_game
def test_home_the_rules_the_lobby_and_the_help_link_to_it(table, client, game):
    ann = table["Ann"]
    ann.act("choose", game=game)
    for path in ("/", f"/{game}/", f"/{game}/rules"):
        assert f"/{game}/practice" in links(client.get(path).text)
    for view in (ann.view(), open_panel(ann.client, ann.view(), "help")):
        assert f"/{game}/practice?room=test" in links(view.html)


@each_game
def test_it_leads_back_to_its_room_or_on_to_a_new_one(client, game):
    for page in practice_pages(client, f"/{game}/practice?room=test").values():
        assert "/r/test" in links(page.text)
    *_, last = practice_pages(client, f"/{game}/practice").values()
    [(address, _)] = forms(View(last.text), "rooms")
    assert client.post(address).location.endswith(f"?game={game}")
