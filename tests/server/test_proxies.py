"""Behind the shipped nginx and Caddy files, and the manual's recipes for them."""

import base64
import io
import re
import subprocess

import pytest
import segno
from PIL import Image
from websockets.exceptions import InvalidStatus
from werkzeug.datastructures import FileStorage

from tests.support.programs import require
from tests.support.proxies import Proxy
from tests.support.remote import Follower, RemotePhone, seat_phones
from tests.support.server import REPOSITORY

SITES = {"nginx-root.conf": "", "nginx-subpath.conf": "/games", "Caddyfile": ""}
KISS = "👩🏽‍❤️‍💋‍👨🏿"  # One character, and 105 bytes in an address.
LONGEST_ROOM = ("\U00010428" + "\U000101fd" * 9) * 40  # Letters and accents of four bytes each.


@pytest.fixture
def proxy(tmp_path):
    started = Proxy(tmp_path)
    yield started
    started.stop()


def photo(colour):
    file = io.BytesIO()
    Image.new("RGB", (400, 300), colour).save(file, "JPEG")
    return file.getvalue()


def play_a_round(url, transports):
    phones = seat_phones(url, ("Ann", "Bob", "Zoë"), "café")
    followers = [Follower(phone, transport) for phone, transport in zip(phones, transports, strict=True)]
    phones[0].act("start", game="castlefall", round=0)
    word, *_ = [follower.wait_for(lambda view: view.secret).secret for follower in followers]
    phones[1].act("winner", round=1, word=word)
    assert all(follower.wait_for(lambda view: view.phase == "over").wins["Ann"] == 1 for follower in followers)
    return phones[0]


def assert_addresses_stay_under(phone, prefix):
    reply = phone.post("join", name=phone.name)
    assert reply.headers["Location"] == f"{prefix}/r/caf%C3%A9?seat=Ann"
    assert all(f"Path={prefix}/;" in cookie for cookie in reply.headers.get_all("Set-Cookie"))
    html = phone.get().text + phone.get("/poll").text + phone.get("/history").text + phone.get("/lists").text
    addresses = set(re.findall(r'(?:href|src|action|data-socket|data-poll)="([^"#][^"]*)"', html))
    assert addresses and all(address.startswith(prefix + "/") for address in addresses)
    assert all(phone.request("GET", address).status == 200 for address in addresses if "/static/" in address)
    return reply


@pytest.mark.parametrize(("site", "prefix"), SITES.items())
def test_the_shipped_sites_carry_a_round_on_both_transports(make_server, proxy, site, prefix):
    server = make_server("--proxies", "1").start()
    url = proxy.shipped(site, server.port)
    ann = play_a_round(url, ("socket", "poll", "socket"))
    assert "Secure" in assert_addresses_stay_under(ann, prefix).headers["Set-Cookie"]

    ann.headers = {"X-Forwarded-Host": "spoofed.test", "X-Forwarded-Prefix": "/spoofed"}
    link, expected = f"{url}/r/caf%C3%A9", io.BytesIO()
    assert link in ann.get("/table").text
    segno.make_qr(link, error="l").save(expected, kind="svg", border=3)
    [modules] = re.findall(r' d="([^"]+)"', expected.getvalue().decode())
    assert modules in ann.get("/qr.svg").text

    server.kill()
    assert ann.get().status == 502
    assert "/r/caf" not in proxy.log


@pytest.mark.parametrize("site", SITES)
def test_the_shipped_sites_carry_the_longest_names_and_large_uploads(make_server, proxy, site):
    url = proxy.shipped(site, make_server("--proxies", "1").start().port)
    phone = RemotePhone(url, KISS * 24, LONGEST_ROOM).join()
    phone.act("lists", game="castlefall", title=KISS * 60, text="oak\nelm")
    own = next(key for key, (title, _) in phone.view("/lists").lists.items() if title == KISS * 60)
    assert [phone.get(route).status for route in ("", "/qr.svg", f"/lists/{own}")] == [200] * 3

    photos = [FileStorage(io.BytesIO(photo(colour).ljust(19_000_000, b"\0")), "a.jpg") for colour in ("red", "blue")]
    assert phone.upload("lists", game="castlefall", title="Photos", picture=photos).status == 303
    assert ("Photos", 2) in phone.view("/lists").lists.values()


