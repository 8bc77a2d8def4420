"""What one more card could do for a grid."""

from math import fsum
from typing import NamedTuple

from golfcli.coach.lines import Table
from golfcli.game.cards import UNSEEN, Card, Layout
from golfcli.game.scoring import score_hand


class Prospects(NamedTuple):
    saves: float
    """What an unseen card saves on average, in the slot where it saves most."""
    by_card: dict[Card, float]
    """For each card that would make a match, its share of `saves` that is due to the match."""

    @property
    def from_matches(self) -> float:
        return fsum(self.by_card.values())


def prospects(table: Table, grid: Layout) -> Prospects:
    rules, hand, total = table.rules, table.hand(grid), max(table.unseen.total(), 1)
    matched = len(score_hand(rules, grid).cancelled)
    saves, by_card = [], {}
    for kind, copies in table.unseen.items():
        most = {False: 0.0, True: 0.0}  # without a match, and with one
        for at, card in enumerate(grid):
            if card is not None:
                scored = score_hand(rules, after := (*grid[:at], kind, *grid[at + 1 :]))
                saved = hand - scored.score - after.count(UNSEEN) * table.mean
                matches = len(scored.cancelled) > matched
                most[matches] = max(most[matches], saved)
        saves.append(max(most.values()) * copies / total)
        if most[True] > most[False]:
            by_card[kind] = (most[True] - most[False]) * copies / total
    return Prospects(fsum(saves), by_card)
