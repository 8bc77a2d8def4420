"""The coach ranks a seat's moves as `expert` would, from nothing but that seat's view."""

from typing import NamedTuple

from golfcli.bots.expert.bot import move_values
from golfcli.coach.reasons import reason_for
from golfcli.game.hole import View
from golfcli.game.moves import Move


class Ranked(NamedTuple):
    move: Move
    loss: float
    """Points worse than the best move."""


class Hint(NamedTuple):
    ranked: list[Ranked]
    """Every legal move, best first."""
    reason: str


def hint(view: View) -> Hint:
    values = move_values(view)
    best = max(values, key=values.__getitem__)
    ranked = [Ranked(move, values[best] - value) for move, value in values.items()]
    return Hint(sorted(ranked, key=lambda item: item.loss), reason_for(view, best))
