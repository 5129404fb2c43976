"""Names, taking a seat over, several seats on a phone, kicking and rearranging."""

import re

import pytest

from app.testing import View
from tests.behaviour.helpers import (
    FOUR,
    NAMES,
    THREE,
    Teams,
    announced,
    destination,
    forms,
    join,
    log,
    refused,
    scored,
    stranger,
)

FAMILY = "👨\u200d👩\u200d👧\u200d👦"


@pytest.mark.parametrize("name", ["A", "x" * 24, "🦊", FAMILY * 24, "سارة", "李 小龙", "Zoë O'Neil", "a&b=c+d/e?#%"])
def test_a_name_is_up_to_24_visible_characters(open_table, name):
    view = open_table(name)[name].view()
    assert view.players == [name]


@pytest.mark.parametrize("name", ["", "   ", "x" * 25, "🦊" * 25, "\u200b\u200d", "\u3164", "\u202e", "\0"])
def test_an_invisible_or_overlong_name_is_refused(open_table, name):
    refused(stranger(open_table("Ann")), "join", 422, name=name)


@pytest.mark.parametrize("spelling", ["JOSÉ LI", " josé   li ", "Jose\u0301 Li", "Ｊosé Li", "José\u00a0Li"])
def test_names_that_differ_in_case_spacing_or_unicode_form_are_one_name(open_table, spelling):
    table = open_table("José Li")
    refused(stranger(table), "join", name=spelling)
    assert table["José Li"].view(**{"as": spelling}).players == ["José Li"]


def test_control_and_direction_override_characters_are_dropped_from_a_name(seat):
    table = seat()
    stranger(table).act("join", name="\u202eA\0n\x07n\u2066")
    assert table.view().players == ["Ann"]


def test_a_room_seats_24_and_a_full_room_still_lets_a_player_come_back(seat):
    table = seat(*NAMES)
    assert "24" in refused(stranger(table), "join", name="Zed")
    table.join("Ann", takeover=True)
    table["Ann"].act("kick", name="Bob")
    assert len(table.join("Zed").view().players) == 24


def test_joining_redirects_to_the_seat(seat):
    response = stranger(seat()).post("join", name="Ann Lee")
    assert destination(response) == ("/r/test", {"seat": "Ann Lee"})


