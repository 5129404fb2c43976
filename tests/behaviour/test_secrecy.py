"""Non-interference: play one script over many deals. Deals that differ only in what a viewer must not know have to
give that viewer the same bytes. Tiny lists make such deals meet often."""

import logging
import random
import re
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import pytest

from app.games import GAMES
from app.testing import Phone, Table, View
from app.web.rendering.panels import ROOM_PANELS
from tests.behaviour.helpers import (
    FIVE,
    FOUR,
    HTMX,
    SIX,
    SPYFALL_SECONDS,
    THREE,
    Cast,
    Teams,
    add_list,
    hooks,
    refused,
    send,
    stranger,
)

OUTSIDERS = ("table screen", "late joiner")
PANELS = sorted({*ROOM_PANELS, *(panel for game in GAMES.values() for panel in game.panels)})
TWO_PLACES = ["Mill: Miller", "Pier: Angler"]


class Deal(NamedTuple):
    known: object  # What Ann may know.
    hidden: dict[str, object]
    seen: dict[str, list[tuple[int, str]]]  # Every response, for Ann and each outsider.


class Recorder:
    def __init__(self, table):
        self.table = table
        self.viewers = {"Ann": table["Ann"], "late joiner": table.join("Late")}
        self.seen = defaultdict(list)
        self.look("", "/history")

    def look(self, *routes):
        for viewer, phone in self.viewers.items():
            self._keep(viewer, *(phone.get(route) for route in ("/poll", *routes)))
        self._keep("table screen", stranger(self.table).client.get("/r/test/table"))

    def look_everywhere(self):
        self.look("", "/history", "/history.csv", "/rounds/1")
        for viewer, phone in self.viewers.items():
            self._keep(viewer, *(phone.get("/record", name=name) for name in ("Ann", "Bob")))
            random.seed(0)  # Question ideas come from here.
            for panel, name in (*((panel, "Ann") for panel in PANELS), ("look", "Bob")):
                query = {"name": name, "round": 1, "entry": "oak"}
                self._keep(viewer, phone.client.get(f"/r/test/panel/{panel}", query_string=query, headers=HTMX))

    def tap(self, name, action, /, **fields):
        """Refusals are recorded as well, since one could give a secret away."""
        response = send(self.table[name], action, HTMX, round=1, **fields)
        self._keep({"Late": "late joiner"}.get(name, name), response)
        self.look()

    def _keep(self, viewer, *responses):
        self.seen[viewer] += [(response.status_code, response.text) for response in responses]


def castlefall_deal(seed):
    with Table(*THREE, seed=seed) as table:
        teams = Teams(table, list=add_list(table["Ann"], ["oak", "elm", "yew"]))
        recorder = Recorder(table)
        recorder.tap("Bob", "chat", text="Mine has leaves")
        recorder.tap("Ann", "claim", player=["Ann", "Bob"])
        recorder.tap("Late", "kick", name="Cy")
        recorder.tap("Ann", "result", ending="void")
        recorder.tap("Ann", "rename", name="Cy", to="Bob", merge=1)
        recorder.look_everywhere()
        hidden = {"teammates": tuple(teams.ours), "team size": len(teams.ours), "other word": teams.their_word}
        return Deal((teams.our_word, tuple(teams.sample)), hidden, recorder.seen)


def spyfall_deal(seed, known_deals):
    """None if this spy and location have been played already."""
    with Table(*FOUR, seed=seed) as table:
        cast = Cast(table, list=add_list(table["Ann"], TWO_PLACES, "spyfall"))
        hidden = {"spy": cast.spy.name, "location": cast.location, "kicked the spy": cast.spy.name == "Di"}
        if any(deal.hidden == hidden for deal in known_deals):
            return None
        recorder = Recorder(table)
        recorder.tap("Late", "reveal")
        recorder.tap("Late", "kick", name="Di")
        table["Di"].act("join", name="Di")
        recorder.tap("Ann", "accuse", player="Bob")
        recorder.tap("Late", "kick", name="Di")
        recorder.tap("Cy", "vote", ballot=1, choice="no")
        table.clock.advance(SPYFALL_SECONDS)
        recorder.tap("Ann", "accuse", player="Di")
        recorder.tap("Ann", "result", ending="spy_convicted", accuser="Bob")
        recorder.look_everywhere()
        return Deal(cast.views["Ann"].secret, hidden, recorder.seen)


