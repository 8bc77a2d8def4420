"""The forms that a report can be written in, and its exit code."""

import os
from dataclasses import dataclass
from importlib import import_module
from typing import get_args

import click

from golfcli.cli import exits
from golfcli.cli.bot_options import number
from golfcli.cli.exits import echo_err
from golfcli.cli.options import all_of, echo_json, force_option, json_option, output_option
from golfcli.files.shell import shell_command
from golfcli.files.writing import refuse_to_overwrite, write_atomically
from golfcli.game.errors import GolfError
from golfcli.game.text import printable
from golfcli.match.formats.text import as_text
from golfcli.match.report import MatchReport, RankBy, Report

_STDOUT = "-"
# For each option, the module that has its function `as_NAME`, and the words for its help.
_FORMATS = {
    "html": ("golfcli.pages.match.page", "a page with charts"),
    "junit": ("golfcli.match.formats.junit", "JUnit XML"),
    "markdown": ("golfcli.match.formats.markdown", "Markdown"),
}
_GATE_CODES = {"pass": exits.OK, "fail": exits.CHECK_FAILED, "undecided": exits.UNDECIDED}

gate_option = click.option(
    "--gate",
    type=number,
    metavar="MARGIN",
    help="Judge the first of two bots: exit 0 if its margin is at least this, 1 if it is less, "
    "3 if that is not yet known. -0.25 means no weaker.",
)
adjust_luck_option = click.option(
    "--adjust-luck",
    is_flag=True,
    default=None,
    help="Also give margins without the luck of the cards, and judge by them. The extra work "
    "pays off when the bots are slow.",
)
rank_by_option = click.option(
    "--rank-by",
    type=click.Choice(get_args(RankBy), case_sensitive=False),
    help="Rank a tournament by margin, or by win rate, in which a forfeit is one lost game.  "
    "[default: margin]",
)


output_options = all_of(
    json_option,
    *(output_option(f"--{name}", f"Write the report as {it[1]}.") for name, it in _FORMATS.items()),
    force_option,
)


@dataclass(kw_only=True, eq=False, repr=False)
class Outputs:
    """The values of `output_options`."""

    as_json: bool
    html: str | None
    junit: str | None
    markdown: str | None
    force: bool

    @property
    def files(self) -> dict[str, str]:
        return {name: path for name in _FORMATS if (path := getattr(self, name)) is not None}

    def check(self, logs: str | None, *, resume: bool = False) -> None:
        """Raise `GolfError` now, and not after a long match, if a file cannot be written."""
        paths = list(self.files.values())
        if logs == _STDOUT or paths.count(_STDOUT) + self.as_json > 1:
            raise GolfError("standard output takes one report and no logs; name a file")
        paths = [path for path in (*paths, logs) if path is not None and path != _STDOUT]
        if len(set(map(os.path.realpath, paths))) < len(paths):
            raise GolfError("two outputs name the same file; give each its own")
        for path in paths:
            folder = os.path.dirname(os.path.realpath(path))
            if not path or not os.access(path if os.path.exists(path) else folder, os.W_OK):
                raise GolfError(f"{path}: cannot write it; choose a folder that you can write in")
            if not self.force and not (resume and path == logs):
                refuse_to_overwrite(path)

    def deliver(self, report: Report) -> int:
        """Write every form that was asked for, and return the exit code."""
        shown = None
        try:
            for name, path in self.files.items():
                if path == _STDOUT:
                    shown = _formatted(name, report)
                else:
                    write_atomically(path, _formatted(name, report))
        finally:  # a full disk must not cost the result
            if self.as_json:
                echo_json(report.to_json())
            elif shown:
                click.echo(shown.encode(), nl=False)  # a file's bytes, whatever the locale
            else:
                click.echo(as_text(report), nl=False)
        if any(report.faults):
            return exits.BOT_FAULT
        gate = report.gate if isinstance(report, MatchReport) else None
        return _GATE_CODES[gate.verdict] if gate else exits.OK


def suggest_replay(what: str, logs: str, game: int) -> None:
    """Print a replay command on stderr, since the report is the same wherever the logs are."""
    path = os.path.join(os.curdir, logs) if logs.startswith("-") or logs == "last" else logs
    command = shell_command(["golfcli", "replay", path, "--game", game])
    echo_err(f"To see {what}: {printable(command)}")


def _formatted(name: str, report: Report) -> str:
    module = import_module(_FORMATS[name][0])
    text: str = getattr(module, f"as_{name}")(report)
    return text
