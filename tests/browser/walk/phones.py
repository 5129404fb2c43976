"""One device of the walk: its page, and what the walk knows of it apart from that page."""

from collections import defaultdict
from pathlib import Path

from playwright.sync_api import Error

from tests.support.remote import RemotePhone

SIGHT = Path(__file__).with_name("sight.js")
NAVIGATIONS_IN_A_ROW = 20


class Device:
    def __init__(self, party, names, **options):
        """Without `names` it is a television."""
        self.party, self.names = party, names
        self.context = party.device(**options)
        self.context.add_init_script(path=SIGHT)
        self.page = self.context.new_page()
        self.seen = None
        self.offline = False
        self.is_current = False  # Whether its page shows the room's latest version.
        self.may_look_at = set()
        self.crossed = defaultdict(set)  # By seat.
        self.marked = defaultdict(set)
        self.private_errors = set()
        self.dismissed = set()  # Games whose lesson it has dismissed while it had a connection.
        self._cards = {}
        self._remote = RemotePhone(party.server.url, None, party.room)

    def __str__(self):
        return self.names[0] if self.names else "the television"

    @property
    def url(self):
        return f"{self.party.server.url}/r/{self.party.room}" + ("" if self.names else "/table")

    def open(self):
        self.page.goto(self.url)
        for cookie in self.context.cookies():
            if cookie["name"] == "castlefall_phone":
                self._remote.cookie = f"castlefall_phone={cookie['value']}"

    def see(self, version=0):
        for _ in range(NAVIGATIONS_IN_A_ROW):
            try:
                self.seen = self.page.evaluate("(version) => window.walk?.see(version) ?? 'no page'", version)
            except Error as error:
                if "navigat" not in error.message:
                    raise
                continue
            assert self.seen, f"{self}'s page never came to rest at version {version}"
            if self.seen == "no page" or not self.seen["address"].startswith("http"):
                self.seen = None
            return
        raise AssertionError(f"{self}'s page keeps loading itself")

    def _poll(self, **query):
        return self._remote.get("/poll", **query)

    def is_shared(self):
        """A shared phone's plain address is nobody's own."""
        return "data-marks-of" not in self._poll().text

    def holds(self, name):
        return self._poll(**{"as": name}).status == 200

    def card_of(self, name, round):
        if (name, round) not in self._cards:
            reply = self._poll(**{"as": name})
            assert reply.status == 200, f"{self} shows the card of {name}, who is on another phone"
            self._cards[name, round] = reply.view.secret
        return self._cards[name, round]

    def forget_cards(self):
        """After a rename, a name may mean another card."""
        self._cards.clear()
