"""What the command line has to do differently on Windows."""

import copy
import glob
import os
import sys
from typing import Any

import click

_STANDARD_OUTPUT = -11
_PROCESS_ESCAPE_CODES = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING


def enable_escape_codes() -> None:
    """Make the console obey colour codes. If it is too old to, turn colour and erasing off."""
    if sys.platform == "win32":
        import ctypes

        kernel32 = ctypes.WinDLL("kernel32")
        kernel32.GetStdHandle.restype = ctypes.c_void_p
        console, mode = ctypes.c_void_p(kernel32.GetStdHandle(_STANDARD_OUTPUT)), ctypes.c_ulong()
        is_console = kernel32.GetConsoleMode(console, ctypes.byref(mode))
        if is_console and not kernel32.SetConsoleMode(console, mode.value | _PROCESS_ESCAPE_CODES):
            os.environ["TERM"] = "dumb"


def with_expanded_paths(command: click.Command) -> click.Command:
    """Return a command that expands `~` and wildcards in its paths, as Windows shells do not.

    Click would expand every argument, which changes seeds, cuts and names.
    """
    from golfcli.cli.options import RULES

    command = copy.copy(command)
    command.params = [copy.copy(param) for param in command.params]
    for param in command.params:
        if isinstance(param.type, click.Path) or param.type is RULES:
            param.callback = param.callback or _expanded
    return command


def _expanded(_context: click.Context, param: click.Parameter, value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(path for pattern in value for path in _matches(pattern))
    if not isinstance(value, str):
        return value
    paths = _matches(value)
    if len(paths) > 1:
        raise click.BadParameter(f"{value} matches {len(paths)} files; name one.", param=param)
    return paths[0]


def _matches(pattern: str) -> list[str]:
    path = os.path.expanduser(pattern)
    # Brackets are common in file names, while * and ? cannot occur in them.
    return sorted(glob.glob(path.replace("[", "[[]"), recursive=True)) or [path]
