"""Bad networks: each phone catches up with nobody's help."""

import pytest
from playwright.sync_api import expect

from app.cli import main
from tests.browser.party import SIZES
from tests.support.programs import eventually


@pytest.fixture(params=["socket", "poll"])
def playing(request, party):
    """Ann's browser mid-round, with its timers under the test's control, and Bob to move the game on."""
    if request.param == "poll":
        party.relay.block_sockets()
    device = party.device()
    device.clock.install()
    ann, bob, _ = party.extras("Ann", "Bob", "Cy")
    screen = party.show(ann, device=device)
    bob.act("start", game="spyfall", round=0)
    screen.reaches("playing")
    return screen, bob


def banner(screen):
    return screen.page.locator("#offline")


def waits_for_round(screen, number):
    def caught_up():
        screen.page.clock.run_for(3000)
        screen.page.wait_for_timeout(150)
        return screen.read("round") == str(number)

    eventually(caught_up)


def test_offline_then_online_and_an_offline_tap_is_never_replayed(party, playing):
    ann, bob = playing
    ann.page.context.set_offline(True)
    party.relay.cut()
    expect(banner(ann)).to_be_visible()
    card, warning = ann.find(".card").bounding_box(), banner(ann).bounding_box()
    assert card["y"] + card["height"] < warning["y"]  # The game goes on aloud, so the card stays readable.
    ann.say("lost in the post")
    expect(ann.hook("error")).to_be_visible()
    bob.act("start", game="castlefall", round=1)
    ann.page.context.set_offline(False)
    ann.reaches("playing", round=2)
    expect(banner(ann)).to_be_hidden()
    expect(ann.page.locator("#say input")).to_have_value("lost in the post")
    ann.page.clock.run_for(5000)
    assert "lost in the post" not in bob.view().text


def test_hidden_then_visible_catches_up_at_once_and_covers_the_card(party, playing):
    ann, bob = playing
    ann.turn_card()
    ann.set_hidden(True)
    assert not ann.page.locator(".face").is_visible()
    party.relay.cut()
    party.relay.silence()
    bob.act("start", game="castlefall", round=1)
    ann.set_hidden(False)
    ann.reaches("playing", round=2)


def test_a_connection_that_silently_stops(party, playing):
    ann, bob = playing
    party.relay.silence()
    bob.act("start", game="castlefall", round=1)
    waits_for_round(ann, 2)
    expect(banner(ann)).to_be_hidden()


def test_a_proxys_502_is_never_shown_and_the_socket_is_retried_afterwards(party, playing):
    ann, bob = playing
    party.relay.refuses = lambda request: True
    party.relay.cut()
    expect(banner(ann)).to_be_visible()
    ann.press("pause")
    expect(ann.hook("error")).to_be_visible()
    assert "Bad Gateway" not in ann.page.content()
    bob.act("start", game="castlefall", round=1)
    with ann.page.expect_websocket() as opened:
        party.relay.refuses = lambda request: False
        ann.page.clock.run_for(14_000)
    waits_for_round(ann, 2)
    assert "/socket" in opened.value.url
    expect(banner(ann)).to_be_hidden()


def test_a_server_restart(party, playing):
    ann, bob = playing
    card = ann.page.locator(".face").text_content()
    party.server.kill()
    try:
        expect(banner(ann)).to_be_visible()
    finally:
        party.server.start()
    bob.act("chat", text="back again")
    ann.page.clock.run_for(10_000)
    ann.hears("back again")
    expect(banner(ann)).to_be_hidden()
    assert ann.page.locator(".face").text_content() == card


