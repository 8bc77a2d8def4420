"""A game is a run of holes."""

from collections.abc import Iterator

from golfcli.game.deal import Shuffle
from golfcli.game.hole import Hole
from golfcli.game.playable import check_table
from golfcli.game.rules import Rules
from golfcli.game.standings import Standings


class GameState:
    def __init__(self, rules: Rules, players: int, shuffle: Shuffle) -> None:
        check_table(rules, players)
        self.rules = rules
        self.players = players
        self.holes: list[Hole] = []
        self._shuffle = shuffle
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
        """The hole to move in, dealt if need be; `None` once the game is over."""
        if self.holes and self.holes[-1].result is None:
            return self.holes[-1]
        standings = self.standings
        if standings.over:
            return None
        number, first = standings.holes_played + 1, standings.next_first
        self.holes.append(Hole(self.rules, number, first, standings.totals, self._shuffle))
        self._before_latest_hole = standings
        return self.holes[-1]

    def holes_to_play(self) -> Iterator[Hole]:
        """Each hole that is left, dealt when the one before it has been played out."""
        return iter(self.hole_in_play, None)
