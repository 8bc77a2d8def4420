"""Luck is what a card turned out to be worth, minus the average of all that it could have been.

It is counted at the moment when anyone first sees a card. The way of valuing a card is always
settled before the card is looked at, so luck averages zero however the players play and however
badly positions are valued. Better values only make it explain more of a result.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice

from golfcli.bots.frozen.basic import BasicBot
from golfcli.bots.master.values import values_for
from golfcli.coach.phrases import EQUAL
from golfcli.game.cards import Card
from golfcli.game.chances import Situation
from golfcli.game.endings import Endings
from golfcli.game.hole import Hole, View
from golfcli.game.moves import DRAW, MOVE_KINDS, Move
from golfcli.game.position import EVERYONE
from golfcli.game.scoring import score_hand
from golfcli.game.standings import margins
from golfcli.logs.models import Log
from golfcli.logs.replay import positions

_CASES = 100
"""How many deals of the cards that nobody saw are scored, if there are too many to score all."""
_BATCH = 128
_FOR_GOOD = 0.7
"""A card that spares a player a mistake saves this share of it. The rest is only put off."""


def luck_by_seat(log: Log, *, holes: int | None = None) -> list[float]:
    """Return the points by which the cards favoured each seat, in all or the first `holes`."""
    by_hole = list(islice(luck_by_hole(log), holes))
    return [sum(luck[at] for luck in by_hole) for at in range(len(log.players))]


def luck_by_hole(log: Log, *, as_played: bool = False) -> Iterator[list[float]]:
    """Yield the luck of each hole, by seat.

    A card is worth what the best move makes of it. With `as_played`, a seat is expected to go on
    making as many of `basic`'s mistakes as it has so far, which explains more of a result.
    """
    luck = _Luck(log, as_played)
    for _, in_hole in groupby(positions(log), key=lambda position: position[0].number):
        luck.totals = [0.0] * len(log.players)
        for hole, move in in_hole:
            if not hole.events and hole.rules.start_discard:
                luck.add_first_discard(hole)
            if move is not None:
                luck.add_move(hole, move)
        luck.catch_up()
        yield luck.totals


class _Luck:
    def __init__(self, log: Log, as_played: bool) -> None:
        self._log, self._values = log, values_for(log.rules)
        self._basic = BasicBot() if as_played else None
        self.totals = [0.0] * len(log.players)
        self._waiting: list[tuple[View, float | Move]] = []
        """Views whose value is to be added to their seat's luck this many times, and real views
        with the move that was made in them."""
        self._mistakes: Counter[tuple[int, bool]] = Counter()
        """The mistakes that `basic` would have made, by seat and by whether the seat made them."""

    def catch_up(self) -> None:
        views = [view for view, _ in self._waiting]
        for (view, weight), values in zip(self._waiting, self._values.margins(views), strict=True):
            best, seat = max(values.values()), view.seat
            mistake = best - values[self._basic.choose(view)] if self._basic else 0
            if not isinstance(weight, Move):
                made, avoided = self._mistakes[seat, True], self._mistakes[seat, False]
                share = _FOR_GOOD * made / (made + avoided + 1)
                self.totals[seat - 1] += weight * (best - mistake * share)
            elif mistake > EQUAL:
                self._mistakes[seat, best - values[weight] > mistake / 2] += 1
        self._waiting = []

    def add_first_discard(self, hole: Hole) -> None:
        view, kind_of = hole.view(hole.seat), hole.rules.kind_of
        deck = hole.rules.deck(view.players)
        for kind, copies in Counter(map(kind_of.__getitem__, deck)).items():
            surprise = (kind == kind_of[view.discards[0]]) - copies / len(deck)
            self._waiting.append((view._replace(discards=(kind,)), surprise))

    def add_move(self, hole: Hole, move: Move) -> None:
        if self._basic and hole.phase == "place":
            self._waiting.append((hole.view(hole.seat), move))
        logged = self._log.holes[hole.number - 1]
        is_last = len(hole.events) == len(logged.moves) - 1
        if not (is_last or (MOVE_KINDS[move.kind].card and move.kind not in ("take", "discard"))):
            return
        before = Situation.between_everyone(hole)
        if not (outcomes := before.few_outcomes(move)):
            return  # leaving a move's luck out biases nothing
        endings = Endings(before, seed=f"{len(hole.events)} {before.board.discards}")
        real = before.one_ending([after for _, after in outcomes])
        if real is None:
            faces = [*logged.deck, *chain.from_iterable(logged.reshuffles or ())]
            real = next(after for _, after in outcomes if _shows(after, faces))
            seat = _judge(hole.seat, outcomes[0][1])
            for chance, after in outcomes if len(outcomes) > 1 else ():
                self._add(after, seat, (after is real) - chance, endings)
        if real.over:
            scores = self._log.scores_by_hole[hole.number - 1]
            for at, mean in enumerate(endings.scores(real, _CASES).means):
                self.totals[at] += mean - scores[at]
        if len(self._waiting) >= _BATCH:
            self.catch_up()

    def _add(self, after: Situation, seat: int, weight: float, endings: Endings) -> None:
        view = after.view(seat)
        if after.over:
            self.totals[seat - 1] += weight * margins(endings.scores(after, _CASES).means)[seat - 1]
        elif view.legal:
            self._waiting.append((view, weight))
        elif view.closed_by or not any(view.grid):  # the seat has no more turns
            self.totals[seat - 1] -= weight * score_hand(view.rules, view.grid).score
        else:
            about_to_draw = view._replace(to_move=seat, phase="turn", legal=(DRAW,))
            self._waiting.append((about_to_draw, weight))


def _shows(after: Situation, faces: Sequence[Card]) -> bool:
    return all(after.board.rules.kind_of[faces[number]] == kind for number, kind in after.shown)


def _judge(mover: int, after: Situation) -> int:
    """Return the seat by whose eyes the cards that a move shows are best valued."""
    board = after.board
    public = all(board.seen_by[number] == EVERYONE for number, _ in after.shown)
    thrown = all(number in board.pile for number, _ in after.shown)
    same_sight = len(board.totals) == 2 and after.has_no_secrets
    return board.seat if public and (thrown or same_sight) else mover