def variant_deal(seed):
    """With two spies, or all. None unless Ann is one."""
    with Table(*SIX, seed=seed) as table:
        table["Ann"].act("settings", spies=2, all_spies=4, start_paused="on")
        packs = [add_list(table["Ann"], [f"{place}, Guard" for place in TWO_PLACES], "spyfall", title=t) for t in "AB"]
        table["Ann"].act("start", game="spyfall", list=packs, pool=2)
        if not table["Ann"].view("/poll").spy:
            return None
        spies = tuple(phone.name for phone in table if hooks(phone.get("/poll").text).spy)
        recorder = Recorder(table)
        recorder.tap("Ann", "accuse", player="Bob")
        recorder.tap("Cy", "vote", ballot=1, choice="no", change=1)
        recorder.tap("Ann", "undo", move=table["Ann"].view("/poll").undo)
        recorder.tap("Ann", "rename", name="Di", to="Dee")
        recorder.tap("Ann", "reveal")
        recorder.look_everywhere()
        return Deal(None, {"other spy": spies, "all spies": len(spies) == len(SIX)}, recorder.seen)


def shared_phone_deal(game, seed):
    """What a phone that is handed round shows while nobody is looking at a card."""
    with Table(seed=seed) as table:
        phone = Phone(table.app.test_client(), "test", None)
        phone.act("join", names="\n".join(FOUR))
        phone.act("start", game=game, list=add_list(phone, TWO_PLACES if game == "spyfall" else ["oak", "elm"], game))
        shown = []
        for name in FOUR:
            shown += [phone.get().text, send(phone, "looked", HTMX, round=1, by=name).text]
        shown += [phone.get(f"/panel/{panel}").text for panel in GAMES[game].panels if panel != "idea"]
        return tuple(phone.view("/poll", **{"as": name}).secret for name in FOUR), tuple(shown)


def pairs_differing_in(deals, secret, viewer="Ann"):
    return [
        (one, other)
        for one, other in combinations(deals, 2)
        if one.hidden[secret] != other.hidden[secret] and (viewer in OUTSIDERS or one.known == other.known)
    ]


@pytest.fixture(scope="module")
def castlefall_deals():
    deals = []
    for seed in range(100):
        deals.append(castlefall_deal(seed))
        if all(len(pairs_differing_in(deals, secret)) >= 3 for secret in deals[0].hidden):
            break
    return deals


@pytest.fixture(scope="module")
def spyfall_deals():
    """Each of four spies at each of two locations."""
    deals = []
    for seed in range(200):
        if len(deals) < 8 and (deal := spyfall_deal(seed, deals)):
            deals.append(deal)
    assert len(deals) == 8
    return deals


@pytest.fixture(scope="module")
def variant_deals():
    deals = {}
    for deal in filter(None, map(variant_deal, range(100))):
        deals[deal.hidden["other spy"]] = deal
        if SIX in deals and len(deals) >= 3:
            break
    return list(deals.values())


def assert_independent(deals, viewer, secret):
    pairs = pairs_differing_in(deals, secret, viewer)
    assert pairs
    for one, other in pairs:
        assert one.seen[viewer] == other.seen[viewer]


@pytest.mark.parametrize("viewer", ["Ann", *OUTSIDERS])
@pytest.mark.parametrize("secret", ["teammates", "team size", "other word"])
def test_a_castlefall_screen_is_the_same_whatever_the_teams_and_the_other_word(castlefall_deals, viewer, secret):
    assert_independent(castlefall_deals, viewer, secret)


def test_the_spys_screen_is_the_same_whichever_location_was_dealt(spyfall_deals):
    assert_independent([deal for deal in spyfall_deals if deal.hidden["spy"] == "Ann"], "Ann", "location")


