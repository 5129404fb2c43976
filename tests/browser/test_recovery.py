"""Bad networks: each phone catches up with nobody's help."""

import pytest
from playwright.sync_api import expect

from tests.support.programs import eventually

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


@pytest.fixture(params=["socket", "poll"])
def playing(request, party):
    """Ann's browser mid-round, with its timers under the test's control, and Bob to move the game on."""
    if request.param == "poll":
        party.relay.block_sockets()
    device = party.device()
    device.clock.install()
    ann, (bob, _) = party.join("Ann", device=device), party.extras("Bob", "Cy")
    bob.act("start", game="castlefall", round=0)
    ann.reaches("playing")
    return ann, bob


def banner(screen):
    return screen.page.get_by_text("Connection lost")


def test_offline_then_online_and_an_offline_tap_is_never_replayed(party, playing):
    ann, bob = playing
    ann.page.context.set_offline(True)
    party.relay.cut()
    expect(banner(ann)).to_be_visible()
    ann.say("lost in the post")
    expect(ann.hook("error")).to_be_visible()
    bob.act("start", game="spyfall", round=1)
    ann.page.context.set_offline(False)
    ann.reaches("playing", round=2)
    expect(banner(ann)).to_be_hidden()
    expect(ann.page.get_by_label("Chat line")).to_have_value("lost in the post")
    ann.page.clock.run_for(5000)
    assert "lost in the post" not in bob.view().text


def test_hidden_then_visible_catches_up_at_once_and_covers_the_card(party, playing):
    ann, bob = playing
    ann.page.locator(".card summary").click()
    ann.page.evaluate(SET_HIDDEN, True)
    expect(ann.hook("secret")).to_be_hidden()
    party.relay.cut()
    party.relay.silence()
    bob.act("start", game="spyfall", round=1)
    ann.page.evaluate(SET_HIDDEN, False)
    ann.reaches("playing", round=2)


def test_a_connection_that_silently_stops(party, playing):
    ann, bob = playing
    party.relay.silence()
    bob.act("start", game="spyfall", round=1)

    def caught_up():
        ann.page.clock.run_for(3000)
        ann.page.wait_for_timeout(150)
        return ann.read("round") == "2"

    eventually(caught_up)
    expect(banner(ann)).to_be_hidden()


def test_a_proxys_502_is_never_shown_and_the_socket_is_retried_afterwards(party, playing):
    ann, bob = playing
    party.relay.refuses = lambda request: True
    party.relay.cut()
    expect(banner(ann)).to_be_visible()
    ann.tap("Start timer")
    expect(ann.hook("error")).to_be_visible()
    assert "Bad Gateway" not in ann.page.content()
    bob.act("start", game="spyfall", round=1)
    with ann.page.expect_websocket() as opened:
        party.relay.refuses = lambda request: False
        ann.page.clock.run_for(14_000)
    ann.reaches("playing", round=2)
    assert "/socket" in opened.value.url
    expect(banner(ann)).to_be_hidden()


def test_a_server_restart(party, playing):
    ann, bob = playing
    word = ann.read("secret")
    party.server.kill()
    expect(banner(ann)).to_be_visible()
    party.server.start()
    bob.act("chat", text="back again")
    ann.hears("back again")
    expect(banner(ann)).to_be_hidden()
    assert ann.read("secret") == word
