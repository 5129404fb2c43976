"""Statuses, redirects, htmx answers and the long-poll."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

import pytest

from app.testing import View
from tests.behaviour.helpers import FOUR, HTMX, THREE, Cast, Teams, destination, public, refused, send, stranger

CASTLEFALL_TAPS = {"timer": {}, "claim": {"player": ["Ann", "Bob"]}}
SPYFALL_TAPS = {
    **{action: {"player": "Bob"} for action in ("ask", "turn", "accuse", "pass")},
    **{action: {"ballot": 1, "choice": "yes"} for action in ("vote", "hands")},
    **{action: {} for action in ("pause", "resume", "reveal")},
}
GAME_TAPS = {
    **CASTLEFALL_TAPS,
    **SPYFALL_TAPS,
    **{action: {"word": "x"} for action in ("guess", "winner")},
    "end": {},
    "undo": {"move": 1},
    "result": {"ending": "void"},
}
ROOM_TAPS = {
    "kick": {"name": "Bob"},
    "move": {"name": "Bob", "position": 1},
    "chat": {"text": "hi"},
    "settings": {"autokick": "on"},
    "match": {},
    "sit": {"name": "Bob", "out": "on"},
    "rename": {"name": "Bob", "to": "Rob"},
    "lists": {"game": "castlefall", "text": "oak\nelm"},
    "delete-list": {"list": "x"},
    "start": {"game": "spyfall"},
}


@contextmanager
def waiting_poll(phone, **query):
    """A poll that has stayed open for a moment, as a future."""
    version = phone.view().version
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(phone.get, "/poll", since=version, **query)
        assert not wait([poll], timeout=0.1).done
        yield poll


def test_a_plain_post_is_sent_back_to_its_own_seat(seat):
    assert destination(seat("Ann")["Ann"].post("chat", text="hi")) == ("/r/test", {"seat": "Ann"})


def test_an_htmx_post_answers_with_fragments_of_the_new_state(seat):
    table = seat(*THREE)
    response = send(table["Ann"], "start", HTMX, game="castlefall", round=0)
    update, page = View(response.text), table["Ann"].view()
    assert response.status_code == 200
    assert "<html" not in response.text
    assert (update.version, update.round, update.secret, update.words) == (page.version, 1, page.secret, page.words)


def test_htmx_posts_that_join_leave_or_add_a_list_answer_200(seat):
    phone = stranger(seat())
    for action, fields in (("join", {"name": "Zed"}), ("lists", ROOM_TAPS["lists"]), ("kick", {"name": "Zed"})):
        response = send(phone, action, HTMX, **fields)
        assert (response.status_code, bool(View(response.text).version)) == (200, True), action


def test_an_htmx_refusal_is_a_fragment_with_the_same_status_and_sentence(seat):
    ann = seat("Ann")["Ann"]
    response = send(ann, "start", HTMX, game="castlefall", round=0)
    assert (response.status_code, View(response.text).error) == (409, refused(ann, "start", game="castlefall"))
    assert "<html" not in response.text


def test_every_action_needs_a_seat(seat):
    table = seat(*THREE)
    Teams(table)
    for action, fields in (GAME_TAPS | ROOM_TAPS).items():
        refused(stranger(table, "Ann"), action, 403, **fields)


def test_every_game_action_must_name_its_round(open_table):
    table = open_table(*THREE)
    Teams(table)
    for action, fields in (GAME_TAPS | {"start": {"game": "spyfall"}}).items():
        assert table["Ann"].post(action, **fields).status_code == 422, action


def test_game_actions_are_refused_in_the_lobby_and_in_the_other_game(open_table):
    table = open_table(*THREE)
    for game, taps in (("castlefall", GAME_TAPS), ("spyfall", SPYFALL_TAPS), ("castlefall", CASTLEFALL_TAPS)):
        for action, fields in taps.items():
            refused(table["Ann"], action, **fields)
        table["Ann"].act("start", game=game)


@pytest.mark.parametrize("number", [1, 3])
def test_a_castlefall_tap_meant_for_another_round_does_nothing_to_this_one(seat, number):
    table = seat(*FOUR)
    Teams(table)
    teams = Teams(table)
    taps = CASTLEFALL_TAPS | {"end": {}, "guess": {"word": teams.their_word}, "winner": {"word": teams.our_word}}
    for action, fields in taps.items():
        refused(table["Ann"], action, round=number, **fields)


def test_a_spyfall_tap_meant_for_the_last_round_does_nothing_to_this_one(seat):
    table = seat(*FOUR)
    Cast(table)
    cast = Cast(table)
    refused(cast.spy, "reveal", round=1)
    for action in ("ask", "accuse", "pause"):
        refused(table["Ann"], action, round=1, **SPYFALL_TAPS[action])
    table["Ann"].act("accuse", player="Bob")
    for action in ("vote", "hands", "end"):
        refused(table["Cy"], action, round=1, **GAME_TAPS[action])


def test_a_late_start_succeeds_and_changes_nothing(seat):
    table = seat(*THREE)
    Teams(table)
    before = public(table["Ann"])
    assert table["Bob"].post("start", game="spyfall", round=0).status_code == 303
    assert send(table["Bob"], "start", HTMX, game="castlefall", round=0).status_code == 200
    assert public(table["Ann"]) == before
    refused(table["Bob"], "start", game="spyfall", round=2)


def test_an_unknown_page_a_wrong_method_and_a_huge_body_each_get_a_sentence(open_table):
    ann = open_table("Ann")["Ann"]
    answers = [ann.get("/nowhere"), ann.get("/kick", name="Ann"), ann.post("chat", text="x" * 2_000_000)]
    assert [response.status_code for response in answers] == [404, 405, 413]
    assert all(View(response.text).error for response in answers)


def test_the_version_is_on_every_room_page_and_only_grows(seat):
    table = seat(*THREE)
    versions = [table.view().version]
    for action in ("chat", "start", "settings", "kick"):
        table["Ann"].act(action, **ROOM_TAPS[action])
        table.restart()
        [version] = {table["Ann"].view(route).version for route in ("", "/table", "/history", "/lists", "/poll")}
        versions.append(version)
    assert versions == sorted(set(versions))


def test_a_poll_answers_204_only_while_the_version_is_the_same(seat):
    table = seat(*THREE)
    teams, version = Teams(table), table.view().version
    unchanged = table["Ann"].get("/poll", since=version)
    assert (unchanged.status_code, unchanged.data) == (204, b"")
    for since in (0, version - 1, version + 1):
        update = table["Ann"].view("/poll", since=since)
        assert (update.version, update.secret, update.players) == (version, teams.our_word, list(THREE))


def test_a_waiting_poll_gives_up_with_204(seat):
    ann = seat("Ann", config={"POLL_SECONDS": 0.05})["Ann"]
    assert ann.get("/poll", since=ann.view().version).status_code == 204


def test_a_waiting_poll_is_woken_by_an_action(seat):
    table = seat(*THREE, config={"POLL_SECONDS": 10})
    with waiting_poll(table["Ann"]) as poll:
        table["Bob"].act("start", game="castlefall")
        assert View(poll.result(5).text).secret == table["Ann"].view().secret is not None


def test_a_waiting_poll_gets_no_secret_once_its_seat_is_taken_over(seat):
    table = seat(*THREE, config={"POLL_SECONDS": 10})
    Teams(table)
    with waiting_poll(table["Ann"]) as poll:
        table.join("Ann", takeover=True)
        assert (poll.result(5).status_code, View(poll.result().text).secret) == (403, None)


def test_a_waiting_poll_moves_to_the_final_circle_with_no_tap(seat):
    table = seat(*THREE, config={"POLL_SECONDS": 10})
    table["Ann"].act("settings", spyfall_minutes=1)
    Cast(table)
    table.clock.advance(59.8)
    with waiting_poll(table["Ann"]) as poll:
        table.clock.advance(1)
        assert View(poll.result(5).text).phase == "final"


def test_health_answers_and_metrics_are_off_by_default(seat):
    client = seat().app.test_client()
    assert (client.get("/healthz").status_code, client.get("/metrics").status_code) == (200, 404)


def test_a_tap_from_a_page_with_a_socket_is_answered_with_just_the_version(seat):
    ann = seat("Ann")["Ann"]
    answer = View(send(ann, "chat", HTMX | {"Castlefall-Socket": "1"}, text="hello").text)
    assert (answer.version, answer.text) == (ann.view().version, "")
