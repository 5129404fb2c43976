"""The Jinja environment. It needs no request, so that a rendering can be shared between phones."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from flask import request
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from app.games.notices import Notice
from app.sentences import say
from app.views.region import Region
from app.web.assets import asset_url, inline_style


def _who(text: str) -> Markup:
    """People's text inside a sentence, kept from reordering its neighbours if it runs right to left."""
    return escape(text) if text.isascii() else Markup("<bdi>{}</bdi>").format(text)


def _everyone(names: Iterable[str]) -> Markup:
    return Markup(", ").join(map(_who, names))


def _sentence(notice: Notice) -> Markup:
    return Markup(say(notice, _who))  # The wording is ours, and `_who` escapes all that goes into it.


environment = Environment(
    loader=PackageLoader("app"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
environment.filters.update(
    zip=zip,
    who=_who,
    everyone=_everyone,
    sentence=_sentence,
    plain_sentence=say,
    ident=lambda text: quote(text, safe=""),
)
environment.globals.update(asset=asset_url, inline_style=inline_style)


@lru_cache(maxsize=2048)
def render_region(region: Region | None) -> str:
    if region is None:
        return ""
    return environment.get_template(f"regions/{region.template}.html").render(view=region.view)


def render_page(template: str, **context: Any) -> str:
    return environment.get_template(template).render({"root": request.root_path, "refusal": None} | context)
