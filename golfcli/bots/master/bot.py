"""The `master` bot."""

from golfcli.bots.base import Bot, legal_moves
from golfcli.bots.master.search import PLAYING, Search
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.game.rules import FEATURES


class MasterBot(Bot):
    """Its choice depends on the view alone, so a resumed game goes on as it would have."""

    features = FEATURES

    def choose(self, view: View) -> Move:
        first, *others = legal_moves(view)
        return Search(view, PLAYING).ranked[0] if others else first
