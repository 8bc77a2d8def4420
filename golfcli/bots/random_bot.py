"""`random`: any legal move, each as likely as the next."""

from golfcli.bots.base import Bot, legal_moves
from golfcli.game.deal import digest
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.game.rules import FEATURES, Rules

_PRIME = 2**61 - 1


class RandomBot(Bot):
    """A choice depends only on the seed, the hole and the move's number, so a game can resume."""

    features = FEATURES
    _offset = 0

    def start_game(self, rules: Rules, players: int, seat: int, seed: str) -> None:
        self._offset = int(digest(seed), 16) % _PRIME

    def choose(self, view: View) -> Move:
        legal = legal_moves(view)
        # Cubing modulo a large prime mixes the counter well, and is ten times as fast as a hash.
        counter = self._offset + (view.hole << 20 | view.move_number) * 0x1E3779B97F4A7C15
        return legal[counter * counter * counter % _PRIME % len(legal)]
