"""Forecasts a grid's score after more turns, from the prospects and the cards still unseen."""

from dataclasses import replace
from functools import lru_cache
from math import fsum

from golfcli.bots.frozen.appraisal import POINT, Appraiser, appraiser_for
from golfcli.bots.frozen.counting import CardCount
from golfcli.bots.frozen.prospects import LONGEST, prospects_for
from golfcli.game.cards import UNSEEN, Card, Layout
from golfcli.game.hole import View
from golfcli.game.position import rounds_played
from golfcli.game.rules import Rules

DRIFT = 0.5
"""If the unseen cards are higher or lower than usual, the share of that difference which counts."""
HEAD_START = 1
"""Peeking at the opening cards helps a rival about as much as this many turns."""


class Forecast:
    def __init__(self, view: View) -> None:
        self.view, self.rules = view, view.rules
        self.appraiser = appraiser = appraiser_for(view.rules)
        self.count = count = CardCount(view, appraiser)
        self._prospect = prospects_for(view.rules).of
        self._drift = DRIFT * (count.mean - appraiser.mean / POINT)
        usual = len(view.rules.pack) / count.total
        self._supply: dict[Card | None, float] = {
            kind: usual * count.unseen.get(kind, 0) / copies
            for kind, copies in appraiser.pack.items()
        }
        self._supply[None] = 1.0

    def columns(self, grid: Layout) -> list[Layout]:
        return [grid[start :: self.rules.columns] for start in range(self.rules.columns)]

    def column(self, column: Layout, turns: float) -> float:
        """Return the column's expected score after this many turns, which may be a fraction."""
        if not turns:
            return self.count.expected_score(column)
        plain, saved, wanted, hidden = self._prospect(column)
        whole, supply = int(turns), self._supply[wanted]
        before = plain[whole] - supply * saved[whole]
        after = plain[whole + 1] - supply * saved[whole + 1]
        return before + (after - before) * (turns - whole) + hidden * self._drift

    def other_matches(self, grid: Layout) -> float:
        """Return what rows, diagonals, loose pairs and sets add to the score of the columns."""
        if self.appraiser.by_columns:
            return 0.0
        return (self.appraiser.worth(grid) - _column_appraiser(self.rules).worth(grid)) / POINT

    def grid(self, grid: Layout, turns: float) -> float:
        """Return the grid's expected score after this many turns."""
        columns = [self.column(column, turns) for column in self.columns(grid)]
        return fsum(columns) + self.other_matches(grid)

    def curve(self, seat: int, longest: int) -> list[float]:
        """Return a seat's expected score after 0 to `longest` more turns."""
        grid = self.count.grids[seat - 1]
        curve = [self.other_matches(grid) + grid.count(UNSEEN) * self._drift] * (longest + 1)
        for column in self.columns(grid):
            plain, saved, wanted, _ = self._prospect(column)
            supply = self._supply[wanted]
            curve = [sum_ + plain[t] - supply * saved[t] for t, sum_ in enumerate(curve)]
        hidden = grid.count(UNSEEN)
        if seat != self.view.seat and hidden:
            curve = [score - hidden * self.hidden_progress(t) for t, score in enumerate(curve)]
        return curve

    def hidden_progress(self, turns: int = 0) -> float:
        """Return how far below average a rival's unseen card is, given its face-down swaps."""
        if self.rules.swapped_in == "up":
            return 0.0
        plain, saved, _, hidden = self._prospect((UNSEEN,) * self.rules.rows)
        later = min(turns + rounds_played(self.view) + HEAD_START, LONGEST)
        return (plain[turns] - saved[turns] - plain[later] + saved[later]) / hidden


@lru_cache(maxsize=8)
def _column_appraiser(rules: Rules) -> Appraiser:
    """Return an appraiser that counts only matched columns."""
    effect = rules.matched_column if "columns" in rules.matches else "count"
    columns_only = replace(rules, matches=("columns",), matched_column=effect, rows_leave=False)
    return Appraiser(replace(columns_only, set_bonus=0, set_points={}, zero_hand=None))
