"""A rule set is a flat map of settings, each declared once, here.

The models that check logs and rules files, their JSON Schemas and the commented rules template
are all generated from these declarations. The defaults are the six-card game.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Literal, TypeAlias, TypeVar

from golfcli.game.cards import JOKER, PACK, RANKS, Card, rank_of

Power: TypeAlias = Literal[
    "look-own", "look-other", "exchange", "look-exchange", "look-two-exchange"
]
Match: TypeAlias = Literal["columns", "rows", "diagonals", "pairs"]

HOUSE_NAME = "house"
FEWEST_PLAYERS = 2
MOST_PLAYERS = 10
POINTS = (-999, 999)
TOTALS = (-99_999, 99_999)

_T = TypeVar("_T")


def _setting(default: _T, about: str, within: tuple[int, int] | None = None) -> _T:
    """A setting that every log spells out. `within` bounds a number, or a map's numbers."""
    metadata = {"about": about, "within": within, "house": False}
    return field(default_factory=lambda: default, metadata=metadata)


def _house(default: _T, about: str, within: tuple[int, int] | None = None) -> _T:
    """A setting whose default changes nothing, and is left out of logs to keep their receipts."""
    metadata = {"about": about, "within": within, "house": True}
    return field(default_factory=lambda: default, metadata=metadata)


