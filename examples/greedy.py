"""A whole bot: it makes whichever swap lowers its score the most.

To try it: golfcli match py:examples.greedy:choose basic
"""

from golfcli import Move, View, score_hand, serve

UNSEEN_POINTS = 5


def choose(view: View) -> Move:
    def score_after(move: Move, card: str | None) -> int:
        grid = [card if slot == move.slot else held for slot, held in enumerate(view.grid, 1)]
        return score_hand(view.rules, grid).score + UNSEEN_POINTS * grid.count("??")

    if Move("knock") in view.legal and "??" not in view.grid:
        return Move("knock")
    if view.phase == "place":
        return min(view.legal, key=lambda move: score_after(move, view.held))
    return view.legal[0]


if __name__ == "__main__":  # then it is an exec: bot too
    serve(choose)
