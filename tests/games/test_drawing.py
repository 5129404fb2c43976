"""Drawing words and locations."""

from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from app.games import drawing

seeds = st.integers(0, 1000)


@given(st.integers(2, 120), st.lists(st.integers(2, 50), min_size=1, max_size=25), seeds)
def test_no_word_comes_up_again_until_the_list_is_used_up(size, counts, seed):
    rng, used, times_dealt = Random(seed), 0, Counter(dict.fromkeys(range(size), 0))
    for count in (min(count, size) for count in counts):
        drawn, used = drawing.draw_words(size, used, count, rng)
        assert len(set(drawn)) == len(drawn) == count
        times_dealt.update(drawn)
        assert len(times_dealt) == size
        assert max(times_dealt.values()) - min(times_dealt.values()) <= 1


def test_an_edited_list_remembers_which_words_were_dealt_however_they_are_now_spelt():
    rng, old = Random(0), ["ash", "elm", "fir", "oak"]
    drawn, used = drawing.draw_words(len(old), 0, 2, rng)
    new = ["yew", *(word.upper() for word in reversed(old))]
    rest, _ = drawing.draw_words(len(new), drawing.carry_over(used, old, new), 3, rng)
    assert sorted([old[position] for position in drawn] + [new[position].lower() for position in rest]) == [*old, "yew"]


@given(st.integers(2, 31), seeds)
def test_a_held_out_location_waits_for_half_the_pack(size, seed):
    rng, pack, recent, played = Random(seed), [f"place {number}" for number in range(size)], (), []
    for _ in range(3 * size):
        location, _, recent = drawing.draw_location(pack, recent, False, rng)
        assert location in pack and location not in played[-(size // 2) :]
        played.append(location)


@given(st.integers(2, 31), st.integers(2, 40), st.booleans(), seeds)
def test_a_pool_keeps_the_packs_order_and_holds_the_location(size, pool_size, repeat, seed):
    rng, pack, recent = Random(seed), [f"place {number}" for number in range(size)], ()
    for _ in range(size):
        location, pool, latest = drawing.draw_location(pack, recent, repeat, rng, pool_size)
        assert location in pool and len(pool) == min(size, pool_size)
        assert list(pool) == [place for place in pack if place in pool]
        assert repeat or location not in recent
        recent = latest


def test_a_pack_that_shrank_to_its_latest_locations_still_deals():
    location, *_ = drawing.draw_location(["Mill", "Pier"], ("Zoo", "Mill", "Pier"), False, Random(0))
    assert location == "Mill"
