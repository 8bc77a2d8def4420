"""Quick estimates of what a partly seen grid will score, for any rules.

Estimates are in hundredths of a point, because integers add up the same on every machine.

The bots think in *kinds* of card. A card's kind is its rank, unless the rules treat that card
differently from its rank, as Cambio does the black kings. Then the card is its own kind.
"""

from collections import Counter
from functools import cached_property, lru_cache, partial
from itertools import product

from golfcli.game.cards import UNSEEN, Card, Layout, rank_of
from golfcli.game.errors import GolfError
from golfcli.game.rules import Rules
from golfcli.game.scoring import score_hand

POINT = 100
_EMPTY_SLOT_GAIN = -(10**9)


class Appraiser:
    """Estimates grids under one set of rules, counting an unseen card as an average one."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        points = rules.points
        self.kind = _Kinds(rules)
        self.pack = Counter(self.kind_of(card) for card in rules.pack)
        """How many cards of each kind one pack holds."""
        self.mean = POINT * sum(points[card] for card in rules.pack) // len(rules.pack)
        distances = [abs(POINT * points[card] - self.mean) for card in rules.pack]
        self.spread = max(sum(distances) // len(distances), 1)
        """A card's average distance from the mean. Thresholds are multiples of this."""
        whole_grid_counts = rules.set_bonus or rules.set_points or rules.zero_hand
        self.by_columns = rules.matches == ("columns",) and not whole_grid_counts
        """Whether a grid's score is the sum of what its columns score alone."""
        # There are far fewer different columns than grids, so cache columns where possible.
        self.parts = rules.columns if self.by_columns else 1
        self.part = lru_cache(maxsize=1 << 14)(partial(_Part, self))
        self.appraise = lru_cache(maxsize=64)(partial(Appraisal, self))

    def kind_of(self, card: Card) -> Card:
        return self.kind[card] or card

    def kinds_in(self, grid: Layout) -> Layout:
        """Return the grid with each card replaced by its kind."""
        return tuple(map(self.kind.__getitem__, grid))

    def card_worth(self, kind: Card | None) -> int:
        """Return the estimated score of one slot, ignoring matches."""
        if kind is None:
            return 0
        return self.mean if kind == UNSEEN else POINT * self.rules.points[kind]

    @cached_property
    def matched_columns(self) -> dict[Layout, int]:
        """Every column of kinds that is a match, with its score in points."""
        rules = self.rules
        scores: dict[Layout, int] = {}
        layout: list[Card | None] = [None] * rules.slots
        for rank in rules.ranks if rules.columns_match else ():
            kinds = [kind for kind in self.pack if rank_of(kind) == rank or rules.is_wild(kind)]
            for column in product(kinds, repeat=rules.rows):
                if column not in scores:
                    layout[:: rules.columns] = column
                    scores[column] = score_hand(rules, layout).score
        return scores

    def worth(self, grid: Layout) -> int:
        """Return the estimated score of a grid."""
        return self.appraise(grid).worth

    def rival_worth(self, grid: Layout, rounds: int) -> int:
        """Return the estimated score of a rival's grid after this many rounds.

        Where cards are swapped in face down, a rival's hidden cards get better as time passes.
        """
        worth = self.appraise(grid).worth
        if self.rules.swapped_in == "up":
            return worth
        return worth - grid.count(UNSEEN) * (3 * self.spread * rounds // (2 * (rounds + len(grid))))


class Appraisal:
    """One grid's estimated score, and how much each swap would lower it."""

    __slots__ = ("_parts", "kinds", "worth")

    def __init__(self, appraiser: Appraiser, grid: Layout) -> None:
        self.kinds = kinds = appraiser.kinds_in(grid)
        self._parts: list[_Part] = []
        self.worth, count = 0, appraiser.parts
        for start in range(count):
            self._parts.append(part := appraiser.part(kinds[start::count]))
            self.worth += part.worth

    def gains(self, kind: Card) -> list[int]:
        """Return, for each slot, how much lower the grid would score with this card there."""
        gains, count = [0] * len(self.kinds), len(self._parts)
        for start, part in enumerate(self._parts):
            gains[start::count] = part[kind]
        return gains

    def best_gains(self) -> list[int]:
        """Return, for each kind in the pack, the most that it could lower the score, or 0."""
        return [
            max(gains) for gains in zip(*(part.best_gains for part in self._parts), strict=True)
        ]


class _Part(dict[Card, tuple[int, ...]]):
    """Cards that can be scored alone: one column, or else a whole grid.

    `part[kind]` gives the gain from swapping that kind into each slot, computed on first use.
    """

    def __init__(self, appraiser: Appraiser, kinds: Layout) -> None:
        self._appraiser, self._kinds = appraiser, kinds
        layout: list[Card | None] = [None] * (len(kinds) * appraiser.parts)
        layout[:: appraiser.parts] = kinds
        known, unseen = score_hand(appraiser.rules, layout).score, kinds.count(UNSEEN)
        if known == appraiser.rules.zero_hand and not unseen:
            known = 0
        self.worth = POINT * known + appraiser.mean * unseen

    def __missing__(self, kind: Card) -> tuple[int, ...]:
        part, kinds = self._appraiser.part, self._kinds
        self[kind] = gains = tuple(
            self.worth - part(replaced(kinds, slot, kind)).worth if card else _EMPTY_SLOT_GAIN
            for slot, card in enumerate(kinds, 1)
        )
        return gains

    @cached_property
    def best_gains(self) -> list[int]:
        return [max(0, *self[kind]) for kind in self._appraiser.pack]


class _Kinds(dict[Card | None, Card | None]):
    """The kind of each card and bare rank. An empty slot and an unseen card map to themselves."""

    def __init__(self, rules: Rules) -> None:
        super().__init__({None: None, UNSEEN: UNSEEN})
        self._rules_name, points = rules.name, rules.points
        for card in rules.pack:
            rank = rank_of(card)
            alike = points[card] == points[rank] and rules.is_wild(card) == rules.is_wild(rank)
            self[card] = rank if alike else card
        for rank in rules.ranks:
            # If every suit is special, a bare rank stands for the one nearest to it in value.
            kinds = [self[card] or card for card in rules.pack if rank_of(card) == rank]
            self[rank] = min(
                kinds, key=lambda kind: (abs(points[kind] - points[rank]), kind != rank)
            )

    def __missing__(self, card: object) -> Card:
        raise GolfError(f"the view holds {card!r}, which is not a card in {self._rules_name}")


@lru_cache(maxsize=8)
def appraiser_for(rules: Rules) -> Appraiser:
    return Appraiser(rules)


def replaced(grid: Layout, slot: int, card: Card | None) -> Layout:
    """Return a copy of the grid with this card in this slot."""
    return (*grid[: slot - 1], card, *grid[slot:])
