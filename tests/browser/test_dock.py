"""The dock, the panel that takes its buttons' place, and the next deal."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import NAMES, SIZES
from tests.browser.tour import add_deck

FIELDS_THAT_CANNOT_BE_REACHED = """() => [...document.querySelectorAll("dialog :is(select, input:not([type=hidden]))")]
  .filter((field) => field.checkVisibility())
  .filter((field) => {
    field.scrollIntoView({ block: "end" });
    const { left, right, bottom } = field.getBoundingClientRect();
    return document.elementFromPoint((left + right) / 2, bottom - 3) !== field;
  })
  .map((field) => field.name)"""
BROKEN_NAMES = """(name) => [...document.querySelectorAll("bdi")]
  .filter((each) => each.textContent === name && each.checkVisibility({ visibilityProperty: true }))
  .map((each) => {
    const text = new Range();
    text.selectNodeContents(each);
    return text.getClientRects().length > 1 ? each.parentNode.textContent : null;
  })"""


def bottom_of(control):
    box = control.bounding_box()
    return box["y"] + box["height"]


@pytest.mark.parametrize("scripts", [True, False])
@SIZES
def test_a_panels_button_takes_the_place_of_the_docks_and_hides_none_of_its_form(party, scripts, viewport):
    ann, bob, *_ = party.extras(*NAMES)
    bob.act("start", game="spyfall", round=0)
    screen = party.show(ann, scripts=scripts, viewport=viewport)
    docks = bottom_of(screen.opener("accuse"))
    for path in ("accuse", "menu settings", "menu deal"):
        screen.open_panel(*path.split())
        screen.settle()
        expect(screen.find("#dock :is(a, button)")).to_have_count(0)
        expect(screen.hook("prompt")).to_be_in_viewport()
        assert bottom_of(screen.find("dialog .primary")) == pytest.approx(docks, abs=1)
        assert screen.page.evaluate(FIELDS_THAT_CANNOT_BE_REACHED) == []
        if path == "menu deal":
            screen.page.evaluate("document.querySelector('.scrolling').scrollTo(0, 0)")
            expect(screen.find(".foot p")).to_be_in_viewport(ratio=1)
            screen.confirm("start", misdeal=1)
        else:
            screen.close_panel()
    expect(screen.hook("result", 1)).to_be_hidden()
    screen.tap(".past summary")
    expect(screen.hook("result", 1)).to_be_visible()


@SIZES
def test_ticking_a_deck_unticks_the_usual_list_and_mixing_is_asked_for(party, viewport):
    ann, *_ = party.extras(*NAMES[:3])
    deck = add_deck(ann, 3)
    screen = party.show(ann, viewport=viewport)
    screen.open_panel("deal")
    screen.pick(deck)
    screen.confirm("start")
    expect(screen.page.locator("[data-word]:has(img)")).to_have_count(3)
    expect(screen.hook("word")).to_have_count(3)
    screen.open_panel("menu", "deal", screen.find('dialog [href*="mix=1"]'))
    screen.pick(deck)
    screen.tap("dialog .primary")
    expect(screen.hook("error")).to_be_visible()
    screen.pick(deck, "animals")
    screen.tap("dialog .primary")
    expect(screen.hook("word")).to_have_count(18)
    assert "Animals" in ann.view().messages[-1]
    assert ann.view("/lists").lists[deck][0] in ann.view().messages[-1]


@SIZES
def test_a_list_that_is_saved_is_dealt_from_its_page_and_the_dealer_gets_their_card(party, viewport):
    ann, bob, _ = party.extras(*NAMES[:3])
    screen, other = party.show(ann, "/lists", viewport=viewport), party.show(bob, viewport=viewport)
    screen.page.fill("[name=text]", "oak\nelm\nash")
    screen.press("lists")
    for each in (screen, other):
        expect(each.hook("next")).to_contain_text("oak")
        expect(each.hook("next")).to_be_in_viewport(ratio=1)
    screen.press("start")
    expect(screen.find(".card summary")).to_be_in_viewport()
    assert sorted(screen.read_all("word")) == ["ash", "elm", "oak"]


def test_agreeing_and_dealing_from_the_history_leads_to_the_card_though_the_history_has_changed(party):
    ann, bob, _ = party.extras(*NAMES[:3])
    seen = bob.act("start", game="castlefall", round=0).view()
    bob.act("guess", round=1, word=next(word for word in seen.words if word != seen.secret))
    screen = party.show(ann, "/history")

    def answer_after_the_update(route):
        response = route.fetch()
        screen.catches_up(bob)
        route.fulfill(response=response)

    screen.page.route("**/start*", answer_after_the_update)
    screen.press("start", agree=1)
    expect(screen.find(".card summary")).to_be_in_viewport()


@SIZES
def test_undo_asks_before_it_wipes_a_vote(party, viewport):
    ann, bob, _, di, *_ = party.extras(*NAMES)
    bob.act("start", game="spyfall", round=0).act("accuse", round=1, player="Cy")
    di.act("vote", round=1, ballot=1, choice="no")
    screen = party.show(ann, viewport=viewport)
    screen.press("undo")
    expect(screen.hook("error")).to_be_in_viewport(ratio=1)
    assert bob.view().phase == "voting"
    screen.confirm("undo", sure=1)
    screen.reaches("playing")


@SIZES
def test_a_name_of_two_words_stays_on_one_line(party, viewport):
    phones = party.extras("Ann", "Bob", "Mary Lou Smith", *NAMES[2:7])
    ann, bob, mary, *_ = phones
    screen, found = party.show(ann, viewport=viewport), []
    bob.act("start", game="castlefall", round=0).act("match", rounds=1, with_live_round=1)
    screen.catches_up(bob.act("claim", round=1, player=["Ann", "Bob", mary.name]))
    found += screen.page.evaluate(BROKEN_NAMES, mary.name)
    screen.catches_up(bob.act("winner", round=1, word=mary.view().secret))
    found += screen.page.evaluate(BROKEN_NAMES, mary.name)
    screen.catches_up(bob.act("start", game="spyfall", round=1))
    screen.open_panel("accuse")
    found += screen.page.evaluate(BROKEN_NAMES, mary.name)
    assert len(found) > 4
    assert not any(found)
