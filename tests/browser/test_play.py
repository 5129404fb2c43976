"""Whole rounds on several phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import Screen, button_selector, opener_selector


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


def test_a_round_of_each_game_and_the_taps_that_it_takes(phones):
    play_castlefall(*phones)
    play_spyfall(phones)


def play_castlefall(ann, bob, cy):
    cy.press("start", game="castlefall")
    for phone in (ann, bob, cy):
        phone.reaches("playing")
    expect(ann.hook("secret")).to_be_hidden()
    ann.turn_card()
    expect(ann.hook("secret")).to_be_visible()
    words = {phone.name: phone.read("secret") for phone in (ann, bob, cy)}
    ann.open_panel("claim")
    ann.pick("Bob")
    ann.confirm("claim")
    bob.reaches("claimed")
    assert 30 < int(bob.read("remaining")) <= 60
    bob.open_panel("guess")
    bob.pick(next(word for word in words.values() if word != words["Bob"]))
    bob.confirm("guess")
    bob.reaches("over")
    bob.press("winner", word=words["Bob"])  # A win is one tap.
    expect(bob.page.locator(".result header.won")).to_be_visible()
    bob.say("good game")
    cy.hears("good game")
    for name, word in words.items():
        expect(cy.hook("score", name)).to_have_attribute("data-wins", str(int(word == words["Bob"])))
    bob.open_tab("play")


def play_spyfall(phones):
    dealer = phones[-1]
    dealer.open_panel("deal", dealer.find('dialog a[href*="deal=spyfall"]'))
    dealer.confirm("start")
    for phone in phones:
        phone.reaches("playing", round=2)
        phone.taps = 0
    [spy] = [phone for phone in phones if phone.hook("spy").count()]
    accuser, voter = [phone for phone in phones if phone is not spy]
    accuser.open_panel("accuse")
    accuser.pick(spy.name)
    accuser.confirm("accuse")
    voter.reaches("voting")
    voter.press("vote", choice="yes")
    spy.reaches("over")
    for phone, points in ((accuser, 2), (voter, 1), (spy, 0)):
        expect(spy.hook("score", phone.name)).to_have_attribute("data-points", str(points))
    spy.press("start")
    spy.shows('[data-round="3"][data-game="spyfall"]')
    assert (accuser.taps, voter.taps, spy.taps) == (3, 1, 1)


def cannot_parse_the_scripts(device):
    for script in ("**/vendor/*", "**/room.js", "**/join.js"):
        device.route(script, lambda route: route.fulfill(content_type="text/javascript", body="syntax ?? error #"))


OLD_BROWSERS = {
    "Chrome 84": cannot_parse_the_scripts,
    "Chrome 85": lambda device: device.add_init_script("delete Element.prototype.replaceChildren"),
    "iOS 15.3": lambda device: device.add_init_script("delete window.HTMLDialogElement; delete window.SubmitEvent"),
}


@pytest.mark.parametrize("age", OLD_BROWSERS.values(), ids=OLD_BROWSERS)
def test_a_browser_too_old_for_the_scripts_plays_by_plain_forms(party, age):
    device = party.device_with_stopped_clock()
    age(device)
    ann, (bob, _) = party.join("Ann", device=device), party.extras("Bob", "Cy")
    bob.act("start", game="castlefall", round=0)
    device.clock.run_for(5000)
    ann.reaches("playing")
    ann.loaded()
    device.clock.run_for(100)
    ann.open_panel("more", "end")
    assert "/panel/end" in ann.page.url
    ann.confirm("end")
    ann.reaches("over")


def test_without_scripts_the_page_refreshes_itself_except_where_one_types(party):
    ann, (bob, _) = party.join("Ann", scripts=False), party.extras("Bob", "Cy")
    for route in ("?tab=chat", "/panel/settings", "/lists", "/history"):
        ann.page.goto(party.url + route)
        expect(ann.page.locator("meta[http-equiv=refresh]")).to_have_count(0)
    ann.page.goto(party.url + "?tab=scores")
    bob.act("start", game="spyfall", round=0)
    expect(ann.opener("accuse")).to_be_visible()
    expect(ann.hook("score", "Bob")).to_be_visible()


def test_three_tabs_play_as_three_people(party):
    device = party.device()
    tabs = [party.join("Ann", device=device)] + [party.join(name, "?as=", device=device) for name in ("Bob", "Cy")]
    tabs[0].press("start", game="castlefall")
    for tab in tabs:
        tab.reaches("playing")
        tab.page.reload()
        tab.say("hello")
        tabs[0].hears(f"{tab.name} hello")
    assert len({tab.read("secret") for tab in tabs}) == 2
    tabs[0].open_tab("play")
    tabs[0].turn_card()
    tabs[0].open_panel("menu")
    tabs[0].tap('dialog a[href$="?seat=Bob"]')
    expect(tabs[0].page.locator(".card summary")).to_contain_text("Bob")
    expect(tabs[0].hook("secret")).to_be_hidden()


def test_the_entrance_joins_the_room_after_the_hash_with_the_name_remembered(party):
    device = party.device()
    party.join("Zoë", device=device)
    party.room = f"café-{party.room}"
    party.extras("Bob", "Cy")
    party.server.advance(1)
    screen = Screen(device.new_page())
    screen.page.goto(f"{party.relay.url}/spyfall/#{party.room.replace('-', ' ').title()}")
    expect(screen.page.locator("#name")).to_have_value("Zoë")
    screen.press("join")
    expect(screen.page.locator("h1")).to_have_text(party.room)
    expect(screen.button("start", game="spyfall")).to_have_class("primary")
    screen.open_panel("menu", "leave")
    screen.tap('dialog a[href="/"]')
    expect(screen.hook("recent").first).to_have_attribute("data-recent", party.room)


def test_a_round_by_keyboard_alone(party):
    ann = party.open()
    keyboard = ann.page.keyboard

    def press(selector, key="Enter"):
        expect(ann.find(selector)).to_be_visible()
        ann.settle()
        for _ in range(80):
            if ann.page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return keyboard.press(key)
            keyboard.press("Tab")
        return pytest.fail(f"Tab never reaches {selector}")

    expect(ann.page.locator("#name")).to_be_focused()
    keyboard.type("Ann\n")
    expect(ann.page.locator("html.live")).to_be_attached()
    party.extras("Bob", "Cy")
    press(button_selector("start", game="castlefall"))
    press(".card summary")
    expect(ann.hook("secret")).to_be_visible()
    press("[data-word] input", "Space")
    expect(ann.page.locator("[data-word] :checked")).to_have_count(1)
    press(opener_selector("guess"))
    expect(ann.panel).to_be_focused()
    keyboard.press("Escape")
    expect(ann.opener("guess")).to_be_focused()
    press(opener_selector("claim"))
    press("dialog [value=Bob]", "Space")
    press(button_selector("claim"))
    ann.reaches("claimed")
    expect(ann.panel).to_have_count(0)
    press(opener_selector("more"))
    press(opener_selector("end"))
    press(button_selector("end"))
    press(button_selector("winner"))
    ann.shows("[data-ending=won]")
