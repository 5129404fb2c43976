"""A table that plays by typing."""

from collections import Counter

from playwright.sync_api import expect

from tests.behaviour.helpers import made_up_words, partners, record, said, votes
from tests.browser.party import NAMES
from tests.browser.tour import SCROLL_TO_THE_END, add_list

SIX = NAMES[:6]
HIDDEN_WORDS = """() => [...document.querySelectorAll("[data-word]")].filter(
  (word) => word.getBoundingClientRect().bottom > document.querySelector(".stage").getBoundingClientRect().bottom
).length"""


def type_line(screen, text):
    if not screen.page.locator("#say").is_visible():
        screen.tap("#start-typing")
    screen.page.fill("#say input", text)
    screen.page.keyboard.press("Enter")
    expect(screen.hook("said").last).to_contain_text(text)


def test_the_chat_takes_no_space_until_someone_types_and_the_words_still_fit(party):
    ann, bob, *_ = party.extras(*NAMES)
    words = add_list(bob, "\n".join(made_up_words(18)), "Ours")
    bob.act("chat", text="Hello, everyone").act("start", game="castlefall", round=0, list=words)
    screen = party.show(ann)
    screen.dismiss_lesson()
    expect(screen.page.locator(".chat-tab")).to_be_hidden()
    expect(screen.page.locator(".marks button").last).to_be_in_viewport(ratio=1)
    for action, fields in (("chat", {"text": "Mine is odd"}), ("claim", {"round": 1, "player": NAMES[:3]})):
        screen.catches_up(bob.act(action, **fields))
        expect(screen.hook("said").last).to_be_in_viewport(ratio=0.9)
        assert screen.page.evaluate(HIDDEN_WORDS) == 0
    for number, expected in ((1, True), (2, False)):  # It stays open for a round in which nobody types.
        screen.catches_up(bob.act("start", game="castlefall", round=number))
        expect(screen.page.locator("#say")).to_be_visible(visible=expected)
    type_line(screen, "Mine is even")
    assert screen.page.evaluate(HIDDEN_WORDS) == 0


def test_the_first_tap_after_typing_lands_where_it_was_aimed(party):
    ann, *_ = party.extras(*NAMES)
    screen = party.show(ann.act("start", game="castlefall", round=0))
    screen.dismiss_lesson()
    type_line(screen, "Mine is odd")
    screen.page.evaluate(SCROLL_TO_THE_END)
    screen.mark("Cy")
    assert screen.marks() == {"Cy": "friend"}


def test_without_scripts_the_play_tab_has_the_lines_and_a_way_to_answer(party):
    ann, bob, _ = party.extras(*NAMES[:3])
    bob.act("start", game="castlefall", round=0).act("chat", text="Mine is odd")
    screen = party.show(ann, scripts=False)
    expect(screen.hook("said")).to_be_in_viewport()
    screen.tap(".write")
    screen.say("So is mine")
    assert said(bob.get("/poll").text)[-1] == ("Ann", "So is mine")


def test_on_a_laptop_the_chat_is_a_column_beside_the_words(party):
    ann, *_ = party.extras(*NAMES[:3])
    screen = party.show(ann.act("start", game="castlefall", round=0), viewport={"width": 1280, "height": 720})
    stage, log = (screen.find(selector).bounding_box() for selector in (".stage", ".log"))
    assert log["x"] >= stage["x"] + stage["width"]
    assert log["width"] >= 280 and log["height"] >= 500


def test_the_slower_of_two_claimers_is_told_whether_or_not_they_have_tapped(party, deal):
    ann, bob = deal("castlefall")
    held, claim = [], {"round": 1, "player": SIX[1:4]}
    ann.open_panel("claim")
    bob.act("claim", **claim)
    expect(ann.hook("error")).to_be_visible()
    ann.press("undo")
    ann.page.route("**/r/*/claim?*", lambda route: held.append(route))
    ann.open_panel("claim")
    ann.pick("Eve", "Farid")
    ann.press("claim")
    ann.catches_up(bob.act("claim", **claim))
    held.pop().continue_()
    expect(ann.hook("error")).to_contain_text("Bob")
    ann.page.unroute_all()
    ann.press("undo")
    ann.open_panel("claim")
    ann.pick("Eve", "Farid")
    ann.confirm("claim")
    ann.reaches("claimed")
    expect(ann.hook("error")).to_have_count(0)


def play_castlefall(screens):
    """Ann guesses right. Returns her teammates."""
    words = {screen.name: screen.read("secret") for screen in screens}
    screens[0].open_panel("guess")
    screens[0].pick(next(word for word in words.values() if word != words["Ann"]))
    screens[0].confirm("guess")
    screens[0].press("winner", word=words["Ann"])
    return [name for name in SIX[1:] if words[name] == words["Ann"]]


def play_spyfall(screens):
    """The spy is voted out. Returns the spy, and those who voted."""
    [spy] = [screen for screen in screens if screen.hook("spy").count()]
    accuser, *voters = [screen for screen in screens if screen is not spy][:3]
    accuser.open_panel("accuse")
    accuser.pick(spy.name)
    accuser.confirm("accuse")
    for voter in voters:
        voter.press("vote", choice="yes")
        voter.page.wait_for_selector(".cast, [data-voted]")
    return spy.name, [(screen.name, "yes") for screen in (accuser, *voters)]


def test_six_phones_play_three_rounds_of_each_game_by_typing_and_look_back(party):
    phones = party.extras(*SIX)
    screens, ann = [party.show(phone) for phone in phones], phones[0]
    teammates, spies = Counter(), []
    for number, game in enumerate(["castlefall"] * 3 + ["spyfall"] * 3, 1):
        ann.act("start", game=game, round=number - 1)
        lines = [(name, f"{name}'s clue in round {number}") for name in SIX]
        for screen, (_name, text) in zip(screens, lines, strict=True):
            screen.reaches("playing", number)
            type_line(screen, text)
        expect(screens[0].hook("said", "Farid").last).to_be_in_viewport(ratio=0.9)
        ballot = []
        if game == "castlefall":
            teammates.update(play_castlefall(screens))
        else:
            spy, ballot = play_spyfall(screens)
            spies.append(spy)
        screens[0].shows(f'[data-result="{number}"]:not([data-ending=unrecorded])')
        story = ann.get(f"/rounds/{number}").text
        assert (said(story), votes(story)) == (lines, ballot)
    assert {screen.read("tab") for screen in screens} == {"play"}
    assert partners(ann.get("/record", name="Ann").text) == teammates
    assert record(ann, "Ann", "castlefall") == (3, (3, 3), None, (3, 3))
    for name in SIX:
        caught, others = spies.count(name), 3 - spies.count(name)
        as_spy, against = (0, caught) if caught else None, (others, others) if others else None
        assert record(ann, name, "spyfall") == (3, (others, 3), as_spy, against, None)
    screens[1].tap('#board [href*="/rounds/"]')
    assert screens[1].read_all("said") == list(SIX)
    assert party.console_errors == []
