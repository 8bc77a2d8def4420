"""From the text that names a bot to a bot that can be seated.

Only text that the user gave may come here: a label in a log is never run or imported.
"""

import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Literal, NamedTuple

from golfcli.bots.base import DEFAULT_TIMEOUTS, Bot, Timeouts, Trace
from golfcli.bots.registry import BUILTINS, builtin_bot, builtin_label
from golfcli.game.errors import GolfError
from golfcli.game.rules import Rules
from golfcli.game.text import LONGEST_NAME, clean_text, listed, nearest, printable, quoted

LONGEST_LABEL = 256

_NAMED = re.compile(r"(?!\s*(?:py|exec):)([^=]*)=(.*)", re.IGNORECASE | re.DOTALL)
_SCRIPT = re.compile(r"[\w-][\w .-]*\.[A-Za-z]{1,4}")


class BotSpec(NamedTuple):
    """A bot as the user named it. `target` is a built-in's name, `module:object` or a command."""

    name: str
    kind: Literal["builtin", "py", "exec"]
    target: str

    @property
    def label(self) -> str:
        """How a log records the bot."""
        if self.kind == "builtin":
            return builtin_label(self.target)
        return printable(f"{self.kind}:{self.target}")[:LONGEST_LABEL]

    @property
    def command(self) -> list[str]:
        """The program that plays this bot over the protocol."""
        if self.kind == "exec":
            return _words(self.target)
        served = f"py:{self.target}" if self.kind == "py" else self.target
        return [sys.executable, "-m", "golfcli", "bot", "serve", served]


def parse_bot(text: str) -> BotSpec:
    """Read `basic`, `py:module:object` or `exec:COMMAND`, each with an optional `NAME=`."""
    named = _NAMED.fullmatch(text)
    spec = _unnamed((named[2] if named else text).strip())
    name = named[1] if named else printable(spec.name)[:LONGEST_NAME]
    return spec._replace(name=clean_text(name, "bot's name", longest=LONGEST_NAME))


@contextmanager
def open_bot(
    spec: BotSpec,
    rules: Rules | None = None,
    timeouts: Timeouts = DEFAULT_TIMEOUTS,
    trace: Trace | None = None,
) -> Iterator[Bot]:
    """A bot that is ready to play, and whose process is gone when the block ends.

    Opening it and `start_game` raise `BotStartError` if it cannot start, or lacks a feature that
    the rules need. `choose` returns a legal move or raises `BotFaultError`.
    """
    if spec.kind == "builtin":
        yield builtin_bot(spec.target)
        return
    from golfcli.bots.protocol.remote import RemoteBot

    bot = RemoteBot(spec.name, spec.command, timeouts, trace)
    try:
        bot.start()
        if rules is not None:
            bot.require_features(rules)
        yield bot
        bot.finish()
    finally:
        bot.kill()


def _unnamed(text: str) -> BotSpec:
    prefix, _, target = text.partition(":")
    if prefix.lower() == "exec":
        return BotSpec(_program_name(_words(target)), "exec", target.strip())
    if prefix.lower() == "py":
        module, _, attribute = target.strip().rpartition(":")
        if not module or not attribute.isidentifier():
            raise GolfError(f"{quoted(text)}: write py:MODULE:OBJECT, such as py:mybot:choose")
        name = PurePath(module.removesuffix(".py")).name.rpartition(".")[2]
        return BotSpec(name or attribute, "py", target.strip())
    if text.lower() in BUILTINS:
        return BotSpec(text.lower(), "builtin", text.lower())
    guess = nearest(text.lower(), BUILTINS)
    choices = listed([*BUILTINS, "py:MODULE:OBJECT", "exec:COMMAND"], "or")
    advice = f"did you mean '{guess}'?" if guess else f"give {choices}"
    raise GolfError(f"{quoted(text)} is not a bot; {advice}")


def _words(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        problem = str(error).lower()
        raise GolfError(f"the command {quoted(command)} has {problem}; mend its quotes") from None
    if not words or not words[0] or "\0" in command:
        raise GolfError('exec: needs a command, such as "exec:python3 mybot.py"')
    return words


def _program_name(words: list[str]) -> str:
    """`python3 bots/greedy.py --fast` is `greedy`."""
    files = [PurePath(word) for word in words if not word.startswith("-")]
    scripts = [file for file in files if _SCRIPT.fullmatch(file.name)]
    return (scripts[0].stem if scripts else PurePath(words[0]).name).strip() or "bot"
