"""A room's own word lists and location packs."""

import json
import re

import pytest

from app.lists import causes
from app.lists.notes import NOTES
from app.testing import View
from tests.behaviour.helpers import (
    THREE,
    Cast,
    Teams,
    add_list,
    announced,
    join,
    made_up_words,
    refused,
    stranger,
    upload,
)

TREES = ["oak", "elm", "yew"]
PACK = ["Mill: Miller, Mouse", "Pier: Angler, Gull"]
either_game = pytest.mark.parametrize(("game", "lines"), [("castlefall", TREES), ("spyfall", PACK)])


def saved(phone, **fields):
    """Send a list, and return the page that follows and the id of the room's newest list."""
    known = set(phone.view("/lists").lists)
    page = View(phone.client.get(phone.post("lists", **fields).location).text)
    [added] = set(page.lists) - known
    return page, added


def test_a_pasted_list_shows_its_count_its_entries_and_what_was_dropped(seat):
    page, own = saved(seat("Ann")["Ann"], game="castlefall", title="Trees", text="oak\r\nelm\r\nOAK\r\nyew")
    assert page.lists[own] == ("Trees", 3)
    assert all(word in page.text for word in TREES)
    assert str(NOTES["list_repeats"].with_values(count=1, text="OAK")) in page.text


def test_an_uploaded_file_says_what_was_assumed(seat):
    page, own = saved(seat("Ann")["Ann"], game="castlefall", text="", file=upload("café\nthé\n".encode("cp1252")))
    assert page.lists[own][1] == 2
    assert "café" in page.text and "1252" in page.text


def test_anyone_in_the_room_can_play_a_pack_after_its_author_left_and_the_server_restarted(seat):
    table = seat(*THREE, "Di")
    page, own = saved(table["Di"], game="spyfall", file=upload("\n".join(PACK).encode()))
    assert "Angler" in page.text
    table["Di"].act("kick", name="Di")
    table.restart()
    table.join("Di")
    cast = Cast(table, list=own)
    assert cast.spy.view().words == ["Mill", "Pier"]
    assert set(cast.roles) == {"Mill": {"Miller", "Mouse"}, "Pier": {"Angler", "Gull"}}[cast.location]


def test_words_are_exported_one_a_line_under_a_marker_and_import_back_unchanged(seat):
    ann, words = seat("Ann")["Ann"], ["1. first", "# hash", "salt, pepper", "- dash", "naïve", "हिन्दी", "7"]
    exported = ann.get(f"/lists/{add_list(ann, [json.dumps(words)])}").data
    assert exported.decode().splitlines() == ["# castlefall list", *words]
    _, again = saved(ann, game="castlefall", file=upload(exported))
    assert ann.get(f"/lists/{again}").data == exported


def test_a_pack_is_exported_as_json_and_imports_back_unchanged(seat):
    ann, pack = seat("Ann")["Ann"], {"Zoo: by night": ["Keeper, senior", "Éléphant"], "Attic": []}
    exported = ann.get(f"/lists/{add_list(ann, [json.dumps(pack)], 'spyfall')}")
    assert list(exported.json.items()) == list(pack.items())
    _, again = saved(ann, game="spyfall", file=upload(exported.data))
    assert ann.get(f"/lists/{again}").data == exported.data


@either_game
def test_an_edit_keeps_the_id_and_title_and_shows_in_the_next_deal(seat, game, lines):
    table = seat(*THREE)
    own = add_list(table["Ann"], lines, game, title="Ours")
    table["Ann"].act("start", game=game, list=own)
    assert lines[1] in table["Bob"].view("/lists", edit=own).text
    assert "Bob" in announced(table, table["Bob"], "lists", game=game, list=own, text="Attic\nCellar")
    assert table["Cy"].view("/lists").lists[own] == ("Ours", 2)
    table["Cy"].act("start", game=game)
    assert table.view().words == ["Attic", "Cellar"]


def test_words_already_dealt_stay_out_after_an_edit(seat):
    table, words = seat(*THREE), made_up_words(12)
    own = add_list(table["Ann"], words[:10])
    first = Teams(table, list=own, count=6).sample
    table["Ann"].act("lists", game="castlefall", list=own, text="\n".join(reversed(words)))
    assert sorted(first + Teams(table).sample) == words


@either_game
def test_editing_or_deleting_a_list_leaves_live_and_past_rounds_whole(seat, game, lines):
    table = seat(*THREE)
    ann = table["Ann"]
    own = add_list(ann, lines, game)

    def rounds():
        cards = [(view.words, view.secret, view.role) for view in (phone.view("/poll") for phone in table)]
        return cards, ann.view("/history").revealed(1)

    ann.act("start", game=game, list=own)
    ann.act("start", game=game)
    before = rounds()
    ann.act("lists", game=game, list=own, text="Attic\nCellar")
    assert rounds() == before
    assert "Bob" in announced(table, table["Bob"], "delete-list", list=own)
    table.restart()
    assert rounds() == before
    assert own not in ann.view("/lists").lists and ann.get(f"/lists/{own}").status_code == 404
    ann.act("start", game=game)
    assert len(table.view().words) in (18, 30)


