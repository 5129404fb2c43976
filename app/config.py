"""Settings: their defaults, variables and bounds."""

import os
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random, SystemRandom
from typing import Any
from urllib.parse import urlsplit

import platformdirs

PREFIX = "CASTLEFALL_"
MEGABYTE = 2**20
LONGEST_CONTACT = 300
CHECKOUT = Path(__file__).resolve().parent.parent
SWITCH = dict.fromkeys(("on", "1", "true", "yes"), True) | dict.fromkeys(("off", "0", "false", "no"), False)


class SetupError(Exception):
    """Something that the operator must fix, in one line that says how."""


@dataclass(frozen=True)
class Config:
    host: str
    port: int
    data: Path
    database: str
    workers: int
    proxies: int
    public_url: str | None
    metrics: bool
    picture_mb: int
    list_mb: int
    contact: str
    rate_limits: bool
    poll_seconds: float
    clock: Callable[[], float]
    random: Random


def load(given: Mapping[str, Any]) -> Config:
    """Values given outright win over CASTLEFALL_* variables, which win over the defaults."""
    values: dict[str, Any] = {
        name.removeprefix(PREFIX): value for name, value in os.environ.items() if name.startswith(PREFIX) and value
    }
    values |= {name: value for name, value in given.items() if value is not None}
    data = Path(values.get("DATA") or _default_data()).expanduser().absolute()
    return Config(
        host=str(values.get("HOST", "0.0.0.0")),
        port=_whole_number(values, "PORT", 8000, 0, 65535),
        data=data,
        database=str(values.get("DATABASE") or sqlite_url(data)),
        workers=_whole_number(values, "WORKERS", 1, 1, 64),
        proxies=_whole_number(values, "PROXIES", 0, 0, 8),
        public_url=_public_url(values.get("PUBLIC_URL")),
        metrics=_switch(values, "METRICS", False),
        picture_mb=_whole_number(values, "PICTURE_MB", 500, 0, 10_000_000),
        list_mb=_whole_number(values, "LIST_MB", 500, 0, 10_000_000),
        contact=_contact(str(values.get("CONTACT", ""))),
        rate_limits=_switch(values, "RATE_LIMITS", True),
        poll_seconds=float(given.get("POLL_SECONDS", 25)),
        clock=given.get("CLOCK") or time.time,
        random=given.get("RANDOM") or SystemRandom(),
    )


def sqlite_url(data: Path) -> str:
    return "sqlite:///" + str(data / "castlefall.sqlite3").replace("%", "%25").replace("?", "%3F")


def make_data_folder(config: Config) -> None:
    try:
        config.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(
            f"Cannot use {config.data} for data ({error.strerror}). Choose a folder with --data."
        ) from None


def _default_data() -> Path:
    # Flask's own default would be inside the virtual environment, where a reinstall deletes it.
    if (CHECKOUT / "wsgi.py").is_file() and (CHECKOUT / "setup.cfg").is_file():
        return CHECKOUT / "instance"
    return platformdirs.user_data_path("castlefall")


def _label(name: str) -> str:
    return PREFIX + name if name == "RATE_LIMITS" else f"--{name.lower().replace('_', '-')} ({PREFIX}{name})"


def _whole_number(values: Mapping[str, Any], name: str, default: int, least: int, most: int) -> int:
    text = str(values.get(name, default)).strip()
    if not (text.isdecimal() and len(text) < 9 and least <= int(text) <= most):
        raise SetupError(f"{_label(name)} must be a whole number from {least} to {most}, not {text!r}.")
    return int(text)


def _switch(values: Mapping[str, Any], name: str, default: bool) -> bool:
    text = str(values.get(name, default)).strip().lower()
    if text not in SWITCH:
        raise SetupError(f"{_label(name)} must be on or off, not {text!r}.")
    return SWITCH[text]


def _contact(text: str) -> str:
    if len(text) > LONGEST_CONTACT or text.encode(errors="replace").decode() != text:
        raise SetupError(f"{_label('CONTACT')} must be UTF-8 text of at most {LONGEST_CONTACT} characters.")
    return text.strip()


def _public_url(text: str | None) -> str | None:
    if not text:
        return None
    try:
        url = urlsplit(text)
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0 and "@" not in url.netloc
    except ValueError:
        usable = False
    if not usable or not text.isascii() or not text.isprintable() or set(text) & set(" ?#;\"'<>%\\"):
        raise SetupError(f"{_label('PUBLIC_URL')} must be a plain address such as https://example.org/games.")
    return text.rstrip("/")
