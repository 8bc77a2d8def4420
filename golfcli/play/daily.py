"""The daily game: the same nine holes for everyone, in seat 1 against `basic`."""

from pathlib import Path

from golfcli.bots.spec import parse_bot
from golfcli.game.deal import daily_deal
from golfcli.game.rules import SIX_CARD
from golfcli.logs.meta import LogMeta
from golfcli.logs.models import Log
from golfcli.play.history import saved_games
from golfcli.play.setup import Setup, new_game

OPPONENT = "basic"


def daily_game(date: str, name: str, attempt: int) -> Setup:
    seats = (name, parse_bot(OPPONENT))
    return new_game(SIX_CARD, daily_deal(date), seats, daily=date, attempt=attempt)


def earlier_attempts(date: str) -> tuple[int, Path | None]:
    """How often that day's cards were played here, and the daily game of it that is unfinished."""
    attempts = [
        (path, log.status, LogMeta.of(log.meta))
        for path, log in saved_games(warn=lambda _: None)
        if log.people and log.deal and log.deal.to_deal() == daily_deal(date)
    ]
    unfinished = (
        path for path, status, noted in attempts if status == "unfinished" and noted.daily
    )
    # An attempt that was written over with --force still counts.
    most = max([len(attempts), *(noted.attempt for _, _, noted in attempts)])
    return most, next(unfinished, None)


def share_line(log: Log, meta: LogMeta) -> str:
    """It names no card and no hole."""
    won = "won" if len(log.winners) == 1 else "tied"
    advantages = f" ({', '.join(meta.advantages)})" if meta.advantages else ""
    return f"Daily Golf {meta.daily}: {won} with {log.totals[log.people[0] - 1]}{advantages}"
