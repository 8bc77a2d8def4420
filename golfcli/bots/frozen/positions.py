"""The positions that a network values, each packed into a few bytes.

A plan is the one or two moves that a seat can make without learning anything new, such as `take`
and then `swap 4`. Its position is the table just before the next card is seen.
"""

from typing import NamedTuple

from golfcli.bots.frozen.appraisal import appraiser_for
from golfcli.game.cards import UNSEEN
from golfcli.game.errors import GolfError
from golfcli.game.hole import View
from golfcli.game.moves import DISCARD, DRAW, KNOCK, TAKE, Move, moves_on, slot_of
from golfcli.game.position import rounds_played
from golfcli.game.rules import Rules

TURN_OVER, DRAWING, OPENING, KNOCKING = range(4)
STAGES = 4
ROUNDS = 12
"""The network tells this many rounds apart. Later ones count as the last."""

_BYTE = [bytes((number,)) for number in range(256)]


class Plans(NamedTuple):
    """The moves of each plan, and the position that each plan leads to."""

    moves: list[tuple[Move, ...]]
    positions: list[bytes]


class Positions:
    """Packs positions for one rule set and table size.

    The bytes are the grids, starting with the seat's own, then the top discard, the stage, the
    round, who closed, and the number of unseen cards of each rank. A card's byte, its symbol, is
    its index in `ranks`, or else `empty`, `hidden` or `turning` (about to be turned up).
    """

    def __init__(self, rules: Rules, players: int) -> None:
        appraiser = appraiser_for(rules)
        self.rules, self.players = rules, players
        self.ranks = list(appraiser.pack)
        self.empty, self.hidden, self.turning, self.symbols = (
            len(self.ranks) + n for n in range(4)
        )
        packs = len(rules.deck(players)) // len(rules.pack)
        self.copies = [packs * copies for copies in appraiser.pack.values()]
        places = {kind: at for at, kind in enumerate((*self.ranks, None, UNSEEN))}
        self._symbols = {card: places[kind] for card, kind in appraiser.kind.items()}
        self._swaps = moves_on("swap", tuple(range(1, rules.slots + 1)))

    def plans(self, view: View) -> Plans:
        """Return every plan that is open to the seat."""
        mine, theirs, top, held, rest = self._parts(view)
        ending = _BYTE[OPENING if view.phase == "opening" else TURN_OVER] + rest
        plans = Plans([], [])
        add_moves, add_position = plans.moves.append, plans.positions.append

        def add_swaps(card: bytes, *first: Move) -> None:
            for at, leaving in enumerate(mine):
                if leaving != self.empty:
                    add_moves((*first, self._swaps[at]))
                    add_position(
                        mine[:at] + card + mine[at + 1 :] + theirs + _BYTE[leaving] + ending
                    )

        def add_flips(flips: tuple[Move, ...], top: bytes, *first: Move) -> None:
            for flip in flips:
                at = slot_of(flip) - 1
                turned = _BYTE[self.turning if mine[at] == self.hidden else mine[at]]
                add_moves((*first, flip))
                add_position(mine[:at] + turned + mine[at + 1 :] + theirs + top + ending)

        if view.phase == "turn":
            add_moves((DRAW,))
            add_position(mine + theirs + _BYTE[self.hidden] + _BYTE[DRAWING] + rest)
            if view.discards:
                add_swaps(top, TAKE)
            if KNOCK in view.legal:
                add_moves((KNOCK,))
                add_position(mine + theirs + top + _BYTE[KNOCKING] + rest)
        elif view.phase == "place":
            add_swaps(held)
            face_down = view.face_down[view.seat - 1]
            if DISCARD in view.legal and face_down and self.rules.after_discard == "flip":
                add_flips(moves_on("flip", face_down), held, DISCARD)
            elif DISCARD in view.legal:
                add_moves((DISCARD,))
                add_position(mine + theirs + held + ending)
        else:
            add_flips(view.legal, top)
        return plans

    def _parts(self, view: View) -> tuple[bytes, bytes, bytes, bytes, bytes]:
        symbol, seat = self._symbols.__getitem__, view.seat
        try:
            grids = [bytes(map(symbol, grid)) for grid in view.grids]
            pile = bytes(map(symbol, view.discards))
            held = _BYTE[symbol(view.held)] if view.held else b""
        except KeyError as error:
            raise GolfError(
                f"the view holds {error}, which is not a card in {view.rules.name}"
            ) from None
        mine, theirs = grids[seat - 1], b"".join(grids[seat:] + grids[: seat - 1])
        seen = mine + theirs + pile + held
        counts = [copies - seen.count(rank) for rank, copies in enumerate(self.copies)]
        if min(counts) < 0:
            rank = self.ranks[counts.index(min(counts))]
            raise GolfError(f"the view holds more cards of rank {rank} than the deck does")
        closer = (view.closed_by - seat) % self.players if view.closed_by else 0
        rest = bytes((min(rounds_played(view), ROUNDS - 1), closer, *counts))
        top = pile[-1:] or _BYTE[self.hidden]  # a typed position may leave the pile out
        return mine, theirs, top, held, rest
