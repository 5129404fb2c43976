"""What one room or one address may store, and what all rooms may."""

from app.rooms import space
from app.web import factory
from app.web.requests.limits import BYTES_STORED_AN_ADDRESS
from tests.behaviour.helpers import THREE, add_list, destination, join, refused, upload
from tests.support.pictures import noise, plain


def words(prefix, kilobytes):
    """They take about that much to store."""
    return [f"{prefix}{number:06}{'ж' * 45}" for number in range(5 * kilobytes)]


def as_text(prefix, kilobytes):
    return "\n".join(words(prefix, kilobytes))


def sizes(phone):
    return [size for key, (_, size) in phone.view("/lists").lists.items() if key.startswith("own-")]


def picture(content):
    return [upload(content, "photo.png")]


def test_all_rooms_lists_have_a_total_and_a_refused_paste_is_handed_back(seat):
    table = seat("Ann", config={"LIST_MB": 1})
    add_list(join(table, "Cy", "cellar"), words("c", 100))
    ann, bob = table["Ann"], join(table, "Bob", "attic")
    first = add_list(ann, words("a", 600))
    response = bob.post("lists", game="castlefall", text=as_text("b", 600))
    assert (response.status_code, words("b", 600)[-1] in response.text, sizes(bob)) == (409, True, [])
    refused(ann, "lists", game="castlefall", list=first, text=as_text("a", 990))
    add_list(bob, ["oak", "elm"])
    ann.act("delete-list", list=first)
    add_list(bob, words("b", 600))


def test_lists_that_are_over_a_new_limit_stay_and_may_shrink_but_not_grow(open_table, storage):
    table = open_table(*THREE, config=storage)
    own = add_list(table["Ann"], words("a", 3))
    tighter = open_table(config=storage | {"LIST_MB": 0})
    di = tighter.join("Di")
    di.act("start", game="castlefall", list=own)
    refused(di, "lists", game="castlefall", list=own, text=as_text("a", 4))
    di.act("lists", game="castlefall", list=own, text=as_text("a", 2))
    di.act("lists", picture=picture(plain(0)))
    assert sizes(di) == [10, 1]


def test_a_room_has_a_share_of_the_picture_space_and_keeps_what_is_over_it(seat, monkeypatch):
    table = seat(*THREE)
    ann, bob = table["Ann"], join(table, "Bob", "attic")
    deck = destination(ann.post("lists", picture=picture(noise(0)) + picture(noise(1))))[1]["show"]
    monkeypatch.setattr(space, "PICTURES_A_ROOM", 150_000)  # Between one of these and two.
    refused(ann, "lists", list=deck, picture=picture(noise(2)))
    ann.act("lists", picture=picture(noise(0)))  # The room has it already.
    ann.act("start", game="castlefall", list=deck)
    bob.act("lists", picture=picture(noise(2)) + picture(noise(3)))
    assert (sizes(ann), sizes(bob)) == ([2, 1], [1])


def test_an_address_stores_only_so_much_in_a_day_whatever_its_rooms_and_phones(open_table, monkeypatch):
    a_megabyte = BYTES_STORED_AN_ADDRESS._replace(burst=1_000_000, per_second=1_000_000 / 86_400)
    monkeypatch.setattr(factory, "BYTES_STORED_AN_ADDRESS", a_megabyte)
    table = open_table("Ann", config={"RATE_LIMITS": True})
    bob, elsewhere = join(table, "Bob", "attic"), join(table, "Cy", "attic")
    elsewhere.client.environ_base["REMOTE_ADDR"] = "127.0.0.2"
    table["Ann"].act("delete-list", list=add_list(table["Ann"], words("a", 940)))
    refused(bob, "lists", 429, picture=picture(noise(0)))
    assert words("b", 200)[-1] in bob.post("lists", game="castlefall", text=as_text("b", 200)).text
    assert sizes(bob) == []
    bob.act("chat", text="Play goes on")
    add_list(elsewhere, words("c", 200))
    table.clock.advance(86_400)
    bob.act("lists", picture=picture(noise(0)))
