import sys
from collections import Counter
from typing import TYPE_CHECKING

import click

from golfcli.cli import exits, options
from golfcli.game.errors import GolfError
from golfcli.game.text import counted, listed, printable

if TYPE_CHECKING:
    from golfcli.logs.audit_report import GameReport


@click.command("audit")
@click.argument("paths", metavar="PATH...", type=options.LOG_PATH, nargs=-1, required=True)
@options.rules_options("Also check that each game was played by these rules.")
@click.option("--reveal", is_flag=True, help="Let findings name an unfinished game's hidden cards.")
@click.option("--quiet", "-q", is_flag=True, help="List only the games that do not pass.")
@options.json_option
def command(
    paths: tuple[str, ...],
    rules_name: str | None,
    changes: tuple[str, ...],
    reveal: bool,
    quiet: bool,
    as_json: bool,
) -> None:
    """Check that logs follow the rules and add up.

    A PATH is a .json, .jsonl or .jsonl.gz file, a folder of them, - for standard input, or last.
    It exits 1 if a game has a finding, and 2 if one cannot be read.

    \b
    Examples:
      golfcli audit last
      golfcli audit logs/ --rules six-card --quiet
    """
    from golfcli.logs.audit_report import audit_paths

    expected = options.chosen_rules(rules_name, changes) if rules_name or changes else None
    tally: Counter[str] = Counter()
    for report in audit_paths(paths, rules=expected, reveal=reveal):
        tally[report.verdict] += 1
        if quiet and report.ok:
            continue
        if as_json:
            options.echo_json(report.to_json())
        else:
            _print(report)
    if not tally:
        raise GolfError(f"no game was found in {listed(paths)}; give a log, or a folder of logs")
    if not as_json and (tally.total() > 1 or quiet):
        parts = ", ".join(f"{count} {verdict}" for verdict, count in tally.items())
        click.echo(f"{counted(tally.total(), 'game')}: {parts}")
    if tally["unreadable"] or tally["failed"]:
        sys.exit(exits.BAD_INPUT if tally["unreadable"] else exits.CHECK_FAILED)


def _print(report: "GameReport") -> None:
    where = printable(report.file) + (f", game {report.game}" if report.game > 1 else "")
    summary = f" ({report.summary})" if report.summary else ""
    click.echo(f"{where}: {report.verdict}{summary}")
    for finding in report.findings:
        click.echo(f"  {printable(finding.message)}")
    if report.differences:
        click.echo(f"  note: it differs from its preset: {'; '.join(report.differences)}")
