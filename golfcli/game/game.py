"""A game is a run of holes."""

from collections.abc import Iterator
from copy import copy

from golfcli.game.board import Reveal
from golfcli.game.deal import Shuffle
from golfcli.game.hole import Hole
from golfcli.game.rule_checks import check_table
from golfcli.game.rules import Rules
from golfcli.game.standings import Standings


class GameState:
    """The holes dealt so far, and the source of the next one's cards."""

    def __init__(
        self, rules: Rules, players: int, shuffle: Shuffle, reveal: Reveal | None = None
    ) -> None:
        check_table(rules, players)
        self.rules = rules
        self.players = players
        self.holes: list[Hole] = []
        self._shuffle, self._reveal = shuffle, reveal
        self._before_latest_hole = Standings.at_start(rules, players)

    @property
    def standings(self) -> Standings:
        """The totals, end and winners, over the holes that are scored."""
        result = self.holes[-1].result if self.holes else None
        return self._before_latest_hole.after(result) if result else self._before_latest_hole

    @property
    def scores_by_hole(self) -> list[tuple[int, ...]]:
        return [hole.result.scores for hole in self.holes if hole.result]

    def hole_in_play(self) -> Hole | None:
        """Return the hole to move in, dealing it if need be, or `None` once the game is over."""
        if self.holes and self.holes[-1].result is None:
            return self.holes[-1]
        before = self.standings
        if before.over:
            return None
        number, first, totals = before.holes_played + 1, before.next_first, before.totals
        hole = Hole(
            self.rules, number, first, totals, self._shuffle, self._reveal, before.carryover
        )
        self._before_latest_hole = before
        self.holes.append(hole)
        return hole

    def holes_to_play(self) -> Iterator[Hole]:
        """Yield each hole that is left, dealt when the one before it has been played out."""
        return iter(self.hole_in_play, None)

    def add_replayed(self, hole: Hole) -> None:
        """Adopt a hole that was replayed from a log. Any further cards come from this game."""
        hole.deal_with(self._shuffle, self._reveal)
        self._before_latest_hole = self.standings
        self.holes.append(hole)

    def copy(self) -> "GameState":
        twin = copy(self)
        twin.holes = self.holes[:-1] + [hole.copy() for hole in self.holes[-1:]]
        return twin
