"""A whole table on one phone."""

import pytest

from app.testing import Phone, View
from tests.behaviour.helpers import (
    FOUR,
    HTMX,
    NAMES,
    SIX,
    SPYFALL_SECONDS,
    announced,
    choices,
    destination,
    forms,
    join,
    links,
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
        assert card_of(submit(phone.client, forms(look, "looked")[0])) is None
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
    again = [View(phone.client.get(link, follow_redirects=True).text) for link in panel_links(phone.view(), "look")]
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
    panel = open_panel(phone.client, phone.view(), "accuse")
    assert choices(panel, "by") == list(FOUR)
    voting = submit(phone.client, *forms(panel, "accuse"), by=accuser, player=spy)
    assert (voting.phase, card_of(voting)) == ("voting", None)
    panel = open_panel(phone.client, voting, "vote")
    assert choices(panel, "by") == [voter, other]
    over = submit(phone.client, forms(panel, "vote")[0], by=voter)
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


def test_every_screen_names_who_looks_next_but_never_hides_a_vote_for_it(open_table):
    table = open_table("Yan", "Zed")
    shared_phone(table).act("start", game="spyfall")
    assert mentioned(prompt(table.view())) == ["Ann"]
    assert set(mentioned(prompt(table["Yan"].view()))) == {"Ann"}
    table["Yan"].act("accuse", player="Zed")
    assert mentioned(prompt(table.view()))[:2] == ["Yan", "Zed"]


def dealt_and_handed_round(table, game, names=FOUR):
    phone = shared_phone(table, names)
    phone.act("start", game=game)
    return phone, hand_round(phone)


def visit(phone, address):
    return View(phone.client.get(address, follow_redirects=True).text)


@pytest.mark.parametrize("earlier", [["Ann"], ["Ann", "Bob"]], ids=["one seat", "a seat to a tab"])
def test_no_address_from_before_the_phone_was_shared_shows_a_card(open_table, earlier):
    table = open_table()
    client, addresses = table.app.test_client(), set()
    for name in earlier:
        page = client.post("/r/test/join", data={"name": name}, follow_redirects=True)
        addresses |= {link for link in links(page.text) if link.startswith("/r/test") and "socket" not in link}
    assert any("Ann" in address for address in addresses)
    client.post("/r/test/join", data={"names": "Ann\nBob\nCy"})
    client.post("/r/test/start", data={"game": "castlefall", "round": 0})
    assert [address for address in addresses if "data-secret" in client.get(address).text] == []


def test_without_scripts_a_look_shows_once_and_has_no_address_of_its_own(open_table):
    phone = shared_phone(open_table())
    phone.act("start", game="castlefall")
    [link] = panel_links(prompt(phone.view()), "look")
    assert destination(phone.client.get(link)) == ("/r/test", {})
    assert card_of(phone.view())
    assert card_of(phone.view()) is None


@pytest.mark.parametrize("cookie", ["1", "9//", "1/nonsense/", "²//", "99999999999999999999//", "1/accuse/%25s"])
def test_a_look_that_makes_no_sense_gives_the_public_page(open_table, cookie):
    phone, _ = dealt_and_handed_round(open_table(), "spyfall")
    phone.get("/panel/look", name="Ann")
    its_round = phone.client.get_cookie("castlefall_look").value.partition("%2F")[0]
    phone.client.set_cookie("castlefall_look", f"{its_round}/{cookie}")
    assert (phone.view().phase, card_of(phone.view())) == ("playing", None)


@pytest.mark.parametrize("game", ["castlefall", "spyfall"])
def test_outside_a_look_a_move_that_depends_on_a_card_is_refused_alike_for_everyone(open_table, game):
    phone, cards = dealt_and_handed_round(open_table(), game)
    action, fields = ("guess", {"word": cards["Ann"]}) if game == "castlefall" else ("reveal", {})
    assert len({refused(phone, action, by=name, **fields) for name in (*FOUR, "")}) == 1
    assert not forms(open_panel(phone.client, phone.view(), action), action)


def test_a_guess_is_made_inside_a_look_which_leaves_out_its_players_own_word(open_table):
    table = open_table()
    phone, cards = dealt_and_handed_round(table, "castlefall")
    look = visit(phone, panel_links(open_panel(phone.client, phone.view(), "guess"), "look")[1])
    assert card_of(look) == cards["Bob"]
    assert set(table.view().words) - set(choices(look, "word")) == {cards["Bob"]}
    over = submit(phone.client, *forms(look, "guess"), word=choices(look, "word")[0])
    assert over.phase == "over" and log(table)[-1].startswith("Bob")


def test_a_reveal_and_its_refusal_stay_inside_the_look(open_table):
    phone, cards = dealt_and_handed_round(open_table(), "spyfall")
    looks = panel_links(open_panel(phone.client, phone.view(), "reveal"), "look")
    ways_in = dict(zip(FOUR, [link for link in looks if "move=" in link], strict=True))
    innocent, spy = (next(name for name in FOUR if (cards[name] == "spy") == is_spy) for is_spy in (False, True))
    again = submit(phone.client, *forms(visit(phone, ways_in[innocent]), "reveal"))
    assert again.error and card_of(again) == cards[innocent]
    assert (phone.view().error, card_of(phone.view())) == (None, None)
    assert submit(phone.client, *forms(visit(phone, ways_in[spy]), "reveal")).phase == "guessing"


def test_what_it_does_for_the_table_is_announced_in_nobodys_name(open_table):
    table = open_table()
    phone = shared_phone(table)
    acts = [("start", {"game": "spyfall"}), ("resume", {}), ("chat", {"text": "hi"}), ("end", {}), ("match", {})]
    for action, fields in acts:
        told = announced(table, phone, action, **fields)
        assert told and not any(name in told for name in FOUR), action
    phone.act("start", game="spyfall")
    refused(phone, "accuse", player="Ann")


def test_its_players_take_turns_to_ask_first_whatever_is_played_between(open_table):
    phone, askers = shared_phone(open_table()), []
    for _ in range(5):
        phone.act("start", game="castlefall")
        phone.act("start", game="spyfall")
        askers.append(phone.view().turn)
    assert askers == [*FOUR, "Ann"]


def test_any_phone_can_skip_a_player_who_can_still_look_later(open_table):
    table = open_table("Zed")
    phone = shared_phone(table, ["Ann", "Bob"])
    phone.act("start", game="spyfall")
    for skipper in (phone, table["Zed"]):
        assert table.view().paused
        assert card_of(submit(skipper.client, *forms(prompt(skipper.view()), "looked"))) == card_of(skipper.view())
    assert not table.view().paused and log(table)[-1].startswith("Zed")
    assert card_of(open_panel(phone.client, phone.view(), "look"))


@pytest.mark.parametrize("by_hand", [["pause"], ["resume", "pause"]])
def test_the_last_look_leaves_a_clock_paused_that_was_paused_by_hand(open_table, by_hand):
    table = open_table("Zed")
    phone = shared_phone(table)
    phone.act("start", game="spyfall")
    for action in by_hand:
        table["Zed"].act(action)
    hand_round(phone)
    assert table.view().paused
    phone.act("resume")
    assert not table.view().paused


def test_a_vote_walks_through_the_voters_on_the_phone(open_table):
    phone, _ = dealt_and_handed_round(open_table(), "spyfall", SIX)
    phone.act("accuse", by="Cy", player="Ann")
    asked = []
    for choice in ("no", "yes", "no", "yes"):
        waiting = prompt(phone.view())
        [form] = [form for form in forms(waiting, "vote") if form[1]["choice"] == [choice]]
        assert form[1]["by"] == mentioned(waiting)[:1]
        asked += form[1]["by"]
        submit(phone.client, form)
    assert (asked, phone.view().phase) == (["Bob", "Di", "Ed", "Flo"], "over")


def test_one_of_its_players_can_leave_or_all_of_them(open_table):
    table = open_table("Zed")
    phone = shared_phone(table)
    leave = forms(visit(phone, "/r/test/panel/leave"), "leave")
    assert submit(phone.client, leave[1]).players == ["Zed", "Ann", "Cy", "Di"]
    assert destination(phone.post("leave"))[0] == "/"
    assert table.view().players == ["Zed"]


def test_the_lobby_stops_offering_one_phone_once_there_are_several(open_table):
    table = open_table("Ann")
    table.join("Bob")
    assert not panel_links(table["Ann"].view(), "one-phone")
    assert panel_links(open_panel(table["Ann"].client, table["Ann"].view(), "menu"), "one-phone")


def test_a_look_that_never_arrived_opens_no_card_of_another_room_or_round(open_table):
    phone = shared_phone(open_table())
    elsewhere = Phone(phone.client, "elsewhere", None)
    elsewhere.act("join", names="\n".join(FOUR))
    for each in (phone, elsewhere):
        each.act("start", game="castlefall")
    assert phone.get("/panel/look", name="Bob").status_code == 303
    assert card_of(elsewhere.view()) is None
    phone.post("start", game="castlefall", round=1)
    assert card_of(phone.view()) is None


@pytest.mark.parametrize(("game", "action"), [("castlefall", "timer"), ("spyfall", "resume")])
def test_other_phones_stop_waiting_for_looks_once_play_has_begun(open_table, game, action):
    table = open_table("Zed")
    shared_phone(table).act("start", game=game)
    assert forms(table["Zed"].view(), "looked")
    table["Zed"].act(action)
    assert not forms(table["Zed"].view(), "looked")
    assert bool(table["Zed"].view().undo) == (action == "timer")
