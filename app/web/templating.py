"""The Jinja environment. It needs no request, so that a rendering can be shared between phones."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote

from flask import request
from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from app.games.notices import Notice
from app.sentences import claim_size, say
from app.views.region import Region
from app.web.assets import asset_url, inline_style


def _who(text: str) -> str:
    """People's text inside a sentence, kept from reordering its neighbours if it runs right to left."""
    return text if text.isascii() else Markup("<bdi>{}</bdi>").format(text)


def _everyone(names: Iterable[str]) -> Markup:
    return Markup(", ").join(map(_who, names))


def _repeat(html: Markup, values: Sequence[str]) -> Markup:
    """`html` once for each value, which takes the place of <each>. A Jinja loop costs ten times as much."""
    pattern = str(html)
    escaped = str(escape("\n".join(values))).split("\n") if values else []  # No name or word holds a line break.
    return Markup("".join([pattern.replace("<each>", value) for value in escaped]))


def _ident(value: object) -> str:
    """A short part of an element's id that differs when `value` does."""
    return format(zlib.crc32(repr(value).encode()), "x")


def _sentence(notice: Notice) -> Markup:
    return Markup(say(notice, lambda text: escape(_who(text))))  # The wording is ours; what goes into it is escaped.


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
    repeat=_repeat,
    who=_who,
    everyone=_everyone,
    sentence=_sentence,
    plain_sentence=say,
    claim_size=claim_size,
    ident=_ident,
    urlvalue=lambda text: quote(text, safe=""),
)
environment.globals.update(asset=asset_url, inline_style=inline_style)
_macros = vars(environment.get_template("macros.html").module)
environment.globals.update({name: macro for name, macro in _macros.items() if not name.startswith("_")})


@lru_cache(maxsize=2048)
def render_region(region: Region | None) -> str:
    if region is None:
        return ""
    if region.line_order:
        lines = render_region(Region(region.template, region.view)).split("\n")
        return "".join([lines[position] for position in region.line_order])
    # Template.render, without its slow copy of the globals.
    template = _region_template(region.template)
    return "".join(template.root_render_func(template.new_context(environment.globals | {"view": region.view}, True)))


@cache
def _region_template(name: str) -> Template:
    return environment.get_template(f"regions/{name}.html")


def render_page(template: str, **context: Any) -> str:
    return environment.get_template(template).render({"root": request.root_path, "refusal": None} | context)
