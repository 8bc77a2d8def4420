"""Many games in step, with the observations, actions and rewards of `GolfEnv`."""

from collections.abc import Sequence
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray

from golfcli.game.cards import UNSEEN, Card
from golfcli.game.deal import clean_seed, digest, new_seed
from golfcli.game.errors import GolfError, IllegalMoveError
from golfcli.game.game import GameState
from golfcli.game.standings import margins
from golfcli.game.text import listed, quoted
from golfcli.logs.models import Log
from golfcli.logs.writer import build_log
from golfcli.rl.actions import all_actions
from golfcli.rl.array_rules import (
    FACE_UP,
    SEEN_BY_ALL,
    SEEN_BY_OWNER,
    VISIBILITIES,
    Array,
    ArrayGames,
    check_settings,
)
from golfcli.rl.encoding import checked_players
from golfcli.rl.environment import agents_at
from golfcli.rl.features import FACE_DOWN, PHASES, Features, scaled_lead
from golfcli.rulesets.lookup import RulesSource, load_rules

_BLOCK = 256
"""Observations are written for this many games at a time, so that the work stays in the cache."""


class _Record:
    """All that is needed to play one game again."""

    def __init__(self) -> None:
        self.shuffles: list[bytes] = []
        self.actions: list[int] = []


