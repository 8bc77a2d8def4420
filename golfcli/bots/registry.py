"""The built-in bots, by name."""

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
    "random": _Builtin("random_bot", "RandomBot", 1),
    "basic": _Builtin("frozen.basic", "BasicBot", 1),
    "expert": _Builtin("frozen.expert", "ExpertBot", 1),
    "master": _Builtin("master.bot", "MasterBot", 2),
}


def builtin_bot(name: str) -> Bot:
    """Return a new built-in bot: `random`, `basic`, `expert` or `master`.

    >>> from golfcli import View
    >>> print(builtin_bot("basic").choose(View.parse("9 3 ? / ? ? ? | 8 J ? / ? ? ?; pile 9")))
    take
    """
    if not isinstance(name, str) or name not in BUILTINS:
        raise GolfError(f"{quoted(str(name))} is not a built-in bot; give {listed(BUILTINS, 'or')}")
    builtin = BUILTINS[name]
    bot: Bot = getattr(import_module(f"golfcli.bots.{builtin.module}"), builtin.class_name)()
    return bot


def builtin_label(name: str) -> str:
    """Return the bot's name and revision as a log records them, such as `basic@1`."""
    return f"{name}@{BUILTINS[name].revision}"


def builtin_named_by(label: str) -> str | None:
    """Return the built-in bot that a log's label names, whatever its revision."""
    name, _, revision = label.partition("@")
    return name if name in BUILTINS and revision.isdecimal() else None
