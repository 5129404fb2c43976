"""No mis-taps, and no tells."""

import io

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.browser.party import NAMES, button_selector
from tests.support.programs import eventually

COUNT_REQUESTS = """() => {
  window.requests = [];
  addEventListener("htmx:before:request", ({ detail }) => requests.push(detail.ctx.request.action));
}"""
GUARDS_AT = "(milliseconds) => document.getAnimations().forEach((each) => (each.currentTime = milliseconds))"
# Safari 15 cannot animate pointer-events.
WITHOUT_THE_CSS_GUARD = """() => document.styleSheets[0].insertRule(".guarded, .guarded *, .settling, .settling * {"
  + "pointer-events: auto !important }")"""


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hold_guards(screen):
    screen.settle()
    screen.animate_at(0)
    screen.page.evaluate(COUNT_REQUESTS)


def requests(screen):
    return [address for address in screen.page.evaluate("requests") if "/poll" not in address]


def dock_places(screen):
    return [each.bounding_box() for each in screen.page.locator("#dock :is(button, a)").all()]


@pytest.mark.parametrize("css_guard", [True, False])
def test_a_tap_half_a_second_late_does_nothing_anywhere_in_the_dock(deal, css_guard):
    ann, bob = deal("spyfall")
    if not css_guard:
        ann.page.evaluate(WITHOUT_THE_CSS_GUARD)
    hold_guards(ann)
    for action, fields in (
        ("pause", {}),
        ("accuse", {"player": "Cy"}),
        ("hands", {"ballot": 1, "choice": "no"}),
        ("end", {}),
        ("start", {"game": "castlefall"}),
    ):
        controls = ann.page.locator("#dock :is(form, a)")
        before = controls.evaluate_all("(all) => all.map((each) => each.id)")
        ann.catches_up(bob.act(action, round=1, **fields))
        ann.page.evaluate(GUARDS_AT, 500)
        arrived = [control for control in controls.all() if control.get_attribute("id") not in before]
        assert arrived
        for control in arrived:
            expect(control).to_have_css("opacity", "0.4")
            ann.page.mouse.click(*middle(control))
        assert requests(ann) == [], action
        ann.page.evaluate(GUARDS_AT, 1000)
    ann.page.mouse.click(*middle(ann.opener("claim")))
    expect(ann.panel).to_be_visible()


def test_buttons_keep_their_place_as_votes_arrive_and_yes_and_no_differ(party):
    phones = party.extras(*NAMES)
    phones[1].act("start", game="spyfall", round=0).act("accuse", round=1, player="Cy")
    ann = party.show(phones[0])
    yes, no = (ann.button("vote", choice=choice) for choice in ("yes", "no"))
    colour = "(button) => getComputedStyle(button).backgroundColor"
    assert yes.evaluate(colour) != no.evaluate(colour)
    places = dock_places(ann)
    for voter, choice in ((phones[3], "yes"), (phones[4], "no"), (phones[0], "no"), (phones[5], "no")):
        ann.catches_up(voter.act("vote", round=1, ballot=1, choice=choice))
        assert dock_places(ann) == places
    ann.tap(yes)
    expect(yes).to_contain_class("cast")
    expect(no).not_to_contain_class("cast")


def test_a_row_that_moves_under_a_finger_ignores_it(deal):
    ann, bob = deal("castlefall")
    ann.open_tab("players")
    hold_guards(ann)
    edit_cy, edit_eve = (middle(ann.hook("player", name).locator("a")) for name in ("Cy", "Eve"))
    ann.catches_up(bob.act("move", name="Dolores", position=2))
    ann.page.evaluate(GUARDS_AT, 500)
    ann.page.mouse.click(*edit_cy)
    assert requests(ann) == []
    ann.page.mouse.click(*edit_eve)
    expect(ann.page.locator("#to")).to_have_value("Eve")


