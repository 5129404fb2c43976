"""A list that was saved for the wrong game."""

from app.testing import View
from tests.behaviour.helpers import THREE, add_list, forms, named_deal, refused, submit, upload
from tests.lists.test_page import tap_reading
from tests.support.pictures import plain

PACK = ["Bank - Teller, Guard", "Zoo - Vet", "Pier"]


def tap_move(phone, list_id, game):
    [form] = [form for form in forms(phone.view("/lists", show=list_id), "lists") if form[1]["game"] == [game]]
    return submit(phone.client, form)


def exported(phone, list_id):
    return phone.get(f"/lists/{list_id}")


def test_one_tap_reads_its_source_for_the_other_game_and_one_more_brings_it_back(seat):
    table = seat(*THREE)
    ann = table["Ann"]
    own = add_list(ann, PACK, title="Town", use=1)
    ann.act("start", game="castlefall")
    dealt = ann.view().words
    table.restart()
    tap_move(ann, own, "spyfall")
    assert exported(ann, own).json == {"Bank": ["Teller", "Guard"], "Zoo": ["Vet"], "Pier": []}
    assert ann.view().words == dealt
    ann.act("end")
    assert named_deal(ann.view())[:2] == ("spyfall", ["Town"])
    ann.act("start", game="spyfall")
    assert sorted(ann.view().words) == ["Bank", "Pier", "Zoo"]
    ann.act("end")
    ann.act("start", game="castlefall")
    assert len(ann.view().words) == 18
    tap_move(ann, own, "castlefall")
    assert exported(ann, own).text.splitlines()[1:] == PACK


def test_a_doubt_leaves_it_where_it_is_and_offers_readings_that_move_it(open_table):
    ann = open_table("Ann")["Ann"]
    own = add_list(ann, ["Bank: Teller, Guard", "Zoo: Vet, Keeper"], "spyfall")
    page = tap_move(ann, own, "castlefall")
    assert page.error and exported(ann, own).is_json
    assert not View(tap_reading(ann, page.html, "layout=lines").text).error
    assert exported(ann, own).text.splitlines()[1:] == ["Bank: Teller, Guard", "Zoo: Vet, Keeper"]


def test_a_title_made_of_its_first_entries_follows_them(open_table):
    ann = open_table("Ann")["Ann"]
    own = add_list(ann, PACK)
    assert "Teller" not in tap_move(ann, own, "spyfall").lists[own][0]


def test_what_cannot_move_stays(open_table):
    ann = open_table("Ann")["Ann"]
    long = add_list(ann, [f"word {number}" for number in range(201)])
    refused(ann, "lists", 413, list=long, game="spyfall")
    refused(ann, "lists", 422, list=long, game="chess")
    refused(ann, "lists", 404, list="everyday", game="spyfall", layout="rows")
    ann.act("lists", picture=upload(plain(0)))
    [deck] = (list_id for list_id, (_, size) in ann.view("/lists").lists.items() if size == 1)
    refused(ann, "lists", 422, list=deck, game="spyfall")
