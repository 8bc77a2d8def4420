"""The rules of Golf for many games at once, as NumPy arrays.

This is the only copy of the rules besides the referee in `golfcli.game`, and tests hold it to the
referee move by move. Seats and slots count from 0 here. Games are the last axis of most arrays,
since NumPy is slow along a short one.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from golfcli.game.cards import Card, rank_of
from golfcli.game.errors import RulesError
from golfcli.game.moves import Phase
from golfcli.game.rules import SIX_CARD, Rules
from golfcli.game.scoring import set_points_for
from golfcli.game.text import listed
from golfcli.rl.actions import all_actions

Array: TypeAlias = NDArray[Any]

HOUSE_SETTINGS = (
    "numbered", "max_players", "first_turn", "set_points", "closer_doubles", "closer_tie", "target",
)  # fmt: skip
"""The settings that are played here, besides those that every rule set has."""

OPENING, TURN, PLACE, FLIP = map(get_args(Phase).index, ("opening", "turn", "place", "flip"))
# Who can see a card in a grid. The last three are face down, and differ in who has seen the card.
VISIBILITIES = FACE_UP, SEEN_BY_ALL, SEEN_BY_OWNER, SEEN_BY_NOBODY = range(4)
NO_CARD = 0
NOBODY = -1


def check_settings(rules: Rules) -> None:
    """Raise `RulesError` if the rules use a setting that is not played here."""
    house = [setting.name for setting in fields(Rules) if setting.metadata["house"]]
    changed = rules.differences(SIX_CARD)
    if refused := [name for name in house if name in changed and name not in HOUSE_SETTINGS]:
        raise RulesError(
            f"Batch cannot play {listed(refused, 'or')}, which {rules.name} uses; "
            "use GolfEnv, which plays any rules",
            refused[0],
        )


class ArrayGames:
    """The state of `size` games. A card is an index into `card_names`.

    A hand is one seat of one game, and has the index `game * players + seat`.
    """

    def __init__(
        self,
        rules: Rules,
        players: int,
        size: int,
        kind_of: Mapping[Card, int],
        shuffle: Callable[[Array, Array], Array],
    ) -> None:
        """`shuffle` takes some games and a row of cards, and returns an order for each game."""
        self.rules, self.players, self._shuffle = rules, players, shuffle
        deck = rules.deck(players)
        names = list(dict.fromkeys(deck))
        self.card_names = [None, *names]
        self._deck = np.array([self.card_names.index(card) for card in deck], np.uint8)
        ranks = [rank_of(card) for card in names]
        self._rank = np.array([-1, *map(ranks.index, ranks)], np.int16)
        self._cancels = np.array([False, *(rank not in rules.never_cancel for rank in ranks)])
        self._points = np.array([0, *(rules.points[card] for card in names)], np.int64)
        self._kind = np.array([0, *(kind_of[card] for card in names)])
        self._set_points = np.array([set_points_for(rules, n) for n in range(rules.columns + 1)])

        actions = all_actions(rules, players)
        kinds = [action.kind for action in actions]
        self._spans = {k: slice(kinds.index(k), kinds.index(k) + kinds.count(k)) for k in kinds}
        """The actions of each kind of move."""
        self._move_of = np.array([kinds.index(kind) for kind in kinds], np.int8)
        self._slot_of = np.array([(move.slot or 1) - 1 for move in actions])

        self.all_games, seats = np.arange(size), np.arange(players)
        self._playing_order = (seats + seats[:, None]) % players
        self.cards, self.visibility = np.zeros((2, rules.slots, size * players), np.uint8)
        """By slot, then by hand."""
        self._stock, self._pile = np.zeros((2, size, len(deck)), np.uint8)
        """By game. The stock is the end of its row, top first; the pile is the start, top last."""
        self._row_starts = self.all_games * len(deck)
        self.stock_size, self._pile_size, self.turns_left = np.zeros((3, size), np.intp)
        self.discarded = np.zeros((self._kind.max() + 1, size), np.int16)
        """How many cards of each kind are in the pile."""
        self.held, self.phase, self._left_to_open = np.zeros((3, size), np.uint8)
        self._taken = np.zeros(size, bool)
        """Whether the held card came from the pile."""
        self.seat, self.first, self.closer, self._last_closer = np.full((4, size), NOBODY, np.int8)
        self.holes_played = np.zeros(size, np.intp)
        self.totals = np.zeros((players, size), np.int64)
        self.deal(self.all_games)

    def deal(self, games: Array) -> None:
        """Start the next hole in the games with these indexes."""
        rules, players, dealt = self.rules, self.players, self.rules.slots * self.players
        self._stock[games] = decks = self._shuffle(games, self._deck)
        self.seat[games] = self.first[games] = first = self.holes_played[games] % players
        hands = self.hands_from(first, games)
        self.cards[:, hands] = decks.T[:dealt].reshape(rules.slots, players, -1)
        self.visibility[:, hands] = SEEN_BY_NOBODY
        self.stock_size[games] = len(self._deck) - dealt - 1
        self._start_pile(games, decks[:, dealt])
        self.phase[games], self._left_to_open[games] = OPENING, rules.opening_cards
        self.closer[games], self.turns_left[games] = NOBODY, rules.turn_limit * players
        if not rules.opening_cards:
            self._start_turns(games)

    def seats_from(self, seats: Array) -> Array:
        """Return a column for each seat given: all seats in playing order, starting with it."""
        return self._playing_order.take(seats, axis=1)

    def hands_from(self, seats: Array, games: Array) -> Array:
        """Return a column for each game: its hands in playing order, starting with this seat's."""
        return np.asarray(games * self.players + self.seats_from(seats))

    def top_discards(self) -> Array:
        """Return the top card of each pile."""
        return np.asarray(self._last_in_pile() * (self._pile_size > 0))

    def legal(self) -> Array:
        """Return whether each action is legal, by action and then by game."""
        rules, hands = self.rules, self.all_games * self.players + self.seat
        visibility = self.visibility.take(hands, axis=1)
        face_down = visibility != FACE_UP
        opening, turn, place, flip = (self.phase == code for code in (OPENING, TURN, PLACE, FLIP))
        # The deck has two cards to spare, so a turn can always start with a draw or a take.
        legal = np.zeros((len(self._move_of), len(hands)), bool)
        rows = {kind: legal[span] for kind, span in self._spans.items()}
        rows["draw"][:] = rows["take"][:] = turn
        rows["discard"][:] = place & ~self._taken
        rows["swap"][:] = place
        if rules.matched_column == "remove":
            rows["swap"] &= self.cards.take(hands, axis=1) != NO_CARD
        if rules.ending == "knock":
            rows["knock"][:] = turn & (self.closer == NOBODY)
        rows["flip"][:] = face_down & (flip | opening if rules.opening == "flip" else flip)
        if rules.opening != "flip":
            near = -rules.columns if rules.opening == "peek-near" else 0
            rows["peek"][near:] = opening & (visibility[near:] == SEEN_BY_NOBODY)
        if rules.after_discard == "may-flip":
            rows["pass"][:] = flip
        elif rules.after_discard == "flip-unless-last":
            rows["pass"][:] = flip & (face_down.sum(axis=0, dtype=np.uint8) == 1)
        return legal

    def play(self, actions: Array) -> Array:
        """Make a legal move in every game. Return the indexes of those whose hole has ended."""
        rules, moves = self.rules, self._move_of.take(actions)
        chose = {kind: moves == span.start for kind, span in self._spans.items()}
        hands, slots = self.all_games * self.players + self.seat, self._slot_of.take(actions)
        spots = slots * self.cards.shape[1] + hands

        self._put_down(chose["swap"], chose["discard"], spots)
        self._turn_over(chose["swap"], chose["flip"], chose["peek"], spots)
        self._pick_up(chose["draw"], chose["take"])
        if rules.matched_column == "remove" and rules.columns_match:
            self._remove_matches(chose["swap"] | chose["flip"], hands, slots)

        has_face_down = self.visibility.max(axis=0).take(hands) != FACE_UP
        opening, placing = self.phase == OPENING, chose["draw"] | chose["take"]
        flipping = chose["discard"] & has_face_down & (rules.after_discard != "nothing")
        turn_over = ~(opening | placing | flipping)
        self.phase = _choose(
            (opening, OPENING), (placing, PLACE), (flipping, FLIP), (turn_over, TURN)
        )
        self._go_on_opening(opening)
        if rules.ending == "all-up":
            return self._end_turn(turn_over, closes=~has_face_down)
        has_no_cards = self.cards.max(axis=0).take(hands) == NO_CARD
        return self._end_turn(turn_over, closes=chose["knock"] | has_no_cards)

    # The opening.

    def _go_on_opening(self, opening: Array) -> None:
        self._left_to_open -= opening
        seat_done = opening & (self._left_to_open == 0)
        self._left_to_open += _choose((seat_done, self.rules.opening_cards))
        self._next_seat(seat_done)
        self._start_turns((seat_done & (self.seat == self.first)).nonzero()[0])

    def _start_turns(self, games: Array) -> None:
        self.phase[games] = TURN
        if self.rules.first_turn == "usual":
            return
        hands = self.hands_from(self.first[games], games)
        showing = self._points[self.cards[:, hands]] * (self.visibility[:, hands] == FACE_UP)
        seats = (self.first[games] + showing.sum(axis=0).argmax(axis=0)) % self.players
        if self.rules.first_turn == "closer":
            seats = np.where(self._last_closer[games] == NOBODY, seats, self._last_closer[games])
        self.seat[games] = seats

    # A turn. `draw`, `swap` and the like say for each game whether that was its move, and `spots`
    # has the flat index in `cards` of the slot that the move names.

    def _pick_up(self, draw: Array, take: Array) -> None:
        for game in (draw & (self.stock_size == 0)).nonzero()[0]:
            self._reshuffle(game)
        self.stock_size -= draw
        drawn = self._stock.take(self._row_starts + (len(self._deck) - 1) - self.stock_size)
        self.held, self._taken = _choose((draw, drawn), (take, self._last_in_pile())), take
        self._resize_pile(self.held, -take.view(np.int8))

    def _put_down(self, swap: Array, discard: Array, spots: Array) -> None:
        old = self.cards.take(spots)
        self.cards.ravel()[spots] = _choose((swap, self.held), (~swap, old))
        self._put_on_pile(_choose((swap, old), (discard, self.held)))

    def _turn_over(self, swap: Array, flip: Array, peek: Array, spots: Array) -> None:
        """Set who can now see the card in each spot."""
        swapped_in: Array | int = FACE_UP
        if self.rules.swapped_in == "down":
            swapped_in = _choose((self._taken, SEEN_BY_ALL), (~self._taken, SEEN_BY_OWNER))
        self.visibility.ravel()[spots] = _choose(
            (swap, swapped_in),
            (flip, FACE_UP),
            (peek, SEEN_BY_OWNER),
            (~(swap | flip | peek), self.visibility.take(spots)),
        )

    def _remove_matches(self, changed: Array, hands: Array, slots: Array) -> None:
        width = self.rules.columns
        column = slots % width + np.arange(0, self.rules.slots, width)[:, None]
        spots = column * self.cards.shape[1] + hands
        cards, face_up = (
            self.cards.take(spots),
            (self.visibility.take(spots) == FACE_UP).all(axis=0),
        )
        leaves = changed & face_up & self._match(cards) & self._cancels.take(cards[0])
        if leaves.any():
            for row in cards:
                self._put_on_pile(row * leaves)
            self.cards.put(spots[:, leaves], NO_CARD)

    def _end_turn(self, turn_over: Array, closes: Array) -> Array:
        self.closer += (turn_over & closes & (self.closer == NOBODY)) * (self.seat - NOBODY)
        self.turns_left -= turn_over
        self._next_seat(turn_over)
        ends = self.seat == self.closer if self.rules.last_turns else self.closer != NOBODY
        return np.flatnonzero(turn_over & (ends | (self.turns_left == 0)))

    def _next_seat(self, moves_on: Array) -> None:
        self.seat += moves_on
        self.seat *= self.seat != self.players

    # The pile.

    def _start_pile(self, games: Array | int, cards: Array) -> None:
        self._pile[games, 0], self._pile_size[games] = cards, 1
        self.discarded[:, games] = 0
        self.discarded[self._kind.take(cards), games] = 1

    def _last_in_pile(self) -> Array:
        """Return the top card of each pile, or any card where the pile is empty."""
        return np.asarray(self._pile.take(self._row_starts + self._pile_size - 1))

    def _put_on_pile(self, cards: Array) -> None:
        """Discard a card in every game. `NO_CARD` is written above the top, but not counted."""
        self._pile.ravel()[self._row_starts + self._pile_size] = cards
        self._resize_pile(cards, cards != NO_CARD)

    def _resize_pile(self, cards: Array, change: Array) -> None:
        self._pile_size += change
        counters = self._kind.take(cards) * len(cards) + self.all_games
        np.add.at(self.discarded.ravel(), counters, change.astype(np.int16))

    def _reshuffle(self, game: int) -> None:
        self.stock_size[game] = count = self._pile_size[game] - 1
        self._stock[game, -count:] = self._shuffle(np.array([game]), self._pile[game, :count])[0]
        self._start_pile(game, self._pile[game, count])

    # The end of a hole.

    def score(self, games: Array) -> tuple[Array, Array]:
        """Score the hole in the games with these indexes.

        Return the scores by seat and game, and whether each game is over. A game that is over
        starts again from the next `deal`.
        """
        rules, closers = self.rules, self.closer[games]
        scores = self._hand_scores(games * self.players + np.arange(self.players)[:, None])
        if rules.closer_doubles:
            closed = np.arange(self.players)[:, None] == closers
            best_rival = scores.min(axis=0, where=~closed, initial=np.iinfo(np.int64).max)
            beaten = scores >= best_rival if rules.closer_tie == "loses" else scores > best_rival
            scores += scores * (closed & beaten & (scores > 0))
        totals, holes_played = (
            self.totals.take(games, axis=1) + scores,
            self.holes_played[games] + 1,
        )
        over = holes_played == rules.holes
        if rules.target is not None:
            over |= totals.max(axis=0) >= rules.target
        self.totals[:, games], self.holes_played[games] = totals * ~over, holes_played * ~over
        self._last_closer[games] = np.where(over, NOBODY, closers)
        return scores, over

    def _hand_scores(self, hands: Array) -> Array:
        rules = self.rules
        cards = self.cards.take(hands, axis=1).reshape(rules.rows, rules.columns, *hands.shape)
        matched = self._match(cards) & rules.columns_match
        columns = self._points.take(cards).sum(axis=0) * ~(matched & self._cancels.take(cards[0]))
        scores: Array = columns.sum(axis=0)
        if rules.set_points:
            ranks = self._rank.take(cards[0])
            for rank in np.unique(ranks[matched]):
                scores += self._set_points[(matched & (ranks == rank)).sum(axis=0)]
        return scores

    def _match(self, cards: Array) -> Array:
        """Return whether the cards along the first axis are all of one rank."""
        ranks = self._rank.take(cards)
        return np.asarray((ranks == ranks[0]).all(axis=0))


def _choose(*cases: tuple[Array, Array | int]) -> Array:
    """Return for each game the byte of the one case that holds in it, or 0 if none does.

    Multiplying is several times faster than `np.select`, which branches on every game.
    """
    first, *others = (holds.view(np.uint8) * value for holds, value in cases)
    return sum(others, first)
