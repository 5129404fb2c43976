"""What an update must leave alone, and what stays private to a phone."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def dealt(party):
    ann, others = party.join("Ann"), party.extras("Bob", "Cy", "Di", "Eve", "Fay")
    others[0].act("start", game="castlefall", round=0)
    ann.reaches("playing")
    return ann, others[0]


@pytest.mark.parametrize("sockets", [True, False])
def test_typed_text_focus_and_scroll_survive_updates(party, dealt, sockets):
    ann, bob = dealt
    if not sockets:
        party.relay.block_sockets()
        ann.page.reload()
    line = ann.page.get_by_label("Chat line")
    line.fill("half a thou")
    top = line.bounding_box()["y"]
    bob.act("chat", text="hello").act("timer", round=1).act("move", name="Bob", position=1)
    ann.hears("moved Bob")
    expect(line).to_have_value("half a thou")
    expect(line).to_be_focused()
    assert line.bounding_box()["y"] == pytest.approx(top, abs=1)


def test_an_open_card_an_open_panel_and_a_half_made_choice_survive_updates(dealt):
    ann, bob = dealt
    ann.page.locator(".card summary").click()
    ann.tap("Guess their word")
    ann.pick(word := ann.read("word"))
    bob.act("claim", round=1, player=["Bob", "Cy", "Di"]).act("kick", name="Fay")
    ann.hears("kicked Fay")
    expect(ann.panel.get_by_label(word, exact=True)).to_be_checked()
    expect(ann.panel.get_by_label(word, exact=True)).to_be_focused()
    expect(ann.hook("secret")).to_be_visible()


def test_a_new_deal_arrives_covered_with_last_rounds_panels_closed(dealt):
    ann, bob = dealt
    ann.page.locator(".card summary").click()
    ann.tap("End and reveal")
    bob.act("start", game="castlefall", round=1)
    ann.reaches("playing", round=2)
    expect(ann.hook("secret")).to_be_hidden()
    expect(ann.panel).to_have_count(0)


def test_crossing_off_is_private_lasts_through_reloads_and_clears_next_round(party, dealt):
    ann, bob = dealt
    version, crossed = bob.view().version, ann.page.locator("[data-word] :checked, [data-player] :checked")
    ann.hook("word").nth(3).click()
    ann.page.locator('[data-player="Cy"]').click()
    assert bob.view().version == version
    bob.act("move", name="Cy", position=1)
    ann.hears("moved Cy")
    ann.page.reload()
    expect(crossed).to_have_count(2)
    expect(ann.page.locator('[data-player="Cy"] input')).to_be_checked()
    expect(party.show(bob).page.locator("[data-word] :checked, [data-player] :checked")).to_have_count(0)
    bob.act("start", game="castlefall", round=1)
    ann.reaches("playing", round=2)
    expect(crossed).to_have_count(0)


def test_a_control_that_has_just_appeared_ignores_a_finger_already_on_its_way(dealt):
    ann, bob = dealt
    box = ann.control("Start timer").bounding_box()
    ann.page.context.new_cdp_session(ann.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    bob.act("timer", round=1)
    expect(ann.control("Stop timer")).to_be_visible()
    ann.page.mouse.click(box["x"] + 20, box["y"] + 20)
    ann.say("done")
    ann.hears("done")
    assert bob.view().remaining


def test_a_tap_shows_that_it_was_taken_and_a_refusal_keeps_the_choice(dealt):
    ann, _ = dealt
    held = []
    ann.page.route("**/claim*", lambda route: held.append(route))
    ann.tap("Claim team")
    ann.pick("Bob")
    ann.tap("Claim and start")
    expect(ann.control("Claim and start")).to_have_css("opacity", "0.55")
    ann.tap("Claim and start")
    [only_request] = held
    only_request.continue_()
    expect(ann.hook("error")).to_contain_text("You named 2")
    expect(ann.panel.get_by_label("Bob")).to_be_checked()


def test_an_older_update_never_replaces_a_newer_one(party, dealt):
    ann, bob = dealt
    old_screen, held = bob.get("/poll").text, []
    ann.page.route("**/chat*", lambda route: held.append(route))
    ann.say("late")
    bob.act("start", game="spyfall", round=1)
    ann.reaches("playing", round=2)
    held[0].fulfill(content_type="text/html", body=old_screen)
    expect(ann.page.get_by_label("Chat line")).to_have_value("")
    assert (ann.read("round"), int(ann.read("version"))) == ("2", bob.view().version)


def test_a_phone_whose_clock_is_five_minutes_fast_shows_the_right_time(party, dealt):
    _, bob = dealt
    device = party.device()
    device.add_init_script("{ const now = Date.now; Date.now = () => now() + 300_000; }")
    fast = party.join("Gus", device=device)
    bob.act("settings", claim_seconds=200).act("timer", round=1)
    expect(fast.page.locator(".timer b")).to_have_text("3:18")
    assert abs(int(fast.read("remaining")) - bob.view().remaining) <= 2


@pytest.mark.parametrize("muted", [False, True])
def test_the_timer_stops_at_zero_and_signals_unless_muted(dealt, muted):
    ann, bob = dealt
    ann.page.clock.install()
    ann.page.reload()
    ann.page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => window.buzzes++; }")
    ann.tap("Menu", *["Mute the timer"] * muted)
    bob.act("settings", claim_seconds=20).act("timer", round=1)
    expect(ann.hook("remaining")).to_be_visible()
    ann.page.clock.run_for(22_000)
    expect(ann.page.locator(".timer b")).to_have_text("0:00")
    assert ann.page.evaluate("window.buzzes") == (0 if muted else 1)
