"""Bytes on the wire, headers included, counted between Chromium and the server."""

import random
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.party import NAMES
from tests.support.programs import eventually
from tests.support.server import REPOSITORY

KB = 1000


def settled_bytes(party, screen):
    screen.page.wait_for_load_state("networkidle")
    counted, party.relay.bytes_down = party.relay.bytes_down, 0
    return counted


def test_the_join_form_works_from_one_small_response(party, record_property):
    device = party.device()
    device.route("**/static/**", lambda route: route.abort())
    with device.expect_event("response") as first:
        screen = party.open(device=device)
    sizes = first.value.request.sizes()
    record_property("join form", size := sizes["responseBodySize"] + sizes["responseHeadersSize"])
    assert 0 < size <= 6 * KB
    expect(screen.button("join")).to_have_css("border-radius", "10px")
    screen.page.fill("#name", "Ann")
    screen.press("join")
    screen.reaches("lobby")


def test_a_cold_load_of_a_busy_room_and_a_warm_reload(party, record_property):
    phones, rng = party.extras(*NAMES), random.Random(1)
    words = (REPOSITORY / "wordlists/castlefall/everyday.txt").read_text().splitlines()[2:]
    phones[0].act("start", game="castlefall", round=0).act("start", game="spyfall", round=1)
    for _ in range(100):
        rng.choice(phones).act("chat", text=" ".join(rng.sample(words, 5)))
    screen = party.show(phones[0])
    screen.page.evaluate("""() => Promise.all([...document.querySelectorAll("[rel=icon], [rel=manifest]")]
      .map((link) => fetch(link.href)))""")  # A phone fetches these; a headless browser does not.
    record_property("cold load", cold := settled_bytes(party, screen))
    assert cold <= 42 * KB
    party.relay.requests.clear()
    screen.page.reload()
    eventually(lambda: screen.page.evaluate("1") and any("/socket" in path for path in party.relay.requests))
    assert {urlsplit(path).path for path in party.relay.requests} == {f"/r/{party.room}", f"/r/{party.room}/socket"}


def test_a_chat_line_or_a_vote_costs_little_in_round_1_and_in_round_200(party, record_property):
    phones = party.extras(*NAMES)
    screen, costs = party.show(phones[-1]), []

    def cost(action, phone, **fields):
        screen.catches_up(phone)
        party.relay.bytes_down = 0
        screen.catches_up(phone.act(action, **fields))
        costs.append(party.relay.bytes_down)

    for first, last in ((0, 1), (1, 200)):
        screen.page.goto("about:blank")
        for number in range(first, last):
            phones[0].act("start", game="spyfall", round=number)
        screen.page.goto(party.url)
        screen.catches_up(phones[0].act("accuse", round=last, player=NAMES[1]))  # So the socket is up.
        cost("chat", phones[0], text="Is anybody else thinking about lighthouses?")
        for voter in phones[2:5]:  # The third vote convicts, and brings the whole reveal with it.
            cost("vote", voter, round=last, ballot=1, choice="yes")
    record_property("updates", costs)
    assert 0 < min(costs) <= max(costs) < 1.5 * KB, costs