_SIX_CARD_VALUES = dict(zip(RANKS, (1, -2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 0), strict=True))


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Every setting of a game. The attributes are the keys of a rules file."""

    name: str = _setting("six-card", "What these rules are called.")
    rows: int = _setting(2, "Rows in each grid.", (2, 4))
    columns: int = _setting(3, "Columns in each grid.", (1, 6))
    decks: int = _setting(1, "Packs shuffled together.", (1, 4))
    extra_deck_from: int | None = _setting(
        5, "One more pack with this many players or more; null for never.", (2, 10)
    )
    jokers: int = _setting(0, "Jokers to a pack.", (0, 4))
    values: Mapping[str, int] = _setting(
        _SIX_CARD_VALUES, "Points for each rank. An entry for one card (JS) comes first.", POINTS
    )
    opening: Literal["flip", "peek", "peek-near"] = _setting(
        "flip", "Turn the opening cards up, peek at any, or peek in the nearest row."
    )
    opening_cards: int = _setting(2, "How many cards each player opens with.", (0, 23))
    swapped_in: Literal["up", "down"] = _setting("up", "How a card put into a grid lies.")
    after_discard: Literal["flip", "may-flip", "flip-unless-last", "nothing"] = _setting(
        "flip", "What follows throwing a stock card away."
    )
    matched_column: Literal["zero", "remove", "count"] = _setting(
        "zero", "A match scores zero, scores zero and its column leaves, or counts in full."
    )
    never_cancel: tuple[str, ...] = _setting((), "Ranks that keep their points when matched.")
    ending: Literal["all-up", "knock"] = _setting("all-up", "How a player closes a hole.")
    last_turns: bool = _setting(True, "Whether the others get one more turn after the close.")
    holes: int = _setting(9, "Holes in a game; with a target, the most that are played.", (1, 999))
    turn_limit: int = _setting(100, "Turns for each player before a hole is stopped.", (1, 1000))

    numbered: Mapping[str, int] = _house(
        {}, "Numbered cards in place of a pack: how many of each number.", (1, 30)
    )
    max_players: int = _house(MOST_PLAYERS, "The largest table.", (FEWEST_PLAYERS, MOST_PLAYERS))
    start_discard: bool = _house(True, "Whether a card from the deal starts the discard pile.")
    first_player: Literal["rotate", "winner"] = _house(
        "rotate", "Who starts a hole: each seat in turn, or the last hole's winner."
    )
    flip_turn: bool = _house(False, "Whether turning up a card may be a whole turn.")
    matches: tuple[Match, ...] = _house(
        ("columns",), "What can match: lines all of one rank, or pairs wherever they lie."
    )
    set_bonus: int = _house(0, "Points for two matched columns of one rank.", (-999, 0))
    closer_doubles: bool = _house(False, "A closer who is not lowest doubles a positive score.")
    closer_penalty: int = _house(0, "Points added for a closer who is not lowest.", (0, 999))
    closer_bonus: int = _house(0, "Points for a closer who is lowest.", (-999, 0))
    closer_tie: Literal["safe", "wins", "loses"] = _house(
        "safe", "A closer who ties for lowest shares that place, has it alone, or is not lowest."
    )
    scores_zero: Literal["nobody", "closer", "anyone"] = _house(
        "nobody", "Who scores 0 for having the lowest hand."
    )
    kamikaze_hand: tuple[str, ...] = _house((), "The ranks of a hand that scores 0 outright.")
    kamikaze_points: int = _house(0, "What everyone else scores against that hand.", (0, 999))
    target: int | None = _house(None, "The game ends when a total reaches this.", (1, TOTALS[1]))
    total_resets: Mapping[str, int] = _house(
        {}, "Totals that drop when hit exactly, such as {100: 50}.", TOTALS
    )
    game_tie: Literal["shared", "closer-loses"] = _house(
        "shared", "Equal totals share the win, or the last hole's closer loses it."
    )
    powers: Mapping[str, Power] = _house(
        {}, "The power of a rank or card that is drawn from the stock and thrown away."
    )
    multi_swap: bool = _house(False, "Whether the held card may replace two to four equal cards.")
    snapping: bool = _house(False, "Whether any card of a discard's rank may be thrown after it.")
    closer_protected: bool = _house(False, "The closer cannot snap and cannot be a target.")

    def __hash__(self) -> int:
        # The maps cannot be hashed, and a cache needs only that equal rules hash alike.
        return hash((self.name, self.rows, self.columns))

    @cached_property
    def slots(self) -> int:
        """How many cards a grid is dealt."""
        return self.rows * self.columns

    @cached_property
    def pack(self) -> tuple[Card, ...]:
        """One pack, in the order in which it goes into the shuffle."""
        numbers = sorted(self.numbered, key=int)
        numbered = tuple(number for number in numbers for _ in range(self.numbered[number]))
        return (numbered or PACK) + (JOKER,) * self.jokers

    def deck(self, players: int) -> tuple[Card, ...]:
        """Every card in play at a table of this size, unshuffled."""
        extra = self.extra_deck_from is not None and players >= self.extra_deck_from
        return self.pack * (self.decks + extra)

    @cached_property
    def points(self) -> Mapping[Card, int]:
        """The value of each card in the pack, and of each of its bare ranks."""
        by_rank = {rank_of(card): self.values[rank_of(card)] for card in self.pack}
        return by_rank | {card: self.values.get(card, by_rank[rank_of(card)]) for card in self.pack}

    def power_of(self, card: Card) -> Power | None:
        return self.powers.get(card) or self.powers.get(rank_of(card))

    @cached_property
    def features(self) -> tuple[str, ...]:
        """The settings in use that bring new kinds of move, which a bot must know."""
        return tuple(feature for feature in FEATURES if getattr(self, feature))

    def to_json(self) -> dict[str, Any]:
        """The settings as logs and bots get them."""
        return {
            setting.name: _plain(getattr(self, setting.name))
            for setting in fields(self)
            if not setting.metadata["house"]
            or getattr(self, setting.name) != getattr(SIX_CARD, setting.name)
        }

    @classmethod
    def from_json(cls, settings: Mapping[str, Any]) -> "Rules":
        """Rules from settings that were checked where they came in."""
        return cls(**{key: _frozen(value) for key, value in settings.items()})

    def differences(self, other: "Rules") -> dict[str, tuple[Any, Any]]:
        """Each setting but the name in which the two differ: this value, then the other's."""
        pairs = {key: (getattr(self, key), getattr(other, key)) for key in SETTINGS[1:]}
        return {
            key: (_plain(ours), _plain(theirs))
            for key, (ours, theirs) in pairs.items()
            if _unordered(ours) != _unordered(theirs)
        }


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, tuple) else value


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _unordered(value: Any) -> Any:
    return sorted(value) if isinstance(value, tuple) else value


SIX_CARD = Rules()
SETTINGS = tuple(setting.name for setting in fields(Rules))
FEATURES = ("powers", "multi_swap", "snapping")
