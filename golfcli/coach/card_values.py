"""Adds up, for the count of luck, what each card that could have come up would have been worth."""

from collections.abc import Sequence
from typing import TypeAlias

from golfcli.bots.builtin.appraisal import with_own_card
from golfcli.bots.builtin.basic import BasicBot
from golfcli.bots.expert.lookahead import Lookahead
from golfcli.bots.expert.network import network_for
from golfcli.game.cards import Card
from golfcli.game.hole import Hole, View
from golfcli.game.moves import DRAW, TAKE, Move, Spot, moves_on
from golfcli.game.rules import Rules

Weights: TypeAlias = dict[Card, float]
"""For each kind of card, the number by which its value is multiplied."""

LIKE_BASIC = 0.85
"""A player who has placed this share of drawn cards as `basic` would is expected to go on so."""

_BATCH = 200  # positions that the network values at once; more fall out of the processor's cache


class CardValues:
    """Values cards with `expert`'s network where there is one, and with its lookahead elsewhere."""

    def __init__(self, rules: Rules, players: int, with_best_play: bool) -> None:
        self._network = network_for(rules, players)
        self._basic = None if with_best_play else BasicBot()
        self._agreed, self._watched = [2] * players, [2] * players
        self._totals = [0.0] * players
        self._waiting: list[tuple[int, float, int]] = []
        self._positions: list[bytes] = []

    def totals(self) -> list[float]:
        self._value_waiting_positions()
        return self._totals

    def add(self, seat: int, points: float) -> None:
        self._totals[seat - 1] += points

    def watch(self, hole: Hole, move: Move) -> None:
        """Learn how this seat plays."""
        if self._basic and hole.phase == "place" and hole.events[-1].move == DRAW:
            self._watched[hole.seat - 1] += 1
            self._agreed[hole.seat - 1] += move == self._basic.choose(hole.view(hole.seat))

    def add_first_discard(self, hole: Hole, weights: Weights) -> None:
        lookahead = Lookahead(hole.view(hole.seat)._replace(phase="turn", discards=()))
        for kind, weight in weights.items():
            self.add(hole.seat, weight * max(lookahead.placing(kind).values()))

    def add_drawn(self, hole: Hole, weights: Weights) -> None:
        view = hole.view(hole.seat)
        lookahead = None if self._network_suits(view) else Lookahead(view._replace(held=None))
        for kind, weight in weights.items():
            holding = view._replace(held=kind)
            likely = self._likely_move(holding)
            if lookahead is None:
                self._add_plan(holding, weight, (likely,) if likely else ())
            else:
                values = lookahead.placing(kind)
                self.add(view.seat, weight * values.get(likely or DRAW, max(values.values())))

    def add_shown(self, hole: Hole, move: Move, spot: Spot, weights: Weights) -> None:
        """Add a card that this move shows. A swap sends it to the pile; other moves leave it."""
        view, (owner, slot) = hole.view(hole.seat), spot
        if not self._network_suits(view):
            lookahead = Lookahead(view)
            for kind, weight in weights.items():
                swapped = move.kind == "swap"
                cost = lookahead.gift(kind) if swapped else lookahead.score_with(owner, slot, kind)
                self.add(owner, -weight * cost)
        elif move.kind == "swap":
            after = with_own_card(view, slot, view.held)._replace(held=None)
            self._add_swapped_out(after, slot, weights)
        else:
            for kind, weight in weights.items():
                self._add_position(with_own_card(view, slot, kind)._replace(held=None), weight)

    def _add_swapped_out(self, after: View, slot: int, weights: Weights) -> None:
        """Add a card that lands on the pile, by what the next player will do with it."""
        rules, seat = after.rules, after.seat
        face_down = list(after.face_down)
        face_down[seat - 1] = tuple(other for other in face_down[seat - 1] if other != slot)
        rival = after.rivals[0]
        # With more players or with secrets, the mover's view is not the rival's turned round.
        if not (after.players == 2 and rules.swapped_in == "up" and self._plays_like_basic(rival)):
            for kind, weight in weights.items():
                self._add_position(after._replace(discards=(*after.discards, kind)), weight)
            return
        theirs = after._replace(
            seat=rival,
            to_move=rival,
            phase="turn",
            legal=(DRAW, TAKE),
            face_down=tuple(face_down),
            closed_by=None if face_down[seat - 1] else seat,
            turns_left=after.turns_left - 1,
        )
        swaps = moves_on("swap", tuple(at for at, card in enumerate(theirs.grid, 1) if card))
        for kind, weight in weights.items():
            offered, plan = theirs._replace(discards=(*after.discards, kind)), [DRAW]
            if self._likely_move(offered) == TAKE:
                taken = theirs._replace(phase="place", held=kind, legal=swaps)
                plan = [TAKE, self._likely_move(taken) or swaps[0]]
            self._add_plan(offered, weight, plan)

    def _plays_like_basic(self, seat: int) -> bool:
        agrees = self._agreed[seat - 1] >= LIKE_BASIC * self._watched[seat - 1]
        return self._basic is not None and agrees

    def _likely_move(self, view: View) -> Move | None:
        """Return `basic`'s move if the seat plays like it. `None` stands for the best move."""
        return (
            self._basic.choose(view) if self._basic and self._plays_like_basic(view.seat) else None
        )

    def _network_suits(self, view: View) -> bool:
        """In a last turn the lookahead is better, because it is exact."""
        ending = view.closed_by is not None or view.turns_left <= view.players
        return self._network is not None and not ending

    def _add_position(self, view: View, weight: float) -> None:
        assert self._network is not None
        self._add_best_of(view.seat, weight, [self._network.encoder.positions.current(view)])

    def _add_plan(self, view: View, weight: float, start: Sequence[Move]) -> None:
        """Add the value of the best plan that starts with these moves."""
        assert self._network is not None
        moves, positions = self._network.encoder.positions.plans(view)
        if start:
            wanted, length = tuple(start), len(start)
            positions = [positions[at] for at, plan in enumerate(moves) if plan[:length] == wanted]
        self._add_best_of(view.seat, weight, positions)

    def _add_best_of(self, seat: int, weight: float, positions: list[bytes]) -> None:
        self._waiting.append((seat, weight, len(positions)))
        self._positions += positions
        if len(self._positions) >= _BATCH:
            self._value_waiting_positions()

    def _value_waiting_positions(self) -> None:
        if self._network is None or not self._positions:
            return
        encoder, end = self._network.encoder, 0
        means = self._network.predict(encoder.features(encoder.unpack(self._positions)))[0].tolist()
        for seat, weight, count in self._waiting:
            end += count
            self._totals[seat - 1] += weight * max(means[end - count : end])
        self._waiting, self._positions = [], []
