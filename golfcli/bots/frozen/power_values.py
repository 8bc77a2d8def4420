"""What looks, exchanges, multiple swaps and snaps add to the margin, in points."""

from functools import cached_property
from math import fsum

from golfcli.bots.frozen.appraisal import replaced
from golfcli.bots.frozen.basic_powers import continue_claim, equal_cards
from golfcli.bots.frozen.forecast import Forecast
from golfcli.game.cards import UNSEEN, Card, Layout, rank_of
from golfcli.game.moves import Move, slot_of
from golfcli.game.powers import STEPS, unprotected_rivals

# These are fractions of a card's points.
PAIR_BONUS = 0.6
"""The value of holding two of a rank, since one multiple swap or snap gets rid of both."""
RIVAL_LOOK = 0.08
"""The value of knowing a rival's card, for a later exchange, snap or knock."""
SNAPPABLE = 0.1
"""The value, for each turn left, of knowing a card and so being able to snap it."""


class PowerValues:
    def __init__(self, forecast: Forecast, turns: float) -> None:
        self._forecast, self._turns = forecast, turns
        self._view, self._rules, self._count = forecast.view, forecast.rules, forecast.count
        self._grid = forecast.count.grids[self._view.seat - 1]
        self._has_time = min(turns, 1)

    def value(self, move: Move) -> float:
        """Return what this move adds to the margin, compared with passing."""
        view = self._view
        if move.kind == "look":
            rest = self._best_exchange if self._exchange_follows else 0
            return self._look(move.owner or view.seat, slot_of(move)) + rest
        if move.kind == "pick":
            return max(self._exchange(slot_of(move), *spot) for spot in self._rival_spots)
        if move.kind == "exchange":
            return self._exchange(view.chosen[0][1], move.owner or 0, slot_of(move))
        if move.kind == "snap":
            return self._snap(move.owner or view.seat, slot_of(move))
        if move.kind == "give":
            return self._own_points(slot_of(move)) * (1 + 1 / len(view.rivals))
        if view.phase == "claim":
            held = self._forecast.appraiser.kind_of(view.held or UNSEEN)
            return self.claim(held, view.chosen[0][1]) if move == continue_claim(view) else -1
        return 0

    def claim(self, held: Card, slot: int) -> float:
        """Return the value of a multiple swap from this slot. A guess counts as a loss."""
        slots = next((slots for slots in self._equal if slot in slots), None)
        if slots is None:
            return -self._count.mean
        after = self._grid
        for emptied in slots:
            after = replaced(after, emptied, held if emptied == slots[-1] else None)
        saved = self._own_score(self._grid) - self._own_score(after)
        return saved + self._pair_bonus(after) - self._pair_bonus(self._grid)

    def best_claim(self, held: Card) -> float:
        return max([self.claim(held, slots[0]) for slots in self._equal], default=-self._count.mean)

    def swap_bonus(self, card: Card, slot: int) -> float:
        """Return the value of the pairs and snaps that a swap makes possible."""
        after, leaving = replaced(self._grid, slot, card), self._grid[slot - 1] or UNSEEN
        bonus = self._pair_bonus(after) - self._pair_bonus(self._grid)
        if self._rules.snapping:
            bonus += self._snap_after(leaving, after) + (leaving == UNSEEN) * self._snappable(card)
        return bonus

    def discard_bonus(self, card: Card) -> float:
        """Return the value of the power and the snap that follow discarding this card."""
        bonus = self._snap_after(card, self._grid) if self._rules.snapping else 0.0
        if power := self._rules.power_of(card):
            looks, at, exchange = STEPS[power]
            best_look = max(self._own_look * (at != "other"), self._rival_look * (at != "own"))
            bonus += looks * best_look + exchange * self._best_exchange
        return bonus

    def _own_score(self, grid: Layout) -> float:
        return self._forecast.grid(grid, self._turns)

    def _own_points(self, slot: int) -> float:
        return self._points(self._grid[slot - 1] or UNSEEN)

    def _points(self, kind: Card) -> float:
        return self._count.mean if kind == UNSEEN else self._rules.points[kind]

    def _pair_bonus(self, grid: Layout) -> float:
        if not self._rules.cards_leave_singly:
            return 0.0
        known = [card for card in grid if card is not None and card != UNSEEN]
        spare = [max(self._points(card), 0) for at, card in enumerate(known) if card in known[:at]]
        return PAIR_BONUS * self._has_time * fsum(spare)

    def _snappable(self, kind: Card) -> float:
        return SNAPPABLE * min(self._turns, 4) * max(self._points(kind), 0)

    def _snap_after(self, discarded: Card, grid: Layout) -> float:
        """Return the points saved by snapping after one's own discard. The discarder is first."""
        if discarded == UNSEEN:
            return 0.0
        rank = rank_of(discarded)
        own = [self._points(card) for card in grid if card and rank_of(card) == rank]
        return max([0.0, *own])

    def _look(self, owner: int, slot: int) -> float:
        if self._count.grids[owner - 1][slot - 1] != UNSEEN:
            return 0.0
        if owner != self._view.seat:
            return self._rival_look
        outcomes = [
            copies
            * (
                self._own_score(replaced(self._grid, slot, kind))
                - self._snappable(kind) * self._rules.snapping
            )
            for kind, copies in self._count.unseen.items()
        ]
        return max(
            self._own_score(self._grid) - fsum(outcomes) / self._count.total, self._rival_look / 2
        )

    def _exchange(self, own_slot: int, owner: int, slot: int) -> float:
        theirs = self._count.grids[owner - 1][slot - 1] or UNSEEN
        better_than_it_looks = self._forecast.hidden_progress() * (theirs == UNSEEN)
        gained = self._own_score(self._grid) - self._own_score(
            replaced(self._grid, own_slot, theirs)
        )
        passed_on = self._own_points(own_slot) - self._points(theirs) + better_than_it_looks
        return gained + better_than_it_looks + passed_on / len(self._view.rivals)

    def _snap(self, owner: int, slot: int) -> float:
        card, rank = self._count.grids[owner - 1][slot - 1], rank_of(self._view.discards[-1])
        if card is None or rank_of(card) != rank:
            return -abs(self._count.mean) - 1  # a guess is nearly always a penalty card
        if owner == self._view.seat:
            return self._points(card)
        worst = max(self._own_points(at) for at, own in enumerate(self._grid, 1) if own)
        return worst + (worst - self._points(card)) / len(self._view.rivals)  # it gives its worst

    @cached_property
    def _equal(self) -> list[list[int]]:
        return equal_cards(self._view)

    @cached_property
    def _exchange_follows(self) -> bool:
        power = self._rules.power_of(self._view.discards[-1])
        return power is not None and STEPS[power].exchange

    @cached_property
    def _rival_look(self) -> float:
        return RIVAL_LOOK * abs(self._count.mean) * max(self._has_time, 0.1)

    @cached_property
    def _own_look(self) -> float:
        if UNSEEN not in self._grid:
            return 0.0
        return self._look(self._view.seat, self._grid.index(UNSEEN) + 1)

    @cached_property
    def _rival_spots(self) -> list[tuple[int, int]]:
        """The owner and slot of each different card that an exchange could take."""
        spots = {
            (seat, kind): (seat, slot)
            for seat in unprotected_rivals(self._view)
            for slot, kind in enumerate(self._count.grids[seat - 1], 1)
            if kind is not None
        }
        return list(spots.values())

    @cached_property
    def _best_exchange(self) -> float:
        own = {kind: slot for slot, kind in enumerate(self._grid, 1) if kind}
        worst = max(own.values(), key=self._own_points)
        return max([0.0, *(self._exchange(worst, *spot) for spot in self._rival_spots)])
