"""Is it better to open two columns, as `basic` does, or one whole column?

A published trial of 1,000 games found 8.2 points a hole against 9.1. To repeat it:

    golfcli match examples/opening.yaml
"""

from golfcli import Bot, Move, Rules, View, builtin_bot


class WholeColumn(Bot):
    """`basic` in all but the opening."""

    def start_game(self, rules: Rules, players: int, seat: int, seed: str) -> None:
        self.basic = builtin_bot("basic")
        self.basic.start_game(rules, players, seat, seed)

    def choose(self, view: View) -> Move:
        if view.phase == "opening":
            return min(view.legal, key=lambda move: ((move.slot or 0) - 1) % view.rules.columns)
        return self.basic.choose(view)
