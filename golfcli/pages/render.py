"""Fills a template. Everything is escaped, so that names and other users' text stay text."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from golfcli.game.text import counted


def signed(number: int) -> str:
    """With a true minus sign, which a screen reader does not skip as it may a hyphen."""
    return str(number).replace("-", "−")


_TEMPLATES = Environment(
    loader=PackageLoader("golfcli", "pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
_TEMPLATES.filters.update(counted=counted, signed=signed)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)
