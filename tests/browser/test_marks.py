"""Private marks on the other players."""

from playwright.sync_api import expect

from tests.browser.party import NAMES


def test_marks_go_three_ways_reach_the_claim_and_last_for_the_round_on_this_phone(party, deal):
    ann, bob = deal("castlefall")
    version = bob.view().version
    expect(ann.page.locator(".marks button")).to_have_text(list(NAMES[1:6]))
    for name in ("Bob", "Cy", "Cy", "Eve", "Eve", "Eve"):
        ann.mark(name)
    assert (ann.marks(), bob.view().version) == ({"Bob": "friend", "Cy": "foe"}, version)
    ann.catches_up(bob.act("rename", name="Cy", to="Zed").act("rename", name="Eve", to="Cy"))
    ann.page.reload()
    ann.open_panel("claim")
    assert ann.marks() == ann.marks("dialog") == {"Bob": "friend", "Zed": "foe"}
    assert party.show(bob).marks() == {}
    bob.act("start", game="castlefall", round=1)
    ann.reaches("playing", round=2)
    assert ann.marks() == {}


def test_in_spyfall_they_hide_at_rest_and_none_is_changed_unseen(deal):
    ann, _ = deal("spyfall")
    at_rest = ann.page.locator(".marks").inner_html()
    for name in ("Bob", "Cy", "Cy"):
        ann.mark(name)
    marks = {"Bob": "foe", "Cy": "friend"}
    for bring_back in (lambda: ann.mark("Bob"), ann.turn_card):
        ann.page.clock.run_for(7000)
        assert ann.page.locator(".marks").inner_html() == at_rest
        bring_back()
        ann.shows(".peeking")
        assert ann.marks() == marks
    ann.page.clock.run_for(7000)
    ann.open_panel("accuse")
    assert ann.marks("dialog") == marks
