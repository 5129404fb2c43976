"""The room's own panels and side pages, through which the table has the last word."""

import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.party import opener_selector

both_ways = pytest.mark.parametrize("scripts", [True, False])


def seat(party, scripts=True):
    """Ann's screen, and Bob and Cy, who have none."""
    ann, *others = party.extras("Ann", "Bob", "Cy")
    return party.show(ann, scripts=scripts), *others


def open_player(screen, name):
    screen.open_tab("players")
    screen.open_panel(screen.hook("player", name).locator("a"))


def test_back_closes_a_panel_and_closing_leaves_no_step_behind(party):
    ann, *_ = seat(party)
    ann.page.evaluate("window.sameVisit = true")
    ann.open_panel("menu", "settings")
    ann.page.go_back()
    expect(ann.panel).to_have_count(0)
    ann.open_panel("help")
    ann.close_panel()
    assert ann.page.evaluate("window.sameVisit")
    ann.page.go_back()
    assert ann.page.url == "about:blank"


@both_ways
def test_lists_are_chosen_before_three_have_come_and_dealt_with_one_tap(party, scripts):
    ann = party.show(party.extras("Ann")[0], scripts=scripts)
    ann.open_panel("deal")
    ann.pick("emoji")
    ann.page.fill("dialog [name=count]", "7")
    ann.tap("dialog [formaction]")
    expect(ann.panel).to_have_count(0)
    bob, _ = party.extras("Bob", "Cy")
    ann.catches_up(bob)
    ann.press("start", game="castlefall")
    expect(ann.page.locator("[data-word] .symbol")).to_have_count(7)
    ann.open_panel("menu", "deal")
    expect(ann.page.locator("dialog [name=list]:checked")).to_have_value("emoji")


@both_ways
def test_copying_a_room_leads_to_its_copies_and_prints_only_them(party, scripts):
    ann, *_ = seat(party, scripts)
    ann.open_panel("menu", "copy")
    ann.page.fill("dialog [name=count]", "5")
    ann.tap("dialog .primary")
    expect(ann.hook("copy")).to_have_count(5)
    ann.page.emulate_media(media="print")
    expect(ann.page.locator("button:visible")).to_have_count(0)
    expect(ann.page.locator("[data-copy] img:visible")).to_have_count(5)


def test_someone_elses_deal_closes_the_panel_that_would_end_it(party):
    ann, bob, _ = seat(party)
    ann.open_panel("deal")
    bob.act("start", game="castlefall", round=0)
    ann.reaches("playing")
    expect(ann.panel).to_have_count(0)


@both_ways
def test_saving_settings_keeps_what_another_player_changed_meanwhile(party, scripts):
    ann, bob, _ = seat(party, scripts)
    ann.open_panel("menu", "settings")
    ann.page.fill("[name=claim_seconds]", "45")
    bob.act("settings", spyfall_minutes=5)
    ann.confirm("settings")
    assert bob.act("start", game="spyfall", round=0).view().remaining == 300
    assert bob.act("start", game="castlefall", round=1).act("timer", round=2).view().remaining == 45


def test_moving_takes_one_choice_and_kicking_asks_first(party):
    ann, bob, _ = seat(party)
    open_player(ann, "Cy")
    ann.page.select_option("#position", "1")
    ann.confirm("move")
    ann.catches_up(bob)
    assert ann.read_all("player") == ["Cy", "Ann", "Bob"]
    open_player(ann, "Cy")
    expect(ann.button("kick")).to_have_count(0)
    ann.tap("dialog summary")
    ann.confirm("kick")
    assert bob.view().players == ["Ann", "Bob"]


def test_a_renamed_player_carries_on_with_no_reload_and_keeps_their_marks(party, deal):
    ann, bob = deal("castlefall")
    word = ann.read("secret")
    ann.tap(ann.hook("word").first)
    ann.page.evaluate("window.sameVisit = true")
    bob.act("rename", name="Ann", to="Anna")
    expect(ann.page.locator(".card summary")).to_contain_text("Anna")
    ann.open_panel("menu", "player")
    ann.page.fill("#to", "Annie")
    ann.confirm("rename")
    ann.say("still me")
    ann.hears("Annie still me")
    assert ann.page.evaluate("window.sameVisit")
    expect(ann.page).to_have_url(party.url + "?seat=Annie")
    ann.page.reload()
    assert ann.read("secret") == word
    expect(ann.page.locator("[data-word] :checked")).to_have_count(1)


@both_ways
def test_a_player_who_left_is_merged_from_the_scores_after_a_question(party, scripts):
    ann, bob, _ = seat(party, scripts)
    [misspelt] = party.extras("Cta")
    bob.act("start", game="castlefall", round=0).act("winner", round=1, word=misspelt.view().secret)
    misspelt.act("leave")
    party.extras("Cat")
    ann.catches_up(bob)
    ann.open_tab("scores")
    ann.tap(ann.hook("score", "Cta").locator("a"))
    ann.open_panel("player")
    ann.page.fill("#to", "Cat")
    ann.press("rename")
    expect(ann.button("rename", merge=1)).to_be_visible()
    assert bob.view().wins["Cta"] == 1
    ann.confirm("rename", merge=1)
    expect(ann.hook("score", "Cat")).to_have_attribute("data-wins", "1")
    expect(ann.hook("score", "Cat")).to_be_visible()
    expect(ann.hook("score", "Cta")).to_have_count(0)