@pytest.mark.parametrize(("site", "prefix"), SITES.items())
def test_the_shipped_sites_hide_the_metrics(make_server, proxy, site, prefix):
    server = make_server("--proxies", "1", "--metrics", "--public-url", f"https://games.test{prefix}").start()
    phone = RemotePhone(proxy.shipped(site, server.port), "Ann")
    paths = ("/metrics", "/metrics/", "//metrics", "/%6detrics", "/./metrics", f"{prefix}/metrics")
    assert {phone.request("GET", prefix + path).status for path in paths} == {404}
    assert phone.request("GET", f"{prefix}/r/metrics").status == 200


@pytest.mark.parametrize("site", SITES)
def test_the_manuals_login_keeps_out_only_those_without_the_password(make_server, proxy, tmp_path, site):
    language = "caddyfile" if site == "Caddyfile" else "nginx"
    [recipe] = re.findall(rf"(?s)```{language}\n(.*?)```", (REPOSITORY / "docs/self-hosting.md").read_text())
    if site == "Caddyfile":
        hashed = subprocess.check_output([require("caddy"), "hash-password", "--plaintext", "sesame"], text=True)
        recipe = recipe.replace("HASH", hashed.strip())
        version = re.search(r"(\d+)\.(\d+)", subprocess.check_output([require("caddy"), "version"], text=True))
        if tuple(map(int, version.groups())) < (2, 8):
            recipe = recipe.replace("basic_auth", "basicauth")
    else:
        hashed = subprocess.check_output([require("openssl"), "passwd", "-6", "sesame"], text=True)
        (tmp_path / "castlefall.passwords").write_text(f"friends:{hashed}")
    ann = RemotePhone(proxy.shipped(site, make_server("--proxies", "1").start().port, recipe), "Ann")
    for ann.cookie in ("", "castlefall_login=a-guess"):
        for reply in (ann.get(), ann.post("join", name="Ann"), ann.get("/socket")):
            assert (reply.status, reply.headers["Set-Cookie"]) == (401, None)
    ann.headers = {"Authorization": "Basic " + base64.b64encode(b"friends:sesame").decode()}
    first = ann.get()
    assert re.search(r'<link rel="manifest"[^>]* crossorigin="use-credentials"', first.text)

    ann.headers = {}  # As on an iPhone, the socket carries cookies and no password.
    ann.headers["Cookie"] = "; ".join(cookie.partition(";")[0] for cookie in first.headers.get_all("Set-Cookie"))
    assert Follower(ann.join(), "socket").updates[0].players == ["Ann"]


@pytest.mark.parametrize(("prefix", "strip"), [("", ""), ("/games", ""), ("/games", "/")])
def test_behind_a_bare_proxy_pass_the_public_url_is_enough(make_server, proxy, prefix, strip):
    url = f"http://127.0.0.1:{proxy.port}{prefix}"
    server = make_server("--public-url", url).start()
    proxy.nginx(f"server {{ listen 127.0.0.1:{proxy.port}; location {prefix}/ {{ proxy_pass {server.url}{strip}; }} }}")
    ann = play_a_round(url, ["poll"] * 3)
    assert_addresses_stay_under(ann, prefix)
    assert f"{url}/r/caf%C3%A9" in ann.get("/table").text
    with pytest.raises(InvalidStatus), ann.socket():
        pass


def test_without_proxies_forwarded_headers_do_not_count_and_the_refusal_names_the_setting(make_server, proxy):
    server = make_server().start()
    refused = RemotePhone(proxy.shipped("nginx-root.conf", server.port), "Ann").post("join", name="Ann")
    assert refused.status == 403
    assert all("--public-url" in text and "--proxies" in text for text in (refused.view.error, server.log))
