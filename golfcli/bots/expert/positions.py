"""The positions that a network values, each packed into a few bytes.

A position is what a plan leads to before chance has its say: the card that a flip will turn up,
that a swap will throw out or that a draw will bring is not known yet.
"""

from typing import NamedTuple

from golfcli.bots.builtin.appraisal import appraiser_for, rounds_played
from golfcli.game.cards import UNSEEN, Card
from golfcli.game.hole import View
from golfcli.game.moves import DISCARD, DRAW, KNOCK, TAKE, Move, moves_on, slot_of
from golfcli.game.rules import Rules

TURN_OVER, DRAWING, OPENING, KNOCKING = range(4)
STAGES = 4
ROUNDS = 12
"""Later rounds look like the last of these."""

_BYTE = [bytes((number,)) for number in range(256)]


class Plans(NamedTuple):
    """Each way to go on until chance or a rival is next: its moves, and where they lead."""

    moves: list[tuple[Move, ...]]
    positions: list[bytes]


class Positions:
    """A position's bytes: the grids from the seat's own on, the top discard, the stage, the
    round, who closed, and the number of unseen cards of each rank.

    A card is a symbol: its rank's place in `ranks`, or else `empty`, `hidden` or `turning`.
    """

    def __init__(self, rules: Rules, players: int) -> None:
        appraiser = appraiser_for(rules)
        self.rules, self.players = rules, players
        self.ranks = list(appraiser.pack)
        self.empty, self.hidden, self.turning, self.symbols = (
            len(self.ranks) + n for n in range(4)
        )
        self.size = players * rules.slots + 4 + len(self.ranks)
        packs = len(rules.deck(players)) // len(rules.pack)
        self.copies = [packs * copies for copies in appraiser.pack.values()]
        places = {kind: at for at, kind in enumerate((*self.ranks, None, UNSEEN))}
        symbols: dict[Card | None, int] = {
            card: places[kind] for card, kind in appraiser.kind.items()
        }
        self._symbol = symbols.__getitem__
        self._swaps = moves_on("swap", tuple(range(1, rules.slots + 1)))

    def plans(self, view: View) -> Plans:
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

    def as_it_stands(self, view: View) -> bytes:
        mine, theirs, top, _, rest = self._parts(view)
        return mine + theirs + top + _BYTE[TURN_OVER] + rest

    def _parts(self, view: View) -> tuple[bytes, bytes, bytes, bytes, bytes]:
        symbol, seat = self._symbol, view.seat
        grids = [bytes(map(symbol, grid)) for grid in view.grids]
        mine, theirs = grids[seat - 1], b"".join(grids[seat:] + grids[: seat - 1])
        pile = bytes(map(symbol, view.discards))
        held = _BYTE[symbol(view.held)] if view.held else b""
        seen = mine + theirs + pile + held
        counts = [copies - seen.count(rank) for rank, copies in enumerate(self.copies)]
        closer = (view.closed_by - seat) % self.players if view.closed_by else 0
        rest = bytes((min(rounds_played(view), ROUNDS - 1), closer, *counts))
        return mine, theirs, pile[-1:], held, rest
