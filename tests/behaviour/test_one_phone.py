"""A whole table on one phone."""

import pytest

from app.testing import Phone, View
from tests.behaviour.helpers import (
    FOUR,
    HTMX,
    NAMES,
    SPYFALL_SECONDS,
    choices,
    destination,
    forms,
    join,
    log,
    mentioned,
    open_panel,
    panel_links,
    prompt,
    refused,
    scored,
    send,
    submit,
)


def shared_phone(table, names=FOUR):
    """Its addresses name no seat."""
    phone = Phone(table.app.test_client(), table.room, None)
    assert destination(phone.post("join", names="\r\n".join(names))) == ("/r/test", {})
    return phone


def card_of(view):
    return "spy" if view.spy else view.secret


def hand_round(phone):
    """Two taps each. Returns the cards that were seen."""
    cards = {}
    while panel_links(waiting := prompt(phone.view()), "look"):
        look = open_panel(phone.client, waiting, "look")
        assert mentioned(waiting)[0] not in cards
        cards[mentioned(waiting)[0]] = card_of(look)
        assert card_of(submit(phone.client, *forms(look, "looked"))) is None
    return cards


def test_one_form_seats_everyone_in_order(seat):
    table = seat("Zed")
    shared_phone(table, [" Ann ", "", "Bob", "Cy", ""])
    assert table.view().players == ["Zed", "Ann", "Bob", "Cy"]
    assert all(name in log(table)[-1] for name in ("Ann", "Bob", "Cy"))


@pytest.mark.parametrize(
    ("names", "status"),
    [(["Ann", "ANN"], 422), (["Ann", "x" * 25], 422), ([" "], 422), (["Ann", "Zed"], 409), (NAMES, 409)],
    ids=["twice", "too long", "none", "taken", "too many"],
)
def test_one_unfit_name_seats_nobody_and_keeps_what_was_typed(open_table, names, status):
    phone = Phone(open_table("Zed").app.test_client(), "test", None)
    refused(phone, "join", status, names="\n".join(names))
    assert "\n".join(names) + "</textarea>" in phone.post("join", names="\n".join(names)).text


def test_a_name_on_another_phone_is_moved_over_with_one_tap(open_table):
    table = open_table("Ann")
    client = table.app.test_client()
    question = View(client.post("/r/test/join", data={"names": "Ann\nBob\nCy"}).text)
    assert submit(client, forms(question, "join")[0]).players == ["Ann", "Bob", "Cy"]
    assert table["Ann"].get("/poll").status_code == 403


def test_the_lobby_offers_one_phone_to_a_player_who_has_joined(open_table):
    table = open_table("Ann")
    client = table["Ann"].client
    panel = open_panel(client, table["Ann"].view(), "one-phone")
    lobby = submit(client, *forms(panel, "join"), names="Ann\nBob\nCy")
    assert card_of(submit(client, forms(lobby, "start")[0])) is None
    assert list(hand_round(Phone(client, "test", None))) == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("game", ["castlefall", "spyfall"])
def test_each_sees_their_own_card_in_turn_and_the_shared_page_shows_none(seat, game):
    table = seat()
    phone = shared_phone(table)
    assert card_of(View(send(phone, "start", HTMX, game=game, round=0).text)) is None
    table.restart()
    assert [card_of(phone.view(route)) for route in ("", "/poll", "/panel/guess", "/history")] == [None] * 4
    cards = hand_round(phone)
    assert list(cards) == list(FOUR)
    assert cards == {name: card_of(phone.view(**{"as": name})) for name in FOUR}
    again = [View(phone.client.get(link).text) for link in panel_links(phone.view(), "look")]
    assert list(map(card_of, again)) == list(cards.values())
    phone.act("end")
    assert {name: held or "spy" for name, held in table.view().revealed(1).items()} == cards


@pytest.mark.parametrize("start_paused", ["off", "on"])
def test_the_clock_starts_when_the_last_has_looked_unless_it_is_to_start_paused(open_table, start_paused):
    table = open_table("Zed")
    phone = shared_phone(table)
    phone.act("settings", start_paused=start_paused)
    phone.act("start", game="spyfall", without="Bob")
    for name in ("Ann", "Ann", "Cy", "Di"):
        table.clock.advance(20)
        assert (table.view().remaining, table.view().paused) == (SPYFALL_SECONDS, True)
        phone.act("looked", by=name)
    assert table.view().paused == (start_paused == "on")


