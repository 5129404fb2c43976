import pytest

from app.lists import causes
from app.lists.reader import Unsettled, read_list
from app.lists.wordlist import Reading
from app.refusals import Malformed
from tests.lists.helpers import said

PAIRS = "Kessel,Kanne\nOtter,Biber\nKomet,Meteor"


@pytest.mark.parametrize(
    ("layout", "header", "entries", "left_out"),
    [
        ("lines", None, "Kessel,Kanne Otter,Biber Komet,Meteor", ""),
        ("cells", None, "Kessel Kanne Otter Biber Komet Meteor", ""),
        ("cells", True, "Otter Biber Komet Meteor", "Kessel, Kanne"),
        ("2", None, "Kanne Biber Meteor", "Kessel, Otter, Komet"),
        ("1", True, "Otter Komet", "Biber, Meteor"),
    ],
)
def test_a_layout_and_a_header_choose_the_words(layout, header, entries, left_out):
    words = read_list(PAIRS, pack=False, layout=layout, header=header)
    assert (list(words.entries), words.reading) == (entries.split(), Reading(layout, bool(header)))
    assert left_out in said(words)


def test_an_ambiguous_sheet_is_refused_with_the_readings_that_would_settle_it():
    with pytest.raises(Unsettled) as refusal:
        read_list(PAIRS, pack=False)
    readings = refusal.value.readings
    assert [reading.layout for reading in readings if not reading.header] == ["lines", "cells", "1", "2"]
    assert [reading.sample for reading in readings[-2:]] == ["Kanne · Biber · Meteor", "Biber · Meteor"]


@pytest.mark.parametrize(
    ("text", "pack", "offered"),
    [
        ("Parole\nJudge\nJury", False, Reading("lines", False)),
        ("Pets\ncat\nowl", False, Reading("lines", True)),
        ("Paris, Texas\nI, Robot", False, Reading("lines", False)),
        ("".join(f"w{number}\n" for number in range(99)) + "cat, owl", False, Reading("cells", False)),
        ("Word,Deutsch\ncat,Katze\nowl,Eule", False, Reading("2", True)),
        ('[["cat", "Katze"], ["owl", "Eule"]]', False, Reading("2", False)),
        ("Mill,Pier\nMiller,Angler\nMouse,Gull", True, Reading("columns", False)),
        ("Venue,Staff\nMill,Miller\nPier,Angler", True, Reading("rows", True)),
    ],
)
def test_the_other_likely_reading_is_offered_and_gives_another_list(text, pack, offered):
    words = read_list(text, pack=pack)
    assert offered in words.other_readings
    assert read_list(text, pack=pack, layout=offered.layout, header=offered.header).entries != words.entries


@pytest.mark.parametrize(("text", "pack"), [("Mill: Miller\nPier", True), ('["cat", "owl"]', False)])
def test_a_form_that_can_mean_one_thing_offers_nothing_else(text, pack):
    assert read_list(text, pack=pack).other_readings == ()


def test_a_layout_overrules_a_doubt():
    text = "Alien: Earth, Mars\nUp: Down, Out"
    with pytest.raises(Unsettled):
        read_list(text, pack=False)
    assert list(read_list(text, pack=False, layout="lines").entries) == text.split("\n")


def test_columns_may_be_ragged_and_have_their_headings_down_the_side():
    pack = read_list("Location,Mill,Pier\nRole 1,Miller,Angler\nRole 2,,Gull", pack=True, layout="columns")
    assert (pack.entries, pack.roles) == (("Mill", "Pier"), (("Miller",), ("Angler", "Gull")))


@pytest.mark.parametrize(
    ("layout", "pack"), [("rows", False), ("0", False), ("²", False), ("1", True), ("", True), ("part-1-cells", False)]
)
def test_a_layout_that_does_not_fit_is_refused(layout, pack):
    with pytest.raises(Malformed) as refusal:
        read_list(PAIRS, pack=pack, layout=layout)
    assert refusal.value.sentence == causes.UNKNOWN_LAYOUT.with_values(text=layout)
