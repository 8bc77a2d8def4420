"""`golfcli verify` checks a seed or a log against a commitment or receipt."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence

import click

from golfcli.cli import exits, options
from golfcli.display.console import Console
from golfcli.display.style import Style
from golfcli.game.text import quoted
from golfcli.logs.reader import read_log
from golfcli.logs.verification import Kept, Verdict, verify_log, verify_seed


def _clean_hash(typed: str) -> str:
    digits = "".join(typed.split()).lower()
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise click.BadParameter(f"{quoted(typed)} is not 64 hex digits; copy the whole hash.")
    return digits


def _hash_option(name: str, about: str) -> Callable[[options.Decorated], options.Decorated]:
    return click.option(name, metavar="HASH", callback=options.cleaned_by(_clean_hash), help=about)


@click.command("verify")
@click.argument("path", metavar="[LOG]", type=options.LOG_PATH, required=False)
@options.seed_option("The revealed seed.")
@_hash_option("--commitment", "The commitment that you were given before play.")
@options.cut_option("The cut that you gave.  [default with --commitment: none]")
@_hash_option("--receipt", "The receipt that you kept at the end.")
@options.game_option
@options.spoken_option
@options.json_option
def command(
    path: str | None,
    seed: str | None,
    commitment: str | None,
    cut: str | None,
    receipt: str | None,
    game: int | None,
    spoken: bool,
    as_json: bool,
) -> None:
    """Check a seed or a log against what you kept.

    It lists each check, and says what they prove and what they do not.

    \b
    Examples:
      golfcli verify game.json --commitment HASH --cut 'heron 7'
      golfcli verify --seed 42 --commitment HASH
    """
    log = None if path is None else read_log(path, game)
    if log is not None:
        verdict = verify_log(log, Kept(seed, commitment, cut, receipt))
    elif seed is None or commitment is None:
        raise click.UsageError("Give a LOG, or both --seed and --commitment.")
    elif (cut, receipt, game) != (None, None, None):
        raise click.UsageError("--cut, --receipt and --game are checked against a LOG; give one.")
    else:
        verdict = verify_seed(seed, commitment)

    if as_json:
        options.echo_json(
            {"ok": verdict.ok, "checks": [check._asdict() for check in verdict.checks]}
        )
    else:
        console = Console(spoken=spoken)
        console.say_all(_lines(verdict, log.names if log else [], console.style))
    if not verdict.ok:
        sys.exit(exits.CHECK_FAILED)


def _lines(verdict: Verdict, names: Sequence[str], style: Style) -> Iterator[str]:
    """Yield each check, the verdict, and what it proves."""
    for check in verdict.checks:
        message = style.finding(check.message, names) if check.check == "audit" else check.message
        yield from style.labelled("ok" if check.ok else "FAILED", message, margin=8)
    yield from ("", "Verified." if verdict.ok else "Not verified.")
    for sentence in verdict.meaning:
        yield from style.bullet(sentence)
