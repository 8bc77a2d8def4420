"""`golfcli daily` plays a day's game, or shows the calendar of days played."""

from datetime import date
from pathlib import Path
from typing import Any

import click

from golfcli.cli import options
from golfcli.cli.exits import complain
from golfcli.cli.table_options import GameOptions, table_options
from golfcli.display.announcements import outcome
from golfcli.display.console import Console, command_to_copy
from golfcli.display.narration import Narrator
from golfcli.game.text import clean_name, plain_minus, quoted
from golfcli.logs.audit import read_honest_log
from golfcli.logs.saves import GAMES
from golfcli.play.questions import agrees
from golfcli.play.same_cards.daily import (
    calendar_page,
    daily_game,
    days_played,
    earlier_attempts,
    result_lines,
    today,
)
from golfcli.play.same_cards.streak import days_json
from golfcli.play.setup import resumed_game


def _iso_date(typed: str) -> str:
    try:
        return date(*map(int, plain_minus(typed).strip().replace("/", "-").split("-"))).isoformat()
    except (ValueError, TypeError, OverflowError):
        raise click.BadParameter(f"{quoted(typed)} is not a date; write YYYY-MM-DD.") from None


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
@click.option("--calendar", is_flag=True, help="Show your streak and the month, and do not play.")
@options.json_option
@table_options
def command(
    day: str | None, name: str | None, calendar: bool, as_json: bool, **others: Any
) -> None:
    """Play today's game: the same cards for everyone.

    It is nine holes of six-card against basic. Without --log, your own unfinished attempt is
    resumed. It ends with the par, your streak and a result to share.

    \b
    Examples:
      golfcli daily --seat Ann
      golfcli daily --seat Ann --calendar
    """
    given = GameOptions(**others)
    if as_json and not calendar:
        raise click.UsageError("--json prints the days that you have played; add --calendar.")
    if calendar and given.log is not None:
        raise click.UsageError("--calendar plays no game; leave out --log.")
    day = day or today().isoformat()
    name = name or given.remembered_name(ask=not calendar)
    setup, console = daily_game(day, name, complain), given.console
    player = setup.players[0].name
    if as_json:
        options.echo_json({"name": player, **days_json(days_played(player), today())})
        return
    if calendar:
        console.say_all(calendar_page(player, date.fromisoformat(day), console.style))
        return
    attempts = earlier_attempts(day, player)
    if attempts.unfinished and given.log is None:
        with GAMES.existing(attempts.unfinished) as path:
            setup = resumed_game(read_honest_log(path), [], complain)
            given.play(setup, path, given.table)
        return
    done = attempts.finished if console.at_terminal else None
    if done and not _wants_another_attempt(done, attempts.number + 1, console):
        return
    for other in attempts.others_unfinished if not name else ():
        resume = command_to_copy("daily", "--date", day, "--seat", other)
        complain(f"{other} has an unfinished attempt; to resume that one:\n{resume}")
    setup.meta["attempt"] = attempts.number + 1
    with GAMES.new(given.log, force=given.force) as path:
        given.play(setup, path, given.table)


def _wants_another_attempt(done: Path, number: int, console: Console) -> bool:
    log, style = read_honest_log(done), console.style
    told = outcome(Narrator(log.names, style, you=1), log)
    console.say(f"You have played this day's game. {told}", *result_lines(log, style), "")
    return agrees(console, f"Play the same cards again, as attempt {number}?")
