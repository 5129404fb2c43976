"""Making a deck of pictures on a phone, and playing with it."""

import pytest
from playwright.sync_api import expect

from app.cli import main
from tests.browser import tour
from tests.browser.party import NAMES, SIZES
from tests.support.pictures import plain
from tests.support.programs import eventually
from tests.support.remote import as_file

ALL_IN_VIEW = """() => [...document.querySelectorAll("[data-word]")].every((tile) => {
  const { left, right, top, bottom, height } = tile.getBoundingClientRect();
  const seen = (y) => tile.contains(document.elementFromPoint((left + right) / 2, y));
  return height >= 44 && seen(top + 2) && seen(bottom - 2) && tile.querySelector("img").naturalWidth > 0;
})"""


def choose(screen, **files):
    chosen = [{"name": f"{name}.png", "mimeType": "image/png", "buffer": content} for name, content in files.items()]
    screen.page.set_input_files("#pictures [multiple]", chosen)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_deck_is_made_added_to_and_trimmed(party, scripts):
    [ann] = party.extras("Ann")
    screen = party.show(ann, "/lists", scripts=scripts)
    choose(screen, one=plain(1), broken=b"no picture", two=plain(2))
    screen.tap("#pictures button")
    expect(screen.page.locator(".deck img")).to_have_count(2)
    expect(screen.page.get_by_role("alert")).to_contain_text("broken.png")
    choose(screen, three=plain(3))
    screen.tap("#pictures button")
    expect(screen.page.locator(".deck img")).to_have_count(3)
    assert tour.layout_faults(screen) == []
    screen.tap(".deck input[type=checkbox]")
    screen.tap(".deck button")
    expect(screen.page.locator(".deck img")).to_have_count(2)


def test_an_upload_shows_progress_and_carries_on_after_a_lost_connection(party):
    [ann] = party.extras("Ann")
    screen = party.show(ann, "/lists")
    waiting = []

    def hold_the_second(route):
        waiting.append(route)
        if len(waiting) != 2:
            route.continue_()

    screen.page.route("**/lists?seat=Ann", hold_the_second)
    choose(screen, one=plain(1), two=plain(2), three=plain(3))
    screen.tap("#pictures button")
    expect(screen.find("#pictures progress")).to_have_attribute("value", "1")
    eventually(lambda: screen.page.evaluate("1") and len(waiting) == 2)
    waiting[1].abort()
    expect(screen.page.get_by_role("alert")).to_be_visible()
    screen.tap("#pictures button")
    expect(screen.page.locator(".deck img")).to_have_count(3)
    assert len(waiting) == 4


def test_eighteen_tiles_fit_a_phone_and_a_television_and_a_hold_enlarges_one(party):
    ann, *_ = party.extras("Ann", "Bob", "Cy")
    ann.act("start", game="castlefall", round=0, list=tour.add_deck(ann, 18))
    screen, television = party.show(ann), party.open("/table", viewport={"width": 1280, "height": 720})
    screen.dismiss_lesson()
    for each in (screen, television):
        expect(each.hook("word")).to_have_count(18)
        each.settle()
        assert each.page.evaluate(ALL_IN_VIEW)
    screen.hook("word").first.hover()
    screen.page.mouse.down()
    expect(screen.find(".enlarged img")).to_have_js_property("naturalHeight", 30)
    screen.page.mouse.up()
    assert f"/{screen.read('word')}/large" in screen.find(".enlarged img").get_attribute("src")
    expect(screen.page.locator("[data-word] :checked")).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False])
@SIZES
def test_a_touch_on_an_open_picture_card_does_not_reach_the_tile_beneath(party, scripts, viewport):
    ann, *_ = party.extras(*NAMES[:3])
    ann.act("start", game="castlefall", round=0, list=tour.add_deck(ann, 10))
    screen = party.show(ann, scripts=scripts, viewport=viewport)
    screen.dismiss_lesson()
    screen.turn_card()
    face, tile = screen.hook("secret").bounding_box(), screen.hook("word").first.bounding_box()
    assert tile["y"] + 20 < face["y"] + face["height"]
    screen.page.mouse.click(tile["x"] + 20, tile["y"] + 20)
    expect(screen.hook("secret")).to_be_hidden()
    assert screen.page.locator("[data-word] :checked").count() == 0


@pytest.mark.parametrize("kind", ["pictures", "emoji"])
@SIZES
def test_a_mixed_deal_is_laid_out_alike_on_every_phone(party, kind, viewport):
    phones = party.extras(*NAMES[:5])
    others = tour.add_deck(phones[0], 2) if kind == "pictures" else tour.add_list(phones[0], "🐙\n🦊")
    words = tour.add_list(phones[0], "oak\nelm\nash\nyew")
    phones[0].act("start", game="castlefall", round=0, list=[others, words])
    screens = [party.show(phone, viewport=viewport) for phone in phones]
    assert len({screen.read("word") in ("oak", "elm", "ash", "yew") for screen in screens}) == 2
    assert len({round(screen.hook("word", "oak").bounding_box()["width"]) for screen in screens}) == 1
    assert {screen.hook("enlarge").count() for screen in screens} == {int(kind == "pictures")}
    assert tour.layout_faults(screens[0]) == []


def test_a_picture_that_the_host_deleted_leaves_a_blank_tile_and_not_a_broken_one(party):
    ann, *_ = party.extras(*NAMES[:3])
    ann.upload("lists", game="castlefall", use=1, picture=[as_file(plain(number)) for number in range(4)])
    picture = ann.act("start", game="castlefall", round=0).view().secret
    assert main(["delete-picture", f"{party.url}/pictures/{picture}/tile", "--data", str(party.server.data)]) == 0
    screen = party.show(ann)
    screen.page.wait_for_function(ALL_IN_VIEW)
    assert screen.read("secret") == picture
