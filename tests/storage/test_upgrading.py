"""What the first release stored takes part in everything that has been added since."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from app.testing import Clock
from tests.behaviour.helpers import added_up, champions, saved_rounds, score_rows, scored
from tests.storage.rooms import FORMATS, NAMES, own_lists, phones_in

FIRST = FORMATS / "0001"
STORED_AT = json.loads((FIRST / "expected.json").read_text())["now"]

# Every kind that it could store, by the values that came with it.
ANNOUNCEMENTS = {
    "": "timer_ran_out vote_cancelled time_up",
    "name": "joined taken_over autokicked claim_ran_out",
    "by": """set_autokick_on set_autokick_off set_claim_size_auto set_claim_size_exact set_claim_size_4of5
        set_majority_half set_majority_all set_repeat_locations_on set_repeat_locations_off timer_started
        timer_stopped missed_winner revealed paused resumed spy_revealed voided""",
    "by name": "left kicked claim_withdrawn accused hands_carried hands_failed turn_corrected passed passed_for",
    "by name position": "moved",
    "by names": "claimed",
    "by text": "chat",
    "by value": "set_claim_seconds set_claim_size set_spyfall_minutes",
    "by rounds": "match_started match_started_open match_length match_length_open",
    "by title": "own_list_added own_list_edited own_list_deleted",
    "by round title": "dealt_castlefall dealt_spyfall",
    "by word": "guessed guess_entered",
    "by round word": "result_recorded result_changed",
    "by round": "result_cleared",
    "accuser name": "vote_carried vote_failed",
}
LIST_NOTES = {
    "": "number_columns no_roles",
    "encoding": "assumed_unicode",
    "count text": "repeat repeats comments section_headings",
    "text entry": "markers",
    "text": """assumed_western garbled title_rows total_row header column unused_columns first_line_kept
        lines_kept_whole every_cell joined_lines rows_as_locations json_key json_field json_key_as_location""",
}
VALUES = {"names": ["Ann", "Bob"], **dict.fromkeys(("position", "value", "rounds", "round", "count"), 2)}


def notices(kinds_by_values, prefix=""):
    return [
        {"kind": prefix + kind, "values": [[name, VALUES.get(name, f"<{name} of {kind}>")] for name in names.split()]}
        for names, kinds in kinds_by_values.items()
        for kind in kinds.split()
    ]


@pytest.fixture
def upgraded(open_table, castlefall, storage):
    assert castlefall(storage, "restore", FIRST / "backup.gz")[0] == 0
    return open_table(config=storage | {"CLOCK": Clock(STORED_AT)}).app


def test_every_announcement_and_list_note_that_it_could_store_is_shown(open_table, tmp_path):
    shutil.copy(FIRST / "castlefall.sqlite3", tmp_path)
    said, notes = notices(ANNOUNCEMENTS), notices(LIST_NOTES, "list_")
    with closing(sqlite3.connect(tmp_path / "castlefall.sqlite3")) as database, database:
        rows = [(number, json.dumps(notice)) for number, notice in enumerate(said, 50)]
        database.executemany("INSERT INTO messages (room, number, notice) VALUES ('lobby', ?, ?)", rows)
        database.execute("UPDATE lists SET content = json_set(content, '$.notes', json(?))", [json.dumps(notes)])
    ann, *_ = phones_in(open_table(config={"DATA": tmp_path, "CLOCK": Clock(STORED_AT)}).app, "lobby")
    shown = ann.view().messages[-len(said) :]
    assert len(set(shown)) == len(said)
    page = ann.view("/lists", show=own_lists(ann.view("/lists"))[0])
    assert all(text in page.text for note in notes for name, text in note["values"] if name == "text")


def test_its_castlefall_rounds_can_be_corrected_and_their_players_renamed(upgraded):
    ann, *_ = phones_in(upgraded, "scored")
    cards = ann.view("/history").revealed(1)
    losers = [name for name in NAMES if cards[name] != cards["Ann"]]
    assert [row["ended_at"] for row in saved_rounds(ann)] == [""] * 8
    assert [row[-1] for row in score_rows(ann.view("/history")).values()] == [2] * 4
    assert len(champions(ann.view("/history"))) == 2
    ann.act("rename", name=losers[0], to="Cat")
    ann.act("winner", round=1, word=cards[losers[0]])
    ann.act("result", round=2, ending="void")
    assert added_up(saved_rounds(ann), "wins") == dict.fromkeys(["Cat", *losers[1:]], 1)
    assert (scored(ann.view().wins), ann.view("/history").revealed(1)["Cat"]) == ({}, cards[losers[0]])


def test_its_spyfall_rounds_can_be_given_any_ending(upgraded):
    ann, *_ = phones_in(upgraded, "convicted")
    history = ann.view("/history")
    assert history.ending(1) == "void"
    assert added_up(saved_rounds(ann), "points") == scored(ann.view().points) != {}
    [spy] = [name for name, held in history.revealed(1).items() if held is None]
    ann.act("result", round=1, ending="right_guess")
    ann.act("result", round=2, ending="wrong_guess")
    ann.act("rename", name=spy, to="Cat")
    assert added_up(saved_rounds(ann), "points") == scored(ann.view().points) == {"Cat": 4}


def test_its_round_without_a_result_keeps_a_match_from_naming_winners(upgraded):
    ann, *_ = phones_in(upgraded, "claim-ran-out")
    ann.act("start", game="castlefall")
    ann.act("winner", word=ann.view().secret)
    ann.act("settings", match_rounds=2)
    assert not champions(ann.view())
    ann.act("winner", round=1, word=ann.view("/history").revealed(1)["Ann"])
    assert "Ann" in champions(ann.view())[0]