def test_a_list_is_invisible_to_other_rooms(seat):
    table = seat("Ann")
    own = add_list(table["Ann"], TREES, title="In-jokes")
    other, *_ = [join(table, name, room="other", client=table["Ann"].client) for name in THREE]
    assert "In-jokes" not in other.get("/lists").text + other.get().text
    assert [other.get(f"/lists/{own}").status_code, other.get("/lists", show=own).status_code] == [404, 404]
    refused(other, "start", 422, game="castlefall", list=own)
    refused(other, "lists", 404, game="castlefall", list=own, text="a\nb")
    refused(other, "delete-list", 404, list=own)


def test_a_room_remembers_its_last_list_for_each_game_and_its_word_count(seat):
    table, words = seat(*THREE), made_up_words(20)
    Teams(table, list=add_list(table["Ann"], words), count=5)
    Cast(table, list=add_list(table["Ann"], PACK, "spyfall"))
    table.restart()
    sample = Teams(table).sample
    assert len(sample) == 5 and set(sample) < set(words)
    assert Cast(table).location in ("Mill", "Pier")


def test_a_room_keeps_20_lists_and_can_still_edit_or_swap_one(seat):
    ann = seat("Ann")["Ann"]
    own = add_list(ann, TREES)
    for number in range(19):
        ann.act("lists", game="spyfall", text=f"Attic\nRoom {number}")
    assert "20" in refused(ann, "lists", game="castlefall", text="quokka\nzebu")
    assert "quokka\nzebu" in ann.post("lists", game="castlefall", text="quokka\nzebu").text
    ann.act("lists", game="castlefall", list=own, text="quokka\nzebu")
    ann.act("delete-list", list=own)
    assert add_list(ann, TREES)


def test_a_list_may_hold_20000_words(open_table):
    table = open_table(*THREE)
    page, own = saved(table["Ann"], game="castlefall", text="\n".join(f"w{number}x" for number in range(20_000)))
    assert page.lists[own][1] == 20_000
    assert len(Teams(table, list=own).sample) == 18


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("castlefall", "quokka", causes.TOO_FEW_WORDS),
        ("castlefall", "oak\nelm\n" + "x" * 61, causes.TOO_LONG.with_values(text="x" * 60 + "…")),
        ("castlefall", "\n".join(f"w{number}x" for number in range(20_001)), causes.TOO_MANY_WORDS),
        ("castlefall", "oak\nelm\n" * 140_000, causes.TOO_LARGE),
        ("spyfall", "\n".join(made_up_words(201)), causes.TOO_MANY_LOCATIONS),
        ("spyfall", "[" * 500 + "]" * 500, causes.TOO_DEEP),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_refused_list_names_the_cause_and_keeps_the_paste(open_table, game, text, cause):
    ann = open_table("Ann")["Ann"]
    offered = ann.view("/lists").lists
    response = ann.post("lists", game=game, title="My title", text=text)
    page = View(response.text)
    assert response.status_code in (413, 422)
    assert page.error == str(cause)
    assert text in page.html and "My title" in page.html
    assert page.lists == offered


def test_a_workbook_an_empty_form_or_two_lists_at_once_are_refused(open_table):
    ann = open_table("Ann")["Ann"]
    workbook = upload(b"PK\x03\x04\0\0", "a.xlsx")
    assert refused(ann, "lists", 422, game="castlefall", file=workbook) == str(causes.DAMAGED_WORKBOOK)
    refused(ann, "lists", 422, game="castlefall", text=" ")
    refused(ann, "lists", 422, game="castlefall", text="oak\nelm", file=upload(b"ash\nyew"))


def test_a_watcher_sees_the_shipped_lists_and_nobody_can_change_them(open_table):
    table = open_table("Ann")
    shipped = View(stranger(table).client.get("/r/test/lists").text).lists
    assert len(shipped) >= 10
    refused(table["Ann"], "delete-list", 404, list=next(iter(shipped)))
    refused(table["Ann"], "lists", 404, game="castlefall", list=next(iter(shipped)), text="oak\nelm")


def test_an_edit_that_began_before_anothers_save_is_handed_back(seat):
    ann, bob = seat("Ann", "Bob")
    list_id = add_list(ann, ["owl", "anchor"])
    [began_from] = re.findall(r'name="began_from" value="(\w+)"', ann.get("/lists", edit=list_id).text)
    edit = {"game": "castlefall", "list": list_id, "began_from": began_from}
    bob.act("lists", text="owl\nanchor\nviolin", **edit)
    response = ann.post("lists", text="owl\nglacier", **edit)
    assert (response.status_code, "owl\nglacier" in response.text) == (409, True)
    assert "violin" in ann.get(f"/lists/{list_id}").text
