"""A seeded random walk: three phones, one of them shared, and a television, driven only by what is in sight."""

import re
from collections import Counter, deque
from contextlib import suppress
from random import Random

from playwright.sync_api import Error

from tests.browser.party import NARROW
from tests.browser.tour import add_deck
from tests.browser.walk import checks
from tests.browser.walk.phones import Device
from tests.support.remote import RemotePhone

NAMES = ("Ann", "Bob", "Mary Lou", "Jo", "Kit", "Zed")
# How likely each kind of control is, where it is in sight. Any other, such as those of a new screen, counts 3.
WEIGHTS = {
    **dict.fromkeys(("/join", "/vote", "/panel/deal", "/start", "/accuse", "/reveal", "/guess", "/end"), 14),
    **dict.fromkeys(("tick-player", "tick-word", "tick-by", "tick-list", "hide", "tab-play"), 10),
    **dict.fromkeys(("/panel/accuse", "/claim", "/choose", "/panel/look", "/pass", "/rename", "/timer", "/lists"), 7),
    **dict.fromkeys(("close", "cross", "card", "summary"), 1.5),
    **dict.fromkeys(("tab-current", "tab-players", "tab-scores", "tab-chat"), 0.5),
    **dict.fromkeys(("tick-without", "/sit", "/leave", "/kick", "/", "/panel/invite", "/panel/help"), 1),
    **dict.fromkeys(("/castlefall/practice", "/spyfall/practice", "practice-step"), 20),
    **dict.fromkeys(("/rounds", "/record", "/chat"), 6),
    "/rooms": 0,  # It leads to another room.
}
OTHER_STEPS = {"back": 5, "forward": 2, "reload": 2, "offline": 1, "time": 3}
EXPECTED_IN_CONSOLE = re.compile(
    r"status of 4\d\d|ERR_INTERNET_DISCONNECTED|WebSocket|htmx:ws|Failed to fetch|abort", re.I
)


def weight_of(control):
    if control["lacksPick"]:
        return 1
    return 10 if control["kind"] in ("cross", "mark") and control["inPanel"] else WEIGHTS.get(control["kind"], 3)


