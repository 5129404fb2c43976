"""Pages that stay open while the server is replaced by another release."""

import signal

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party, button_selector
from tests.support.releases import released, slightly_different
from tests.support.server import REPOSITORY

OLD_PAGE = "html[data-from-before]"


@pytest.fixture
def party_on(browser, make_server, tmp_path):
    """A room on a server that runs the source in a folder."""
    parties = []

    def start(source):
        (tmp_path / "source").symlink_to(source)
        server = make_server(env={"PYTHONPATH": str(tmp_path / "source")}).start()
        parties.append(Party(browser, server, "den", None))
        return parties[-1]

    yield start
    for party in parties:
        party.close()


def restart(party, screens):
    """On today's source."""
    for screen in screens:
        screen.page.evaluate("document.documentElement.dataset.fromBefore = ''")
    party.server.process.send_signal(signal.SIGTERM)
    party.server.process.wait()
    source = party.server.data.with_name("source")
    source.unlink()
    source.symlink_to(REPOSITORY)
    party.server.start()


@pytest.mark.parametrize(
    ("earlier", "transport"), [(released, "socket"), (released, "poll"), (slightly_different, "socket")]
)
def test_open_pages_reload_and_keep_their_seats_and_what_was_typed(party_on, tmp_path, earlier, transport):
    party = party_on(earlier(tmp_path / "earlier"))
    if transport == "poll":
        party.relay.block_sockets()
    ann, bob, cy = party.extras("Ann", "Bob", "Cy")
    ann.act("start", game="castlefall", round=0)
    chatting, renaming, pasting = party.show(ann), party.show(bob), party.show(cy, "/lists")
    television = party.open("/table")
    chatting.open_tab("chat")
    chatting.page.fill("#say input", "I was about to")
    renaming.open_tab("players")
    renaming.open_panel(renaming.hook("player", "Bob").locator("a"))
    renaming.page.fill("dialog [name=to]", "Robert")
    pasting.page.fill("textarea", "oak\nelm")

    restart(party, [chatting, renaming, pasting, television])
    for screen in (chatting, television):
        expect(screen.page.locator(OLD_PAGE)).to_have_count(0, timeout=30_000)
    expect(chatting.page.locator("#say input")).to_have_value("I was about to")
    expect(chatting.page.locator("#say input")).to_be_visible()

    renaming.catches_up(cy.act("chat", text="The panel is still open"))
    renaming.tap("dialog " + button_selector("rename"))
    pasting.tap("form:has(textarea) button")
    expect(television.hook("player", "Robert")).to_be_attached()
    expect(pasting.page.locator('[data-list][data-size="2"]')).to_be_attached()
    expect(renaming.panel).to_have_count(0)
    cy.act("start", game="spyfall", round=1)
    expect(renaming.page.locator(OLD_PAGE)).to_have_count(0, timeout=30_000)
    for screen in (chatting, renaming, television):
        screen.reaches("playing", round=2)
    for screen, phone in ((chatting, ann), (renaming, bob)):
        assert screen.read_all("role") == [role for role in [phone.view().role] if role]


def test_a_restart_of_the_same_release_reloads_nothing(party_on):
    party = party_on(REPOSITORY)
    [ann] = party.extras("Ann")
    screen = party.show(ann)
    restart(party, [screen])
    screen.catches_up(ann.act("chat", text="first"))
    screen.catches_up(ann.act("chat", text="second"))
    assert screen.page.locator(OLD_PAGE).count() == 1
    assert not any("upgrade.js" in path for path in party.relay.requests)
