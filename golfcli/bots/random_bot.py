"""`random`: any legal move, each as likely as the next."""

from golfcli.bots.base import Bot
from golfcli.game.deal import digest
from golfcli.game.moves import Move
from golfcli.game.rules import FEATURES, Rules
from golfcli.game.view import View

_PRIME = 2**30 - 41  # cubing shuffles its residues, and Python divides fastest below 2^30


class RandomBot(Bot):
    """A choice depends only on the seed, the hole and the move's number, so a game can resume."""

    features = FEATURES

    def start_game(self, rules: Rules, players: int, seat: int, seed: str) -> None:
        self._start, self._stride = divmod(int(digest(seed), 16) % _PRIME**2, _PRIME)

    def choose(self, view: View) -> Move:
        # Cubing modulo a prime scatters neighbouring counters, at a tenth of a hash's cost.
        counter = (self._start + (view.hole << 20 | view.move_number) * self._stride) % _PRIME
        legal = view.legal
        return legal[counter * counter * counter % _PRIME % len(legal)]