@pytest.mark.parametrize("viewer", OUTSIDERS)
def test_a_screen_without_a_card_is_the_same_whichever_location_was_dealt(spyfall_deals, viewer):
    assert_independent(spyfall_deals, viewer, "location")


@pytest.mark.parametrize("viewer", ["Ann", *OUTSIDERS])
def test_a_screen_is_the_same_whoever_else_is_the_spy(spyfall_deals, viewer):
    assert_independent(spyfall_deals, viewer, "spy")


@pytest.mark.parametrize("viewer", ["Ann", *OUTSIDERS])
def test_kicking_the_spy_looks_like_kicking_anyone(spyfall_deals, viewer):
    assert_independent(spyfall_deals, viewer, "kicked the spy")


@pytest.mark.parametrize("viewer", ["Ann", *OUTSIDERS])
@pytest.mark.parametrize("secret", ["other spy", "all spies"])
def test_a_spys_screen_is_the_same_whoever_else_is_one_and_even_if_all_are(variant_deals, viewer, secret):
    assert_independent(variant_deals, viewer, secret)


@pytest.mark.parametrize("game", GAMES)
def test_a_shared_phone_at_rest_is_the_same_whatever_was_dealt(game):
    cards, shown = zip(*(shared_phone_deal(game, seed) for seed in range(4)), strict=True)
    assert len(set(cards)) > 2 and len(set(shown)) == 1


def test_the_question_about_a_merge_that_would_convict_is_the_same_whoever_is_the_spy():
    questions = {}
    for seed in range(100):
        with Table(*FIVE, seed=seed) as table:
            spy = Cast(table).spy.name
            table["Ann"].act("accuse", player="Bob")
            table["Ed"].act("vote", choice="no")
            table["Di"].act("vote", choice="yes")
            questions[spy] = refused(table["Ann"], "rename", name="Cy", to="Ed")
            table["Ann"].act("rename", name="Cy", to="Ed", merge=1)
            assert table.view().phase == "over"
        if len(questions) == len(FIVE):
            break
    assert len(questions) == len(FIVE) and len(set(questions.values())) == 1


def test_with_the_card_covered_the_spys_screen_is_like_anyone_elses(spyfall_deals):
    def covered(html):
        return "".join(re.sub(r"</summary>.*?</details>", "", html, flags=re.DOTALL).split())

    assert len({tuple(covered(html) for _, html in deal.seen["Ann"]) for deal in spyfall_deals}) == 1


@pytest.mark.parametrize("game", ["castlefall", "spyfall"])
def test_the_table_screen_shows_no_secret_in_a_browser_that_holds_a_seat(seat, game):
    table = seat(*THREE)
    table["Ann"].act("start", game=game)
    watcher = table.app.test_client()
    for route, query in (("/table", {}), ("/poll", {"view": "table"})):
        expected = watcher.get(f"/r/test{route}", query_string=query).text
        assert table["Ann"].get(route, **query).text == expected
        assert table["Ann"].client.get(f"/r/test{route}", query_string=query).text == expected
        view = View(expected)
        assert (view.phase, view.players, set(view.wins)) == ("playing", list(THREE), set(THREE))
        assert (view.secret, view.role, view.spy) == (None, None, False)


def test_no_secret_is_logged(seat, caplog):
    table = seat(*THREE)
    caplog.set_level(logging.DEBUG)
    teams = Teams(table)
    table["Ann"].post("guess", round=1, word=teams.our_word)
    cast = Cast(table)
    assert not [secret for secret in (teams.our_word, teams.their_word, cast.location) if secret in caplog.text]


def test_deals_use_the_systems_random_source_unless_given_another(open_table, monkeypatch):
    drawn = []
    table = open_table(*THREE, config={"RANDOM": None})
    monkeypatch.setattr("random._urandom", lambda size: drawn.append(size) or bytes([len(drawn) * 37 % 256] * size))
    table["Ann"].act("start", game="spyfall")
    assert drawn
