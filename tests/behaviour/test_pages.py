"""The pages around the game, and how everything is served."""

import base64
import gzip
import hashlib
import re

import pytest

from app.testing import Table
from tests.behaviour.helpers import THREE, Teams, links

IN_ROOM = ("", "?as=Nobody", "/table", "/history", "/lists")
PAGES = ("/", "/castlefall/", "/spyfall/", "/castlefall/rules", "/spyfall/rules", *(f"/r/test{r}" for r in IN_ROOM))
GZIP = {"Accept-Encoding": "gzip"}


@pytest.fixture(scope="module")
def client():
    """Ann's, in a live round."""
    with Table(*THREE) as table:
        Teams(table)
        yield table["Ann"].client


@pytest.mark.parametrize("game", ["castlefall", "spyfall"])
def test_the_rules_are_linked_both_ways_with_the_game_and_home(client, game):
    assert {"/", f"/{game}/"} <= set(links(client.get(f"/{game}/rules").text))
    for path in ("/", f"/{game}/", "/r/test"):
        assert f"/{game}/rules" in links(client.get(path).text)


def test_the_castlefall_rules_cover_manners_and_strategy_and_credit_the_inventors(client):
    page = client.get("/castlefall/rules").text
    assert [section for section in ("manners", "strategy") if f'id="{section}"' not in page] == []
    assert [inventor for inventor in ("Epsilon Theta", "betaveros") if inventor not in page] == []


def test_the_table_screen_has_a_qr_code_of_the_room(client):
    [address] = {link for link in links(client.get("/r/test/table").text) if "qr" in link}
    code = client.get(address)
    assert code.mimetype == "image/svg+xml"
    assert code.data != client.get(address.replace("/test/", "/other/")).data


@pytest.mark.parametrize("path", [*PAGES, "/nowhere"])
def test_a_page_has_a_strict_policy_and_keeps_to_it(client, path):
    response = client.get(path)
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
    assert not re.search(r"unsafe-|\*|https?:", policy)
    for style in re.findall(r"<style>(.*?)</style>", response.text, re.DOTALL):
        assert base64.b64encode(hashlib.sha256(style.encode()).digest()).decode() in policy
    assert not re.search(r"<script(?![^>]* src=)|<[^>]* (style|on[a-z]+)=", response.text)
    assert response.headers["X-Content-Type-Options"] == "nosniff"
    assert response.headers["Referrer-Policy"] == "same-origin"


@pytest.mark.parametrize("path", ["/r/test", "/r/test/poll", "/r/test/history"])
def test_what_may_hold_a_secret_is_never_cached(client, path):
    assert "no-store" in client.get(path).headers["Cache-Control"]


@pytest.mark.parametrize("path", ["/", "/r/test", "/r/test/poll"])
def test_pages_and_updates_are_compressed_only_for_those_who_ask(client, path):
    plain, packed = client.get(path), client.get(path, headers=GZIP)
    assert gzip.decompress(packed.data) == plain.data
    assert (packed.content_encoding, packed.content_length) == ("gzip", len(packed.data))
    assert "Accept-Encoding" in plain.vary
    assert client.get(path, headers={"Accept-Encoding": "gzip;q=0"}).data == plain.data


def test_every_asset_is_our_own_hashed_compressed_and_cached_for_a_year(client):
    found = {link for path in PAGES for link in links(client.get(path).text)}
    assert all(re.match(r"/(?!/)|#", link) for link in found)
    assets = [link for link in found if link.endswith((".js", ".css"))]
    assert assets
    for asset in assets:
        response = client.get(asset)
        assert re.search(r"[0-9a-f]{8}", asset)
        assert response.cache_control.max_age >= 365 * 24 * 3600 and response.cache_control.immutable
        assert gzip.decompress(client.get(asset, headers=GZIP).data) == response.data


def test_an_asset_under_another_hash_is_not_cached_and_other_files_are_not_served(client):
    asset = next(link for link in links(client.get("/r/test").text) if link.endswith("room.js"))
    assert not client.get(re.sub(r"[0-9a-f]{8}", "0" * 8, asset)).cache_control.max_age
    assert client.get(asset.replace("room.js", "../config.py")).status_code == 404


def test_the_manifest_names_the_app_and_its_icons_load(client):
    [address] = [link for link in links(client.get("/").text) if "manifest" in link]
    response = client.get(address)
    assert response.status_code == 200
    assert "Castlefall" in response.json["name"] and response.json["start_url"] == "/"
    assert response.json["icons"]
    for icon in response.json["icons"]:
        assert client.get(icon["src"]).mimetype == icon["type"]


def press_everything(client, start):
    """Follow every link to the room's pages and panels, once for each place that it can come back to."""
    seen, waiting = set(), [start]
    while waiting:
        response = client.get(address := waiting.pop(), follow_redirects=True)
        assert response.status_code == 200, address
        for link in re.findall(r'\shref="(/r/test[^"#]*)', response.text.replace("&amp;", "&")):
            if (kind := (link.partition("?")[0], "history_page" in link)) not in seen and "/lists" not in link:
                seen.add(kind)
                waiting.append(link)
    return {path for path, _ in seen}


@pytest.mark.parametrize("seats", [{"name": "Zed"}, {"names": "Zed\nYan"}], ids=["own phone", "shared phone"])
def test_every_link_works_in_every_phase(open_table, seats):
    table = open_table(*THREE)
    ann, client = table["Ann"], table.app.test_client()
    client.post("/r/test/join", data=seats)
    reached = press_everything(client, "/r/test")
    for action, fields in (
        ("start", {"game": "castlefall"}),
        ("start", {"game": "spyfall"}),
        ("accuse", {"player": "Bob"}),
        ("end", {}),
    ):
        ann.act(action, **fields)
        reached |= press_everything(client, "/r/test")
    assert reached >= {"/r/test/history.csv", "/r/test/panel/result", "/r/test/panel/player", "/r/test/panel/leave"}
    assert reached >= {"/r/test/rounds/1", "/r/test/record"}
