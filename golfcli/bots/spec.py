"""Parses the text that names a bot, and says how that bot is run.

Only text that the user gave may come here: a label in a log is never run or imported.
"""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import PurePath
from typing import Literal, NamedTuple

from golfcli.bots.registry import BUILTINS, builtin_label
from golfcli.game.errors import GolfError
from golfcli.game.text import LONGEST_NAME, clean_text, listed, printable, quoted, suggestion

LONGEST_LABEL = 256

_NAMED = re.compile(r"(?!\s*(?:py|exec):)(=?[^=]*)=(.*)", re.IGNORECASE | re.DOTALL)
_SCRIPT = re.compile(r"[\w-][\w .-]*\.[A-Za-z]{1,4}")


class BotSpec(NamedTuple):
    """A bot as the user named it. `target` is a built-in's name, `module:object` or a command."""

    name: str
    kind: Literal["builtin", "py", "exec"]
    target: str
    in_process: bool = False
    shows_prints: bool = False
    problem: str | None = None
    """Why it cannot run, and the fix, if that is known without starting it."""

    @property
    def text(self) -> str:
        """The text that names this bot on a command line."""
        return self.target if self.kind == "builtin" else f"{self.kind}:{self.target}"

    @property
    def label(self) -> str:
        """The text with which a log records the bot."""
        if self.kind == "builtin":
            return builtin_label(self.target)
        return printable(self.text)[:LONGEST_LABEL]

    @property
    def command(self) -> list[str]:
        """The program that plays this bot over the protocol."""
        if self.kind == "exec":
            return _words(self.target)
        # -P keeps the current folder off the path, so its json.py cannot replace Python's.
        return [sys.executable, "-P", "-m", "golfcli", "bot", "serve", self.text]

    @property
    def files(self) -> list[str]:
        """The paths that may hold the bot's program. They need not exist."""
        if self.kind != "exec":
            return _python_files(self.target) if self.kind == "py" else []
        words = _words(self.target)
        served = [word.removeprefix("py:") for word in words if word.startswith("py:")]
        return [*words, *(file for target in served for file in _python_files(target))]


def parse_bot(text: str) -> BotSpec:
    """Read `basic`, `py:module:object` or `exec:COMMAND`, each with an optional `NAME=`."""
    named = _NAMED.fullmatch(text)
    spec = _unnamed((named[2] if named else text).strip())
    name = named[1] if named else printable(spec.name)[:LONGEST_NAME]
    return spec._replace(name=clean_text(name, "bot's name", longest=LONGEST_NAME))


def with_first_in_process(specs: Sequence[BotSpec]) -> tuple[BotSpec, ...]:
    """Mark the first `py:` bot to run in this process.

    Only one can, because two versions of a bot would share the modules that they import.
    """
    for index, spec in enumerate(specs):
        if spec.kind == "py" and not spec.problem:
            return (*specs[:index], spec._replace(in_process=True), *specs[index + 1 :])
    raise GolfError("--in-process needs a py: bot, such as py:mybot:choose")


def _python_files(target: str) -> list[str]:
    """Return the paths that may hold the module of `module:object`."""
    source = target.rpartition(":")[0]
    if source.endswith(".py"):
        return [os.path.expanduser(source)]
    stem = source.replace(".", os.sep)
    return [f"{stem}.py", os.path.join(stem, "__init__.py")]


def _unnamed(text: str) -> BotSpec:
    prefix, _, target = text.partition(":")
    if prefix.lower() != "exec" and text.endswith(".py"):
        example = quoted(f"py:{text.removeprefix('py:')}:choose", LONGEST_LABEL)
        raise GolfError(f"{quoted(text)} is not a bot; add its function or class, as in {example}")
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
    choices = listed([*BUILTINS, "py:MODULE:OBJECT", "exec:COMMAND"], "or")
    advice = suggestion(text.lower(), BUILTINS, f"give {choices}")
    raise GolfError(f"{quoted(text)} is not a bot; {advice}")


def _words(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        problem = str(error).lower()
        raise GolfError(f"the command {quoted(command)} has {problem}; check its quotes") from None
    if not words or not words[0] or "\0" in command:
        raise GolfError('exec: needs a command, such as "exec:python3 mybot.py"')
    return words


def _program_name(words: list[str]) -> str:
    """Name a bot after its script: `greedy` for `python3 bots/greedy.py --fast`."""
    files = [PurePath(word) for word in words if not word.startswith("-")]
    scripts = [file for file in files if _SCRIPT.fullmatch(file.name)]
    return (scripts[0].stem if scripts else PurePath(words[0]).name).strip() or "bot"
