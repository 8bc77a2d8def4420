"""Corrections to the expert's lookahead, for snapping and for cards swapped in face down.

`expert` cannot have them, because stored challenges depend on its moves. The constants were tuned
by playing Cambio and Cabo against versions with other values.
"""

from functools import cached_property
from math import fsum

from golfcli.bots.builtin.appraisal import POINT
from golfcli.bots.expert.forecast import Forecast
from golfcli.bots.expert.lookahead import Lookahead
from golfcli.bots.expert.power_values import PowerValues
from golfcli.bots.expert.race import Outlook, Race
from golfcli.game.adjustments import compares_hands
from golfcli.game.cards import UNSEEN, Card, Layout, rank_of
from golfcli.game.hole import View
from golfcli.game.moves import KNOCK, Move
from golfcli.game.rules import Rules

OWN_SNAPS = 0.18
"""The odds, for each turn left, of snapping a known card whose rank is in normal supply."""
RIVAL_SNAPS = 0.16
"""The same odds for a rival's cards, taken together."""
PAIR = 0.25
"""The share of a card's cost that is saved by holding another of its rank."""
PASSED_ON = 0.8
"""The share of a card's cost that falls on the rival who is given it."""
KNOCK_SOONER = 0.55
"""With snapping, the lookahead knocks too late. This bonus is in units of `Appraiser.spread`."""
KNOCK_LATER = 0.46
"""With multiple swaps and a stake on being lowest, as in Cabo, it knocks too soon."""


def flips_take_a_turn(rules: Rules) -> bool:
    """Return whether the only way to close the hole is to spend a turn on each face-down card."""
    return (rules.ending, rules.swapped_in, rules.after_discard) == ("all-up", "down", "nothing")


class _Race(Race):
    def closing_effect(self, own_score: float, closer: int) -> float:
        effect = super().closing_effect(own_score, closer)
        if closer != self._view.seat and self._view.rules.closer_doubles:
            return min(effect, 0)  # a rival who is behind will not close just to be doubled
        return effect

    def _cost_of_closing(self, face_down: int) -> tuple[int, int]:
        if flips_take_a_turn(self._view.rules):
            return face_down - 1, face_down
        return super()._cost_of_closing(face_down)


class FaceDownLookahead(Lookahead):
    """Knows that a flip can cost a turn and a face-down swap can undo one, and times its knock."""

    race_type = _Race

    def value(self, move: Move) -> float:
        bonus = self._knock_bonus() if move == KNOCK else 0
        return super().value(move) + bonus * self._forecast.appraiser.spread / POINT

    def _knock_bonus(self) -> float:
        return -KNOCK_LATER if self._rules.multi_swap and compares_hands(self._rules) else 0

    def _after_swap(self, slot: int) -> Outlook:
        rules = self._rules
        turns_down = rules.swapped_in == "down" and slot not in self._face_down
        if turns_down and rules.ending == "all-up" and not self._race.is_last_turn:
            return self._one_more_down
        return super()._after_swap(slot)

    @cached_property
    def _one_more_down(self) -> Outlook:
        return self._race.continuing(len(self._face_down) + 1)


class _SnapForecast(Forecast):
    """Expects some of the cards to be snapped away before the hole ends."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._saved: dict[tuple[Card, float], float] = {}
        self._rank_supply = supply = dict.fromkeys(map(rank_of, self.appraiser.pack), 0.0)
        for kind, copies in self.count.unseen.items():
            supply[rank_of(kind)] += copies * len(supply) / self.count.total

    def column(self, column: Layout, turns: float) -> float:
        return super().column(column, turns) - self._saved_by_snaps(column, turns)

    def curve(self, seat: int, longest: int) -> list[float]:
        curve = enumerate(super().curve(seat, longest))
        if seat != self.view.seat:
            return [min(score, score / (1 + RIVAL_SNAPS * turns)) for turns, score in curve]
        grid = self.count.grids[seat - 1]
        return [score - self._saved_by_snaps(grid, turns) for turns, score in curve]

    def _saved_by_snaps(self, cards: Layout, turns: float) -> float:
        known = [card for card in cards if card and card != UNSEEN]
        for card in known:
            if (card, turns) not in self._saved:
                odds = OWN_SNAPS * self._rank_supply[rank_of(card)] * turns
                cost = max(super().column((card,), turns), 0)
                self._saved[card, turns] = cost * odds / (1 + odds)
        return fsum([self._saved[card, turns] for card in known])


class _SnapValues(PowerValues):
    """Prices every card at what it should cost by the end of the hole.

    The expert charges that price for holding a card, but credits face value for snapping it or
    for being able to. A red king in Cambio then seems to earn more than it costs.
    """

    def __init__(self, forecast: Forecast, turns: float) -> None:
        super().__init__(forecast, turns)
        self._costs: dict[Card, float] = {}
        self._snaps: dict[Layout, dict[str, float]] = {}

    def _points(self, kind: Card) -> float:
        if kind not in self._costs:
            self._costs[kind] = self._forecast.column((kind,), self._turns)
        return self._costs[kind]

    def _snappable(self, kind: Card) -> float:
        return 0.0  # the forecast has counted this

    def _pair_bonus(self, grid: Layout) -> float:
        known = [card for card in grid if card and card != UNSEEN]
        known.sort(key=self._points, reverse=True)
        ranks = [rank_of(card) for card in known]
        spare = [card for at, card in enumerate(known) if ranks[at] in ranks[:at]]
        return PAIR * self._has_time * fsum([max(self._points(card), 0) for card in spare])

    def _snap_after(self, discarded: Card, grid: Layout) -> float:
        if grid not in self._snaps:
            self._snaps[grid] = self._snaps_by_rank(grid)
        snaps, count = self._snaps[grid], self._count
        if discarded != UNSEEN:
            return snaps.get(rank_of(discarded), 0.0)
        gains = [snaps.get(rank_of(kind), 0) * copies for kind, copies in count.unseen.items()]
        return fsum(gains) / count.total

    def _snaps_by_rank(self, grid: Layout) -> dict[str, float]:
        """Return what discarding each rank is worth, for the snap that would follow."""
        own = [card for card in grid if card]
        worst, snaps = max(map(self._points, own), default=0.0), {}
        for owner, slot in self._rival_spots:
            if (card := self._count.grids[owner - 1][slot - 1] or UNSEEN) != UNSEEN:
                # If the seat does not snap it, its owner may, about half of the time.
                left_to_them = -max(self._points(card), 0) / 2 / len(self._view.rivals)
                snaps[rank_of(card)] = max(self._snap_rivals(card, worst), left_to_them)
        for card in own:
            if card != UNSEEN and self._points(card) > 0:
                snaps[rank_of(card)] = max(snaps.get(rank_of(card), 0), self._points(card))
        return snaps

    def _snap_rivals(self, card: Card, given: float) -> float:
        return given + (PASSED_ON * given - self._points(card)) / len(self._view.rivals)

    def _exchange(self, own_slot: int, owner: int, slot: int) -> float:
        theirs = self._count.grids[owner - 1][slot - 1] or UNSEEN
        below_average = self._forecast.hidden_progress(int(self._turns)) * (theirs == UNSEEN)
        gain = self._own_points(own_slot) - self._points(theirs) + below_average
        return gain * (1 + PASSED_ON / len(self._view.rivals))


class SnapLookahead(FaceDownLookahead):
    """The lookahead for rules with snapping."""

    forecast_type, powers_type = _SnapForecast, _SnapValues
    gift_share = 0.3

    def _knock_bonus(self) -> float:
        return KNOCK_SOONER
