"""A newcomer's phone: joining, the lobby's link, the lesson and the practice rounds."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.party import NAMES
from tests.support.programs import eventually


def pages_asked_for(party):
    paths = (urlsplit(path).path for path in party.relay.requests)
    return [path.removeprefix(f"/r/{party.room}") for path in paths if path.endswith((party.room, "/join"))]


def test_joining_takes_one_request_and_a_reload_does_not_repeat_it(party):
    bob, *_ = party.extras(*NAMES[1:4])
    ann = party.join("Ann")
    assert pages_asked_for(party) == ["", "/join"]
    bob.act("start", game="castlefall", round=0)
    ann.reaches("playing")
    ann.page.reload()
    ann.reaches("playing")
    assert pages_asked_for(party) == ["", "/join", ""]


def test_the_late_answer_to_a_double_tap_leaves_the_room_alive(party):
    bob, *_ = party.extras(*NAMES[1:4])
    ann, held = party.open(), []
    ann.page.route("**/join", lambda route: held.append(route))
    ann.page.fill("#name", "Ann")
    ann.button("join").dblclick()
    eventually(lambda: ann.page.evaluate("1") and len(held) == 2)
    held[0].continue_()
    ann.shows("html.live")
    with ann.page.expect_request_finished(lambda request: request.url.endswith("/join")):
        held[1].continue_()
    bob.act("start", game="castlefall", round=0)
    ann.reaches("playing")
    assert ann.page.locator("html.live").count() == 1


def test_a_join_whose_request_is_lost_goes_by_the_plain_form(party):
    ann = party.open()
    ann.page.route("**/join", lambda route: route.abort(), times=1)
    ann.page.fill("#name", "Ann")
    ann.press("join")
    ann.reaches("lobby")


def test_the_lobbys_link_is_copied_in_one_tap(party):
    ann = party.join("Ann", permissions=["clipboard-read"])
    ann.tap("#lobby .invitation button")
    assert urlsplit(ann.page.evaluate("navigator.clipboard.readText()")).path == f"/r/{party.room}"


def test_a_lesson_comes_with_the_first_card_of_each_game_and_blocks_nothing(party):
    ann, bob, *_ = party.extras(*NAMES)
    screen = party.show(ann)
    in_sight = screen.page.locator(".lesson:visible")
    expect(in_sight).to_have_count(0)
    for number, game in enumerate(("castlefall", "spyfall")):
        screen.catches_up(bob.act("start", game=game, round=2 * number))
        expect(screen.page.locator(f".lesson.{game}")).to_be_in_viewport(ratio=1)
        expect(in_sight).to_have_count(1)
        screen.tap("[data-word]")
        expect(screen.page.locator("[data-word] :checked")).to_have_count(1)
        screen.catches_up(bob.act("end", round=2 * number + 1))
        expect(in_sight).to_have_count(0)
        screen.catches_up(bob.act("start", game=game, round=2 * number + 1))
        expect(in_sight).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False])
def test_once_it_is_dismissed_all_18_words_are_in_sight_for_good(party, scripts):
    ann, *_ = party.extras(*NAMES)
    screen = party.show(ann.act("start", game="castlefall", round=0), scripts=scripts)
    with screen.page.expect_response("**/lesson/*"):
        screen.dismiss_lesson()
    expect(screen.hook("word").last).to_be_in_viewport(ratio=1)
    screen.page.reload()
    expect(screen.hook("word").last).to_be_in_viewport(ratio=1)


def test_a_practice_from_the_lobby_leaves_the_room_open_and_back_takes_a_choice_back(party):
    ann, bob, *_ = party.extras(*NAMES[:4])
    screen = party.show(ann)
    with screen.page.expect_popup() as opened:
        screen.tap('#lobby a[href*="/practice"]')
    practice = opened.value
    for choice in ("seen", "plain"):
        practice.click(f"[data-practice][href$={choice}]")
    expect(practice.locator("[data-result]")).to_be_visible()
    practice.go_back()
    expect(practice.locator("[data-practice]")).to_have_count(3)
    screen.catches_up(bob.act("start", game="castlefall", round=0))
    practice.click(".top a")
    expect(practice.locator("[data-secret]")).to_have_attribute("data-secret", ann.view().secret)
