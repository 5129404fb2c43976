"""Whatever people tap, in whatever order."""

from collections import Counter
from itertools import chain

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from app.testing import Table, View
from tests.behaviour.helpers import FIVE, hooks, public, regions, score_rows, scored

WORDS = ("oak", "elm", "yew")
PLACES = ("Mill", "Pier")

few_and_unshrunk = settings(max_examples=8, phases=[Phase.generate])  # Each example plays a whole evening.


def tap(action, **fields):
    return st.tuples(st.just(action), st.fixed_dictionaries(fields))


def either(*values):
    return st.sampled_from(values)


names = either(*FIVE)
ROOM_TAPS = [
    tap("kick", name=names),
    tap("join", takeover=st.just(1)),
    tap("move", name=names, position=st.integers(1, 6)),
    tap("settings", majority=either("half", "all"), claim_size=either("auto", "exact", "4of5", "2")),
    tap("start", game=either("castlefall", "spyfall")),
    tap("wait", seconds=either(20, 61, 900)),
    tap("end"),
]
CASTLEFALL_TAPS = [
    tap("winner", word=either(*WORDS, "")),
    tap("winner", word=either(*WORDS, ""), round=st.integers(1, 3)),
    tap("claim", player=st.lists(names, min_size=2, max_size=3)),
    tap("guess", word=either(*WORDS)),
    tap("timer", stop=either(0, 1)),
    tap("start", game=st.just("castlefall")),
]
SPYFALL_TAPS = [
    *(tap(action, player=names) for action in ("accuse", "ask", "turn", "pass")),
    *(tap(action, choice=either("yes", "no")) for action in ("vote", "hands")),
    *(tap(action) for action in ("pause", "resume", "reveal")),
    tap("guess", word=either(*PLACES)),
    tap("start", game=st.just("spyfall")),
]


CONVICTION = [tap("start", game=st.just("spyfall")), tap("accuse", player=names), tap("hands", choice=st.just("yes"))]


def evenings(taps, *likely):
    """Single taps, mixed with `likely` runs of them that chance alone would seldom make."""
    single = st.tuples(st.tuples(names, st.one_of(taps + ROOM_TAPS)))
    runs = [st.tuples(*(st.tuples(names, each) for each in run)) for run in likely]
    return st.lists(st.one_of(single, *runs), min_size=20, max_size=25).map(lambda parts: list(chain(*parts)))


def first_deal(table, game):
    """Leaves the room remembering two tiny lists, so that random words often hit."""
    ann = table["Ann"]
    for each, entries in sorted({"castlefall": WORDS, "spyfall": PLACES}.items(), key=lambda item: item[0] == game):
        saved = ann.post("lists", game=each, text="\n".join(entries))
        ann.act("start", game=each, list=saved.location.rpartition("show=")[2])


def play(table, evening):
    """Yields each tap's status and the public view after it, having checked that a refusal changed nothing."""
    view = table.view()
    for name, (action, fields) in evening:
        phone, status = table[name], None
        if action == "wait":
            table.clock.advance(fields["seconds"])
            view = hooks(public(phone))
        else:
            fields = {"round": view.round, "ballot": view.ballot or 0, "name": name} | fields
            phone.get("/poll", since=view.version)  # Clears the away mark, which is a change of its own.
            before = public(phone)
            status = phone.post(action, **fields).status_code
            assert status in (303, 403, 409, 422)
            if status == 303:
                view = hooks(public(phone))
            elif action == "winner":  # A miss is announced.
                assert game_state(public(phone)) == game_state(before)
            else:
                assert public(phone) == before
        yield status, view


def game_state(update):
    """An update without its version and its chat."""
    return {slot: html for slot, html in regions(update).items() if slot not in ("version", "news", "chat")}


def history(table):
    client, pages = table.app.test_client(), []
    while not pages or 'rel="next"' in pages[-1].html:
        pages.append(View(client.get(f"/r/test/history?page={len(pages) + 1}").text))
    return pages


def assert_totals_survive_a_restart_and_match_history(table):
    view = table.view()
    table.restart()
    assert (table.view().wins, table.view().points) == (view.wins, view.points)
    totals = score_rows(history(table)[0])
    assert scored({name: wins for name, (_, wins, *_) in totals.items()}) == scored(view.wins)
    assert scored({name: points for name, (_, _, points, *_) in totals.items()}) == scored(view.points)


@few_and_unshrunk
@given(evenings(CASTLEFALL_TAPS, CASTLEFALL_TAPS[:2]))
def test_teams_stay_balanced_and_wins_equal_the_recorded_results(evening):
    with Table(*FIVE) as table:
        first_deal(table, "castlefall")
        results, last = {}, table.view()
        for (_, (action, fields)), (status, view) in zip(evening, play(table, evening), strict=True):
            if action == "winner" and status == 303:
                results[fields.get("round", last.round)] = fields["word"]
            last = view
        expected, pages = Counter(), history(table)
        for number in range(1, last.round + 1):
            cards = {name: word for page in pages for name, word in page.revealed(number).items()}
            if cards and None not in cards.values():
                smaller, larger = sorted(Counter(cards.values()).values())
                assert larger - smaller <= 1
                expected.update(name for name, word in cards.items() if word == results.get(number))
        assert scored(last.wins) == expected
        assert_totals_survive_a_restart_and_match_history(table)


@few_and_unshrunk
@given(evenings(SPYFALL_TAPS, CONVICTION, CONVICTION[:2]))
def test_the_spyfall_clock_never_gains_time_and_points_come_only_with_an_ending(evening):
    with Table(*FIVE) as table:
        first_deal(table, "spyfall")
        last = table.view()
        for _, view in play(table, evening):
            if view.game == "spyfall" and view.round == last.round and view.phase != "over":
                assert view.remaining <= last.remaining
            if scored(view.points) != scored(last.points):
                assert (last.game, view.phase) == ("spyfall", "over") and last.phase != "over"
            last = view
        assert_totals_survive_a_restart_and_match_history(table)
