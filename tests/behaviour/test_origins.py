"""Which site a request may come from, and the addresses that the app gives out behind a proxy."""

import pytest

from app.testing import View
from tests.behaviour.helpers import HTMX, links, public, send

PUBLIC = {"PUBLIC_URL": "https://party.example:8443/games"}
FORWARDED = {
    "X-Forwarded-For": "192.0.2.7",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "party.example:8443",
    "X-Forwarded-Prefix": "/games",
}
FROM_PUBLIC = {"Origin": "https://party.example:8443"}


@pytest.mark.parametrize(
    "origin",
    ["http://other.example", "null", "", "http://localhost.example", "http://localhost:81", "https://localhost"],
)
def test_a_post_from_a_foreign_origin_is_refused_and_names_the_setting(open_table, origin):
    ann = open_table("Ann")["Ann"]
    before, headers = public(ann), {"Origin": origin}
    for response in (
        send(ann, "chat", headers, text="hi"),
        send(ann, "kick", headers | HTMX, name="Ann"),
        send(ann, "join", headers, name="Bob"),
        send(ann, "lists", headers, game="castlefall", text="oak\nelm"),
        ann.client.post("/rooms", headers=headers),
    ):
        assert response.status_code == 403
        assert "--public-url" in View(response.text).error
    assert public(ann) == before


@pytest.mark.parametrize("origin", ["http://localhost", "http://localhost:80"])
def test_a_post_from_the_apps_own_origin_is_taken(open_table, origin):
    assert send(open_table("Ann")["Ann"], "chat", {"Origin": origin}, text="hi").status_code == 303


def test_the_phones_cookie_is_hidden_from_scripts_and_outlives_the_browser(open_table):
    response = open_table().app.test_client().post("/r/test/join", data={"name": "Ann"})
    cookies = response.headers.getlist("Set-Cookie")
    assert cookies
    for cookie in cookies:
        assert all(part in cookie for part in ("HttpOnly", "SameSite=Lax", "Max-Age=")) and "Secure" not in cookie


@pytest.mark.parametrize(
    ("config", "headers", "mount"),
    [(PUBLIC, {}, ""), (PUBLIC, {}, "/games"), ({"PROXIES": 1}, FORWARDED, "")],
    ids=["public url, prefix stripped", "public url, prefix kept", "trusted proxy"],
)
def test_links_redirects_and_cookies_carry_the_prefix(open_table, config, headers, mount):
    client = open_table(config=config).app.test_client(use_cookies=False)
    assert client.post(f"{mount}/rooms", data={"room": "den"}, headers=headers).location == "/games/r/den"
    joined = client.post(f"{mount}/r/den/join", data={"name": "Ann"}, headers=headers | FROM_PUBLIC)
    assert joined.location == "/games/r/den?seat=Ann"
    cookies = joined.headers.getlist("Set-Cookie")
    assert all("Path=/games" in cookie and "Secure" in cookie for cookie in cookies)
    seated = headers | {"Cookie": "; ".join(cookie.partition(";")[0] for cookie in cookies)}
    in_room = ("", "?as=Bob", "/table", "/history", "/lists?show=everyday", "/poll", "/nowhere")
    for path in ("/", "/spyfall/", "/castlefall/rules", *(f"/r/den{route}" for route in in_room)):
        found = links(client.get(mount + path, headers=seated).text)
        assert found and all(link.startswith(("/games/", "#")) for link in found), path
    room = client.get(f"{mount}/r/den/panel/invite", headers=seated).text
    assert View(room).players == ["Ann"]
    assert "https://party.example:8443/games/r/den" in room
    assert client.get(f"{mount}/manifest.webmanifest", headers=headers).json["start_url"] == "/games/"


def test_forwarded_headers_are_ignored_unless_a_proxy_is_trusted(open_table):
    ann = open_table("Ann")["Ann"]
    assert ann.client.get("/r/test?seat=Ann", headers=FORWARDED).text == ann.get().text
    assert send(ann, "chat", FORWARDED, text="hi").location == "/r/test?seat=Ann"
    assert send(ann, "chat", FORWARDED | FROM_PUBLIC, text="hi").status_code == 403


def test_a_public_url_does_not_open_the_door_to_other_origins(open_table):
    client = open_table(config=PUBLIC).app.test_client()
    assert client.post("/rooms", headers={"Origin": "https://party.example"}).status_code == 403
