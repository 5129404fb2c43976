"""The room's own panels and side pages."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def lobby(party):
    return party.join("Ann"), party.extras("Bob", "Cy")[0]


def test_dealing_from_the_panel_closes_it_and_the_choice_is_remembered(lobby):
    ann, bob = lobby
    chosen = ann.page.get_by_label("Word list")
    ann.tap("Choose a list")
    chosen.select_option("animals")
    bob.act("lists", game="castlefall", title="Bob's", text="owl\nanchor")
    expect(chosen).to_contain_text("Bob's")
    expect(chosen).to_have_value("animals")
    ann.tap("Deal Castlefall")
    ann.hears("with “Animals”")
    expect(ann.panel).to_have_count(0)
    ann.tap("Menu", "New round")
    expect(chosen).to_have_value("animals")
    expect(ann.page.get_by_label("Location pack")).to_have_value("around-town")


def test_someone_elses_deal_closes_the_panel_that_would_end_it(lobby):
    ann, bob = lobby
    ann.tap("Choose a list")
    bob.act("start", game="castlefall", round=0)
    ann.reaches("playing")
    expect(ann.panel).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False])
def test_saving_settings_keeps_what_another_player_changed_meanwhile(party, scripts):
    ann, [bob] = party.join("Ann", scripts=scripts), party.extras("Bob")
    ann.tap("Menu", "Settings")
    ann.page.get_by_label("Timer, in seconds").fill("45")
    bob.act("settings", spyfall_minutes=5)
    ann.tap("Save for everyone")
    ann.hears("45 seconds")
    assert "15 min" not in bob.view().text


def test_moving_keeps_the_focus_and_kicking_asks_first(lobby):
    ann, bob = lobby
    ann.tap("Arrange or kick")
    ann.page.get_by_label("Up: move Cy").press("Enter")
    ann.hears("moved Cy to seat 2")
    expect(ann.page.get_by_label("Up: move Cy")).to_be_focused()
    ask = ann.panel.locator("summary").last
    ask.click()
    ann.page.keyboard.press("Escape")
    ann.tap("Arrange or kick")
    expect(ann.control("Yes, kick")).to_have_count(0)
    assert bob.view().players == ["Ann", "Cy", "Bob"]
    ask.click()
    ann.tap("Yes, kick")
    ann.hears("Ann kicked Bob")


def test_the_history_follows_results_and_a_correction_returns_to_its_round(lobby):
    ann, bob = lobby
    word = bob.act("start", game="castlefall", round=0).view().secret
    for number in range(1, 5):
        bob.act("start", game="spyfall", round=number)
    ann.tap("History")
    first_round = ann.page.locator("#result-1")
    expect(ann.page.locator("html.live")).to_be_attached()
    bob.act("winner", round=1, word=word)
    expect(first_round).to_contain_text(f"Team {word} wins")
    ann.tap("Clear the result")
    expect(first_round).to_contain_text("Who won?")
    expect(first_round).to_be_in_viewport()


def test_locking_the_phone_hides_the_spys_own_panel(party):
    phones = party.extras("Ann", "Bob", "Cy")
    phones[0].act("start", game="spyfall", round=0)
    spy = party.show(next(phone for phone in phones if phone.view().spy))
    spy.page.locator(".card summary").click()
    spy.tap("Reveal")
    expect(spy.panel).to_be_visible()
    spy.page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")
    expect(spy.panel).to_have_count(0)
    expect(spy.hook("spy")).to_be_hidden()
