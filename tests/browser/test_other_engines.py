"""One round of each game in WebKit, which is every iPhone's engine, and in Firefox."""

import pytest
from selenium.common.exceptions import NoSuchFrameException

from tests.browser.party import NAMES, button_selector, opener_selector, quoted
from tests.browser.tour import LAYOUT_FAULTS
from tests.support.browsers import firefox, webkit
from tests.support.programs import eventually
from tests.support.remote import seat_phones


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_round_of_each_game(engine, server, tmp_path):
    room = engine.__name__
    with engine(tmp_path) as driver:

        def matches(selector):
            try:
                return driver.find_elements("css selector", selector)
            except NoSuchFrameException:  # WebKit's answer while one page gives way to the next.
                return []

        def find(selector):
            return eventually(lambda: matches(selector))[0]

        def tap(*selectors):
            for selector in selectors:
                control = find(selector)
                driver.execute_script("document.getAnimations().forEach((each) => each.finish())")
                control.click()

        def layout_faults():
            return driver.execute_script(f"return ({LAYOUT_FAULTS})()")

        bob, cy = seat_phones(server.url, NAMES[1:3], room)
        driver.navigate(f"{server.url}/r/{room}")
        find("#name").send_keys("Ann")
        tap(button_selector("join"))
        find("html.live")
        tap(button_selector("start", game="castlefall"), ".card summary")
        own_word = find(".card[open] [data-secret]").get_attribute("data-secret")
        assert layout_faults() == []
        tap("[data-word]", opener_selector("guess"))
        [other_word] = {bob.view().secret, cy.view().secret} - {own_word}
        tap(f"[data-entry={quoted(other_word)}]", button_selector("guess"))
        tap(button_selector("winner", word=own_word))
        find('[data-score=Ann][data-wins="1"]')

        bob.act("start", game="spyfall", round=1).act("accuse", round=2, player="Cy")
        find("[data-phase=voting]")
        assert layout_faults() == []
        tap(button_selector("vote", choice="no"))
        find("[data-phase=playing]")
        tap(opener_selector("accuse"), "dialog [value=Bob]", button_selector("accuse"))
        find("[data-phase=voting]")
        cy.act("vote", round=2, ballot=2, choice="yes")
        find('#board [data-result="2"][data-ending$=convicted]')
        tap("[data-opens=chat]")
        find("#say input").send_keys("good game")
        tap("#say button")
        eventually(lambda: bob.view().messages[-1] == "Ann good game")
        assert layout_faults() == []

        bob.act("start", game="castlefall", round=2)
        find("[data-secret]")
        tap(opener_selector("menu"), opener_selector("leave"), button_selector("leave"))
        find("#enter")
        driver.execute_script("history.back()")
        find("#name")
