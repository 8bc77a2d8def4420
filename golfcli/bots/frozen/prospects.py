"""What a column can be expected to score after some more turns, worked out from the rules.

This is dynamic programming on a simple model: each turn the column may be offered a random card,
and takes it if that lowers its expected final score. The tables hold integers, so they are the
same on every machine.
"""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfcli.bots.frozen.appraisal import appraiser_for
from golfcli.bots.frozen.counting import can_match
from golfcli.game.cards import UNSEEN, Card, Layout
from golfcli.game.rules import Rules
from golfcli.game.scoring import match_rank

LONGEST = 16
"""The most turns looked ahead."""

# How often cards are offered, as percentages of one random card a turn. A card that matches a
# column is offered to that column. The offers of other cards are divided among all the columns.
MATCHING_OFFERS = 45
SHARED_OFFERS = 120

_SCALE = 1 << 16
_LARGEST_TABLE = 70_000


class Prospect(NamedTuple):
    """A column's expected score, by the number of turns left."""

    plain: tuple[float, ...]
    """The scores if matches did not count."""
    saved: tuple[float, ...]
    """What matching takes off those scores, if the usual number of `wanted` cards is left."""
    wanted: Card | None
    """The kind of card that would help the column to match."""
    hidden: int


class Prospects:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        pack = appraiser_for(rules).pack
        self._kinds = list(pack)
        self._copies = np.array(list(pack.values()))
        self._index: dict[Card | None, int] = {kind: at for at, kind in enumerate((*pack, UNSEEN))}
        self._table = cache(self._compute_table)
        self.of = lru_cache(maxsize=1 << 14)(self._compute_prospect)

    def _compute_prospect(self, column: Layout) -> Prospect:
        rules, cards = self._rules, [card for card in column if card is not None]
        places = [self._index[card] for card in cards]
        matching = rules.columns_match
        if not can_match(column, rules.rows) or len(self._index) ** len(cards) > _LARGEST_TABLE:
            plain = best = self._table(1, False)[places].sum(axis=0)
        else:
            plain, best = (self._table(len(cards), flag)[*places] for flag in (False, matching))
        known = Counter(card for card in cards if card != UNSEEN and not rules.is_wild(card))
        wanted = max(known, key=lambda kind: (known[kind], rules.points[kind]), default=None)
        if match_rank(rules, cards):
            wanted = None
        curves = (tuple((curve / _SCALE).tolist()) for curve in (plain, plain - best))
        return Prospect(next(curves), next(curves), wanted, cards.count(UNSEEN))

    def _compute_table(self, height: int, matching: bool) -> NDArray[np.int64]:
        """Return expected scores, indexed by each card (unseen is last) and by turns left."""
        rules, kinds, total = self._rules, len(self._kinds), int(self._copies.sum())
        cards = np.indices((kinds + 1,) * height)
        in_column = np.any(cards[..., None] == np.arange(kinds), axis=0)
        shared = min(SHARED_OFFERS * height // rules.slots, 100)
        offers = self._copies * np.where(in_column & matching, MATCHING_OFFERS, shared)

        curves = [self._scores(height, matching)]
        for _ in range(LONGEST):
            kept = curves[-1]
            best = kept[..., None]
            for row in range(height):
                swapped = np.moveaxis(kept, row, -1)[..., :kinds]
                best = np.minimum(best, np.expand_dims(swapped, row))
            curves.append(kept - ((kept[..., None] - best) * offers).sum(axis=-1) // (100 * total))
        return np.stack(curves, axis=-1)

    def _scores(self, height: int, matching: bool) -> NDArray[np.int64]:
        points = np.array([self._rules.points[kind] for kind in self._kinds], np.int64) * _SCALE
        scores: NDArray[np.int64] = points[np.indices((len(points),) * height)].sum(axis=0)
        for column, score in appraiser_for(self._rules).matched_columns.items() if matching else ():
            scores[tuple(self._index[kind] for kind in column)] = score * _SCALE
        for row in range(height):
            unseen = np.moveaxis(scores, row, -1) @ self._copies // self._copies.sum()
            scores = np.concatenate((scores, np.expand_dims(unseen, row)), axis=row)
        return scores


@lru_cache(maxsize=8)
def prospects_for(rules: Rules) -> Prospects:
    return Prospects(rules)
