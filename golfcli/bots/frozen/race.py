"""The race to close the hole: how many turns are left, and who gains more from them."""

from functools import cached_property
from math import fsum
from typing import NamedTuple

from golfcli.bots.frozen.appraisal import POINT
from golfcli.bots.frozen.forecast import Forecast
from golfcli.game.adjustments import adjust, compares_hands
from golfcli.game.cards import UNSEEN
from golfcli.game.position import rounds_played

TURNS_AHEAD = 9
TURNS_PER_FLIP = 1.3
"""How many turns it takes to turn one card up without harming the grid."""
GOING_OUT = 0.4
"""The chance, each turn, that a rival who could go out does."""
KNOCKING = 0.2
"""The chance that a rival knocks, each turn from the third round on."""
_QUANTILES = (-1.28, -0.52, 0.0, 0.52, 1.28)  # of a normal distribution: 10%, 30% ... 90%


class Outlook(NamedTuple):
    """How the rest of the hole should go, after this turn."""

    margin: float
    """The expected margin, if this turn changes no card."""
    turns: float
    """How many more turns the seat can expect."""


class Race:
    def __init__(self, forecast: Forecast) -> None:
        self._forecast = forecast
        self._view = view = forecast.view
        self._last_turn = int(view.rules.last_turns)
        self._grid = forecast.count.grids[view.seat - 1]

    @cached_property
    def _rivals(self) -> dict[int, list[float]]:
        return {seat: self._forecast.curve(seat, TURNS_AHEAD + 1) for seat in self._view.rivals}

    @cached_property
    def _theirs(self) -> list[float]:
        return [fsum(scores) / len(scores) for scores in zip(*self._rivals.values(), strict=True)]

    @property
    def is_last_turn(self) -> bool:
        return self._view.closed_by is not None or self._view.turns_left <= self._view.players

    def last_turn(self) -> Outlook:
        """Return the outlook when a rival or the turn limit makes this the seat's last turn."""
        view = self._view
        waiting = view.rivals
        if view.closed_by is not None:
            waiting = waiting[: waiting.index(view.closed_by)] if view.closed_by in waiting else ()
        theirs = [self._score_of(seat, int(seat in waiting)) for seat in view.rivals]
        return Outlook(fsum(theirs) / len(theirs) - self._forecast.grid(self._grid, 0), 0)

    def closing_now(self) -> Outlook:
        """Return the outlook if the seat closes the hole this turn."""
        return Outlook(self._theirs[self._last_turn] - self._forecast.grid(self._grid, 0), 0)

    def continuing(self, face_down: int) -> Outlook:
        """Return the outlook if the seat plays on with this many cards face down.

        It works backwards from the last round. In each, a rival may close, and then the seat may.
        """
        view, theirs, last = self._view, self._theirs, self._last_turn
        mine = self._forecast.curve(view.seat, TURNS_AHEAD)
        knocking = int(view.rules.ending == "knock")  # a knock takes the turn in which it is made
        earliest, spent = self._cost_of_closing(face_down)
        for_closing = self.closing_effect(mine[0], view.seat)
        against = self.closing_effect(mine[1], view.rivals[0])
        margin, turns = theirs[TURNS_AHEAD] - mine[TURNS_AHEAD], float(TURNS_AHEAD)
        for done in reversed(range(TURNS_AHEAD)):
            own_turns = max(done + 1 - spent, 0)
            closing = theirs[done + 1 + last] - mine[own_turns] + for_closing
            if done >= earliest and closing > margin:
                margin, turns = closing, own_turns
            risk = self._chance_of_a_close(done + 1)
            margin += risk * (theirs[done + 1 - knocking] - mine[done + last] + against - margin)
            turns += risk * (done + last - turns)
        return Outlook(margin, turns)

    def closing_effect(self, own_score: float, closer: int) -> float:
        """Return what bonuses and penalties add to the margin, on average, if `closer` closes."""
        view, rules = self._view, self._view.rules
        if not compares_hands(rules):
            return 0.0
        grids = self._forecast.count.grids
        hidden = self._grid.count(UNSEEN) + max(grid.count(UNSEEN) for grid in grids)
        uncertainty = self._forecast.appraiser.spread / POINT * (0.5 + 0.3 * hidden)
        effects = []
        for quantile in _QUANTILES:
            hands = [round(own_score)] * view.players
            for seat, curve in self._rivals.items():
                # A rival who closes probably has a better hand than it seems.
                luck = quantile * uncertainty - (seat == closer) * uncertainty
                hands[seat - 1] = round(curve[self._last_turn] + luck)
            for seat, reason, points in adjust(rules, hands, closer, view.totals)[1]:
                if reason not in ("total-reset", "zero-hand"):  # these need exact scores
                    effects.append(-points if seat == view.seat else points / len(self._rivals))
        return fsum(effects) / len(_QUANTILES)

    def _cost_of_closing(self, face_down: int) -> tuple[int, int]:
        """Return the turns to wait before one that can close, and the turns that closing wastes."""
        if self._view.rules.ending == "knock":
            return 0, 1
        return round(TURNS_PER_FLIP * face_down) - 1, 0

    def _score_of(self, seat: int, turns: int) -> float:
        if turns or self._view.rules.swapped_in == "down":
            return self._rivals[seat][turns]
        return self._forecast.grid(self._forecast.count.grids[seat - 1], 0)

    def _chance_of_a_close(self, turn: int) -> float:
        """Return the chance that a rival closes this many turns from now, if none has by then."""
        view, stays_open = self._view, 1.0
        for seat in view.rivals:
            if view.rules.ending == "knock":
                stays_open *= 1 - KNOCKING * min(rounds_played(view) + turn, 3) / 3
            elif turn >= (face_down := len(view.face_down[seat - 1])):
                stays_open *= 1 - GOING_OUT * min((turn + 1 - face_down) / (0.5 + face_down / 2), 1)
        return 1 - stays_open
