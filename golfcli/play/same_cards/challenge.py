"""Makes a challenge from a log and a game from a challenge, and says how the friend did."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from golfcli.bots.registry import builtin_named_by
from golfcli.display.style import Style
from golfcli.game.errors import GolfError, Warn
from golfcli.game.text import counted
from golfcli.logs.challenge_code import Challenge
from golfcli.logs.models import Log, Player
from golfcli.play.setup import Setup, Who, bot_labelled, new_game


def opponents(log: Log, stand_in: int = 1) -> list[str | None]:
    """Return each seat's bot label, or `None` for a person.

    If only bots played, the one in the seat `stand_in` counts as the person.
    """
    people = log.people or [stand_in]
    return [None if seat in people else player.bot for seat, player in enumerate(log.players, 1)]


def can_be_a_challenge(log: Log) -> bool:
    try:
        challenge_from(log, "the game")
    except GolfError:
        return False
    return True


def challenge_from(log: Log, source: str) -> Challenge:
    if log.deal is None:
        raise GolfError(f"{source} has no seed, so its cards cannot be dealt again")
    if log.single_deal is None:
        raise GolfError(
            f"{source} was dealt online from several seeds, and a code holds only one; "
            "make the code from a game of golfcli play"
        )
    seats = opponents(log)
    for seat, label in enumerate(seats, 1):
        if label and not builtin_named_by(label):
            raise GolfError(
                f"{source}: seat {seat} is {label}, and a code can name only built-in bots; "
                "share the seed instead"
            )
    totals = tuple(total for total, bot in zip(log.totals, seats, strict=True) if bot is None)
    return Challenge(log.rules, log.single_deal, seats, totals if log.status == "finished" else ())


def challenge_game(challenge: Challenge, names: Sequence[Who], warn: Warn) -> Setup:
    open_seats = [seat for seat, bot in enumerate(challenge.seats, 1) if bot is None]
    if len(names) > len(open_seats):
        raise GolfError(
            f"this challenge has {counted(len(open_seats), 'seat')} to fill; give no more"
        )
    waiting = iter(names)
    seats = [bot_labelled(label, warn) if label else next(waiting, "") for label in challenge.seats]
    # Kept in the log, so that a resumed game still knows the scores.
    to_beat = dict(zip(map(str, open_seats), challenge.to_beat, strict=False))
    meta = {"to_beat": to_beat} if to_beat else {}
    return new_game(challenge.rules, challenge.deal, seats, **meta)


def target_lines(players: Sequence[Player], meta: Mapping[str, Any], style: Style) -> Iterator[str]:
    """Yield the score to beat for each seat that has one."""
    targets = _scores_to_beat(meta, len(players))
    for seat, target in targets.items():
        whose = f"{players[seat - 1].name}'s" if len(targets) > 1 else "The"
        yield f"{whose} score to beat is {style.number(target)}. Lower is better."


def result_lines(log: Log, style: Style) -> Iterator[str]:
    """Yield how each seat of a finished game did against its score to beat."""
    for seat, target in _scores_to_beat(log.meta, len(log.players)).items():
        name, total = log.names[seat - 1], log.totals[seat - 1]
        gap, scores = style.number(abs(total - target)), map(style.number, (total, target))
        verb = "beat" if total < target else "missed"
        how = "tied the challenge" if total == target else f"{verb} the challenge by {gap}"
        yield f"{name} {how}: {' against '.join(scores)}."


def _scores_to_beat(meta: Mapping[str, Any], players: int) -> dict[int, int]:
    """Return the scores by seat, ignoring anything else that was written in their place."""
    stored = meta.get("to_beat")
    scores = stored if isinstance(stored, dict) else {}
    seats = range(1, players + 1)
    return {seat: score for seat in seats if type(score := scores.get(str(seat))) is int}
