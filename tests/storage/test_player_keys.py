"""Formats 0001 and 0002 knew players only by name. What they stored follows today's rules once it has keys."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from app.storage import backup, schema
from app.storage.database import EVERYTHING, Database
from app.testing import Clock, Phone
from tests.behaviour.helpers import (
    added_up,
    choices,
    events,
    links,
    mentioned,
    named_deal,
    record,
    said,
    saved_rounds,
    score_columns,
    scored,
    votes,
)
from tests.storage.rooms import FORMATS, NAMES, client_for, own_lists, phones_in
from tests.storage.test_formats import assert_opens_whole

SECOND = FORMATS / "0002"
STORED_AT = json.loads((SECOND / "expected.json").read_text())["now"]


@pytest.fixture
def upgraded(open_table, tmp_path):
    """Opens the stored database of format 0002, after some statements on it."""

    def open_after(*statements):
        shutil.copy(SECOND / "castlefall.sqlite3", tmp_path)
        with closing(sqlite3.connect(tmp_path / "castlefall.sqlite3")) as database, database:
            for statement in statements:
                assert database.execute(statement).rowcount
        return open_table(config={"DATA": tmp_path, "CLOCK": Clock(STORED_AT)}).app

    return open_after


@pytest.mark.parametrize("name", ["0001", "0002"])
def test_a_postgresql_database_is_migrated_in_place(open_table, postgres, name):
    """A restore migrates in a scratch SQLite file, so it would not show this."""
    url = postgres.fresh_url()
    with closing(Database(url)) as database, database.write(EVERYTHING) as connection:
        schema.upgrade(connection, name)
        tables = schema.stored_tables(connection).tables
        for table, row in backup._read(FORMATS / name / "backup.gz"):
            connection.execute(tables[table].insert(), backup._with_bytes(tables[table], row))
    assert_opens_whole(open_table, FORMATS / name, {"DATABASE": url})


def test_a_merge_that_was_already_made_stands_through_corrections_and_new_players(upgraded):
    app = upgraded()
    ann, *_, octopus = phones_in(app, "merged")
    cards = ann.view("/history").revealed(1)
    assert ann.view("/history").html.count('class="not-played"') == 3
    octopus.act("join", name=octopus.name)
    ann.act("winner", round=1, word=cards[octopus.name])
    ann.act("rename", name=octopus.name, to="Squid")
    assert scored(ann.view().wins) == added_up(saved_rounds(ann), "wins")
    assert (ann.view().wins["Squid"], ann.view("/history").revealed(1)) == (0, cards)


def test_a_live_card_that_a_merge_did_not_keep_stays_dealt_and_scores_nothing(upgraded):
    app = upgraded(
        "UPDATE rounds SET state = replace(state, '🐙', '🐙 ') WHERE room = 'claimed'",
        "UPDATE rounds SET undo = replace(undo, '🐙', '🐙 ') WHERE room = 'claimed'",
        "DELETE FROM players WHERE room = 'claimed' AND name = '🐙'",
    )
    ann, *_, octopus = phones_in(app, "claimed")
    octopus.act("join", name=octopus.name)
    assert octopus.view().secret is None
    ann.act("undo")
    assert len(choices(ann.view("/panel/claim"), "player")) == 4
    ann.act("end")
    ann.act("winner", word=ann.view().revealed(1)[octopus.name])
    assert (ann.view().wins[octopus.name], sum(ann.view().wins.values())) == (0, 1)


def test_the_announcements_tell_which_of_two_names_sat_down_later(upgraded):
    """Ann was first, and is now Anna. Neither her latest join nor her place at the table says so."""
    app = upgraded("UPDATE players SET joined_version = 999, position = 9 WHERE room = 'merged' AND name = 'Anna'")
    ann, *_ = phones_in(app, "merged")
    before = [ann.view("/history").revealed(number) for number in (1, 2, 3)]
    assert any(cards["Anna"] != cards[NAMES[1]] for cards in before)
    ann.act("rename", name=NAMES[1], to="Anna", merge=1)
    after = [ann.view("/history").revealed(number) for number in (1, 2, 3)]
    assert [cards["Anna"] for cards in after] == [cards[NAMES[1]] for cards in before]


def test_a_former_name_that_someone_else_has_had_opens_no_card(upgraded):
    app = upgraded("UPDATE players SET former_names = 'annie 🐙' WHERE room = 'claimed' AND name = 'Ann'")
    client = client_for(app, "Ann")
    assert Phone(client, "claimed", "Annie").view().secret
    assert Phone(client, "claimed", "🐙").get("/poll").status_code == 403


def test_pictures_that_were_dealt_outlive_their_deck(upgraded):
    ann, *_ = phones_in(upgraded(), "pictures")
    [deck] = own_lists(ann.view("/lists"))
    pictures = {link for link in links(ann.get("/lists", show=deck).text) if "/pictures/picture-" in link}
    ann.act("delete-list", list=deck)
    assert [ann.client.get(address).status_code for address in pictures] == [200] * 3
    assert "picture-" not in " ".join(ann.view().messages)


def test_a_room_goes_on_with_the_game_and_the_lists_that_it_had(upgraded):
    ann, *_ = phones_in(upgraded(), "pool")
    ann.act("end")
    game, titles, size = named_deal(ann.view())
    assert (game, len(titles), size, score_columns(ann.view())) == ("spyfall", 2, 6, ["Spyfall"])


def test_a_clock_that_was_waiting_for_a_shared_phone_starts_with_the_last_look(upgraded):
    ann, *_ = phones_in(upgraded(), "two-spies")
    for name in ("Ed", "Flo"):
        assert ann.view().paused
        ann.act("looked", name=name)
    assert not ann.view().paused


def test_old_rounds_have_stories_and_records_under_todays_names(upgraded):
    app = upgraded()
    ann, *_ = phones_in(app, "convicted")
    ann.act("rename", name="Ann", to="Anne")
    page = ann.get("/rounds/2").text
    assert [mentioned(event)[:2] for event in events(page)[1:]] == [["Anne", NAMES[1]]] * 2
    assert votes(page) == [("Anne", "yes")]
    ann, *_ = phones_in(app, "merged")
    assert {mentioned(event)[0] for event in events(ann.get("/rounds/1").text)} == {"Anna"}
    assert record(ann, "Anna", "castlefall") == (3, (3, 3), None, None)


def test_an_old_story_has_what_was_typed_during_its_round_and_not_after(upgraded):
    def typed(number, text):
        line = json.dumps({"kind": "chat", "values": [["by", "Ann"], ["text", text]]})
        return f"INSERT INTO messages (room, number, notice) VALUES ('merged', {number}, '{line}')"

    # Four joins, and then a deal and a win for each round. They move apart, to let the lines in.
    spread = ("UPDATE messages SET number = -number", "UPDATE messages SET number = -10 * number")
    app = upgraded(*spread, typed(45, "before"), typed(55, "first"), typed(65, "between"), typed(75, "second"))
    ann, *_ = phones_in(app, "merged")
    lines = [said(ann.get(f"/rounds/{number}").text) for number in (1, 2, 3)]
    assert lines == [[("Anna", "first")], [("Anna", "second")], []]
