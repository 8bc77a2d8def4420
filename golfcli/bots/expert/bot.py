"""`expert`, and the values of moves that it and the coach go by."""

from pathlib import Path

from golfcli.bots.base import Bot
from golfcli.bots.builtin.appraisal import rounds_played
from golfcli.bots.expert.lookahead import Lookahead
from golfcli.bots.expert.network import WEIGHTS, network_for
from golfcli.bots.expert.network_judge import plan_values
from golfcli.game.hole import View
from golfcli.game.moves import KNOCK, Move
from golfcli.game.rules import FEATURES, Rules

PATIENCE = 20
"""Rounds after which closing the hole gains in value, so that two experts never wait for ever."""
IMPATIENCE = 0.5
"""Points for each round past that."""


class ExpertBot(Bot):
    """Its choice depends on the view alone, so a resumed game goes on as it would have."""

    features = FEATURES

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._weights = weights
        self._planned: dict[tuple[int, int], Move] = {}

    def start_game(self, rules: Rules, players: int, seat: int, seed: str) -> None:
        self._planned = {}

    def choose(self, view: View) -> Move:
        # The second move of a plan is the one that working it out afresh would give.
        planned = self._planned.pop((view.hole, view.move_number), None)
        if planned in view.legal and planned is not None:
            return planned
        if len(view.legal) == 1:
            return view.legal[0]
        plans = _plans(view, self._weights, to_win=True)
        first, *rest = max(plans, key=plans.__getitem__)
        if rest and rounds_played(view) <= PATIENCE:
            self._planned = {(view.hole, view.move_number + 1): rest[0]}
        return first


def move_values(view: View, *, to_win: bool = True) -> dict[Move, float]:
    """For each legal move, the margin in points that the seat can expect from this hole.

    With `to_win`, risk is priced in according to the running totals.
    """
    values: dict[Move, float] = {}
    for (first, *_), value in _plans(view, WEIGHTS, to_win=to_win).items():
        values[first] = max(values.get(first, value), value)
    return values


def _plans(view: View, weights: Path, *, to_win: bool) -> dict[tuple[Move, ...], float]:
    network = network_for(view.rules, len(view.grids), weights)
    if network and not _can_be_worked_out(view, to_win=to_win):
        plans = plan_values(view, network, to_win=to_win)
    else:
        lookahead = Lookahead(view)
        plans = {(move,): lookahead.value(move) for move in view.legal}
    overdue = rounds_played(view) - PATIENCE
    if overdue > 0 and view.closed_by is None:
        urge = IMPATIENCE * overdue
        return {plan: value + urge * _hastens(view, plan[-1]) for plan, value in plans.items()}
    return plans


def _can_be_worked_out(view: View, *, to_win: bool) -> bool:
    """The very last turn of a hole is plain arithmetic, unless the game hangs on it."""
    if view.turns_left <= len(view.grids):
        return True
    last = view.closed_by == view.seat % len(view.grids) + 1 and view.rules.swapped_in == "up"
    return last and not (to_win and view.hole == view.rules.holes and len(view.grids) == 2)


def _hastens(view: View, move: Move) -> bool:
    if view.rules.ending == "knock":
        return move == KNOCK
    if move.kind == "swap":
        return view.rules.swapped_in == "up" and move.slot in view.face_down[view.seat - 1]
    flip_follows = move.kind == "discard" and view.rules.after_discard != "nothing"
    return flip_follows or move.kind in ("flip", "draw")
