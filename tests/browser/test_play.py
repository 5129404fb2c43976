"""Whole rounds on several phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import Screen


@pytest.fixture(params=["socket", "sockets blocked", "no JavaScript"])
def phones(request, party):
    if request.param == "sockets blocked":
        party.relay.block_sockets()
    yield [party.join(name, scripts=request.param != "no JavaScript") for name in ("Ann", "Bob", "Cy")]
    polled = any("/poll" in path for path in party.relay.requests)
    assert polled or request.param != "sockets blocked"
    assert any("/socket" in path for path in party.relay.requests) == (request.param != "no JavaScript")
    assert [
        error for error in party.console_errors if not (polled and ("WebSocket" in error or "htmx:ws" in error))
    ] == []


def test_a_round_of_castlefall(phones):
    ann, bob, cy = phones
    cy.tap("Deal Castlefall")
    for phone in (ann, bob):
        phone.reaches("playing")
    expect(ann.hook("secret")).to_be_hidden()
    ann.page.locator(".card summary").click()
    expect(ann.hook("secret")).to_be_visible()
    words = {phone.name: phone.read("secret") for phone in phones}
    ann.tap("Claim team")
    ann.pick("Bob")
    ann.tap("Claim and start")
    bob.reaches("claimed")
    assert 40 < int(bob.read("remaining")) <= 60
    bob.tap("Guess their word")
    bob.pick(next(word for word in words.values() if word != words["Bob"]))
    bob.tap("Guess and end")
    bob.reaches("over")
    bob.tap(words["Bob"])
    bob.say("good game")
    cy.hears("good game")
    for name, word in words.items():
        expect(cy.page.locator(f'[data-score="{name}"]')).to_have_attribute("data-wins", str(int(word == words["Bob"])))


def test_a_round_of_spyfall(phones):
    phones[-1].tap("Deal Spyfall")
    for phone in phones:
        phone.reaches("playing")
    [spy] = [phone for phone in phones if phone.hook("spy").count()]
    accuser, voter = [phone for phone in phones if phone is not spy]
    accuser.tap("Accuse")
    accuser.pick(spy.name)
    accuser.tap("Accuse and open")
    voter.reaches("voting")
    voter.tap("Yes, the spy")
    spy.reaches("over")
    for phone, points in ((accuser, 2), (voter, 1), (spy, 0)):
        expect(spy.page.locator(f'[data-score="{phone.name}"]')).to_have_attribute("data-points", str(points))


def test_a_browser_too_old_for_htmx_plays_by_plain_forms(party):
    device = party.device()
    for script in ("**/vendor/*", "**/room.js"):
        device.route(script, lambda route: route.fulfill(content_type="text/javascript", body="syntax ?? error #"))
    ann, (bob, _) = party.join("Ann", device=device), party.extras("Bob", "Cy")
    bob.act("start", game="castlefall", round=0)
    ann.reaches("playing")
    ann.tap("End and reveal", "End and reveal")
    assert bob.view().phase == "over"


def test_without_scripts_only_the_play_screen_refreshes(party):
    ann = party.join("Ann", scripts=False)
    refresh = ann.page.locator("meta[http-equiv=refresh]")
    expect(refresh).to_have_count(1)
    for path in (["Write a line"], ["Menu", "Settings"], ["Menu", "Word lists"]):
        ann.page.goto(party.url)
        ann.tap(*path)
        expect(refresh).to_have_count(0)


def test_three_tabs_play_as_three_people(party):
    device = party.device()
    tabs = [party.join("Ann", device=device)] + [party.join(name, "?as=", device=device) for name in ("Bob", "Cy")]
    tabs[0].tap("Deal Castlefall")
    for tab in tabs:
        tab.reaches("playing")
        tab.page.reload()
        tab.say("hello")
        tabs[0].hears(f"{tab.name} hello")
    assert len({tab.read("secret") for tab in tabs}) == 2
    tabs[0].page.locator(".card summary").click()
    tabs[0].tap("Menu", "Switch to")
    expect(tabs[0].page.locator(".card summary b")).to_have_text("Bob")
    expect(tabs[0].hook("secret")).to_be_hidden()


def test_the_entrance_joins_the_room_after_the_hash_with_the_name_remembered(party):
    device = party.device()
    party.join("Zoë", device=device)
    screen = Screen(device.new_page())
    screen.page.goto(f"{party.relay.url}/spyfall/#Café {party.room}")
    expect(screen.page.get_by_label("Your name")).to_have_value("Zoë")
    screen.tap("Join")
    expect(screen.page.locator("h1")).to_have_text(f"café-{party.room}")
    expect(screen.page.locator("#play .primary")).to_have_text("Deal Spyfall")
    screen.tap("Menu", "Change room")
    expect(screen.control("New room")).to_be_visible()


@pytest.mark.parametrize("sockets", [True, False])
def test_a_phone_whose_seat_is_taken_over_is_told_and_does_not_fight_back(party, sockets):
    if not sockets:
        party.relay.block_sockets()
    old, (bob, _) = party.join("Sam"), party.extras("Bob", "Cy")
    bob.act("start", game="castlefall", round=0)
    old.reaches("playing")
    word, new = old.read("secret"), party.open()
    new.page.get_by_label("Your name").fill("sam")
    new.tap("Join")
    expect(new.control("I'm a different")).to_be_visible()
    new.tap("That's me")
    expect(old.page.get_by_text("taken it over")).to_be_visible()
    assert new.read("secret") == word
    assert old.hook("secret").count() == old.page.locator("script").count() == 0


def test_a_round_by_keyboard_alone(party):
    ann = party.open()
    keyboard = ann.page.keyboard

    def press(label, key="Enter"):
        focused = "() => (document.activeElement.closest('label') ?? document.activeElement).innerText.trim()"
        for _ in range(80):
            keyboard.press("Tab")
            if ann.page.evaluate(focused).startswith(label):
                return keyboard.press(key)
        return pytest.fail(f"Tab never reaches {label}")

    expect(ann.page.get_by_label("Your name")).to_be_focused()
    keyboard.type("Ann\n")
    expect(ann.page.locator("html.live")).to_be_attached()
    party.extras("Bob", "Cy")
    press("Deal Castlefall")
    ann.reaches("playing")
    press("Ann\nTap")
    expect(ann.hook("secret")).to_be_visible()
    press(ann.read("word"), "Space")
    expect(ann.hook("word").first.locator("input")).to_be_checked()
    press("Declare winner")
    keyboard.press("Escape")
    expect(ann.control("Declare winner")).to_be_focused()
    press("Claim team")
    press("Bob", "Space")
    press("Claim and start")
    ann.reaches("claimed")
    press("End and reveal")
    press("End and reveal")
    ann.reaches("over")
    press(ann.read("held"))
    ann.hears("recorded")
