"""Words of any length and direction, on the narrowest phone."""

from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.party import NAMES, NARROW
from tests.support.server import REPOSITORY

SAMPLES = REPOSITORY / "tests/lists/samples"
BROKEN_WORDS = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
  const text = new Range();
  text.selectNodeContents(each);
  return text.getClientRects().length > 1 && !each.textContent.trim().includes(" ");
}).map((each) => each.textContent)"""
RUNS_RIGHT_TO_LEFT = """(word) => {
  const text = word.firstChild;
  const [first, last] = [0, text.length - 1].map((offset) => {
    const letter = new Range();
    letter.setStart(text, offset);
    letter.setEnd(text, offset + 1);
    return letter.getBoundingClientRect().left;
  });
  return first > last;
}"""


def deal_words(party, words, **options):
    ann, bob, _ = party.extras(*NAMES[:3])
    bob.act("start", game="castlefall", round=0, list=tour.add_list(bob, words))
    return party.show(ann, viewport=NARROW, **options), bob


def test_right_to_left_entries_run_right_to_left_on_an_english_phone(party):
    ann, _ = deal_words(party, (SAMPLES / "right-to-left.txt").read_text() + "\nWho?")
    ann.turn_card()
    party.photograph(ann, "words-right-to-left")
    words = ann.page.locator("[data-word] bdi, .face bdi").all()
    assert len(words) == 7
    for word in words:
        assert word.evaluate(RUNS_RIGHT_TO_LEFT) == (word.text_content() != "Who?")


def test_long_words_stay_whole(party):
    ann, bob = deal_words(party, (SAMPLES / "long-words.txt").read_text())

    def check(stop, selector):
        assert tour.layout_faults(ann) == []
        party.photograph(ann, f"words-long-{stop}")
        expect(ann.find(selector)).to_be_visible()
        assert ann.page.evaluate(BROKEN_WORDS, selector) == []

    ann.turn_card()
    check("playing", "[data-word] bdi, .face bdi")
    ann.open_panel("guess")
    check("guess", "[data-entry] bdi")
    ann.catches_up(bob.act("end", round=1))
    check("over", ".team b bdi")


def test_a_translated_label_stays_whole_with_the_tables_word_beneath(party):
    ann, bob, _ = party.extras(*NAMES[:3])
    screen = party.show(ann, viewport=NARROW, locale="de")
    for number in range(23):  # Fifty at a time, so the whole list.
        screen.catches_up(bob.act("start", game="castlefall", round=number, count=50))
        assert screen.page.evaluate(BROKEN_WORDS, "[data-word] :is(bdi, small)") == []
        if (eclipse := screen.hook("word", "eclipse")).count():
            eclipse.scroll_into_view_if_needed()
            assert tour.layout_faults(screen) == []
            party.photograph(screen, "words-translated")
            label, aloud = eclipse.locator("bdi"), eclipse.locator("small")
            assert (label.text_content(), aloud.text_content()) == ("Sonnenfinsternis", "eclipse")
            assert label.bounding_box()["y"] < aloud.bounding_box()["y"]
            return
    raise AssertionError("eclipse was never dealt")


def test_arabic_mirrors_the_layout(party):
    ann, bob, _ = party.extras(*NAMES[:3])
    bob.act("start", game="spyfall", round=0).act("accuse", round=1, player="Cy")
    english, arabic = (party.show(ann, locale=locale) for locale in ("en", "ar"))
    for selector in (".where", ".top .button", ".card .art", "[data-word]", "[data-undo]", ".yes", "[data-opens=play]"):
        boxes = [screen.find(selector).bounding_box() for screen in (english, arabic)]
        on_the_left = [box["x"] + box["width"] / 2 < english.page.viewport_size["width"] / 2 for box in boxes]
        assert on_the_left[0] != on_the_left[1], selector
