"""The `master` bot, and the evaluator that it, the coach and rollouts play by."""

from golfcli.bots.builtin.appraisal import legal_moves
from golfcli.bots.expert.bot import Evaluator, ExpertBot
from golfcli.bots.expert.lookahead import Lookahead
from golfcli.bots.master.lookahead import FaceDownLookahead, SnapLookahead, flips_take_a_turn
from golfcli.bots.master.search import best_move, can_search
from golfcli.game.hole import View
from golfcli.game.moves import Move


class _MasterEvaluator(Evaluator):
    def _lookahead(self, view: View) -> Lookahead:
        return SnapLookahead(view) if view.rules.snapping else FaceDownLookahead(view)

    def _brings_the_end_nearer(self, view: View, move: Move) -> bool:
        if move.kind == "draw" and flips_take_a_turn(view.rules):
            return False
        return super()._brings_the_end_nearer(view, move)


MASTER = _MasterEvaluator()
move_values = MASTER.move_values


class MasterBot(ExpertBot):
    """Searches where it can, and otherwise plays by the corrected evaluator."""

    def __init__(self) -> None:
        super().__init__(MASTER)

    def choose(self, view: View) -> Move:
        if len(legal_moves(view)) > 1 and can_search(view):
            return best_move(view)
        return super().choose(view)
