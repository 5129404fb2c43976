"""A messy table, beside a model of who holds which seat and card: totals stay exact, and secrets stay home."""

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
        self.cards = {}  # By round, then by player. A card that a merge did not keep is dropped.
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
        chance, before = self.rng.random(), self.view
        if chance < 0.1 or len(before.players) < 4:
            self.join()
        elif chance < 0.14:
            self.table.clock.advance(self.rng.choice((61, 900)))
        else:
            actor = self.rng.choice(before.players)
            action, fields = self.some_tap(actor)
            status = self.phone(actor).post(action, **fields).status_code
            assert status in (303, 409, 422), (action, fields)
            if status == 303:
                self.follow(action, fields)
        self.view = hooks(public(self.table["Ann"]))
        assert set(self.view.players) <= set(self.client_of)
        self.client_of = {name: self.client_of[name] for name in self.view.players}

    def join(self):
        client, name = self.rng.choice(self.clients), self.rng.choice(EIGHT)
        field = self.rng.choice(("name", "name", "names"))
        assert client.post("/r/test/join", data={field: name, "takeover": 1}).status_code == 303
        self.client_of[name] = client

    def follow(self, action, fields):
        if action == "start":
            seen = {name: card_in(self.phone(name).get("/poll")) for name in self.view.players}
            self.cards[self.view.round + 1] = {name: card for name, card in seen.items() if card is not NO_CARD}
        elif action == "rename":
            for by_name in (self.client_of, *self.cards.values()):
                if fields["name"] in by_name:
                    by_name.setdefault(fields["to"], by_name.pop(fields["name"]))
        elif action in ("winner", "result"):
            self.winning_word[fields["round"]] = fields.get("word")
        elif action == "match":
            carried = fields["with_live_round"] and self.view.round
            self.first_of_match = self.view.round + (not carried)

    def check_secrets(self):
        live = {} if self.view.phase in ("lobby", "over") else self.cards[self.view.round]
        assert not (live and self.view.revealed(self.view.round))
        name, client = self.rng.choice(EIGHT), self.rng.choice(self.clients)
        own = {live.get(each) for each, holder in self.client_of.items() if holder is client}
        for route in ("poll", f"poll?as={name}", f"panel/look?name={name}"):
            assert card_in(client.get(f"/r/test/{route}", headers=HTMX)) in own | {NO_CARD}
        if name in self.client_of:
            assert card_in(self.phone(name).get("/poll")) == live.get(name)

    def check_totals(self):
        watcher = Phone(self.table.app.test_client(), "test", None)
        rows, view = saved_rounds(watcher), hooks(public(watcher))
        assert {int(row["round"]) for row in rows} == set(range(1, view.round + (view.phase == "over")))
        for number in {int(row["round"]) for row in rows}:
            self.check_round(number, [row for row in rows if int(row["round"]) == number])
        all_time = score_rows(watcher.view("/history")) if any(self.counts(row, rows) for row in rows) else {}
        this_match = [row for row in rows if int(row["round"]) >= self.first_of_match]
        for column, (score, board) in enumerate({"wins": view.wins, "points": view.points}.items(), 1):
            assert scored(board) == added_up(this_match, score)
            assert scored({name: cells[column] for name, cells in all_time.items()}) == added_up(rows, score)

    @staticmethod
    def counts(row, rows):
        return row["ending"] != "void" and any(other["held"] for other in rows if other["round"] == row["round"])

    def check_round(self, number, rows):
        cards, ending = self.cards[number], rows[0]["ending"]
        assert set(cards.items()) <= {(row["player"], row["held"]) for row in rows}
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


@pytest.mark.parametrize("seed", range(2))
def test_totals_equal_the_sum_of_results_and_no_live_secret_reaches_another_phone(seat, seed):
    play_an_evening(seat(*SIX, seed=seed), seed)
