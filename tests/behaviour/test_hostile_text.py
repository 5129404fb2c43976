"""Whatever is typed is shown as text or refused with a reason."""

from urllib.parse import quote

import pytest

from app.testing import View
from tests.behaviour.helpers import HTMX, THREE, Teams, add_list, destination, log, public, said, send, stranger, votes

SHOWN = ["<b>x</b>", "{{7*7}}", "{0}{by}%s", "<room>", "<as>", "\"'><i id=x>", "&amp;", "مرحبا بكم", "🦊🎉"]
UNFIT = ["\0", "x" * 5000, "   ", "a" + "\u0301" * 9000]
NUMBERS = ["", "-1", "1.5", "1e3", "²", "٣", "NaN", "9" * 19, "9" * 5000, str(2**31), str(2**63)]
EVERYTHING = [*SHOWN, *UNFIT, "a\0b", "a\r\nX-Header: 1", "\uffff", "../..", *NUMBERS]
PAGES = ("", "/poll", "/table", "/history", "/lists")
PANELS = ("menu", "leave", "one-phone", "deal", "player", "look", "result", "accuse")

FORMS = {
    "join": {"name": "Zed", "takeover": 1},
    "kick": {"name": "Nobody"},
    "move": {"name": "Bob", "position": 1},
    "chat": {"text": "hi", "history_page": 1},
    "settings": {"autokick": "off", "claim_seconds": 60, "claim_size": "auto", "spyfall_minutes": 9, "majority": "all"},
    "match": {"rounds": 1},
    "lists": {"game": "castlefall", "title": "Trees", "text": "oak\nelm", "list": ""},
    "delete-list": {"list": "x"},
    "start": {"game": "castlefall", "round": 1, "list": "x", "count": 5},
    "timer": {"round": 1, "stop": 1},
    "claim": {"round": 1, "player": "Ann"},
    "guess": {"round": 1, "word": "x"},
    "winner": {"round": 1, "word": "x"},
    "sit": {"name": "Cy", "out": "on"},
    "undo": {"round": 1, "move": 1},
    "rename": {"name": "Cy", "to": "Bob", "merge": 1},
}
SPYFALL_FORMS = {
    **{action: {"round": 1, "player": "Ann"} for action in ("ask", "accuse")},
    "vote": {"round": 1, "ballot": 1, "choice": "yes"},
    "settings": {"all_spies": "off", "language": "en", "match_rounds": 1},
    "start": {"game": "spyfall", "round": 1, "pool": 2, "without": "Nobody"},
    "result": {"round": 1, "ending": "spy_convicted", "accuser": "Nobody"},
}


def short(text):
    return ascii(text[:12])


def assert_harmless(response, *statuses):
    assert response.status_code in statuses
    assert response.status_code < 400 or "data-error=" in response.text
    assert_inert(response.text)


def assert_inert(html):
    assert not [markup for markup in ("<b>x</b>", "<i id=x>", "<room>", "<as>", "\0") if markup in html]


@pytest.mark.parametrize(("game", "forms"), [("castlefall", FORMS), ("spyfall", SPYFALL_FORMS)])
def test_no_value_in_any_field_breaks_the_server(seat, game, forms):
    table = seat(*THREE)
    table["Ann"].act("start", game=game)
    for action, form in forms.items():
        for field in form:
            for text in EVERYTHING:
                assert_harmless(send(table["Ann"], action, HTMX, **form | {field: text}), 200, 404, 409, 422)
    for route in PAGES:
        assert_harmless(table["Ann"].get(route), 200)


@pytest.mark.parametrize("text", SHOWN, ids=short)
def test_a_name_chat_line_title_word_and_role_are_shown_as_typed(open_table, text):
    table = open_table("Ann", "Bob", text)
    phone = table[text]
    phone.act("chat", text=text)
    assert log(table)[-1].count(text) == 2
    words = add_list(phone, ["# castlefall list", text, "oak"], title=text)
    assert phone.view("/lists").lists[words] == (text, 2)
    teams = Teams(table, list=words)
    assert sorted(teams.sample) == sorted([text, "oak"])
    phone.act("claim", player=[text])
    shown = [phone.get(route).text for route in PAGES]
    phone.act("winner", word=text)
    assert table.view().revealed(1) == teams.cards
    escaped = text.replace('"', '\\"')
    phone.act("start", game="spyfall", list=add_list(phone, [f'{{"{escaped}": ["{escaped}"], "Zoo": []}}'], "spyfall"))
    table["Ann"].act("accuse", player=text)
    view = phone.view()
    shown += [phone.get(route).text for route in PAGES]
    assert text in view.players and text in view.words and text in view.wins
    phone.act("chat", text=text)
    phone.act("hands", choice="yes")
    shown += [phone.get(route, name=text).text for route in ("/rounds/1", "/rounds/2", "/record")]
    assert (said(shown[-2]), votes(shown[-2])) == ([(text, text)], [("Ann", "yes")])
    phone.act("start", game="spyfall")
    shown += [phone.get(f"/panel/{panel}", name=text, round=1).text for panel in PANELS]
    for html in (*shown, *(phone.get(route).text for route in PAGES), phone.get("/lists", show=words).text):
        assert_inert(html)


