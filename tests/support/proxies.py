"""nginx and Caddy on loopback. The shipped files are changed only in their ports, certificates and paths."""

import os
import re
import socket
import subprocess

from tests.support.programs import eventually, free_port, require
from tests.support.server import REPOSITORY

NGINX_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Proxy:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self._process = None

    @property
    def log(self):
        return "".join(
            path.read_text() for path in (self.folder / "proxy.log", self.folder / "error.log") if path.exists()
        )

    def shipped(self, name, upstream, above_the_proxy_line=""):
        """Starts a file from deploy/, and returns the address that players open."""
        site = (REPOSITORY / "deploy" / name).read_text()
        site = re.sub(r"(?m)^(?=[ \t]+(proxy_pass|reverse_proxy) )", lambda _: above_the_proxy_line, site)
        if name == "Caddyfile":
            self._caddy(site, upstream)
        else:
            request = "req -x509 -newkey ed25519 -nodes -subj /CN=test -keyout privkey.pem -out fullchain.pem"
            subprocess.run([require("openssl"), *request.split()], cwd=self.folder, check=True, capture_output=True)
            site = re.sub(r"/etc/letsencrypt/live/[^/]+|/var/log/nginx|/etc/nginx", str(self.folder), site)
            site = site.replace("listen 80;", f"listen 127.0.0.1:{free_port()};")
            site = site.replace("listen 443", f"listen 127.0.0.1:{self.port}")
            self.nginx(site.replace("127.0.0.1:8000", f"127.0.0.1:{upstream}"))
        return f"https://localhost:{self.port}" + "/games" * ("subpath" in name)

    def nginx(self, site):
        folder = self.folder
        paths = "".join(f"{name}_temp_path {folder}/{name};" for name in NGINX_FOLDERS)
        main = (
            f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {paths}\n{site}}}"
        )
        (folder / "nginx.conf").write_text(main)
        self._start([require("nginx"), "-c", folder / "nginx.conf", "-e", "stderr"])

    def _caddy(self, site, upstream):
        """For the name localhost, Caddy signs a certificate itself and contacts nobody."""
        options = "admin off\nskip_install_trust\ndefault_bind 127.0.0.1\nauto_https disable_redirects\n"
        (self.folder / "Caddyfile").write_text(site.replace("\n{\n", "\n{\n" + options, 1))
        variables = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        variables |= {"DOMAIN": f"localhost:{self.port}", "UPSTREAM": f"127.0.0.1:{upstream}"}
        self._start([require("caddy"), "run", "--config", self.folder / "Caddyfile"], env=variables)
        eventually(lambda: "certificate obtained successfully" in self.log)

    def _start(self, command, env=os.environ):
        with (self.folder / "proxy.log").open("w") as log:
            self._process = subprocess.Popen(command, env=env, stderr=log)
        eventually(self._listening)

    def _listening(self):
        assert self._process.poll() is None, self.log
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