def test_a_double_tap_neither_acts_twice_nor_falls_through(deal):
    ann, bob = deal("spyfall")

    def tap_twice(control, outcome):
        """The second tap comes once the first has changed the screen."""
        ann.page.evaluate(GUARDS_AT, 1000)
        ann.page.evaluate("requests.length = 0")
        spot = middle(control)
        ann.page.mouse.click(*spot)
        ann.shows(outcome)
        ann.page.evaluate(GUARDS_AT, 300)
        ann.page.mouse.click(*spot)
        assert len(requests(ann)) == 1

    hold_guards(ann)
    tap_twice(ann.button("pause"), "[data-paused]")
    tap_twice(ann.opener("ask"), "dialog")
    tap_twice(ann.button("ask", player="Cy"), "body:has([data-turn=Cy]):has(#panel:empty)")
    expect(ann.page.locator("[data-word] :checked")).to_have_count(0)
    tap_twice(ann.button("undo"), "[data-turn=Bob]")
    ann.catches_up(bob.act("end", round=1))
    ending = ann.page.locator("#board " + button_selector("result", ending="full_circle"))
    tap_twice(ending, "[data-ending=full_circle]")
    tap_twice(ann.button("start"), '[data-round="2"]')


def test_a_tap_shows_in_the_next_frame_is_sent_once_and_a_refusal_keeps_the_choice(party):
    ann, bob, *_ = party.extras(*NAMES)
    bob.act("start", game="castlefall", round=0)
    screen, held = party.show(ann), []
    screen.page.route(lambda url: "/claim" in url, lambda route: held.append(route))
    dimmed_in_the_next_frame = """(control) => new Promise((resolve) => {
      document.getAnimations().forEach((each) => each.finish());
      control.click();
      requestAnimationFrame(() => resolve(getComputedStyle(control).opacity < 1));
    })"""

    def release():
        eventually(lambda: screen.page.evaluate("1") and held)
        held.pop().continue_()

    assert screen.opener("claim").evaluate(dimmed_in_the_next_frame)
    release()
    screen.pick("Bob")
    assert screen.button("claim").evaluate(dimmed_in_the_next_frame)
    screen.press("claim")
    release()
    expect(screen.hook("error")).to_be_visible()
    expect(screen.page.locator("dialog [value=Bob]")).to_be_checked()
    assert held == []


def picture(screen):
    screen.settle()
    shot = screen.page.screenshot(mask=[screen.page.locator(".where h1")], caret="initial")
    return Image.open(io.BytesIO(shot)).convert("L")


def pictures_after_taps(party, phone, scripts):
    device = party.device_with_stopped_clock() if scripts else party.device(scripts)
    screen = party.show(phone, device=device, scripts=scripts)
    screen.open_panel("reveal")
    asked = picture(screen)
    screen.close_panel()
    for _ in range(3):
        screen.turn_card()
    if phone.view().spy:  # Only a spy has a reason to cross off many.
        screen.tap(screen.hook("word").nth(1))
    screen.tap(screen.hook("word").nth(2))
    if scripts:
        device.clock.run_for(7000)
    else:
        screen.turn_card()
    return asked, picture(screen)


@pytest.mark.parametrize("scripts", [True, False])
def test_after_the_same_taps_a_spys_phone_at_rest_looks_like_anyones(party, scripts):
    pictures, room = {}, party.room
    for place in range(3):  # The same deal each time, with Sam in each place.
        party.room = f"{room}-{place}"
        party.server.advance(1)
        names = ["Bob", "Cy"]
        names.insert(place, "Sam")
        phones = dict(zip(names, party.extras(*names), strict=True))
        phones["Bob"].act("start", game="spyfall", round=0).act("pause", round=1)
        if (is_spy := phones["Sam"].view().spy) not in pictures:
            pictures[is_spy] = pictures_after_taps(party, phones["Sam"], scripts)
    for spys, anothers in zip(pictures[True], pictures[False], strict=True):
        _, greatest = ImageChops.difference(spys, anothers).getextrema()
        assert greatest <= 3  # Of 255. A corner that is drawn again can be rounded differently.


def test_crossed_off_locations_show_only_while_the_player_is_at_it(deal):
    ann, _ = deal("spyfall")
    location = ann.hook("word").first
    ann.tap(location)
    expect(location.locator("bdi")).to_have_css("text-decoration-line", "line-through")
    ann.page.clock.run_for(4000)
    expect(location.locator("bdi")).to_have_css("text-decoration-line", "none")
    ann.turn_card()
    expect(location.locator("bdi")).to_have_css("text-decoration-line", "line-through")
    ann.set_hidden(True)
    expect(location.locator("bdi")).to_have_css("text-decoration-line", "none")
    expect(ann.page.locator(".face")).to_be_hidden()