@pytest.mark.parametrize("text", UNFIT, ids=short)
def test_an_unfit_name_or_chat_line_is_refused_with_a_reason(open_table, text):
    ann = open_table("Ann")["Ann"]
    before = public(ann)
    assert_harmless(ann.post("join", name=text), 422)
    assert_harmless(ann.post("chat", text=text), 422)
    assert public(ann) == before


def test_a_nul_inside_text_is_dropped(seat):
    table = seat("Ann")
    table["Ann"].act("chat", text="he\0llo")
    own = add_list(table["Ann"], ["oak", "elm"], title="Tr\0ees")
    table.restart()
    assert "hello" in log(table)[-2]
    assert table["Ann"].view("/lists").lists[own][0] == "Trees"


def test_a_refusal_keeps_what_was_typed(open_table):
    table = open_table("Ann")
    typed = "<b>x</b><room>{{7*7}}" + "y" * 500
    for response in (
        table["Ann"].post("chat", text=typed),
        stranger(table).post("chat", text=typed),
        stranger(table).post("join", name=typed),
        table["Ann"].post("lists", game="castlefall", title=typed, text="oak\nelm"),
        table["Ann"].client.post("/rooms", data={"room": typed}),
    ):
        assert_harmless(response, 403, 422)
        assert "&lt;b&gt;x&lt;/b&gt;&lt;room&gt;{{7*7}}" + "y" * 500 in response.text


def test_no_room_name_breaks_the_server(seat):
    client = seat().app.test_client()
    for text in filter(None, EVERYTHING):
        entered = client.post("/rooms", data={"room": text})
        assert_harmless(entered, 303, 422)
        assert_harmless(client.get(f"/r/{quote(text, safe='')}"), 200, 404, 422)
        if entered.status_code == 303:
            joined = client.post(f"{entered.location}/join", data={"name": "Ann"})
            assert destination(joined)[0] == destination(entered)[0]
            page = client.get(joined.location)
            assert_harmless(page, 200)
            assert View(page.text).players == ["Ann"]


def test_no_value_in_an_address_breaks_the_server(seat):
    table = seat(*THREE)
    Teams(table)
    ann = table["Ann"]
    queries = {"": ["as"], "/poll": ["as", "since"], "/history": ["page"], "/lists": ["show", "edit"]}
    queries |= {"/panel/player": ["name", "history_page"], "/panel/look": ["name"], "/panel/result": ["round"]}
    queries |= {"/record": ["name"], "/rounds/1": ["page"]}
    for text in filter(None, EVERYTHING):
        for route, names in queries.items():
            for name in names:
                assert_harmless(ann.get(route, **{name: text}), 200, 204, 403, 404, 422)
        assert_harmless(ann.get("/rounds/" + quote(text, safe="")), 404)
        assert_harmless(ann.get("/lists/" + quote(text, safe="")), 404)
        assert_harmless(ann.client.get("/r/test/join", query_string={"game": text, "as": text}), 405)
        assert_harmless(ann.client.post("/r/test/chat", query_string={"as": text}, data={"text": "hi"}), 403)


def test_odd_cookies_and_bodies_are_survived(open_table):
    table = open_table("Ann")
    client = table.app.test_client(use_cookies=False)
    for value in ("", "é" * 32, "%00%ff", "%3Cb%3Ex%3C/b%3E", "x" * 4000):
        cookie = {"Cookie": f"castlefall_phone={value}; castlefall_name={value}"}
        assert_harmless(client.get("/r/test", headers=cookie), 200)
    for kind in ("application/json", "multipart/form-data", "application/x-www-form-urlencoded"):
        for action in ("chat", "lists", "join"):
            response = table["Ann"].client.post(f"/r/test/{action}", data=b"\xff\xfe=%zz&&", content_type=kind)
            assert_harmless(response, 400, 422)
