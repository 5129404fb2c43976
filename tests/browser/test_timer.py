"""The timer, and how a phone that lies on the table calls for attention."""

import pytest
from playwright.sync_api import expect

RECORD_SIGNALS = """() => {
  window.signals = { flashes: 0, buzzes: 0 };
  navigator.vibrate = () => signals.buzzes++;
  addEventListener("animationstart", ({ animationName }) => (signals.flashes += animationName === "flash"));
}"""
WAKE_LOCK_AS_IN_SAFARI = """
  window.locks = [];
  if (window.WakeLock) WakeLock.prototype.request = async () => {
    if (window.event?.type !== "click") throw new DOMException("Not inside a tap", "NotAllowedError");
    locks.push({ released: false });
    return locks.at(-1);
  };"""


def signals(screen, flashes):
    screen.page.wait_for_function("(flashes) => signals.flashes >= flashes", arg=flashes)
    return screen.page.evaluate("signals")


def test_the_timer_counts_from_the_servers_time_whatever_the_phones_clock_says(party, deal):
    ann, bob = deal("castlefall")  # Its clock is decades out.
    bob.act("settings", claim_seconds=200).act("timer", round=1)
    expect(ann.page.locator(".timer b")).to_have_text("3:20")
    ann.page.clock.run_for(2300)
    expect(ann.page.locator(".timer b")).to_have_text("3:18")
    party.server.advance(50)
    ann.page.reload()
    expect(ann.hook("remaining")).to_have_attribute("data-remaining", "150")


@pytest.mark.parametrize("muted", [False, True])
def test_the_timer_stops_at_zero_flashes_and_unless_muted_buzzes(deal, muted):
    ann, bob = deal("castlefall")
    ann.page.evaluate(RECORD_SIGNALS)
    ann.open_panel("menu")
    ann.page.set_checked("#mute", muted)
    ann.catches_up(bob.act("settings", claim_seconds=10).act("timer", round=1))
    ann.page.clock.run_for(12_000)
    expect(ann.page.locator(".timer b")).to_have_text("0:00")
    assert signals(ann, 1) == {"flashes": 1, "buzzes": 0 if muted else 1}


def test_a_claim_that_the_server_ends_first_is_signalled_and_a_withdrawn_one_is_not(party, deal):
    ann, bob = deal("castlefall")
    ann.page.evaluate(RECORD_SIGNALS)
    ann.turn_card()
    claim = {"round": 1, "player": ["Bob", "Cy", "Eve"]}
    ann.catches_up(bob.act("settings", claim_seconds=10).act("claim", **claim))
    ann.page.clock.run_for(3000)
    ann.catches_up(bob.act("timer", round=1, stop=1))
    ann.catches_up(bob.act("claim", **claim))
    ann.page.clock.run_for(9600)  # A phone lags by the time that the update took to reach it.
    party.server.advance(10)
    ann.reaches("over")
    ann.page.clock.run_for(1000)
    assert signals(ann, 1) == {"flashes": 1, "buzzes": 1}


def test_the_screen_flashes_once_when_it_becomes_your_turn(deal):
    ann, bob = deal("spyfall")
    ann.page.evaluate(RECORD_SIGNALS)
    ann.catches_up(bob.act("ask", round=1, player="Cy"))
    ann.catches_up(bob.act("ask", round=1, player="Ann"))
    assert signals(ann, 1)["flashes"] == 1
    ann.catches_up(bob.act("pause", round=1).act("chat", text="Well?"))
    ann.turn_card()
    assert signals(ann, 1)["flashes"] == 1


def test_the_wake_lock_is_asked_for_inside_a_tap_and_again_once_it_is_lost(party):
    device = party.device()
    device.add_init_script(WAKE_LOCK_AS_IN_SAFARI)
    ann = party.show(party.extras("Ann")[0], device=device)
    ann.open_tab("players")
    ann.open_tab("scores")
    assert ann.page.evaluate("locks.length") == 1
    ann.page.evaluate("locks[0].released = true")
    ann.open_tab("play")
    assert ann.page.evaluate("locks.length") == 2
    assert party.console_errors == []
