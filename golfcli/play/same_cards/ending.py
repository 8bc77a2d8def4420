"""What the table says after a daily game or a challenge."""

from collections.abc import Iterator

from golfcli.display.layout import Verbatim
from golfcli.display.style import Style
from golfcli.files.shell import shell_command
from golfcli.logs.models import Log
from golfcli.play.history.summaries import daily_date
from golfcli.play.same_cards import daily
from golfcli.play.same_cards.challenge import result_lines
from golfcli.play.same_cards.streak import days_played, streak_line


def closing_lines(log: Log, style: Style) -> Iterator[str]:
    """Yield how a finished challenge or daily game went. The game must have been saved."""
    if log.status != "finished":
        return
    if results := list(result_lines(log, style)):
        yield from ("", *results)
    if daily_date(log):
        yield from _daily_result(log, style)


def _daily_result(log: Log, style: Style) -> Iterator[str]:
    par = daily.par(log)
    standing = style.words(daily.against_par(log.totals[0], par))
    yield ""
    yield f"Par is {style.number(par)}: {daily.PAR_BOT}'s score in your seat. You were {standing}."
    yield streak_line(days_played(log.names[0]), daily.today(), style)
    yield daily.next_game_line(daily.utc_now(), style)
    seat = [] if log.names[0] == "Player 1" else ["--seat", log.names[0]]
    yield "To see the days that you have played:"
    yield Verbatim("  " + shell_command(["golfcli", "daily", "--calendar", *seat]))
    yield ""
    yield from daily.share_lines(log, standing, style)
