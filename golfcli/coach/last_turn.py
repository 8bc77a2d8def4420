"""Exact values for the last turn of a hole, over every way that the unseen cards can lie."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from math import comb, fsum, perm, prod

from golfcli.bots.builtin.appraisal import appraiser_for, replaced
from golfcli.coach.facts import average, drawable_cards, unseen_cards
from golfcli.game.adjustments import compares_hands
from golfcli.game.cards import UNSEEN, Card, Layout
from golfcli.game.hole import View
from golfcli.game.moves import PASS, Move
from golfcli.game.result import score_hole
from golfcli.game.scoring import column_slots, matched, score_hand
from golfcli.game.standings import margins


class _TooManyCasesError(Exception):
    pass


def exact_values(view: View, most_cases: int) -> dict[Move, float] | None:
    """Return the expected margin of each move, if nobody moves after this turn.

    The result is `None` earlier in the hole, while a power or a snap may still follow, and
    when it would take more than `most_cases` layouts to be scored.
    """
    rules = view.rules
    is_last = view.closed_by == view.rivals[0] or view.turns_left == 1
    if not is_last or view.phase == "opening" or rules.rows_leave:
        return None
    if rules.features and not _is_the_last_snap(view):
        return None
    if view.closed_by is None and compares_hands(rules):
        return None
    if view.details.reshuffles:
        return None  # the unseen cards are no longer one pool
    turn = _LastTurn(view, most_cases)
    try:
        return {move: turn.value(move) for move in view.legal}
    except _TooManyCasesError:
        return None


def _is_the_last_snap(view: View) -> bool:
    """Whether the hole ends once this seat has passed, or snapped a card of its own."""
    if view.phase != "snap" or not view.stock or view.closed_by is None:
        return False
    hole = view.sample(random.Random(0))
    hole.play(PASS)
    return hole.result is not None and all(move.owner in (None, view.seat) for move in view.legal)


class _LastTurn:
    def __init__(self, view: View, most_cases: int) -> None:
        self._view, self._rules = view, view.rules
        self._cases_left = most_cases
        self._unseen = unseen_cards(view)
        self._averages: dict[tuple[Layout, Card | None], float] = {}

    def value(self, move: Move) -> float:
        view = self._view
        if move.kind == "draw":
            cards = drawable_cards(view)
            return average({card: self._after_drawing(card) for card in cards}, cards)
        if move.kind == "take":
            return self._best_swap(view.discards[-1])
        if move.kind == "swap" and move.slot:
            return self._margin(replaced(view.grid, move.slot, view.held))
        if move.kind == "snap" and move.slot:
            return self._snap(move.slot)
        return self._margin(view.grid)  # every card is turned up next, so a flip changes nothing

    def _snap(self, slot: int) -> float:
        grid, top = self._view.grid, self._view.discards[-1]

        def after(card: Card) -> Layout:
            if matched((card, top)):
                return replaced(grid, slot, None)
            return (*replaced(grid, slot, card), UNSEEN)  # with a penalty card

        if (known := grid[slot - 1] or UNSEEN) != UNSEEN:
            return self._margin(after(known))
        values = {card: self._margin(after(card), card) for card in self._unseen}
        return average(values, self._unseen)

    def _after_drawing(self, card: Card) -> float:
        drawn = card if self._view.stock else None
        return max(self._best_swap(card, drawn), self._margin(self._view.grid, drawn))

    def _best_swap(self, card: Card, drawn: Card | None = None) -> float:
        grid = self._view.grid
        slots = [slot for slot, leaving in enumerate(grid, 1) if leaving]
        return max(self._margin(replaced(grid, slot, card), drawn) for slot in slots)

    def _margin(self, own: Layout, drawn: Card | None = None) -> float:
        """Return the expected margin with this grid. `drawn` is no longer among the unseen."""
        view, rules = self._view, self._rules
        grids = [own if seat == view.seat else grid for seat, grid in enumerate(view.grids, 1)]
        if compares_hands(rules) or rules.kamikaze_hand or rules.total_resets or rules.zero_hand:
            return self._joint_margin(grids, drawn)
        return margins([self._score(grid, drawn) for grid in grids])[view.seat - 1]

    def _joint_margin(self, grids: list[Layout], drawn: Card | None) -> float:
        """Score the whole table for every case, since one hand's score depends on another's."""
        view, terms, reset = self._view, [], self._view.details.carryover.already_reset
        for cards, chance in self._cases(sum(grid.count(UNSEEN) for grid in grids), drawn):
            filling = iter(cards)
            hands = [_filled(grid, filling) for grid in grids]
            result = score_hole(self._rules, hands, "out", view.closed_by, view.totals, reset)
            terms.append(chance * margins(result.scores)[view.seat - 1])
        return fsum(terms)

    def _score(self, grid: Layout, drawn: Card | None) -> float:
        """Return a grid's expected score, column by column where the rules allow that."""
        rules = self._rules
        if not appraiser_for(rules).by_columns:
            return self._average(grid, drawn, any_order=False)
        columns = [column_slots(rules, column) for column in range(1, rules.columns + 1)]
        penalty_slots = range(rules.slots + 1, len(grid) + 1)
        parts = [
            tuple(card if slot in column else None for slot, card in enumerate(grid, 1))
            for column in (*columns, penalty_slots)
            if column
        ]
        return fsum(self._average(part, drawn, any_order=not rules.wild) for part in parts)

    def _average(self, layout: Layout, drawn: Card | None, *, any_order: bool) -> float:
        if (layout, drawn) not in self._averages:
            self._averages[layout, drawn] = fsum(
                chance * score_hand(self._rules, _filled(layout, iter(cards))).score
                for cards, chance in self._cases(layout.count(UNSEEN), drawn, any_order=any_order)
            )
        return self._averages[layout, drawn]

    def _cases(
        self, hidden: int, drawn: Card | None, *, any_order: bool = False
    ) -> Iterator[tuple[tuple[Card, ...], float]]:
        """Yield each way to deal this many unseen cards, with its chance."""
        unseen = self._unseen - Counter([drawn] if drawn else [])
        kinds, total = list(unseen), unseen.total()
        self._cases_left -= comb(len(kinds) + hidden, hidden) if any_order else len(kinds) ** hidden
        if self._cases_left < 0:
            raise _TooManyCasesError
        ways = comb if any_order else perm
        deals = (
            combinations_with_replacement(kinds, hidden)
            if any_order
            else product(kinds, repeat=hidden)
        )
        for cards in deals:
            if count := prod(ways(unseen[card], cards.count(card)) for card in set(cards)):
                yield cards, count / ways(total, hidden)


def _filled(layout: Layout, cards: Iterator[Card]) -> Layout:
    return tuple(next(cards) if card == UNSEEN else card for card in layout)
