from datetime import UTC, date, datetime

import click

from golfcli.cli import options
from golfcli.cli.exits import complain
from golfcli.cli.table_options import sit_down, table_options
from golfcli.game.text import clean_name, plain_minus, quoted


def _iso_date(typed: str) -> str:
    try:
        return date(*map(int, plain_minus(typed).strip().replace("/", "-").split("-"))).isoformat()
    except (ValueError, TypeError, OverflowError):
        raise click.BadParameter(f"{quoted(typed)} is no date; write YYYY-MM-DD.") from None


@click.command("daily")
@click.option(
    "--date",
    "day",
    metavar="YYYY-MM-DD",
    callback=options.cleaned_by(_iso_date),
    help="Another day's game.  [default: today, in UTC]",
)
@click.option(
    "--seat", "name", metavar="NAME", callback=options.cleaned_by(clean_name), help="Your name."
)
@table_options
def command(day: str | None, name: str | None, log: str | None, force: bool, spoken: bool) -> None:
    """Play today's game: the same cards for everyone.

    It is nine holes of six-card against basic. Without --log, an unfinished attempt is resumed.

    \b
    Example:
      golfcli daily
    """
    from golfcli.logs.audit import read_honest_log
    from golfcli.logs.saves import GAMES
    from golfcli.play.daily import daily_game, earlier_attempts
    from golfcli.play.setup import resumed_game

    day = day or datetime.now(UTC).date().isoformat()
    attempts, unfinished = earlier_attempts(day)
    if unfinished and log is None:
        with GAMES.existing(unfinished) as path:
            sit_down(resumed_game(read_honest_log(path), [], complain), path, spoken=spoken)
    else:
        with GAMES.new(log, force=force) as path:
            sit_down(daily_game(day, name or "", attempts + 1), path, spoken=spoken)
