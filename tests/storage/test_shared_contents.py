"""Copies of a room share what their lists and pictures hold."""

from tests.behaviour.helpers import add_list, join
from tests.behaviour.test_copies import make_copies, stored
from tests.behaviour.test_pictures import add_deck, key, statuses, tiles_of
from tests.support.pictures import plain


def test_deleting_a_room_or_its_deck_leaves_the_others_whole_and_the_last_frees_the_space(
    open_table, storage, castlefall
):
    table = open_table("Ann", config=storage)
    ann = table["Ann"]
    deck, words = add_deck(ann, plain(0), plain(1)), add_list(ann, ["oak", "elm"])
    first, second = make_copies(ann, 2)
    bob, cy = join(table, "Bob", first), join(table, "Cy", second)
    assert stored(table) == [3, 2, 2]
    bob.act("delete-list", list=deck)
    assert castlefall(storage, "delete-room", "test")[0] == 0
    assert statuses(cy, tiles_of(cy, deck)) == [200, 200]
    assert cy.get(f"/lists/{words}").text.split()[-2:] == ["oak", "elm"]
    assert castlefall(storage, "delete-room", second)[0] == 0
    assert stored(table) == [1, 1, 0]


def test_the_host_is_told_which_copies_still_have_a_deleted_picture(open_table, storage, castlefall):
    table = open_table("Ann", config=storage)
    ann = table["Ann"]
    [tile] = tiles_of(ann, add_deck(ann, plain(0)))
    [name] = make_copies(ann, 1)
    status, printed = castlefall(storage, "delete-picture", tile)
    assert status == 0 and f"/r/{name}/pictures/{key(tile)}" in printed
    assert statuses(ann, [tile, tile.replace("/r/test/", f"/r/{name}/")]) == [404, 200]