class Batch:
    """Plays `size` games in step. A finished game starts again.

    >>> batch = Batch("six-card", size=1000, seed=1)
    >>> batch.observations().shape, batch.masks().shape
    ((1000, 287), (1000, 23))
    >>> rewards, done = batch.step(batch.masks().argmax(axis=1))
    >>> rewards.shape, done.shape
    ((1000, 2), (1000,))
    """

    def __init__(
        self,
        rules: RulesSource = "six-card",
        players: int = 2,
        *,
        size: int,
        seed: int | str | None,
        record: bool = False,
    ) -> None:
        self.rules = load_rules(rules)
        check_settings(self.rules)
        self.players = checked_players(self.rules, players)
        if not isinstance(size, int | Integral) or size < 1:
            raise GolfError(f"size is {quoted(repr(size))}; give a number of games, such as 1024")
        self.size = int(size)
        text = new_seed() if seed is None else clean_seed(str(seed))
        self._random_bits = np.random.PCG64(int(digest(text), 16))
        self._actions = all_actions(self.rules, self.players)
        self._records = [_Record() for _ in range(self.size)] if record else []
        self._finished: list[_Record] = []
        self._features = features = Features(self.rules, self.players)
        self._games = ArrayGames(
            self.rules, self.players, self.size, features.kind_of, self._shuffle
        )
        self._legal = self._games.legal()
        self._own_rows, self._rival_rows = map(self._rows_seen, (SEEN_BY_OWNER, SEEN_BY_ALL))

    @property
    def seats(self) -> NDArray[np.intp]:
        """For each game, the seat to move, counting from 1."""
        return self._games.seat.astype(np.intp) + 1

    def masks(self) -> NDArray[np.int8]:
        """Return a row for each game, with a 1 for each legal action."""
        return self._legal.view(np.int8).T.copy()

    def observations(self) -> NDArray[np.float32]:
        """Return a row for each game: the vector that `GolfEnv` gives the seat to move."""
        rows, rest = self._card_rows().T, self._other_numbers().T
        observations = np.empty((self.size, self._features.size), np.float32)
        scratch = np.empty_like(observations[:_BLOCK])
        split = self._features.size - rest.shape[1]
        for start in range(0, self.size, _BLOCK):
            block = slice(start, start + _BLOCK)
            cards = self._features.table.take(rows[block], axis=0)
            # A large batch outgrows the cache, and then one unbroken write is faster than two.
            whole_rows = scratch[: len(cards)]
            np.concatenate((cards.reshape(-1, split), rest[block]), axis=1, out=whole_rows)
            observations[block] = whole_rows
        return observations

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Make one move in every game. Return each seat's reward, and which games have finished.

        If any action is illegal, this raises `GolfError` and no game moves.
        """
        checked = self._checked(actions)
        if self._records:
            for record, action in zip(self._records, checked.tolist(), strict=True):
                record.actions.append(action)
        rewards, done = np.zeros((self.size, self.players)), np.zeros(self.size, bool)
        scored = self._games.play(checked)
        if len(scored):
            scores, done[scored] = self._games.score(scored)
            rewards[scored] = np.transpose(margins(list(scores)))
            for game in done.nonzero()[0] if self._records else ():
                self._finished.append(self._records[game])
                self._records[game] = _Record()
            self._games.deal(scored)
        self._legal = self._games.legal()
        return rewards, done

    def logs(self) -> list[Log]:
        """Return the games that have finished since the last call, in the order they finished."""
        if not self._records:
            raise GolfError("this Batch keeps no logs; make it with record=True")
        logs = [self._replayed(record) for record in self._finished]
        self._finished = []
        return logs

    def _shuffle(self, games: Array, cards: Array) -> Array:
        """Return the cards in a random order for each game. A sort is faster than `permuted`."""
        tickets = self._random_bits.random_raw((len(games), len(cards)))
        tickets <<= np.uint64(8)
        tickets |= cards
        tickets.sort(axis=1)
        shuffled: Array = tickets.astype(np.uint8)
        if self._records:
            for game, order in zip(games, shuffled, strict=True):
                self._records[game].shuffles.append(order.tobytes())
        return shuffled

    def _checked(self, given: ArrayLike) -> Array:
        """Return the actions as an array, or raise `GolfError` unless every one is legal."""
        try:
            actions = np.asarray(given)
        except ValueError:  # a ragged list
            actions = np.asarray(given, object)
        if actions.shape != (self.size,) or actions.dtype.kind not in "iu":
            raise GolfError(
                f"step needs {self.size} whole numbers, one action for each game, "
                f"but got {actions.dtype} values of shape {actions.shape}"
            )
        numbers = actions.astype(np.intp, copy=False)
        legal = self._legal.take(numbers * self.size + self._games.all_games, mode="clip")
        legal &= (numbers >= 0) & (numbers < len(self._actions))
        if not legal.all():
            game = legal.argmin()
            allowed = (f"{n} ({self._actions[n]})" for n in self._legal[:, game].nonzero()[0])
            raise IllegalMoveError(
                f"game {game}: {actions[game]} is not a legal action; "
                f"its mask allows {listed(allowed, 'or')}"
            )
        return numbers

    def _rows_seen(self, most_hidden: int) -> Array:
        """Return the row of the features' table for each card, by its visibility.

        The viewer sees the cards that are no more hidden than `most_hidden`.
        """
        row_of = self._features.row_of
        rows = [
            row_of[card if visibility <= most_hidden else UNSEEN]
            + FACE_DOWN * (visibility != FACE_UP)
            for card in self._games.card_names
            for visibility in VISIBILITIES
        ]
        return np.array(rows, np.uint16).reshape(-1, len(VISIBILITIES))

    def _card_rows(self) -> Array:
        """Return the table's row for each place of each grid, the held card and the top discard."""
        games, rows = self._games, []
        places = games.cards * np.uint16(len(VISIBILITIES)) + games.visibility
        for ahead, hands in enumerate(games.hands_from(games.seat, games.all_games)):
            seen = self._rival_rows if ahead else self._own_rows
            rows.append(seen.take(places.take(hands, axis=1)))
        face_up = self._own_rows[:, FACE_UP]
        return np.vstack([*rows, face_up.take(games.held), face_up.take(games.top_discards())])

    def _other_numbers(self) -> Array:
        """Return the rest of the vector, in the order of `Features.of`, as one column per game."""
        games, features, rules = self._games, self._features, self.rules
        parts = [games.discarded / np.array(features.copies, np.float32)[:, None]]
        order = games.seats_from(games.seat)
        totals = games.totals.take(order * self.size + games.all_games)
        for seats, lead in zip(order, scaled_lead(totals - totals[0]), strict=True):
            parts += [seats == games.seat, seats == games.first, seats == games.closer, lead]
        parts += [
            games.phase == np.arange(len(PHASES), dtype=np.uint8)[:, None],
            games.stock_size / features.deck_size,
            games.turns_left / (rules.turn_limit * self.players),
            (games.holes_played + 1) / rules.holes,
        ]
        # Rows whose length is a power of two evict each other from the cache when transposed.
        parts = [np.atleast_2d(part) for part in parts]
        padded = np.empty((sum(map(len, parts)), self.size + 16), np.float32)
        return np.concatenate(parts, out=padded[:, : self.size])

    def _replayed(self, record: _Record) -> Log:
        """Have the referee play a recorded game again, and return its log."""
        names, shuffles = self._games.card_names, iter(record.shuffles)

        def shuffle(hole: int, round_: int, cards: Sequence[Card]) -> list[Card]:
            return [str(names[card]) for card in next(shuffles)]

        game, actions = GameState(self.rules, self.players, shuffle), iter(record.actions)
        for hole in game.holes_to_play():
            while hole.legal:
                hole.play(self._actions[next(actions)])
        return build_log(game, agents_at(self.players), None)