def test_a_name_held_by_another_phone_asks_first_and_shows_no_secret(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    response = stranger(table).post("join", name="Ann")
    view = View(response.text)
    assert response.status_code == 409
    assert [hidden for _, hidden in forms(view, "join")][:2] == [{"name": ["Ann"], "takeover": ["1"]}, {}]
    assert view.secret is None
    assert table["Ann"].view().secret == teams.our_word


def test_a_name_is_asked_about_even_when_its_phone_is_away(seat):
    table = seat("Ann")
    table.clock.advance(3600)
    assert table.view().away == ["Ann"]
    refused(stranger(table), "join", name="Ann")


def test_taking_a_seat_over_brings_its_card_score_and_place(seat):
    table = seat(*FOUR)
    table["Ann"].act("winner", word=Teams(table).our_word)
    Teams(table)
    before, told = table["Ann"].view(), len(log(table))
    after = table.join("ANN", takeover=True).view()
    assert (after.secret, after.words, after.players) == (before.secret, before.words, list(FOUR))
    assert after.wins["Ann"] == 1
    assert "Ann" in log(table)[told]


def test_the_old_phone_is_told_and_sees_no_more_secrets(seat):
    table = seat(*FOUR)
    Teams(table)
    old = table["Ann"]
    new = table.join("Ann", takeover=True)
    page, poll = old.view(), old.get("/poll")
    assert page.text != old.view(**{"as": ""}).text
    assert (page.secret, page.version) == (None, None)
    assert (poll.status_code, View(poll.text).secret) == (403, None)
    refused(old, "end", 403)
    refused(old, "join", name="Ann")
    assert new.view().secret


def test_the_same_phone_resumes_with_no_question_and_no_announcement(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    assert announced(table, table["Ann"], "join", name="ann") == ""
    table.restart()
    assert View(table["Ann"].client.get("/r/test").text).secret == teams.our_word


def test_one_phone_plays_three_seats_and_each_address_keeps_its_own(seat):
    table = seat("Ann")
    phones = [table["Ann"], *(join(table, name, client=table["Ann"].client) for name in ("Bob", "Cy"))]
    phones[1].act("start", game="castlefall")
    cards = {phone.name: phone.view().secret for phone in phones}
    assert "Bob" in announced(table, phones[1], "end")
    assert table.view().revealed(1) == cards


def test_without_a_name_in_the_address_a_phone_is_its_latest_seat(seat):
    table = seat("Ann")
    client = join(table, "Bob", client=table["Ann"].client).client
    assert destination(client.post("/r/test/chat", data={"text": "hi"}))[1] == {"seat": "Bob"}
    assert log(table)[-1].startswith("Bob")


def test_a_card_is_covered_whenever_a_page_loads(open_table):
    table = open_table(*THREE)
    Teams(table)
    cover = re.findall(r"<details[^>]*>", table["Ann"].get().text.partition("data-secret=")[0])[-1]
    assert " open" not in cover


@pytest.mark.parametrize("name", ["Bob", "Nobody"])
def test_a_name_that_the_phone_does_not_hold_never_gets_another_seat(seat, name):
    table = seat(*THREE)
    Teams(table)
    posing = table["Ann"]
    posing.name = name
    page = posing.view()
    assert (page.version, page.secret, page.players) == (None, None, [])
    assert 'name="name"' in page.html
    for route in ("/poll", "/history", "/lists", "/lists/everyday"):
        assert posing.get(route).status_code == 403, route
    refused(posing, "end", 403)


def test_anyone_may_kick_anyone_and_is_named_for_it(seat):
    table = seat(*THREE)
    told = announced(table, table["Cy"], "kick", name="ann")
    assert "Cy" in told and "Ann" in told
    assert table.view().players == ["Bob", "Cy"]
    refused(table["Ann"], "chat", 403, text="let me in")
    refused(table["Bob"], "kick", name="Ann")


def test_a_player_may_kick_themselves_even_the_last_one(seat):
    table = seat("Ann")
    assert "Ann" in announced(table, table["Ann"], "kick", name="Ann")
    assert table.view().players == []
    assert table.join("Bob").view().players == ["Bob"]


def test_a_kicked_players_card_is_revealed_and_scores_with_the_rest(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    table["Bob"].act("kick", name="Ann")
    table["Bob"].act("winner", word=teams.our_word)
    assert table.view().revealed(1) == teams.cards
    assert scored(table.view().wins) == dict.fromkeys(teams.ours, 1)


def test_a_kicked_player_who_rejoins_gets_the_same_card_back(seat):
    table = seat(*FOUR)
    teams = Teams(table)
    table["Bob"].act("kick", name="Ann")
    back = table.join("aNN").view()
    assert (back.secret, back.words) == (teams.our_word, teams.sample)


@pytest.mark.parametrize("game", ["castlefall", "spyfall"])
def test_a_late_joiner_has_no_card_until_the_next_deal(seat, game):
    table = seat(*THREE)
    table["Ann"].act("start", game=game)
    late = table.join("Di")
    view = late.view()
    assert (view.phase, view.secret, view.role, view.spy) == ("playing", None, None, False)
    late.act("start", game=game)
    view = late.view()
    assert view.secret or view.spy
    assert set(view.revealed(1)) == set(THREE)


def test_seats_are_in_joining_order_and_can_be_rearranged(seat):
    table = seat("Di", "Ann", "Cy", "Bob")
    assert table.view().players == ["Di", "Ann", "Cy", "Bob"]
    assert "Cy" in announced(table, table["Cy"], "move", name="Bob", position=1)
    table["Cy"].act("move", name="Di", position=4)
    table.restart()
    assert table["Ann"].view().players == ["Bob", "Ann", "Cy", "Di"]


def test_a_move_needs_a_seated_player_and_a_real_position(seat):
    ann = seat("Ann", "Bob")["Ann"]
    refused(ann, "move", name="Zed", position=1)
    refused(ann, "move", 422, name="Bob", position=0)
    refused(ann, "move", 422, name="Bob", position=3)
