"""`golfcli audit` checks logs against the rules, and lists what it finds."""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import click

from golfcli.cli import exits, options
from golfcli.display.layout import Verbatim, width_of
from golfcli.display.style import Style, style_for
from golfcli.game.text import counted, printable
from golfcli.logs.audit_report import GameReport, audit_paths


@click.command("audit")
@click.argument("paths", metavar="PATH...", type=options.LOG_PATH, nargs=-1, required=True)
@options.rules_options("Also check that each game was played by these rules.")
@click.option("--reveal", is_flag=True, help="Let findings name an unfinished game's hidden cards.")
@click.option("--quiet", "-q", is_flag=True, help="List only the games that do not pass.")
@options.spoken_option
@options.json_option
def command(
    paths: tuple[str, ...],
    rules_name: str | None,
    changes: tuple[str, ...],
    reveal: bool,
    quiet: bool,
    spoken: bool,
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
    style = style_for(sys.stdout, spoken=spoken)
    if not sys.stdout.isatty():  # scripts search the lines, so those stay whole
        style = replace(style, width=sys.maxsize)
    expected = options.chosen_rules(rules_name, changes) if rules_name or changes else None
    tally: Counter[str] = Counter()
    for report in audit_paths(paths, rules=expected, reveal=reveal):
        tally[report.verdict] += 1
        if quiet and report.ok:
            continue
        if as_json:
            options.echo_json(report.to_json())
        else:
            click.echo("\n".join(style.fit(_lines(report, style))))
    if not as_json and (tally.total() > 1 or quiet):
        parts = ", ".join(f"{count} {verdict}" for verdict, count in tally.items())
        click.echo("\n".join(style.fit([f"{counted(tally.total(), 'game')}: {parts}"])))
    if tally["unreadable"] or tally["failed"]:
        sys.exit(exits.BAD_INPUT if tally["unreadable"] else exits.CHECK_FAILED)


def _lines(report: GameReport, style: Style) -> Iterator[str]:
    """Yield one game's verdict, and its findings below it."""
    where = printable(report.file) + (f", game {report.game}" if report.game > 1 else "")
    verdict = report.verdict + (f" ({report.summary})" if report.summary else "")
    if width_of(f"{where}: {verdict}") <= style.width:
        yield Verbatim(f"{where}: {verdict}")
    else:
        yield from (Verbatim(f"{where}:"), f"  {verdict}")
    names = report.log.names if report.log else ()
    for finding in report.findings:
        yield f"  {style.finding(printable(finding.message), names)}"
    if report.differences:
        yield f"  note: it differs from its preset: {'; '.join(report.differences)}"
