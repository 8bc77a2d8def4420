"""What a partly seen grid is worth at a glance, with every value taken from the rules.

Worth is in hundredths of a point: whole numbers add up the same on every machine.
"""

from collections import Counter
from functools import lru_cache

from golfcli.game.cards import UNSEEN, Card, Layout, rank_of
from golfcli.game.rules import Rules
from golfcli.game.scoring import score_hand
from golfcli.game.view import View

POINT = 100


class Appraiser:
    """Counts an unseen card as the deck's mean. It takes grids of kinds: see `kinds_in`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        points = rules.points
        self.kind: dict[Card | None, Card | None] = {None: None, UNSEEN: UNSEEN}
        for card, value in points.items():
            self.kind[card] = rank_of(card) if value == points[rank_of(card)] else card
        self.pack = Counter(self.kind_of(card) for card in rules.pack)
        self.mean = POINT * sum(points[card] for card in rules.pack) // len(rules.pack)
        distances = [abs(POINT * points[card] - self.mean) for card in rules.pack]
        self.spread = max(sum(distances) // len(distances), 1)
        """How far a card lies from the mean, on average: the scale of any threshold."""
        self.by_columns = rules.matches == ("columns",) and not rules.set_bonus
        # A grid falls into parts that score apart, few enough to remember: columns, if it can.
        self._stride = rules.columns if self.by_columns else 1
        self._part_worth = lru_cache(maxsize=1 << 14)(self._work_out_worth)
        self._part_gains = lru_cache(maxsize=1 << 14)(self._work_out_gains)
        self._part_best_gains = lru_cache(maxsize=1 << 12)(self._work_out_best_gains)

    def kind_of(self, card: Card) -> Card:
        """A card's rank, unless the card has a value of its own."""
        return self.kind[card] or card

    def kinds_in(self, grid: Layout) -> Layout:
        return tuple(map(self.kind.__getitem__, grid))

    def card_worth(self, kind: Card | None) -> int:
        return (
            0 if kind is None else self.mean if kind == UNSEEN else POINT * self.rules.points[kind]
        )

    def worth(self, grid: Layout) -> int:
        stride, total = self._stride, 0
        for start in range(stride):
            total += self._part_worth(grid[start::stride])
        return total

    def rival_worth(self, grid: Layout, rounds: int) -> int:
        return self.worth(grid) - grid.count(UNSEEN) * self.hidden_progress(grid, rounds)

    def hidden_progress(self, grid: Layout, rounds: int) -> int:
        """Where swaps lie face down, how far below the mean a rival has got each hidden card."""
        if self.rules.swapped_in == "up":
            return 0
        return 3 * self.spread * rounds // (2 * (rounds + len(grid)))

    def gains(self, grid: Layout, kind: Card) -> list[int]:
        """By slot, how much lower the grid would be with this card there."""
        stride, gains = self._stride, [0] * len(grid)
        for start in range(stride):
            gains[start::stride] = self._part_gains(grid[start::stride], kind)
        return gains

    def best_gains(self, grid: Layout) -> list[int]:
        """For each kind in `pack`, the most that it would lower the grid, or 0."""
        parts = [
            self._part_best_gains(grid[start :: self._stride]) for start in range(self._stride)
        ]
        return list(map(max, zip(*parts, strict=True)))

    def _work_out_best_gains(self, part: Layout) -> tuple[int, ...]:
        return tuple(max(0, *self._part_gains(part, kind)) for kind in self.pack)

    def _work_out_worth(self, part: Layout) -> int:
        layout: list[Card | None] = [None] * (len(part) * self._stride)
        layout[:: self._stride] = part
        return POINT * score_hand(self.rules, layout).score + self.mean * part.count(UNSEEN)

    def _work_out_gains(self, part: Layout, kind: Card) -> tuple[int, ...]:
        before = self._part_worth(part)
        return tuple(
            0 if card is None else before - self._part_worth(replaced(part, slot, kind))
            for slot, card in enumerate(part, 1)
        )


@lru_cache(maxsize=8)
def appraiser_for(rules: Rules) -> Appraiser:
    return Appraiser(rules)


def rounds_played(view: View) -> int:
    return view.rules.turn_limit - -(-view.turns_left // len(view.grids))


def replaced(grid: Layout, slot: int, card: Card | None) -> Layout:
    return (*grid[: slot - 1], card, *grid[slot:])
