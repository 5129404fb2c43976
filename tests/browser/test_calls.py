"""A page that is not being looked at calls its player."""

import pytest

from tests.browser.party import NAMES

COUNT_SOUNDS = "window.sounds = 0; OscillatorNode.prototype.start = () => sounds++;"


def hidden_screen(party, phone):
    device = party.device()
    device.add_init_script(COUNT_SOUNDS)
    screen = party.show(phone, device=device)
    screen.open_tab("play")  # A browser makes no sound before the first tap.
    screen.set_hidden(True)
    return screen


def call(screen, after):
    """Its title, and how many sounds it has made."""
    screen.catches_up(after)
    return screen.page.title(), screen.page.evaluate("sounds")


@pytest.mark.parametrize("muted", [False, True])
def test_a_deal_and_a_claim_call_once_and_the_mute_leaves_only_the_title(party, muted):
    ann, bob, _ = party.extras(*NAMES[:3])
    screen = hidden_screen(party, ann)
    screen.open_panel("menu")
    screen.page.set_checked("#mute", muted)
    plain = screen.page.title()
    dealt, _ = call(screen, bob.act("start", game="castlefall", round=0))
    assert call(screen, bob.act("chat", text="Well?")) == (dealt, 0 if muted else 1)
    claimed, sounds = call(screen, bob.act("claim", round=1, player=["Bob", "Cy"]))
    assert (len({plain, dealt, claimed}), sounds) == (3, 0 if muted else 2)
    screen.set_hidden(False)
    assert call(screen, bob.act("start", game="castlefall", round=1)) == (plain, sounds)
    screen.set_hidden(True)
    assert call(screen, bob.act("start", game="castlefall", round=2))[0] == dealt
    assert call(screen, bob.act("end", round=3))[0] == plain


def test_the_spys_page_calls_exactly_as_an_innocents_and_a_page_without_a_card_not_at_all(party):
    phones = party.extras(*NAMES[:5])
    out, *_ = phones
    screens = {phone.name: hidden_screen(party, phone) for phone in phones}
    plain = screens[out.name].page.title()
    out.act("start", game="spyfall", round=0, without=out.name)
    [spy] = [phone for phone in phones if phone.view().spy]
    innocent, accuser, accused = [phone for phone in phones[1:] if phone is not spy]
    calls = {spy: [], innocent: []}

    def listen(*listeners):
        for phone in listeners:
            calls[phone].append(call(screens[phone.name], out))

    listen(spy, innocent)
    accuser.act("accuse", round=1, player=accused.name)
    listen(spy, innocent)
    out.act("hands", round=1, ballot=1, choice="no")
    for phone in (accuser, accused):  # One of them may be the one who is asking, and is then refused.
        out.post("ask", round=1, player=phone.name)
    for phone in (spy, innocent):
        out.act("ask", round=1, player=phone.name)
        listen(phone)
    assert len({plain, *(title for title, _ in calls[spy])}) == 4
    assert calls[spy] == calls[innocent]
    assert call(screens[out.name], out) == (plain, 0)
