"""What an update must leave alone, and what stays private to a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.programs import eventually

RECORD_SPEECH = """() => {
  window.spoken = [];
  const LIVE = ":is([aria-live], [role=alert], [role=status], [role=log]):not([aria-live=off])";
  new MutationObserver((changes) => {
    for (const { target, addedNodes, type } of changes) {
      const isLive = (target.closest ? target : target.parentElement)?.closest(LIVE);
      if (isLive) spoken.push(...[...(type === "childList" ? addedNodes : [target])].map((each) => each.textContent));
    }
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


@pytest.mark.parametrize("sockets", [True, False])
def test_typed_text_and_focus_survive_updates_even_a_deal(party, deal, sockets):
    if not sockets:
        party.relay.block_sockets()
    ann, bob = deal("castlefall")
    ann.open_tab("chat")
    line = ann.page.locator("#say input")
    line.fill("half a thou")
    bob.act("chat", text="hello").act("move", name="Bob", position=1).act("start", game="spyfall", round=1)
    ann.catches_up(bob)
    expect(line).to_have_value("half a thou")
    expect(line).to_be_focused()


def test_the_scroll_an_open_card_an_open_panel_and_a_half_made_choice_survive_updates(deal):
    ann, bob = deal("castlefall", count=50)
    ann.turn_card()
    stage = ann.page.locator(".stage")
    stage.evaluate("(stage) => stage.scrollTo(0, 200)")
    ann.open_panel("guess")
    ann.pick(word := ann.read("entry"))
    bob.act("claim", round=1, player=["Bob", "Cy", "Dolores"]).act("kick", name="Farid")
    ann.catches_up(bob)
    expect(ann.hook("entry", word).locator("input")).to_be_checked()
    expect(ann.hook("entry", word).locator("input")).to_be_focused()
    ann.close_panel()
    assert stage.evaluate("(stage) => stage.scrollTop") == 200
    expect(ann.hook("secret")).to_be_visible()


def test_a_new_deal_arrives_covered_in_sight_and_with_last_rounds_panels_closed(deal):
    ann, bob = deal("castlefall")
    ann.turn_card()
    ann.open_tab("scores")
    ann.open_panel("more", "end")
    bob.act("start", game="castlefall", round=1)
    ann.reaches("playing", round=2)
    expect(ann.page.locator(".card summary")).to_be_visible()
    expect(ann.hook("secret")).to_be_hidden()
    expect(ann.panel).to_have_count(0)


def test_the_card_says_whose_it_is_and_covers_itself(deal):
    ann, _ = deal("castlefall")
    expect(ann.page.locator(".card summary")).to_contain_text("Ann")
    ann.turn_card()
    ann.shows(".peeking")
    ann.page.clock.run_for(3000)
    assert ann.hook("secret").is_visible()
    ann.page.clock.run_for(4000)
    expect(ann.hook("secret")).to_be_hidden()


def test_crossing_off_is_private_lasts_through_reloads_and_clears_next_round(party, deal):
    ann, bob = deal("castlefall")
    version, crossed = bob.view().version, "[data-word] :checked"
    ann.tap(ann.hook("word").nth(3))
    assert bob.view().version == version
    bob.act("move", name="Cy", position=1)
    ann.catches_up(bob)
    ann.page.reload()
    expect(ann.page.locator(crossed)).to_have_count(1)
    expect(party.show(bob).page.locator(crossed)).to_have_count(0)
    bob.act("start", game="castlefall", round=1)
    ann.reaches("playing", round=2)
    expect(ann.page.locator(crossed)).to_have_count(0)


def test_guessing_uses_the_players_own_grid_without_their_word(deal):
    ann, _ = deal("castlefall")
    own_word = ann.read("secret")
    others = [word for word in ann.read_all("word") if word != own_word]
    ann.tap(ann.hook("word", others[4]))
    ann.open_panel("guess")
    assert ann.read_all("entry") == others
    for word, line in ((others[4], "line-through"), (others[5], "none")):
        expect(ann.hook("entry", word).locator("bdi")).to_have_css("text-decoration-line", line)


def test_chat_lines_typed_in_quick_succession_are_all_sent_in_order(deal):
    ann, bob = deal("castlefall")
    held = []
    ann.page.route("**/chat?*", lambda route: route.continue_() if held else held.append(route))
    ann.open_tab("chat")
    ann.page.focus("#say input")
    ann.page.keyboard.type("one\ntwo\nthree\nfou")
    eventually(lambda: ann.page.evaluate("1") and held)[0].continue_()
    ann.hears("Ann three")
    assert bob.view().messages[-3:] == ["Ann one", "Ann two", "Ann three"]
    expect(ann.page.locator("#say input")).to_have_value("fou")
    expect(ann.hook("error")).to_have_count(0)


def test_chat_is_marked_unread_until_it_is_in_sight_and_announcements_are_not(deal):
    ann, bob = deal("castlefall")
    mark = ann.page.locator("#unread")
    ann.catches_up(bob.act("timer", round=1))
    expect(mark).to_be_hidden()
    for tab in ("chat", "play"):
        ann.open_tab("scores")
        bob.act("chat", text="hello")
        expect(mark).to_be_visible()
        ann.open_tab(tab)
        expect(mark).to_be_hidden()


def test_an_older_update_never_replaces_a_newer_one(deal):
    ann, bob = deal("castlefall")
    old_screen, held = bob.get("/poll").text, []
    ann.page.route("**/chat?*", lambda route: held.append(route))
    ann.say("late")
    bob.act("start", game="spyfall", round=1)
    ann.reaches("playing", round=2)
    held[0].fulfill(content_type="text/html", body=old_screen)
    expect(ann.page.locator(".htmx-request#say")).to_have_count(0)
    assert (ann.read("round"), int(ann.read("version"))) == ("2", bob.view().version)


def test_a_screen_reader_hears_each_event_once_and_never_a_covered_secret(party, deal):
    ann, bob = deal("castlefall")
    ann.page.evaluate(RECORD_SPEECH)
    heard_before = len(bob.view().messages)
    for action, fields in (
        ("start", {"game": "spyfall", "round": 1}),
        ("chat", {"text": "hello"}),
        ("accuse", {"round": 2, "player": "Cy"}),
        ("rename", {"name": "Eve", "to": "Eva"}),
    ):
        ann.catches_up(bob.act(action, **fields))
    with ann.page.expect_websocket() as reconnected:  # Which brings the whole screen again.
        ann.set_hidden(False)
    assert "/socket" in reconnected.value.url
    ann.catches_up(bob.act("chat", text="goodbye"))
    ann.page.clock.run_for(2000)
    assert " ".join(ann.page.evaluate("spoken")).split() == " ".join(bob.view().messages[heard_before:]).split()

    def accessible_text():
        nodes = ann.devtools.send("Accessibility.getFullAXTree")["nodes"]
        return [node["name"]["value"].strip() for node in nodes if not node["ignored"] and "name" in node]

    role = ann.page.locator(".face .role").text_content().strip()
    assert role not in accessible_text()
    ann.turn_card()
    assert role in accessible_text()
