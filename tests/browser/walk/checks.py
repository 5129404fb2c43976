"""What must hold after every step. `seen` is what sight.js saw, and `truth` is the server's table screen."""

from collections import Counter


def secrets_stay_with_their_owners(phone, seen, truth):
    for card in seen["cards"]:
        if card["inLook"]:
            assert card["owner"] in phone.may_look_at, f"{card['owner']}'s look shows, and nobody asked for it"
        elif phone.is_current:
            assert not phone.is_shared(), f"A shared phone shows {card['owner']}'s card outside a look"
        if phone.is_current:
            assert card["secret"] == phone.card_of(card["owner"], truth.round), "A card is not its owner's"
    assert set(seen["crossed"]) <= phone.crossed[seen["marksOf"]], "Another player's cross-offs show"
    assert set(seen["marked"]) <= phone.marked[seen["marksOf"]], "Another player's marks show"
    assert not seen["marksShowAtRest"], "Marks on suspects show on a phone at rest"
    if seen["look"]:
        phone.private_errors.add(seen["error"])
    elif seen["error"]:
        assert seen["error"] not in phone.private_errors, "A look's refusal shows outside it"
    private_move = "/reveal" if truth.game == "spyfall" else "/guess"
    offers_it = not seen["look"] and any(control["kind"] == private_move for control in seen["controls"])
    if (offers_it or seen["canMarkOutsideLook"]) and phone.is_current:
        assert not phone.is_shared(), "A shared phone offers something private outside a look"


def no_two_buttons_do_one_job(seen):
    controls = seen["controls"]
    jobs = Counter(control["job"] for control in controls if control["job"])
    assert max(jobs.values(), default=1) == 1, f"Two buttons do one job: {jobs.most_common(1)}"
    outside = {control["kind"] for control in controls if not control["inPanel"]}
    for control in controls:
        open_panel = control["fields"].get("from_panel")
        if open_panel and open_panel != "menu":  # The header's button is the way back to the menu from any panel.
            assert f"/panel/{open_panel}" not in outside, (
                f"Two buttons do one job: the {open_panel} panel and its opener"
            )
        if control["kind"] == "tick-list":
            assert "/start" not in outside, "A deal button ignores the lists that are ticked"


def the_deal_is_the_one_that_was_named(named, seen, truth):
    assert named, "A deal was not named"
    assert seen["isRoom"], "The dealer was not taken to their card"
    titles = set(seen["lastLine"]) - set(truth.players)
    assert (truth.game, titles) == (named["game"], set(named["titles"])), f"Another deal was named: {named}"
    assert len(truth.words) == (named.get("exactly") or len(truth.words)), f"Another size was named: {named}"
    assert len(truth.words) <= (named.get("atMost") or len(truth.words)), f"Another size was chosen: {named}"


def the_dock_says_what_is_awaited(phone, seen, on_television, truth):
    assert seen["promptInSight"], "The dock is out of sight"
    if truth.phase in ("lobby", "over"):
        assert seen["next"] and seen["next"] == on_television["next"], "The next deal is not named alike everywhere"
        return
    awaited = on_television["awaited"][-1:]
    assert awaited or (truth.game, truth.phase) == ("castlefall", "playing"), "The dock names nobody"
    if truth.phase == "final":
        assert awaited == [truth.turn] or truth.turn not in truth.players, "The dock names another turn"
    if awaited and awaited[0] not in seen["awaited"]:
        is_handing_over = truth.phase == "playing" and seen["awaited"] and phone.is_shared()
        assert is_handing_over or phone.holds(awaited[0]), f"The dock does not say that {awaited[0]} is awaited"


def a_lesson_is_for_this_game_and_stays_dismissed(phone, seen, truth):
    assert seen["lessons"] in ([], [truth.game]), "Another game's lesson shows"
    assert not seen["lessons"] or truth.phase not in ("lobby", "over"), "A lesson shows between rounds"
    assert not phone.dismissed & set(seen["lessons"]), "A lesson has come back"


def a_practice_goes_on_until_its_result(seen):
    assert seen["promptInSight"], "The practice's prompt is out of sight"
    goes_on = any(control["kind"] == "practice-step" for control in seen["controls"])
    assert goes_on != seen["practice"]["hasResult"], "A practice page needs either a next step or a result"


def a_story_is_of_a_finished_round(seen, truth):
    assert seen["results"] == [seen["story"]], "A story lacks its result"
    assert seen["story"] < truth.round or truth.phase == "over", "A live round has a story"


def scores_agree(seen, truth):
    expected = [[name, wins, truth.points[name]] for name, wins in truth.wins.items()]
    assert seen["scores"] == expected, "The scores differ"
