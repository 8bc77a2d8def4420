"""The bots that ship, by name."""

from importlib import import_module
from typing import NamedTuple

from golfcli.bots.base import Bot
from golfcli.game.errors import GolfError
from golfcli.game.text import listed, quoted


class _Builtin(NamedTuple):
    module: str
    class_name: str
    revision: int
    """Goes up whenever the bot's play changes, because logs and challenge codes record it."""


BUILTINS = {
    "random": _Builtin("builtin.random_bot", "RandomBot", 1),
    "basic": _Builtin("builtin.basic", "BasicBot", 1),
    "expert": _Builtin("expert.bot", "ExpertBot", 1),
}


def builtin_bot(name: str) -> Bot:
    """A new `random`, `basic` or `expert`."""
    if name not in BUILTINS:
        raise GolfError(f"{quoted(name)} is not a built-in bot; give {listed(BUILTINS, 'or')}")
    builtin = BUILTINS[name]
    bot: Bot = getattr(import_module(f"golfcli.bots.{builtin.module}"), builtin.class_name)()
    return bot


def builtin_label(name: str) -> str:
    """How a log names the bot: `basic@1`."""
    return f"{name}@{BUILTINS[name].revision}"


def builtin_named_by(label: str) -> str | None:
    """The built-in that a log's label means, at whatever revision."""
    name, _, revision = label.partition("@")
    return name if name in BUILTINS and revision.isdecimal() else None
