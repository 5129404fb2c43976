"""The shipped nginx files, changed only in their ports, certificate and log paths."""

import io
import re
import socket
import subprocess

import pytest
import segno
from websockets.exceptions import InvalidStatus

from tests.support.programs import eventually, free_port, require
from tests.support.remote import Follower, RemotePhone, seat_phones
from tests.support.server import REPOSITORY

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture
def nginx(tmp_path):
    program, processes = require("nginx"), []

    def start(site, port):
        paths = "".join(f"{name}_temp_path {tmp_path}/{name};" for name in TEMPORARY)
        main = (
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ access_log off; {paths}\n{site}}}"
        )
        (tmp_path / "nginx.conf").write_text(main)
        processes.append(subprocess.Popen([program, "-c", tmp_path / "nginx.conf", "-e", tmp_path / "nginx.log"]))

        def listening():
            assert processes[-1].poll() is None, (tmp_path / "nginx.log").read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        eventually(listening)

    yield start
    for process in processes:
        process.kill()
        process.wait()


def shipped_site(name, folder, port, upstream):
    request = "req -x509 -newkey ed25519 -nodes -subj /CN=test -keyout privkey.pem -out fullchain.pem"
    subprocess.run([require("openssl"), *request.split()], cwd=folder, check=True, capture_output=True)
    site = (REPOSITORY / "deploy" / name).read_text()
    site = re.sub(r"/etc/letsencrypt/live/[^/]+|/var/log/nginx", str(folder), site)
    site = site.replace("listen 80;", f"listen 127.0.0.1:{free_port()};").replace(
        "listen 443", f"listen 127.0.0.1:{port}"
    )
    return site.replace("127.0.0.1:8000", f"127.0.0.1:{upstream}")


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
    assert reply.headers["Location"] == f"{prefix}/r/caf%C3%A9?as=Ann"
    assert all(f"Path={prefix}/;" in cookie for cookie in reply.headers.get_all("Set-Cookie"))
    html = phone.get().text + phone.get("/poll").text + phone.get("/history").text + phone.get("/lists").text
    addresses = set(re.findall(r'(?:href|src|action|data-socket|data-poll)="([^"]+)"', html))
    assert addresses and all(address.startswith(prefix + "/") for address in addresses)
    assert all(phone.request("GET", address).status == 200 for address in addresses if "/static/" in address)
    return reply


@pytest.mark.parametrize(("site", "prefix"), [("nginx-root.conf", ""), ("nginx-subpath.conf", "/games")])
def test_the_shipped_sites_carry_a_round_on_both_transports(make_server, nginx, tmp_path, site, prefix):
    server, port = make_server("--proxies", "1", "--metrics").start(), free_port()
    nginx(shipped_site(site, tmp_path, port, server.port), port)
    ann = play_a_round(f"https://127.0.0.1:{port}{prefix}", ("socket", "poll", "socket"))
    assert "Secure" in assert_addresses_stay_under(ann, prefix).headers["Set-Cookie"]
    assert ann.request("GET", f"{prefix}/metrics").status == ann.request("GET", f"{prefix}/metrics/").status == 404

    headers = {"Host": f"games.test:{port}", "X-Forwarded-Host": "spoofed.test", "X-Forwarded-Prefix": "/spoofed"}
    link, expected = f"https://games.test:{port}{prefix}/r/caf%C3%A9", io.BytesIO()
    assert f'value="{link}"' in ann.request("GET", ann.path(), **headers).text
    segno.make_qr(link, error="l").save(expected, kind="svg", border=3)
    [modules] = re.findall(r' d="([^"]+)"', expected.getvalue().decode())
    assert modules in ann.request("GET", ann.path("/qr.svg"), **headers).text


@pytest.mark.parametrize(("prefix", "strip"), [("", ""), ("/games", ""), ("/games", "/")])
def test_behind_a_bare_proxy_pass_the_public_url_is_enough(make_server, nginx, prefix, strip):
    port = free_port()
    url = f"http://127.0.0.1:{port}{prefix}"
    server = make_server("--public-url", url).start()
    nginx(f"server {{ listen 127.0.0.1:{port}; location {prefix}/ {{ proxy_pass {server.url}{strip}; }} }}", port)
    ann = play_a_round(url, ["poll"] * 3)
    assert_addresses_stay_under(ann, prefix)
    assert f'value="{url}/r/caf%C3%A9"' in ann.get().text
    with pytest.raises(InvalidStatus), ann.socket():
        pass


def test_without_proxies_forwarded_headers_do_not_count_and_the_refusal_names_the_setting(make_server, nginx, tmp_path):
    server, port = make_server().start(), free_port()
    nginx(shipped_site("nginx-root.conf", tmp_path, port, server.port), port)
    refused = RemotePhone(f"https://127.0.0.1:{port}", "Ann").post("join", name="Ann")
    assert refused.status == 403
    assert all("--public-url" in text and "--proxies" in text for text in (refused.view.error, server.log))
