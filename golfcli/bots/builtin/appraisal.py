"""What a partly seen grid is worth at a glance, with every value taken from the rules.

Worth is in hundredths of a point: whole numbers add up the same on every machine.
"""

from collections import Counter
from functools import cached_property, lru_cache, partial
from operator import itemgetter

from golfcli.game.cards import UNSEEN, Card, Layout, rank_of
from golfcli.game.hole import View
from golfcli.game.rules import Rules
from golfcli.game.scoring import score_hand

POINT = 100
NEVER = -(10**9)
"""The gain from a swap into an empty slot."""


class _Part(dict[Card, tuple[int, ...]]):
    """Cards that score apart from the rest of a grid. By kind: the gain in each of their slots."""

    def __init__(self, appraiser: "Appraiser", kinds: Layout) -> None:
        self._appraiser, self._kinds = appraiser, kinds
        layout: list[Card | None] = [None] * (len(kinds) * appraiser.parts)
        layout[:: appraiser.parts] = kinds
        known = POINT * score_hand(appraiser.rules, layout).score
        self.worth = known + appraiser.mean * kinds.count(UNSEEN)

    def __missing__(self, kind: Card) -> tuple[int, ...]:
        part, kinds = self._appraiser.part, self._kinds
        self[kind] = gains = tuple(
            NEVER if card is None else self.worth - part(replaced(kinds, slot, kind)).worth
            for slot, card in enumerate(kinds, 1)
        )
        return gains

    @cached_property
    def best_gains(self) -> list[int]:
        return [max(0, *self[kind]) for kind in self._appraiser.pack]


class Appraisal:
    """One grid at a glance."""

    __slots__ = ("_parts", "kinds", "worth")

    def __init__(self, appraiser: "Appraiser", grid: Layout) -> None:
        self.kinds = kinds = appraiser.kinds_in(grid)
        self._parts: list[_Part] = []
        self.worth, count = 0, appraiser.parts
        for start in range(count):
            self._parts.append(part := appraiser.part(kinds[start::count]))
            self.worth += part.worth

    def gains(self, kind: Card) -> list[int]:
        """By slot, how much lower the grid would be with this card there."""
        gains, count = [0] * len(self.kinds), len(self._parts)
        for start, part in enumerate(self._parts):
            gains[start::count] = part[kind]
        return gains

    def best_gains(self) -> list[int]:
        """For each kind in the pack, the most that it would lower the grid, or 0."""
        return [
            max(gains) for gains in zip(*(part.best_gains for part in self._parts), strict=True)
        ]


class Appraiser:
    """Counts an unseen card as the mean. A kind is a rank, or a card that has its own value."""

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
        self.parts = rules.columns if self.by_columns else 1
        self.part = lru_cache(maxsize=1 << 14)(partial(_Part, self))
        self.appraise = lru_cache(maxsize=64)(partial(Appraisal, self))

    def kind_of(self, card: Card) -> Card:
        return self.kind[card] or card

    def kinds_in(self, grid: Layout) -> Layout:
        """For two cards or more."""
        kinds: Layout = itemgetter(*grid)(self.kind)
        return kinds

    def card_worth(self, kind: Card | None) -> int:
        return (
            0 if kind is None else self.mean if kind == UNSEEN else POINT * self.rules.points[kind]
        )

    def worth(self, grid: Layout) -> int:
        return self.appraise(grid).worth

    def rival_worth(self, grid: Layout, rounds: int) -> int:
        """Where swaps lie face down, a rival has had time to get hidden cards below the mean."""
        worth = self.appraise(grid).worth
        if self.rules.swapped_in == "up":
            return worth
        return worth - grid.count(UNSEEN) * (3 * self.spread * rounds // (2 * (rounds + len(grid))))


@lru_cache(maxsize=8)
def appraiser_for(rules: Rules) -> Appraiser:
    return Appraiser(rules)


def rounds_played(view: View) -> int:
    return view.rules.turn_limit - -(-view.turns_left // len(view.grids))


def replaced(grid: Layout, slot: int, card: Card | None) -> Layout:
    return (*grid[: slot - 1], card, *grid[slot:])