@pytest.mark.parametrize("way", ["kick", "takeover"])
@pytest.mark.parametrize("looked", [["Ann"], ["Bob"], []], ids=["the other", "the same", "nobody"])
def test_the_round_does_not_wait_for_a_hand_over_once_one_seat_is_left(open_table, way, looked):
    table = open_table("Cy", "Di")
    phone = shared_phone(table, ["Ann", "Bob"])
    phone.act("start", game="spyfall")
    for name in looked:
        phone.act("looked", by=name)
    if way == "kick":
        phone.act("kick", name="Bob")
    else:
        table.join("Bob", takeover=True)
    assert card_of(phone.view()) and not table.view().paused


@pytest.mark.parametrize("names", [["Ann"], ["Ann", "Bob"]])
def test_a_phone_that_was_down_to_one_seat_is_an_ordinary_one_again(open_table, names):
    table = open_table("Cy")
    client = table.app.test_client()
    client.post("/r/test/join", data={"names": "\n".join(names)})
    table.join("Bob", takeover=True)
    join(table, "Di", client=client).act("start", game="spyfall")
    assert not table.view().paused


def test_the_hand_over_follows_a_rename(open_table):
    phone = shared_phone(open_table())
    phone.act("start", game="castlefall")
    phone.act("rename", name="Bob", to="Rob")
    assert list(hand_round(phone)) == ["Ann", "Rob", "Cy", "Di"]


def test_any_of_its_players_acts_with_no_switching_of_seats(seat):
    table = seat()
    phone = shared_phone(table)
    phone.act("start", game="spyfall")
    cards = hand_round(phone)
    [spy] = [name for name in FOUR if cards[name] == "spy"]
    accuser, voter, other = (name for name in FOUR if name != spy)
    refused(phone, "reveal", by=accuser)
    panel = open_panel(phone.client, phone.view(), "accuse")
    assert choices(panel, "by") == list(FOUR)
    voting = submit(phone.client, *forms(panel, "accuse"), by=accuser, player=spy)
    assert (voting.phase, card_of(voting)) == ("voting", None)
    panel = open_panel(phone.client, voting, "vote")
    over = submit(phone.client, *forms(panel, "vote"), by=voter, choice="yes")
    assert scored(over.points) == {accuser: 2, voter: 1, other: 1}


def test_a_claim_from_a_shared_phone_includes_whoever_makes_it(open_table):
    table = open_table()
    phone = shared_phone(table)
    phone.act("start", game="castlefall")
    hand_round(phone)
    assert card_of(View(send(phone, "claim", HTMX, round=1, by="Di", player="Bob").text)) is None
    assert mentioned(prompt(table.view())) == ["Di", "Bob", "Di"]


def test_a_phone_neither_looks_nor_acts_for_another_phones_player(open_table):
    table = open_table("Zed")
    phone = shared_phone(table)
    phone.act("start", game="castlefall")
    for asking, name in ((phone, "Zed"), (table["Zed"], "Ann"), (phone, "Nobody")):
        response = asking.client.get("/r/test/panel/look", query_string={"name": name}, headers=HTMX)
        assert (response.status_code, card_of(View(response.text))) == (403, None)
        for action in ("looked", "end"):
            refused(asking, action, 403, by=name)
    assert table.app.test_client().get("/r/test/panel/look?name=Ann").status_code == 403


def test_a_shared_phone_is_present_for_all_its_seats(open_table):
    table = open_table()
    phone = shared_phone(table)
    for _ in range(3):
        table.clock.advance(40)
        phone.get("/poll")
    assert table.view().away == []


def test_the_table_screen_names_who_looks_next_but_never_hides_a_vote_for_it(open_table):
    table = open_table("Yan", "Zed")
    shared_phone(table).act("start", game="spyfall")
    assert mentioned(prompt(table.view())) == ["Ann"]
    table["Yan"].act("accuse", player="Zed")
    assert mentioned(prompt(table.view()))[:2] == ["Yan", "Zed"]
