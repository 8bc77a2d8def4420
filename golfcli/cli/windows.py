"""Expands `~` and wildcards in paths, which the shells of Windows leave to each program."""

import copy
import glob
import os
from typing import Any

import click

from golfcli.cli.options import RULES


def with_expanded_paths(command: click.Command) -> click.Command:
    """Return a command that expands its paths.

    Click would expand every argument, which changes seeds, cuts and names.
    """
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
