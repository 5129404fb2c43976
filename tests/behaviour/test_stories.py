"""A finished round's story."""

import re

from app.testing import Phone, View
from tests.behaviour.helpers import (
    FIVE,
    FOUR,
    THREE,
    Cast,
    Teams,
    events,
    links,
    mentioned,
    said,
    stranger,
    votes,
    win,
)


def story(table, number=1, **query):
    """As someone without a seat reads it."""
    return stranger(table).client.get(f"/r/test/rounds/{number}", query_string=query)


def test_it_has_the_board_the_cards_and_all_that_happened_in_order(seat):
    table = seat(*FOUR)
    table["Ann"].act("chat", text="before")
    teams = Teams(table)
    table["Bob"].act("chat", text="a <b>clue</b>")
    table["Cy"].act("claim", player=["Cy", "Di"])
    table["Di"].act("undo")
    table["Di"].act("claim", player=["Bob", "Di"])
    table["Cy"].act("chat", text="wait")
    table["Ann"].act("guess", word=teams.their_word)
    table["Bob"].act("chat", text="after")
    Teams(table)
    table["Bob"].act("chat", text="next round")
    page = story(table).text
    assert View(page).revealed(1) == teams.cards
    assert sorted(re.findall(r'data-entry="([^"]*)"', page)) == sorted(teams.sample)
    assert said(page) == [("Bob", "a <b>clue</b>"), ("Cy", "wait")]
    assert [mentioned(event) for event in events(page)[2:]] == [
        ["Cy", "Cy", "Di"],
        ["Di"],
        ["Di", "Bob", "Di"],
        ["Cy", "wait"],
        ["Ann", teams.their_word],
    ]
    assert View(page).messages == []


def test_it_has_each_ballot_with_its_voters_however_it_closed(seat):
    table = seat(*FIVE)
    Cast(table)
    table["Ann"].act("accuse", player="Bob")
    table["Cy"].act("vote", choice="no")
    table["Di"].act("hands", choice="no")
    table["Cy"].act("accuse", player="Ed")
    table["Ann"].act("kick", name="Ed")
    table["Bob"].act("accuse", player="Ann")
    table["Di"].act("vote", choice="yes")
    table["Di"].act("start", game="spyfall")
    table["Di"].act("accuse", player="Ann")
    table["Di"].act("hands", choice="no")  # The live round's ballot is no part of this story.
    page = table["Ann"].get("/rounds/1").text
    ballots = [found for event in events(page) if (found := votes(event.html))]
    assert ballots == [[("Ann", "yes"), ("Cy", "no")], [("Cy", "yes")], [("Bob", "yes"), ("Di", "yes")]]
    assert len(votes(page)) == 5


def test_a_live_or_unknown_round_has_none(open_table):
    table = open_table(*THREE)
    assert story(table).status_code == 404
    win(table)
    Teams(table)
    assert [story(table, number).status_code for number in (0, 1, 2, 3, 2**64)] == [404, 200, 404, 404, 404]
    assert View(story(table, 2).text).error


def test_the_result_and_the_history_link_to_it_once(open_table):
    table = open_table(*THREE)
    win(table)
    for page in (table["Ann"].get(), table["Ann"].get("/history"), stranger(table).client.get("/r/test/history")):
        assert sum("/rounds/1" in link for link in links(page.text)) == 1


def test_it_outlasts_the_chat_and_a_long_one_has_pages(open_table, monkeypatch):
    monkeypatch.setattr("app.web.views.history.LINES_A_PAGE", 60)
    table = open_table(*THREE)
    Teams(table)
    lines = [("Bob", f"line {number}") for number in range(105)]
    for _name, text in lines:
        table["Bob"].act("chat", text=text)
    table["Ann"].act("end")
    assert lines[0] not in said(table["Ann"].get().text)
    assert said(story(table).text) + said(story(table, page=2).text) == lines
    assert "/r/test/rounds/1?page=2" in links(story(table).text)


def test_it_follows_renames_also_when_a_name_passes_to_someone_else(seat):
    table = seat(*THREE)
    Cast(table)
    late = table.join("Late")
    late.act("chat", text="hello")
    table["Ann"].act("chat", text="Bob is odd")
    table["Ann"].act("accuse", player="Bob")
    table["Cy"].act("vote", choice="yes")
    for name, to in (("Ann", "Zed"), ("Cy", "Ann"), ("Bob", "Rob"), ("Late", "Kit")):
        late.act("rename", name=name, to=to)
    page = story(table).text
    assert said(page) == [("Kit", "hello"), ("Zed", "Bob is odd")]
    assert votes(page) == [("Zed", "yes"), ("Ann", "yes")]
    assert mentioned(events(page)[3]) == ["Zed", "Rob"]


def test_it_follows_a_merge_and_a_correction(seat):
    table = seat(*THREE)
    teams = Teams(table)
    table["Cy"].act("chat", text="mine is tall")
    table["Cy"].act("claim", player=["Ann", "Cy"])
    table["Ann"].act("winner", word=teams.our_word)
    table["Ann"].act("kick", name="Cy")
    table.join("Cyrus")
    table["Bob"].act("rename", name="Cy", to="Cyrus", merge=1)
    table["Bob"].act("result", round=1, ending="void")
    page = story(table).text
    assert (View(page).ending(1), said(page)) == ("void", [("Cyrus", "mine is tall")])
    assert mentioned(events(page)[2]) == ["Cyrus", "Ann", "Cyrus"]
    assert mentioned(events(page)[-1]) == ["Bob"]


def test_what_a_shared_phone_types_is_in_nobodys_name(open_table):
    table = open_table()
    phone = Phone(table.app.test_client(), "test", None)
    phone.act("join", names="\n".join(THREE))
    phone.act("start", game="castlefall")
    phone.act("chat", text="hi")
    phone.act("end")
    assert said(story(table).text) == [("", "hi")]
