"""From a log to a challenge, and from a challenge to a game."""

from collections.abc import Sequence

from golfcli.bots.registry import builtin_named_by
from golfcli.game.errors import GolfError
from golfcli.game.text import counted
from golfcli.logs.challenge_code import Challenge
from golfcli.logs.models import Log
from golfcli.play.setup import Setup, Warn, Who, bot_labelled, new_game


def opponents(log: Log) -> list[str | None]:
    """By seat, a bot's label or `None` for a person. Where only bots played, seat 1 is open."""
    people = log.people or [1]
    return [None if seat in people else player.bot for seat, player in enumerate(log.players, 1)]


def challenge_from(log: Log, source: str) -> Challenge:
    if log.deal is None:
        raise GolfError(f"{source} has no seed, so its cards cannot be dealt again")
    seats = opponents(log)
    for seat, label in enumerate(seats, 1):
        if label and not builtin_named_by(label):
            raise GolfError(
                f"{source}: seat {seat} is {label}, and a code can name only built-in bots; "
                "share the seed instead"
            )
    return Challenge(log.rules, log.deal.to_deal(), seats)


def challenge_game(challenge: Challenge, names: Sequence[Who], warn: Warn) -> Setup:
    open_seats = challenge.seats.count(None)
    if len(names) > open_seats:
        raise GolfError(f"this challenge has {counted(open_seats, 'seat')} to fill; give no more")
    waiting = iter(names)
    seats = [bot_labelled(label, warn) if label else next(waiting, "") for label in challenge.seats]
    return new_game(challenge.rules, challenge.deal, seats)