class Walk:
    def __init__(self, party, seed):
        self.party, self.rng = party, Random(seed)
        self.first_game = ("castlefall", "spyfall")[seed % 2]
        self.phones = [
            Device(party, NAMES[:1]),
            Device(party, NAMES[1:2], viewport=NARROW, locale="de"),
            Device(party, NAMES[2:5], viewport=NARROW),
        ]
        self.television = Device(party, (), viewport={"width": 1280, "height": 720})
        self.watcher = RemotePhone(party.server.url, None, party.room)
        self.truth = None
        self.phone, self.last_kind = self.phones[-1], None
        self.trail = deque(maxlen=12)
        self.covered = Counter()

    def sit_down(self):
        """The shared phone starts as one player's, so that Back can return to that."""
        for phone in self.phones:
            phone.open()
            phone.page.fill("#name", phone.names[0])
            phone.page.press("#name", "Enter")
            phone.page.wait_for_selector("[data-phase]")
        shared = self.phones[-1]
        shared.page.click("header a")
        shared.page.click("dialog [href*=one-phone]")
        shared.page.fill("[name=names]", "\n".join(shared.names))
        with shared.page.expect_event("load"):
            shared.page.click("dialog button")
        host = RemotePhone(self.party.server.url, "Host", self.party.room).join()
        deck = add_deck(host, 4)
        lists = {"castlefall": ([], [deck], [deck, "emoji", "animals"]), "spyfall": ([], ["far-and-away"])}
        for game, choices in lists.items():
            host.act("choose", game=game, list=self.rng.choice(choices))
        host.act("settings", spyfall_minutes=self.rng.choice((1, 2)), match_rounds=self.rng.choice((0, 2)))
        host.act("choose", game=self.first_game).act("leave")
        self.television.open()
        self.look_around(None)

    def run(self, steps):
        self.sit_down()
        for number in range(steps):
            try:
                self.step()
            except AssertionError as fault:
                for phone in self.phones:
                    self.party.photograph(phone, f"walk-{phone}")
                raise AssertionError(f"Step {number}: {fault}\n" + "\n".join(self.trail)) from fault

    def step(self):
        before, named = self.truth, None
        if self.rng.random() < 0.4:  # Otherwise the same phone goes on, and so gets to the end of its forms.
            self.phone, self.last_kind = self.rng.choice(self.phones), None
        phone = self.phone
        if phone.offline and self.rng.random() < 0.3:
            self.note(phone, "online")
            self.set_offline(phone, False)
        elif not (phone.seen and phone.seen["controls"]) or self.gives_up_on_page(phone):
            self.note(phone, "open the link")
            self.set_offline(phone, False)
            phone.open()
        elif self.last_kind in ("back", "forward") and self.rng.random() < 0.6:
            self.do_other_step(phone, self.last_kind)
        elif self.rng.random() < (0.2 if phone is self.phones[-1] else 0.08):  # More can go wrong on the shared one.
            self.do_other_step(phone, *self.rng.choices(list(OTHER_STEPS), list(OTHER_STEPS.values())))
        else:
            named = self.tap_something(phone)
        self.look_around(phone)
        if self.truth.round > before.round:
            checks.the_deal_is_the_one_that_was_named(named, phone.seen, self.truth)
        self.covered[f"{self.truth.game} {self.truth.phase}"] += 1

    def gives_up_on_page(self, phone):
        """Now and then, a phone outside the room opens the link again."""
        return not (phone.seen["version"] or phone.seen["practice"]) and self.rng.random() < 0.2

    def note(self, phone, kind, detail=""):
        self.last_kind = kind
        self.covered[kind] += 1
        self.trail.append(f"{phone}, in {self.truth.game} {self.truth.phase}: {kind} {detail}")

    def set_offline(self, phone, offline):
        phone.offline = offline
        phone.context.set_offline(offline)

    def do_other_step(self, phone, kind):
        self.note(phone, kind)
        if kind == "offline":
            self.set_offline(phone, True)
        elif kind == "time":
            self.party.server.advance(self.rng.choice((30, 61, 121)))
        else:
            has_nowhere_to_go = kind == "forward" and not phone.page.evaluate("navigation.canGoForward")
            if not has_nowhere_to_go:
                phone.may_look_at.clear()
            with suppress(Error):  # Without a connection, it ends on the browser's error page.
                {"back": phone.page.go_back, "forward": phone.page.go_forward, "reload": phone.page.reload}[kind]()

    def tap_something(self, phone):
        """Returns the deal that the phone named at that moment."""
        controls = phone.seen["controls"]
        of_kind = Counter(control["kind"] for control in controls)
        weights = [weight_of(control) / of_kind[control["kind"]] for control in controls]
        [index] = self.rng.choices(range(len(controls)), weights)
        control = controls[index]
        kind = control["kind"]
        if kind == "select":
            self.note(phone, kind)
            phone.page.evaluate("(given) => walk.select(...given)", [index, self.rng.randrange(control["options"])])
            return None
        typed = {field: text for field in control["types"] if (text := self.text_for(phone, field)) is not None}
        if self.rng.random() < (0.2 if phone.seen["look"] else 0.01):  # The connection drops just as the finger lands.
            self.set_offline(phone, True)
        self.note(phone, kind, f"{control['fields']} {typed}{' offline' if phone.offline else ''}")
        spot = phone.page.evaluate("(given) => walk.aim(...given)", [index, typed])
        assert spot, f"Something covers a control: {control}"
        if not spot["isOnCard"]:
            self.foresee(phone, control)
        phone.page.mouse.click(spot["x"], spot["y"])
        return spot["deal"]

    def foresee(self, phone, control):
        kind = control["kind"]
        if kind == "/panel/look":
            phone.may_look_at = {control["fields"]["name"]}
        elif kind in ("hide", "close") or kind.startswith("tab-"):
            phone.may_look_at.clear()
        elif kind == "cross":
            phone.crossed[phone.seen["marksOf"]].add(control["word"])
        elif kind == "mark":
            phone.marked[phone.seen["marksOf"]].add(control["card"])
        elif kind.startswith("/lesson/") and not phone.offline:
            phone.dismissed.add(kind.removeprefix("/lesson/"))
        elif kind == "/rename":
            for each in self.phones:
                each.forget_cards()
        if not phone.seen["look"]:
            phone.private_errors.clear()

    def text_for(self, phone, field):
        """None leaves a field as it is."""
        choices = {
            "name": phone.names,
            "names": ["\n".join(phone.names if phone.names[1:] else (*phone.names, NAMES[-1]))],
            "to": NAMES,
            "text": ["oak\nelm\nash\nyew", "Pier: Angler, Gull\nMill: Miller"],
            "word": self.truth.words or ["oak"],
            "title": [f"List {self.rng.randrange(100)}"],
            "count": ["4", "18", None],
            "pool": ["5", "", None],
            "rounds": ["1", "2", "", None],
        }
        return self.rng.choice(choices.get(field, [None]))

    def look_around(self, actor):
        """Wait until every page has followed the step, and check each one that may have changed."""
        if actor:
            actor.see()
        changed = {actor} if actor else set()
        while True:
            page = self.watcher.get("/poll", view="table")
            assert page.status == 200
            version = int(re.search(r'data-version="(\d+)"', page.text)[1])
            if not self.truth or version != self.truth.version:
                self.truth = page.view
            behind = [each for each in (*self.phones, self.television) if self.is_behind(each, actor)]
            for device in behind:
                device.see(0 if device.offline else version)
            changed.update(behind)
            if all(each.seen is None or (each.seen["version"] or 0) <= version for each in changed):
                break  # Otherwise the room has moved on by itself, as when a phone is marked away.
        for device in changed:
            self.check(device)
        errors = [error for error in self.party.console_errors if not EXPECTED_IN_CONSOLE.search(error)]
        assert not errors, f"A script or a request failed: {errors}"
        self.party.console_errors.clear()

    def is_behind(self, device, actor):
        return actor is None or bool(device.seen and device.seen["version"] not in (None, self.truth.version))

    def check(self, device):
        seen = device.seen
        if seen is None:
            return
        device.is_current = seen["version"] == self.truth.version and not device.offline
        try:
            checks.secrets_stay_with_their_owners(device, seen, self.truth)
            checks.no_two_buttons_do_one_job(seen)
            if seen["practice"]:
                checks.a_practice_goes_on_until_its_result(seen)
            if device.is_current:
                checks.a_lesson_is_for_this_game_and_stays_dismissed(device, seen, self.truth)
                checks.the_dock_says_what_is_awaited(device, seen, self.television.seen, self.truth)
                if seen["story"]:
                    checks.a_story_is_of_a_finished_round(seen, self.truth)
                if seen["isRoom"] or device is self.television:
                    checks.scores_agree(seen, self.truth)
        except AssertionError as fault:
            raise AssertionError(f"On {device}'s screen: {fault}") from fault
