"""The scripts in deploy/, with their paths moved into a folder, and stand-ins for runuser and Docker."""

import os
import shlex
import subprocess
from datetime import date, timedelta

import pytest

from app.cli import main
from tests.support.server import CASTLEFALL, REPOSITORY, environment

DEPLOY = REPOSITORY / "deploy"


def program(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return path


def test_the_command_has_the_services_settings_and_none_of_the_callers(tmp_path):
    (tmp_path / "castlefall.env").write_text(
        "# A comment\n\n"
        "CASTLEFALL_DATABASE=postgresql://sam:pa$word@db/games?a=1&b=2\n"
        "CASTLEFALL_CONTACT=Write to Sam \n"
        "CASTLEFALL_PUBLIC_URL='https://example.org/games'\r\n"
        'CASTLEFALL_PROXIES="2"'
    )
    program(tmp_path / "bin/runuser", "#!/bin/sh\nenv")
    script = (DEPLOY / "castlefall").read_text().replace("PATH=", f"PATH={tmp_path}/bin:")
    script = script.replace("/etc/systemd/system", str(DEPLOY)).replace("/etc/", f"{tmp_path}/")
    command = program(tmp_path / "castlefall", script.replace("cd /var/lib/castlefall", ""))
    printed = subprocess.check_output([command, "rooms"], env=environment(port=1, data="elsewhere"), text=True)
    assert dict(line.split("=", 1) for line in printed.splitlines() if line.startswith("CASTLEFALL_")) == {
        "CASTLEFALL_HOST": "127.0.0.1",
        "CASTLEFALL_DATA": "/var/lib/castlefall",
        "CASTLEFALL_PROXIES": "2",
        "CASTLEFALL_DATABASE": "postgresql://sam:pa$word@db/games?a=1&b=2",
        "CASTLEFALL_CONTACT": "Write to Sam",
        "CASTLEFALL_PUBLIC_URL": "https://example.org/games",
    }


@pytest.mark.parametrize("name", ["nightly-backup", "nightly-backup-docker"])
def test_the_nightly_script_keeps_a_month_of_dated_backups(open_table, tmp_path, capsys, name):
    open_table("Ann", config={"DATA": tmp_path / "data"})
    folder = tmp_path / "backups"
    folder.mkdir()
    for file, days_old in (("2020-01-01.gz", 40), ("2020-01-21.gz", 20), ("before-upgrade.gz", 40)):
        (folder / file).touch()
        os.utime(folder / file, ((folder / file).stat().st_mtime - days_old * 86_400,) * 2)
    script = (DEPLOY / name).read_text().replace(" -o castlefall", "").replace(" -o 10001", "")
    script = script.replace("/var/backups/castlefall", str(folder))
    script = script.replace("/usr/local/bin/castlefall", str(CASTLEFALL))
    in_container = f'for last; do :; done; {CASTLEFALL} backup {folder}/"${{last#/backups/}}"'
    program(tmp_path / "bin/docker", f"#!/bin/sh\ntest -e compose.yaml || exit 1\n{in_container}")
    (tmp_path / "cron-daily").symlink_to(program(tmp_path / "deploy" / name, script))
    (tmp_path / "deploy/compose.yaml").touch()
    variables = environment(data=tmp_path / "data") | {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    subprocess.run([tmp_path / "cron-daily"], env=variables, cwd="/", check=True)
    kept, newest, named_by_hand = sorted(folder.iterdir())
    assert (kept.name, named_by_hand.name) == ("2020-01-21.gz", "before-upgrade.gz")
    assert date.fromisoformat(newest.stem) >= date.today() - timedelta(days=1)
    assert main(["restore", str(newest), "--data", str(tmp_path / "elsewhere")]) == 0
    assert "Rooms: 1" in capsys.readouterr().out


def test_the_image_works_in_its_users_folder_and_has_the_extras():
    lines = (DEPLOY / "Dockerfile").read_text().splitlines()
    [owned] = [line.split()[-1] for line in lines if "install -d -o castlefall" in line]
    assert [line for line in lines if line.startswith("WORKDIR")][-1] == f"WORKDIR {owned}"
    [installing] = [line for line in lines if "pip install" in line]
    assert shlex.split(installing.rstrip("\\"))[-1] == ".[postgres,metrics]"