@both_ways
def test_undo_takes_back_an_accusation_for_everyone(party, scripts):
    ann, bob, _ = seat(party, scripts)
    bob.act("start", game="spyfall", round=0).act("accuse", round=1, player="Cy")
    ann.reaches("voting")
    ann.tap(ann.hook("undo"))
    ann.reaches("playing")
    expect(ann.hook("undo")).to_have_count(0)
    assert not bob.view().paused


@both_ways
def test_a_result_is_changed_from_the_history_which_stays_at_that_round(party, scripts):
    ann, bob, _ = seat(party, scripts)
    word = bob.act("start", game="castlefall", round=0).view().secret
    for number in range(1, 5):
        bob.act("start", game="spyfall", round=number)
    ann.page.goto(party.url + "/history")
    bob.act("winner", round=1, word=word)
    ann.shows('[data-result="1"][data-ending=won]')
    ann.loaded()
    ann.open_panel(ann.hook("result", 1).locator(opener_selector("result")))
    bob.act("result", round=2, ending="full_circle")  # Which must leave Ann's panel open.
    if scripts:
        ann.catches_up(bob)
    ann.confirm("result", ending="void")
    expect(ann.hook("result", 1)).to_have_attribute("data-ending", "void")
    expect(ann.hook("result", 1)).to_be_in_viewport()
    assert "/history" in ann.page.url
    assert bob.view().wins["Bob"] == 0


@both_ways
def test_sitting_out_and_coming_back_with_one_tap(party, scripts):
    ann, bob, _ = seat(party, scripts)
    party.extras("Di")
    ann.open_panel("menu")
    ann.confirm("sit", out="on")
    bob.act("start", game="castlefall", round=0)
    ann.reaches("playing")
    assert (bob.view().out, ann.hook("secret").count()) == (["Ann"], 0)
    ann.press("sit", out="off")
    expect(ann.hook("out")).to_have_count(0)
    bob.act("start", game="castlefall", round=1)
    ann.shows("[data-secret]")


def test_the_dealer_sees_who_is_away_and_leaves_them_out_with_one_tap(party):
    phones = party.extras("Ann", "Bob", "Cy", "Gone")
    party.server.advance(60)
    for phone in phones[1:3]:
        phone.view()
    ann = party.show(phones[0])
    expect(ann.hook("prompt")).to_contain_text("Gone")
    ann.press("start", without="Gone")
    ann.reaches("playing")
    assert phones[1].view().out == ["Gone"]
    assert phones[3].view().secret is None


@both_ways
def test_leaving_gives_up_the_seat_and_goes_home(party, scripts):
    ann, bob, _ = seat(party, scripts)
    ann.open_panel("menu", "leave")
    ann.press("leave")
    expect(ann.page).to_have_url(party.relay.url + "/")
    expect(ann.hook("recent")).to_have_count(1)
    assert tour.layout_faults(ann) == []
    ann.press("forget")
    expect(ann.hook("recent")).to_have_count(0)
    assert bob.view().players == ["Bob", "Cy"]


@pytest.mark.parametrize("sockets", [True, False])
def test_a_phone_whose_seat_is_taken_over_is_told_and_does_not_fight_back(party, sockets):
    if not sockets:
        party.relay.block_sockets()
    old, bob, _ = seat(party)
    bob.act("start", game="castlefall", round=0)
    old.reaches("playing")
    word, new = old.read("secret"), party.open()
    new.page.fill("#name", "ann")
    new.press("join")
    new.press("join", takeover=1)
    expect(old.page.locator(".door [role=status]")).to_be_visible()
    assert new.read("secret") == word
    assert old.hook("secret").count() == old.page.locator("script:not([src$='/join.js'])").count() == 0


@both_ways
def test_a_lent_phone_returns_to_its_own_seat(party, scripts):
    ann, bob, cy = seat(party, scripts)
    cy.act("start", game="castlefall", round=0)
    ann.open_panel("menu")
    ann.tap('dialog a[href$="?as="]')
    ann.page.fill("#name", "Bob")
    ann.press("join")
    ann.press("join", takeover=1)
    expect(ann.page.locator(".card summary")).to_contain_text("Bob")
    bob.join(takeover=1)
    if not scripts:
        ann.page.goto(
            party.relay.url + ann.page.locator("[http-equiv=refresh]").get_attribute("content").split("=", 1)[1]
        )
    expect(ann.page.locator(".card summary")).to_contain_text("Ann")
    expect(ann.hook("secret")).to_be_hidden()
