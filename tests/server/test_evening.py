from tests.support.programs import eventually
from tests.support.remote import Follower, RemotePhone, seat_phones

NAMES = ("Ann", "Bob", "Cy", "Di", "Eve", "Fay", "Gus", "Hal")


def follow(phones):
    return [Follower(phone, ("socket", "poll")[seat % 2]) for seat, phone in enumerate(phones)]


def everyone_sees(followers, wanted):
    return [follower.wait_for(wanted) for follower in followers]


def test_an_evening_survives_kill_9(make_server, database):
    server = make_server(database=database).start()
    phones = seat_phones(server.url, NAMES)
    ann, bob, cy, *_, gus, hal = phones
    followers = follow(phones)

    ann.act("start", game="castlefall", round=0)
    words = dict(zip(NAMES, (view.secret for view in everyone_sees(followers, lambda view: view.secret)), strict=True))
    ours, theirs = words["Ann"], next(word for word in words.values() if word != words["Ann"])
    ann.act("claim", round=1, player=["Ann", "Bob", "Cy"])
    everyone_sees(followers, lambda view: view.phase == "claimed" and view.remaining > 50)
    ann.act("guess", round=1, word=theirs)
    everyone_sees(followers, lambda view: view.revealed(1) == words)
    for winner in (theirs, ours):  # A mistake, then its correction.
        bob.act("winner", round=1, word=winner)
        wins = {name: int(word == winner) for name, word in words.items()}
        everyone_sees(followers, lambda view, wins=wins: view.wins == wins)

    cy.act("kick", name="Hal")
    assert followers.pop().wait_for(lambda view: view.error).secret is None
    new_gus = RemotePhone(server.url, "Gus")
    assert new_gus.post("join", name="gus").status == 409
    new_gus.join(takeover=1)
    old_gus = followers.pop()
    assert old_gus.wait_for(lambda view: view.error).secret is None
    eventually(lambda: old_gus.ending == 4403)
    assert gus.get("/poll").status == hal.get("/poll").status == 403

    seated = [*phones[:6], new_gus]
    ann.act("start", game="castlefall", round=1).act("timer", round=2)
    everyone_sees(followers, lambda view: view.remaining)
    before = [phone.view() for phone in seated]
    server.kill()
    server.start()
    for old, follower in zip(before, follow(seated), strict=True):
        new = follower.updates[0]
        assert (new.players, new.secret, new.words, new.wins) == (old.players, old.secret, old.words, old.wins)
        assert new.secret and old.remaining - 30 < new.remaining <= old.remaining
        assert new.away == []
