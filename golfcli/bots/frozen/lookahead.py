"""Values moves without a network, under any rules, by estimating the hole's final margin."""

from functools import cached_property
from math import fsum
from typing import NamedTuple

from golfcli.bots.frozen.appraisal import POINT, replaced
from golfcli.bots.frozen.forecast import Forecast
from golfcli.bots.frozen.power_values import PowerValues
from golfcli.bots.frozen.race import Outlook, Race
from golfcli.game.cards import UNSEEN, Card, Layout
from golfcli.game.hole import View
from golfcli.game.moves import PASS, Move, flips_after_discard, slot_of


class _Slot(NamedTuple):
    """The parts of a swap's value that do not depend on the new card."""

    outlook: Outlook
    column: Layout
    row: int
    column_score: float
    gift: float


GIFT_SHARE = 0.6
"""If a discard saves the next player more than a draw would, this share of it is a cost."""


class Lookahead:
    """Values one view's moves."""

    def __init__(self, view: View) -> None:
        self._view, self._rules = view, view.rules
        self._forecast = Forecast(view)
        self._count = self._forecast.count
        self._race = Race(self._forecast)
        self._grid = self._count.grids[view.seat - 1]
        self._face_down = view.face_down[view.seat - 1]
        self._gifts: dict[Card, float] = {}

    def value(self, move: Move) -> float:
        """Return the margin that the seat can expect from the hole after this move."""
        view, kind_of = self._view, self._forecast.appraiser.kind_of
        held = kind_of(view.held or UNSEEN)
        top = kind_of(view.discards[-1]) if view.discards else UNSEEN
        if move.kind == "draw":
            return self._draw()
        if move.kind == "take":
            return self._best_swap(top)
        if move.kind == "swap":
            return self._swap(held, slot_of(move))
        if move.kind == "discard":
            return self._discard(held)
        if move.kind == "knock":
            return self._closing(self._race.closing_now().margin) - self._gift(top)
        if move.kind in ("flip", "peek"):
            return self._flip_or_peek(slot_of(move)) - self._gift(top)
        if move.kind == "claim" and view.phase == "place":
            return self._unchanged.margin + self._powers.claim(held, slot_of(move))
        return self._unchanged.margin - self._gift(top) + self._powers.value(move)

    def _draw(self) -> float:
        outcomes = [
            copies * max(self._best_swap(kind), self._discard(kind))
            for kind, copies in self._count.unseen.items()
        ]
        return fsum(outcomes) / self._count.total

    def _best_swap(self, card: Card) -> float:
        best = max([self._swap(card, slot) for slot in self._distinct_slots])
        if self._rules.multi_swap:
            return max(best, self._unchanged.margin + self._powers.best_claim(card))
        return best

    def _swap(self, card: Card, slot: int) -> float:
        outlook, column, row, before, gift = self._slots[slot]
        changed = (*column[:row], card, *column[row + 1 :])
        value = outlook.margin + before - self._forecast.column(changed, outlook.turns)
        if not self._forecast.appraiser.by_columns:
            others = self._forecast.other_matches
            value += others(self._grid) - others(replaced(self._grid, slot, card))
        if self._rules.features:
            value += self._powers.swap_bonus(card, slot)
        if outlook is self._going_out:
            value = self._closing(value)
        return value - gift

    def _discard(self, card: Card) -> float:
        value = self._after_discard - self._gift(card)
        return value + self._powers.discard_bonus(card) if self._rules.features else value

    def _flip_or_peek(self, slot: int) -> float:
        """Return the value of seeing this card and, for a flip, of being nearer to going out."""
        outlook = (
            self._unchanged
            if self._rules.opening != "flip" and self._view.phase == "opening"
            else self._one_fewer_down
        )
        column, row = self._column_of(slot)
        value = outlook.margin
        if column[row] == UNSEEN and outlook.turns:
            outcomes = [
                copies * self._forecast.column(replaced(column, row + 1, kind), outlook.turns)
                for kind, copies in self._count.unseen.items()
            ]
            value += (
                self._forecast.column(column, outlook.turns) - fsum(outcomes) / self._count.total
            )
        return self._closing(value) if outlook is self._going_out else value

    def _closing(self, margin: float) -> float:
        """Return the margin with the likely bonus or penalty for closing the hole now."""
        now = self._race.closing_now().margin
        own_score = self._forecast.grid(self._grid, 0) - (margin - now)
        return margin + self._race.closing_effect(own_score, self._view.seat)

    def _gift(self, kind: Card) -> float:
        """Return what it costs to leave this card on the pile for the next player."""
        if kind not in self._gifts:
            self._gifts[kind] = self._compute_gift(kind)
        return self._gifts[kind]

    def _compute_gift(self, kind: Card) -> float:
        view, count = self._view, self._count
        if view.closed_by == view.rivals[0] or view.turns_left == 1 or view.phase == "opening":
            return 0.0
        if kind == UNSEEN:
            gifts = [copies * self._gift(other) for other, copies in count.unseen.items()]
            return fsum(gifts) / count.total
        gains, from_a_draw = self._next_players_gains
        return GIFT_SHARE * max(gains[kind] - from_a_draw, 0) / len(view.rivals)

    def _after_swap(self, slot: int) -> Outlook:
        turns_up = slot in self._face_down and self._rules.swapped_in == "up"
        return self._one_fewer_down if turns_up else self._unchanged

    def _column_of(self, slot: int) -> tuple[Layout, int]:
        row, start = divmod(slot - 1, self._rules.columns)
        return self._grid[start :: self._rules.columns], row

    @cached_property
    def _next_players_gains(self) -> tuple[dict[Card, float], float]:
        count, appraiser = self._count, self._forecast.appraiser
        gains = appraiser.appraise(count.grids[self._view.rivals[0] - 1]).best_gains()
        by_kind = {kind: gain / POINT for kind, gain in zip(appraiser.pack, gains, strict=True)}
        from_a_draw = fsum([by_kind[kind] * copies for kind, copies in count.unseen.items()])
        return by_kind, from_a_draw / count.total

    @cached_property
    def _slots(self) -> dict[int, _Slot]:
        slots = {}
        for slot, leaving in enumerate(self._grid, 1):
            if leaving is not None:
                outlook = self._after_swap(slot)
                ends_at_once = outlook is self._going_out and not self._rules.last_turns
                column, row = self._column_of(slot)
                before = self._forecast.column(column, outlook.turns)
                gift = 0 if ends_at_once else self._gift(leaving)
                slots[slot] = _Slot(outlook, column, row, before, gift)
        return slots

    @cached_property
    def _distinct_slots(self) -> list[int]:
        """The filled slots, without those where a swap is worth the same as in another."""
        if not self._forecast.appraiser.by_columns:
            return list(self._slots)
        alike = {
            (*sorted(map(str, column)), column[row], slot in self._face_down): slot
            for slot, (_, column, row, _, _) in self._slots.items()
        }
        return list(alike.values())

    @cached_property
    def _after_discard(self) -> float:
        flips, stay = flips_after_discard(self._rules, self._face_down), self._unchanged.margin
        if not flips:
            return stay
        flip = max(
            self._flip_or_peek(slot) for slot in self._distinct_slots if slot in self._face_down
        )
        return max(flip, stay) if PASS in flips else flip

    @cached_property
    def _unchanged(self) -> Outlook:
        """The outlook if this turn leaves as many cards face down as there are now."""
        if self._race.is_last_turn:
            return self._race.last_turn()
        return self._race.continuing(len(self._face_down))

    @cached_property
    def _one_fewer_down(self) -> Outlook:
        if self._race.is_last_turn or self._rules.ending == "knock":
            return self._unchanged
        return self._going_out or self._race.continuing(len(self._face_down) - 1)

    @cached_property
    def _going_out(self) -> Outlook | None:
        """The outlook on turning up the last card, if that would close the hole."""
        can = self._rules.ending == "all-up" and len(self._face_down) == 1
        return self._race.closing_now() if can and not self._race.is_last_turn else None

    @cached_property
    def _powers(self) -> PowerValues:
        return PowerValues(self._forecast, self._unchanged.turns)
