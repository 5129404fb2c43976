"""Six players and one phone."""

import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.party import NAMES, SIZES
from tests.support.programs import eventually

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

    phone.press("choose", game="spyfall")
    phone.press("start", game="spyfall")
    cards = hand_round(party, phone)
    expect(phone.page.locator(".timer:not([data-paused]) progress")).to_have_attribute("max", "900")
    [spy] = [name for name in SIX if cards[name] is None]
    accuser, voter, *_ = [name for name in SIX if name != spy]
    phone.open_panel("accuse")
    phone.pick(accuser, field="by")
    phone.pick(spy, field="player")
    phone.confirm("accuse")
    phone.press("vote", by=voter, choice="yes")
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
    phone.tap(".hide")
    phone.open_panel("guess", phone.find("dialog a[href*=Eve]"))
    phone.pick(next(word for word in cards.values() if word != cards["Eve"]))
    phone.confirm("guess")
    phone.press("start", agree=1)
    expect(phone.hook("score", "Eve")).to_have_attribute("data-wins", "1")
    assert party.console_errors == []


def test_from_the_lobby_and_a_card_left_open_is_put_away(party):
    phone = party.join("Ann", device=party.device_with_stopped_clock())
    phone.open_panel("one-phone")
    phone.page.fill("[name=names]", "\n".join(SIX))
    with phone.page.expect_event("load"):
        phone.press("join")
    phone.press("start", game="castlefall")
    phone.open_panel("look")
    word = phone.read("secret")
    expect(phone.panel).to_be_focused()
    phone.page.clock.run_for(7000)
    expect(phone.hook("secret")).to_be_hidden()
    phone.set_hidden(True)
    expect(phone.panel).to_have_count(0)
    phone.set_hidden(False)
    phone.open_panel("look")
    phone.page.clock.run_for(21000)
    expect(phone.panel).to_have_count(0)
    phone.page.goto(party.url + "?as=Ann")
    assert phone.read("secret") == word


def shared_phone(party, game, looked=(), **options):
    """Ann joins, then shares her phone with Bob and Cy, and it deals."""
    phone = party.join("Ann", **options)
    phone.open_panel("one-phone")
    phone.page.fill("[name=names]", "Ann\nBob\nCy")
    with phone.page.expect_event("load"):
        phone.press("join")
    phone.loaded()
    party.act_for(phone, "start", game=game, round=0)
    for name in looked:
        party.act_for(phone, "looked", round=1, name=name)
    phone.shows(".look-again" if looked else "[data-phase=playing]")
    return phone


def look_at(phone, name):
    phone.open_panel(phone.find(f".look-again a[href*={name}]"))


@pytest.mark.parametrize("scripts", [True, False])
@SIZES
def test_back_forward_and_reload_show_no_card(party, scripts, viewport):
    phone = shared_phone(party, "castlefall", scripts=scripts, viewport=viewport)
    phone.open_panel("look")
    phone.confirm("looked")
    expect(phone.hook("prompt")).to_contain_text("Bob")
    phone.open_panel("look")
    expect(phone.hook("secret")).to_be_visible()
    page, visited = phone.page, set()
    for move in (page.go_back, page.go_forward, page.reload, *[page.go_back] * 7, *[page.go_forward] * 7):
        move()
        phone.loaded()
        visited.add(page.url)
        expect(phone.hook("secret")).to_have_count(0)
    assert "about:blank" in visited


@SIZES
def test_hiding_a_card_needs_no_connection_and_the_server_hears_later(party, viewport):
    phone = shared_phone(party, "castlefall", viewport=viewport)
    phone.open_panel("look")
    party.relay.refuses = lambda request: True
    party.relay.cut()
    phone.tap(".hide")
    assert phone.hook("secret").count() == 0
    expect(phone.opener("look")).to_have_count(0)  # Bob must not be offered Ann's card.
    party.relay.refuses = lambda request: False
    expect(phone.hook("prompt")).to_contain_text("Bob")
    expect(phone.opener("look")).to_be_visible()


@SIZES
def test_each_player_has_their_own_cross_offs_and_marks_inside_their_look(party, viewport):
    phone = shared_phone(party, "castlefall", looked=SIX[:3], viewport=viewport)
    crossed, marked = phone.page.locator("[data-word]:has(:checked)"), phone.page.locator("[data-card][data-mark]")
    assert phone.page.locator("[data-word] input, .marks").count() == 0
    words = dict(zip(("Ann", "Bob"), phone.read_all("word"), strict=False))
    for name, word in words.items():
        look_at(phone, name)
        expect(crossed).to_have_count(0)
        expect(marked).to_have_count(0)
        phone.tap(phone.hook("word", word).filter(visible=True))
        phone.mark("Cy")
        phone.tap(".hide")
    phone.open_panel("claim")  # Anyone may be watching it.
    expect(marked).to_have_count(0)
    phone.close_panel()
    party.act_for(phone, "rename", name="Ann", to="Anna")
    phone.page.reload()
    look_at(phone, "Anna")
    expect(crossed).to_have_attribute("data-word", words["Ann"])
    assert phone.marks() == {"Cy": "friend"}
    phone.open_panel("look")
    assert phone.page.locator(".crossed").count() == (phone.read("secret") != words["Ann"])


def test_a_look_that_was_opened_on_a_side_page_closes_with_its_round(party):
    phone = shared_phone(party, "castlefall")
    phone.page.goto(party.url + "/lists")
    phone.open_panel("look")
    party.act_for(phone, "start", game="castlefall", round=1)
    expect(phone.panel).to_have_count(0, timeout=10_000)  # Sooner than an idle look closes by itself.


def test_a_look_that_comes_late_does_not_open(party):
    phone, held = shared_phone(party, "castlefall"), []
    phone.page.route(f"{party.url}/panel/look*", lambda route: held.append(route))
    phone.tap(phone.opener("look"))
    eventually(lambda: phone.page.evaluate("1") and held)
    phone.open_tab("players")
    release(phone, held)
    assert phone.hook("secret").count() == 0


def release(phone, held):
    phone.page.evaluate("""() => addEventListener("htmx:finally:request", ({ detail }) => {
      if (detail.ctx.sourceElement.id !== "poll") document.body.classList.add("answered");
    })""")
    held.pop().continue_()
    phone.shows(".answered")


@pytest.mark.parametrize("answer", ["in time", "late"])
def test_a_refusal_goes_with_its_look(party, answer):
    phone = shared_phone(party, "spyfall", looked=SIX[:3])
    innocent = next(name for name in SIX if "data-secret" in phone.page.request.get(f"{party.url}?as={name}").text())
    phone.open_panel("reveal", phone.find(f"dialog a[href*={innocent}]"))
    held = []
    phone.page.route(f"{party.url}/reveal*", lambda route: held.append(route))
    phone.press("reveal")
    eventually(lambda: phone.page.evaluate("1") and held)
    if answer == "late":
        phone.close_panel()
    release(phone, held)
    if answer == "in time":
        expect(phone.hook("error")).to_be_visible()
        phone.close_panel()
    assert phone.hook("error").count() == 0
