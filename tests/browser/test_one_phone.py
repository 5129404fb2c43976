"""Six players and one phone."""

import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.party import NAMES, button_selector

SIX = NAMES[:6]


def hand_round(party, phone):
    """What each player saw: their secret, or None for the spy."""
    cards, phone.taps = {}, 0
    for name in SIX:
        expect(phone.hook("prompt")).to_contain_text(name)
        expect(phone.page.locator(".face, .timer:not([data-paused])")).to_have_count(0)
        phone.open_panel("look")
        expect(phone.page.locator(".face")).to_be_visible()
        cards[name] = phone.page.locator(".face").get_attribute("data-secret")
        if name == "Bob":
            assert tour.layout_faults(phone) == []
            party.photograph(phone, "one-phone-look")
        phone.confirm("looked")
    assert phone.taps == 2 * len(SIX)
    expect(phone.page.locator(".look-again a")).to_have_count(len(SIX))
    expect(phone.page.locator(".face")).to_have_count(0)
    assert tour.layout_faults(phone) == []
    party.photograph(phone, "one-phone-playing")
    return cards


@pytest.mark.parametrize("scripts", [True, False])
def test_both_games_take_one_form_then_two_taps_each(party, scripts):
    phone = party.open(scripts=scripts)
    phone.tap("details:has([name=names]) summary")
    phone.page.fill("[name=names]", "\n".join(SIX))
    phone.tap("form:has([name=names]) button")

    phone.press("start", game="spyfall")
    cards = hand_round(party, phone)
    expect(phone.page.locator(".timer:not([data-paused]) progress")).to_have_attribute("max", "900")
    [spy] = [name for name in SIX if cards[name] is None]
    accuser, voter, *_ = [name for name in SIX if name != spy]
    phone.open_panel("accuse")
    phone.pick(accuser, field="by")
    phone.pick(spy, field="player")
    phone.confirm("accuse")
    phone.open_panel("vote")
    phone.pick(voter)
    phone.confirm("vote", choice="yes")
    expect(phone.hook("prompt")).not_to_contain_text(voter)
    phone.open_panel("hands")
    phone.confirm("hands", choice="yes")
    expect(phone.hook("score", accuser)).to_have_attribute("data-points", "2")

    phone.open_panel("deal", phone.find('dialog a[href*="deal=castlefall"]'))
    phone.confirm("start")
    cards = hand_round(party, phone)
    phone.open_panel(phone.find(".look-again a[href*=Cy]"))
    expect(phone.hook("secret")).to_be_hidden()
    phone.turn_card()
    expect(phone.hook("secret", cards["Cy"])).to_be_visible()
    phone.close_panel()
    phone.open_panel("guess")
    phone.pick("Eve", next(word for word in cards.values() if word != cards["Eve"]))
    phone.confirm("guess")
    phone.tap("#dock " + button_selector("winner", word=cards["Eve"]))
    expect(phone.hook("score", "Eve")).to_have_attribute("data-wins", "1")
    assert party.console_errors == []


def test_from_the_lobby_and_a_card_left_open_is_put_away(party):
    phone = party.join("Ann", device=party.device_with_stopped_clock())
    phone.open_panel("one-phone")
    phone.page.fill("[name=names]", "\n".join(SIX))
    with phone.page.expect_navigation(url=party.url):
        phone.press("join")
    phone.press("start", game="castlefall")
    phone.open_panel("look")
    word = phone.read("secret")
    expect(phone.panel).to_be_focused()
    phone.page.clock.run_for(7000)
    expect(phone.hook("secret")).to_be_hidden()
    phone.set_hidden(True)
    expect(phone.panel).to_have_count(0)
    phone.page.goto(party.url + "?as=Ann")
    assert phone.read("secret") == word
