"""The history page, and its CSV."""

import codecs
import re
from datetime import datetime

import pytest

from tests.behaviour.helpers import (
    FOUR,
    THREE,
    Cast,
    Teams,
    add_list,
    added_up,
    champions,
    saved_rounds,
    score_rows,
    scored,
    win,
)


def test_history_gives_dates_each_matchs_winners_and_rounds_played(seat):
    table = seat(*FOUR)
    ann = table["Ann"]
    first, first_ended = win(table), table.clock.now
    ann.act("match")
    table.clock.advance(7 * 24 * 3600)
    ann.act("start", game="spyfall", without="Di")
    ann.act("start", game="spyfall")
    ann.act("result", round=2, ending="wrong_guess")
    ann.act("winner", round=1, word=first.their_word)
    history = ann.view("/history")
    dates = [datetime.fromisoformat(text).timestamp() for text in re.findall(r'datetime="([^"]*)"', history.html)]
    assert dates == [table.clock.now, first_ended]
    assert champions(history) == [["Castlefall", *first.theirs]]
    assert {name: row[-1] for name, row in score_rows(history).items()} == {"Ann": 2, "Bob": 2, "Cy": 2, "Di": 1}


def test_the_csv_has_a_row_for_each_card_of_each_finished_round(seat):
    table = seat(*THREE)
    ann = table["Ann"]
    assert saved_rounds(ann) == []
    teams = win(table)
    ann.act("match")
    cast = Cast(table)
    cast.spy.act("reveal")
    cast.spy.act("guess", word=cast.location)
    Teams(table)
    response = ann.get("/history.csv")
    assert response.mimetype == "text/csv" and "attachment" in response.headers["Content-Disposition"]
    assert response.data.startswith(codecs.BOM_UTF8 + b"match,round,ended_at,game,player,held,ending,wins,points\r\n")
    rows = saved_rounds(ann)
    assert {datetime.fromisoformat(row.pop("ended_at")).timestamp() for row in rows} == {table.clock.now}
    spyfall_card = {False: (cast.location, "right_guess", "0", "0"), True: ("", "right_guess", "0", "4")}
    assert [tuple(row.values()) for row in rows] == [
        *(("1", "1", "castlefall", name, teams.cards[name], "won", str(teams.ours.count(name)), "0") for name in THREE),
        *(("2", "2", "spyfall", name, *spyfall_card[name == cast.spy.name]) for name in THREE),
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1+1", '=",=1'])
def test_no_name_or_word_becomes_a_formula(open_table, text):
    table = open_table("Ann", "سارة", text)
    teams = Teams(table, list=add_list(table["Ann"], ["# castlefall list", text, "oak"]))
    table["Ann"].act("end")
    cards = {row["player"]: row["held"] for row in saved_rounds(table["Ann"])}
    as_text = {text: "'" + text}
    assert cards == {as_text.get(name, name): as_text.get(word, word) for name, word in teams.cards.items()}


def test_the_csv_of_a_long_history_has_every_round_once_in_order(open_table, monkeypatch):
    monkeypatch.setattr("app.web.requests.long_work.SHORT_HISTORY", 2)
    table = open_table(*THREE)
    for _ in range(5):
        win(table)
    rows = saved_rounds(table["Ann"])
    assert [int(row["round"]) for row in rows] == sorted([1, 2, 3, 4, 5] * 3)
    assert added_up(rows, "wins") == scored(table.view().wins)


def test_a_claim_that_ran_out_unwatched_is_dated_when_it_did(open_table):
    table = open_table(*THREE)
    table["Ann"].act("claim", player=Teams(table).ours)
    ran_out = table.clock.now + 60
    table.clock.advance(7 * 24 * 3600)
    assert datetime.fromisoformat(saved_rounds(table["Ann"])[0]["ended_at"]).timestamp() == ran_out
