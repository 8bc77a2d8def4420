import re
import sys
import textwrap
from typing import TYPE_CHECKING

import click

from golfcli.cli import exits, options
from golfcli.game.text import quoted

if TYPE_CHECKING:
    from golfcli.logs.verification import Verdict


def _clean_hash(typed: str) -> str:
    digits = "".join(typed.split()).lower()
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise click.BadParameter(f"{quoted(typed)} is not 64 hex digits; copy the whole hash.")
    return digits


@click.command("verify")
@click.argument("path", metavar="[LOG]", type=options.LOG_PATH, required=False)
@options.seed_option("The revealed seed.")
@click.option(
    "--commitment",
    metavar="HASH",
    callback=options.cleaned_by(_clean_hash),
    help="The commitment that you were given before play.",
)
@options.cut_option("The cut that you gave.  [default with --commitment: none]")
@click.option(
    "--receipt",
    metavar="HASH",
    callback=options.cleaned_by(_clean_hash),
    help="The receipt that you kept at the end.",
)
@options.game_option
@options.json_option
def command(
    path: str | None,
    seed: str | None,
    commitment: str | None,
    cut: str | None,
    receipt: str | None,
    game: int | None,
    as_json: bool,
) -> None:
    """Check a seed or a log against what you kept.

    It lists each check, and says what they prove and what they do not.

    \b
    Examples:
      golfcli verify game.json --commitment HASH --cut 'heron 7'
      golfcli verify --seed 42 --commitment HASH
    """
    from golfcli.logs.reader import read_log
    from golfcli.logs.verification import Kept, verify_log, verify_seed

    if path is not None:
        verdict = verify_log(read_log(path, game), Kept(seed, commitment, cut, receipt))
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
        _print(verdict)
    if not verdict.ok:
        sys.exit(exits.CHECK_FAILED)


def _print(verdict: "Verdict") -> None:
    for check in verdict.checks:
        click.echo(_wrapped(check.message, "ok      " if check.ok else "FAILED  "))
    click.echo("\nVerified." if verdict.ok else "\nNot verified.")
    for sentence in verdict.meaning:
        click.echo(_wrapped(sentence, "- "))


def _wrapped(text: str, lead: str) -> str:
    return textwrap.fill(
        text, 80, initial_indent=lead, subsequent_indent=" " * len(lead), break_long_words=False
    )
