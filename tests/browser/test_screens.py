"""Every page and phase, checked for accessibility, width and the size of what is tapped."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.party import NAMES, Screen
from tests.support.chromium import PHONE

TELEVISION = {"width": 1920, "height": 1080}
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, select, textarea, input")]
  .filter((each) => each.checkVisibility() && !each.matches("p a"))
  .map((each) => each.closest(".check") ?? each)
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML)"""
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("dialog[open] > div")]
  .some((each) => each.scrollWidth > each.clientWidth)"""


@pytest.fixture
def inspect(party):
    def check(screen, name):
        page, size = screen.page, screen.page.viewport_size
        page.wait_for_function("() => !document.getAnimations().length")
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            party.photograph(screen, f"{name}-{scheme}")
            options = {"preload": False} | ({"runOnly": ["color-contrast"]} if scheme == "dark" else {})
            results = Axe().run(page, options=options)
            assert not results.violations_count, f"{name}, {scheme}: {results.generate_report()}"
        assert page.evaluate(SMALL_TARGETS) == [], name
        page.set_viewport_size({"width": 320, "height": 568})
        assert not page.evaluate(SIDEWAYS), name
        page.set_viewport_size(size)

    yield check
    assert [error for error in party.console_errors if "status of 409" not in error] == []


def inspect_panels(inspect, screen, *paths):
    for path in paths:
        screen.tap(*path.split(" > "))
        expect(screen.panel).to_be_visible()
        inspect(screen, "panel-" + path.rpartition(" > ")[2].lower().replace(" ", "-").strip("?"))
        screen.page.keyboard.press("Escape")


def fits(screen, selector):
    boxes = [element.bounding_box() for element in screen.page.locator(selector).all()]
    return boxes and all(box["y"] + box["height"] <= screen.page.viewport_size["height"] for box in boxes)


def test_the_pages_outside_a_room(party, inspect):
    screen = Screen(party.device().new_page())
    for path in ("/", "/spyfall/", "/castlefall/rules", "/spyfall/rules", f"/r/{party.room}"):
        screen.page.goto(party.relay.url + path)
        inspect(screen, "page" + path.replace(party.room, "join").replace("/", "-"))
    party.extras("Sam")
    screen.page.get_by_label("Your name").fill("sam")
    screen.tap("Join")
    inspect(screen, "page-takeover")


def test_the_lobby_and_the_rooms_own_panels(party, inspect):
    ann = party.join("Ann")
    inspect(ann, "lobby")
    party.extras(*NAMES[1:])
    ann.hears("Hiro joined")
    menu = [f"Menu > {item}" for item in ("How to play", "New round", "Settings", "New match")]
    inspect_panels(inspect, ann, "Invite", "Menu", *menu, "Arrange or kick")
    ann.tap("Menu", "Word lists")
    inspect(ann, "lists")
    ann.page.locator("textarea").fill("1. owl\n2. Owl\n3. lantern\n4. anchor")
    ann.tap("Add the list")
    expect(ann.page.get_by_text("3 words")).to_be_visible()
    inspect(ann, "lists-read")


def test_every_phase_of_castlefall(party, inspect):
    ann, (bob, *_) = party.join("Ann"), party.extras(*NAMES[1:])
    television = party.open("/table", viewport=TELEVISION)
    inspect(television, "table-lobby")
    bob.act("match", rounds=1).act("start", game="castlefall", round=0)
    ann.reaches("playing")
    inspect(ann, "castlefall-playing")
    inspect_panels(inspect, ann, "Claim team", "Guess their word", "Declare winner", "End and reveal")
    bob.act("claim", round=1, player=["Bob", "Dolores", "Grace"])
    ann.reaches("claimed")
    for position in (1, 5, 6, 13):
        ann.hook("word").nth(position).click()
    assert ann.page.viewport_size == PHONE and ann.hook("word").count() == 18
    assert fits(ann, ".timer, .card, [data-word], #play .button, #play .prompt")
    assert fits(television, "[data-word], [data-player], [data-score], .qr")
    inspect(ann, "castlefall-claimed")
    inspect(television, "table-castlefall")
    ann.page.locator(".card summary").click()
    inspect(ann, "castlefall-card")
    bob.act("guess", round=1, word=next(word for word in bob.view().words if word != bob.view().secret))
    ann.reaches("over")
    inspect(ann, "castlefall-over")
    ann.tap(ann.read("held"))
    ann.hears("recorded")
    inspect(ann, "castlefall-won")
    inspect(television, "table-castlefall-won")
    ann.page.set_viewport_size({"width": 1200, "height": 800})
    inspect(ann, "castlefall-wide")
    ann.page.set_viewport_size(PHONE)
    ann.tap("History")
    inspect(ann, "history")


def test_every_phase_of_spyfall(party, inspect):
    phones = party.extras(*NAMES)
    phones[0].act("start", game="spyfall", round=0)
    [spy] = [phone for phone in phones if phone.view().spy]
    accuser, other, *_ = [phone for phone in phones if phone is not spy]
    screen, television = party.show(spy), party.open("/table", viewport=TELEVISION)
    inspect(screen, "spyfall-playing")
    inspect(television, "table-spyfall")
    assert fits(television, "[data-word], [data-player]")
    inspect_panels(inspect, screen, "Accuse", "Who is asked?")
    accuser.act("accuse", round=1, player=other.name)
    screen.reaches("voting")
    inspect(screen, "spyfall-voting")
    inspect(television, "table-spyfall-voting")
    inspect_panels(inspect, screen, "Show of hands")
    other.act("hands", round=1, ballot=screen.read("ballot"), choice="no")
    screen.reaches("playing")
    screen.page.locator(".card summary").click()
    inspect(screen, "spyfall-card")
    screen.tap("Reveal", "Reveal and guess")
    screen.reaches("guessing")
    inspect(screen, "spyfall-guessing")
    inspect_panels(inspect, screen, "Enter the guess")
    other.act("guess", round=1, word=other.view().secret)
    screen.reaches("over")
    inspect(screen, "spyfall-over")
    inspect(television, "table-spyfall-over")


def test_the_final_circle_arrives_by_itself_and_is_played_from_the_screen(party, inspect):
    ann, bob, (cy, _) = party.join("Ann"), party.join("Bob"), party.extras("Cy", "Di")
    cy.act("settings", spyfall_minutes=1).act("start", game="spyfall", round=0)
    ann.reaches("final", seconds=75)
    inspect(ann, "spyfall-final")
    inspect_panels(inspect, ann, "Change who starts", "Pass for them")
    ann.tap("Change who starts", "Bob")
    expect(bob.page.get_by_text("It is your turn")).to_be_visible()
    inspect(bob, "spyfall-final-own-turn")
    bob.tap("Pass")
    for name in ("Cy", "Di"):
        expect(ann.hook("turn")).to_have_attribute("data-turn", name)
        ann.tap("Pass for them", "Pass their turn")
    expect(ann.hook("turn")).to_have_attribute("data-turn", "Ann")
    ann.tap("Pass")
    expect(bob.page.locator("#result")).to_contain_text("full circle")


def test_long_names_and_words_never_widen_the_page(party, inspect):
    party.room = "w" * 40
    party.url = f"{party.relay.url}/r/{party.room}"
    first, *_ = party.extras("W" * 24, "🐙" * 24, "مرحبا بالعالم", "M" * 24)
    first.act("lists", game="castlefall", title="T" * 60, text="\n".join(letter * 60 for letter in "WMQ"))
    own_list = next(key for key, (title, _) in first.view("/lists").lists.items() if title.startswith("TT"))
    first.act("start", game="castlefall", round=0, list=own_list).act("chat", text="W" * 500)
    screen = party.show(first)
    screen.page.locator(".card summary").click()
    inspect(screen, "long-playing")
    inspect_panels(inspect, screen, "Claim team", "Menu > New round", "Arrange or kick")
    first.act("winner", round=1, word=first.view().secret)
    screen.reaches("over")
    inspect(screen, "long-over")
    first.act("start", game="spyfall", round=1).act("accuse", round=2, player="M" * 24)
    screen.reaches("voting")
    inspect(screen, "long-voting")


def test_with_cards_covered_the_spys_screen_is_laid_out_like_anothers(party):
    phones = party.extras(*"ABCDE")
    phones[0].act("start", game="spyfall", round=0).act("pause", round=1)
    [spy] = [phone for phone in phones if phone.view().spy]
    other, asker, *_ = [phone for phone in phones[1:] if phone is not spy]
    asker.act("ask", round=1, player=asker.name)
    looks = """() => [...document.body.querySelectorAll("*")].filter((each) => each.checkVisibility())
      .map((each) => [each.tagName, each.getBoundingClientRect().toJSON(), getComputedStyle(each).color,
                      getComputedStyle(each).background, each.children.length ? "" : each.textContent])"""
    screens = [party.show(spy), party.show(other)]
    for screen in screens:
        screen.page.wait_for_function("() => !document.getAnimations().length")
        screen.page.locator(".card summary b").evaluate("(name) => name.textContent = 'Sam'")
    assert screens[0].page.evaluate(looks) == screens[1].page.evaluate(looks)