def test_a_reload_keeps_a_half_typed_line_and_the_unread_mark(party):
    ann, bob = party.extras("Ann", "Bob")
    screen = party.show(ann)
    screen.open_tab("chat")
    screen.page.fill("#say input", "I was about to")
    screen.open_tab("play")
    screen.catches_up(bob.act("chat", text="Anyone there?"))
    screen.page.reload()
    expect(screen.page.locator("#unread")).to_be_visible()
    screen.open_tab("chat")
    expect(screen.page.locator("#say input")).to_have_value("I was about to")
    screen.tap("#say button")
    screen.hears("I was about to")
    screen.page.reload()
    expect(screen.page.locator("#say input")).to_have_value("")
    expect(screen.page.locator("#unread")).to_be_hidden()


@SIZES
def test_without_scripts_a_refresh_keeps_the_scroll_position_and_the_dock_in_sight(party, viewport):
    ann, bob = party.join("Ann", scripts=False, viewport=viewport), party.extras("Bob", "Cy")[0]
    bob.act("start", game="castlefall", round=0, count=50).act("chat", text="Something old")
    ann.page.reload()
    last = ann.hook("word").last
    last.scroll_into_view_if_needed()
    place = last.bounding_box()
    bob.act("chat", text="Something new")
    expect(ann.hook("version", bob.view().version)).to_be_attached()
    eventually(lambda: last.bounding_box() == place)
    expect(ann.hook("word").first).not_to_be_in_viewport()
    for fixture in (ann.find("header"), ann.hook("prompt"), ann.find(".tabs")):
        expect(fixture).to_be_in_viewport(ratio=0.99)


def test_going_back_to_the_room_brings_no_cross_offs_from_an_earlier_round(party):
    ann, bob, _ = party.extras("Ann", "Bob", "Cy")
    bob.act("start", game="castlefall", round=0)
    screen = party.show(ann)
    screen.tap(screen.hook("word").first)
    screen.page.goto(party.url + "/lists")
    bob.act("start", game="castlefall", round=1)
    screen.page.route_web_socket("**/socket*", lambda socket: None)  # An update would put it right.
    screen.page.go_back()
    screen.reaches("playing", 2)
    screen.page.evaluate("new Promise((resolve) => requestAnimationFrame(resolve))")
    assert screen.page.locator(":checked").count() == 0


def test_a_page_that_safari_kept_for_back_has_no_card_and_loads_again(party):
    ann, bob, _ = party.extras("Ann", "Bob", "Cy")
    bob.act("start", game="castlefall", round=0)
    screen = party.show(ann)
    party.relay.block_sockets()
    screen.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    assert screen.hook("secret").count() == 0
    with screen.page.expect_event("load"):
        screen.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert screen.read("secret") == ann.view().secret


def test_a_keyboard_that_lies_over_the_page_leaves_the_dock_and_the_chat_box_in_sight(party):
    def show_only(**viewport):
        screen.page.evaluate(
            """(given) => {
              for (const [name, value] of Object.entries(given))
                Object.defineProperty(visualViewport, name, { value, configurable: true });
              visualViewport.dispatchEvent(new Event("resize"));
            }""",
            viewport,
        )
        boxes = [screen.find(part).bounding_box() for part in ("header", "#say", ".dock", ".tabs")]
        return min(box["y"] for box in boxes), max(box["y"] + box["height"] for box in boxes)

    screen = party.show(party.extras("Ann")[0])
    screen.open_tab("chat")
    assert show_only(height=380, offsetTop=100, scale=1) == (100, 480)
    assert show_only(height=320, offsetTop=100, scale=2) == (0, 640)  # Zoomed in by hand.
    assert show_only(height=640, offsetTop=0, scale=1) == (0, 640)


def test_when_the_host_deletes_the_room_a_phone_a_shared_phone_and_a_television_are_told(party):
    screens = [party.show(party.extras("Ann")[0]), party.open("/table"), shared := party.open()]
    party.act_for(shared, "join", names="Bob\nCy")
    shared.page.reload()
    assert main(["delete-room", party.room, "--data", str(party.server.data)]) == 0
    for number, screen in enumerate(screens):
        expect(screen.page.locator("#deleted")).to_be_in_viewport(timeout=30_000)
        party.photograph(screen, f"deleted-{number}")
