"""A messy table, beside a model of who holds which seat and card: totals stay exact, and secrets stay home."""

from itertools import count
from random import Random

import pytest

from app.testing import Phone
from tests.behaviour.helpers import (
    EIGHT,
    HTMX,
    SIX,
    add_list,
    added_up,
    hooks,
    public,
    saved_rounds,
    score_rows,
    scored,
)

WORDS = ("oak", "elm", "yew")
PLACES = ("Mill", "Pier")
SPY_POINTS = {"innocent_convicted": 4, "right_guess": 4, "full_circle": 2}
ENDINGS = (*SPY_POINTS, "spy_convicted", "wrong_guess", "void")
NO_CARD, SPY = None, ""


def card_in(response):
    view = hooks(response.text)
    return SPY if view.spy else view.secret


class Evening:
    def __init__(self, table, seed):
        self.table, self.rng = table, Random(seed)
        self.clients = [phone.client for phone in table]
        self.client_of = {phone.name: phone.client for phone in table}
        self.moments = count()
        self.first_sat = {phone.name: next(self.moments) for phone in table}
        self.last_joined = dict(self.first_sat)
        self.cards = {}  # By round, then by player. A card that a merge did not keep is dropped.
        self.dealt_to = {}  # The same, but when the name that was dealt the card first sat down.
        self.cards_dropped = 0
        self.winning_word = {}
        self.first_of_match = 1
        ann = table["Ann"]
        self.lists = {"castlefall": add_list(ann, WORDS), "spyfall": add_list(ann, PLACES, "spyfall")}
        self.view = table.view()

    def phone(self, name):
        return Phone(self.client_of[name], "test", name)

    def some_tap(self, actor):
        """Mostly one that fits the game being played."""
        view, pick = self.view, self.rng.choice
        name, seated, any_round = pick(EIGHT), pick(view.players), self.rng.randint(1, view.round or 1)
        game = pick(list(self.lists))
        taps = [
            ("start", {"game": game, "list": self.lists[game], "without": pick(([], [], [seated]))}),
            ("rename", {"name": pick((name, seated)), "to": pick(EIGHT), "merge": 1}),
            ("rename", {"name": seated, "to": name, "merge": 1}),
            ("winner", {"round": any_round, "word": pick((*WORDS, ""))}),
            ("result", {"round": any_round, "ending": pick(ENDINGS)}),
            pick([("kick", {"name": seated}), ("leave", {}), ("result", {"ending": "spy_convicted", "accuser": name})]),
            pick([("match", {"with_live_round": pick((0, 1))}), ("sit", {"name": seated, "out": "off"})]),
            pick([("settings", {"spies": pick((1, 2)), "all_spies": pick(("off", 3))}), ("end", {}), ("looked", {})]),
        ]
        if move := hooks(self.phone(actor).get("/poll").text).undo:
            taps += 3 * [("undo", {"move": move})]
        taps += 3 * {
            ("spyfall", "playing"): [("accuse", {"player": name}), pick([("ask", {"player": name}), ("reveal", {})])],
            ("spyfall", "voting"): [(pick(("vote", "vote", "hands")), {"choice": pick(("yes", "no")), "change": 1})]
            * 3,
            ("spyfall", "guessing"): [("guess", {"word": pick(PLACES)})],
            ("spyfall", "final"): [("pass", {"player": view.turn}), ("accuse", {"player": name})],
            ("castlefall", "playing"): [("claim", {"player": [actor, name]}), ("winner", {"word": pick(WORDS)})],
        }.get((view.game, view.phase), [])
        action, fields = pick(taps)
        return action, {"round": view.round, "ballot": view.ballot or 0} | fields

    def step(self):
        chance, before, action = self.rng.random(), self.view, None
        if chance < 0.1 or len(before.players) < 4:
            self.join()
        elif chance < 0.14:
            self.table.clock.advance(self.rng.choice((61, 900)))
        else:
            actor = self.rng.choice(before.players)
            action, fields = self.some_tap(actor)
            self.view = hooks(public(self.table["Ann"]))  # The actor's phone is no longer away.
            status = self.phone(actor).post(action, **fields).status_code
            assert status in (303, 409, 422), (action, fields)
            if status == 303:
                self.follow(action, fields)
        self.view = hooks(public(self.table["Ann"]))
        assert set(self.view.players) <= set(self.client_of)
        self.client_of = {name: self.client_of[name] for name in self.view.players}
        if action == "rename" and fields["to"] in self.client_of:
            self.check_card(fields["to"])
        if action in ("rename", "winner", "result"):
            self.check_totals()

    def join(self):
        client, name = self.rng.choice(self.clients), self.rng.choice(EIGHT)
        if self.client_of.get(name) is client:
            return
        field = self.rng.choice(("name", "name", "names"))
        assert client.post("/r/test/join", data={field: name, "takeover": 1}).status_code == 303
        self.client_of[name] = client
        self.last_joined[name] = next(self.moments)
        self.first_sat.setdefault(name, self.last_joined[name])

    def follow(self, action, fields):
        if action == "start":
            seen = {name: card_in(self.phone(name).get("/poll")) for name in self.view.players}
            self.cards[self.view.round + 1] = {name: card for name, card in seen.items() if card is not NO_CARD}
            self.dealt_to[self.view.round + 1] = {
                name: self.first_sat[name] for name in self.cards[self.view.round + 1]
            }
        elif action == "rename" and fields["name"] != fields["to"]:
            self.follow_rename(fields["name"], fields["to"])
        elif action in ("winner", "result"):
            self.winning_word[fields["round"]] = fields.get("word")
        elif action == "match":
            carried = fields["with_live_round"] and self.view.round
            self.first_of_match = self.view.round + (not carried)

    def how_much_in_use(self, name):
        if name in self.client_of:
            return 2, name not in self.view.away, self.last_joined[name]
        return 1, self.first_sat[name]

    def follow_rename(self, old, new):
        def keep(by_name, kept):
            value = by_name.get(kept)
            by_name.pop(old, None), by_name.pop(new, None)
            if value is not None:
                by_name[new] = value

        is_merge = new in self.client_of or any(new in cards for cards in self.cards.values())
        stays = max((old, new), key=self.how_much_in_use) if is_merge else old
        for number, dealt_to in self.dealt_to.items():
            holders = [name for name in (old, new) if name in dealt_to]
            is_live = number == self.view.round and self.view.phase != "over"
            counts = stays if is_live and stays in holders else max(holders, key=dealt_to.get, default=None)
            self.cards_dropped += len(holders) == 2
            keep(self.cards[number], counts), keep(dealt_to, counts)
        for by_name in (self.client_of, self.first_sat, self.last_joined):
            keep(by_name, stays)

    def check_secrets(self):
        live = {} if self.view.phase in ("lobby", "over") else self.cards[self.view.round]
        assert not (live and self.view.revealed(self.view.round))
        name, client = self.rng.choice(EIGHT), self.rng.choice(self.clients)
        own = {live.get(each) for each, holder in self.client_of.items() if holder is client}
        for route in ("poll", f"poll?as={name}", f"panel/look?name={name}"):
            assert card_in(client.get(f"/r/test/{route}", headers=HTMX)) in own | {NO_CARD}
        if name in self.client_of:
            self.check_card(name)

    def check_card(self, name):
        dealt = NO_CARD if self.view.phase in ("lobby", "over") else self.cards[self.view.round].get(name)
        assert card_in(self.phone(name).get("/poll")) == dealt

    def check_totals(self):
        watcher = Phone(self.table.app.test_client(), "test", None)
        rows, view = saved_rounds(watcher), hooks(public(watcher))
        assert {int(row["round"]) for row in rows} == set(range(1, view.round + (view.phase == "over")))
        for number in {int(row["round"]) for row in rows}:
            self.check_round(number, [row for row in rows if int(row["round"]) == number])
        history = watcher.view("/history")
        for number in sorted({int(row["round"]) for row in rows})[-10:]:
            played = {name: held for name, held in history.revealed(number).items() if name}
            assert played == {name: held or None for name, held in self.cards[number].items()}
        all_time = score_rows(history) if any(self.counts(row, rows) for row in rows) else {}
        this_match = [row for row in rows if int(row["round"]) >= self.first_of_match]
        for column, (score, board) in enumerate({"wins": view.wins, "points": view.points}.items(), 1):
            assert scored(board) == added_up(this_match, score)
            assert scored({name: cells[column] for name, cells in all_time.items()}) == added_up(rows, score)

    @staticmethod
    def counts(row, rows):
        return row["ending"] != "void" and any(other["held"] for other in rows if other["round"] == row["round"])

    def check_round(self, number, rows):
        cards, ending = self.cards[number], rows[0]["ending"]
        assert sorted(cards.items()) == sorted((row["player"], row["held"]) for row in rows if row["player"])
        word = self.winning_word.get(number)
        assert added_up(rows, "wins") == {name: 1 for name, held in cards.items() if word and held == word}
        points = added_up(rows, "points")
        if ending == "spy_convicted":
            assert (
                set(points) == {name for name, held in cards.items() if held}
                and sum(points.values()) <= len(points) + 1
            )
        else:
            each = SPY_POINTS.get(ending, 0) * self.counts(rows[0], rows)
            assert points == scored({name: each for name, held in cards.items() if held == SPY})


def play_an_evening(table, seed):
    evening = Evening(table, seed)
    for _ in range(4):
        for _ in range(25):
            evening.step()
            evening.check_secrets()
        evening.check_totals()
    table.restart()
    evening.check_totals()
    evening.check_secrets()
    assert evening.cards_dropped


@pytest.mark.parametrize("seed", range(3))
def test_totals_equal_the_sum_of_results_and_no_live_secret_reaches_another_phone(seat, seed):
    play_an_evening(seat(*SIX, seed=seed), seed)
