"""The settings that make up a rule set. Each is declared once, here.

The models that check logs and rules files, their JSON Schemas and the commented rules template
are all generated from these declarations. The defaults are the six-card game.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Literal, NoReturn, TypeAlias, TypeVar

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


class FrozenDict(dict[str, _T]):
    """A dict that cannot be changed. Unlike `MappingProxyType`, it pickles and converts to JSON."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError(
            'rules cannot be changed; make new ones, as in load_rules(name, ["jokers=0"])'
        )

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


def _setting(default: _T, about: str, within: tuple[int, int] | None = None) -> _T:
    """Declare a setting that every log includes. `within` bounds a number, or a map's numbers."""
    metadata = {"about": about, "within": within, "house": False}
    return field(default_factory=lambda: default, metadata=metadata)


def _house(default: _T, about: str, within: tuple[int, int] | None = None) -> _T:
    """Declare a setting that is off by default. Logs omit it when off, and keep their receipts."""
    metadata = {"about": about, "within": within, "house": True}
    return field(default_factory=lambda: default, metadata=metadata)


_SIX_CARD_VALUES = dict(zip(RANKS, (1, -2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 0), strict=True))


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Every setting of a game. The attributes are the keys of a rules file, and are read-only.

    >>> from golfcli import load_rules
    >>> rules = load_rules("skyjo")
    >>> rules.rows, rules.columns, rules.target, rules.values["-2"]
    (3, 4, 100, -2)
    """

    name: str = _setting("six-card", "What these rules are called.")
    rows: int = _setting(2, "Rows in each grid.", (1, 4))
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
    first_turn: Literal["usual", "highest", "closer"] = _house(
        "usual",
        "Who takes the first turn: the seat that opened first, the highest opening cards, "
        "or the last hole's closer (the highest opening cards if there was none).",
    )
    flip_turn: bool = _house(False, "Whether turning up a card may be a whole turn.")
    matches: tuple[Match, ...] = _house(
        ("columns",), "What can match: lines all of one rank, or pairs wherever they lie."
    )
    rows_leave: bool = _house(False, "Whether a matched row leaves too, as a matched column does.")
    wild: tuple[str, ...] = _house((), "Ranks or cards that match any other card.")
    match_values: Mapping[str, int] = _house(
        {}, "What a match of a rank scores instead of 0, such as {JK: -5} for two jokers.", POINTS
    )
    set_bonus: int = _house(0, "Points for two matched columns of one rank.", (-999, 0))
    set_points: Mapping[str, int] = _house(
        {}, "Points by the number of matched columns of one rank, such as {2: -10}.", (-999, 0)
    )
    zero_hand: int | None = _house(None, "A hand of exactly this many points scores 0.", (1, 999))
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
    reset_once: bool = _house(False, "Whether each player's total can drop only once in a game.")
    game_tie: Literal["shared", "closer-loses"] = _house(
        "shared", "Equal totals share the win, or the last hole's closer loses it."
    )
    powers: Mapping[str, Power] = _house(
        {}, "The power of a rank or card that is drawn from the stock and thrown away."
    )
    multi_swap: bool = _house(False, "Whether the held card may replace two to four equal cards.")
    snapping: bool = _house(False, "Whether any card of a discard's rank may be thrown after it.")
    closer_protected: bool = _house(False, "The closer cannot snap and cannot be a target.")

    def __post_init__(self) -> None:
        for key, value in vars(self).items():
            object.__setattr__(self, key, _frozen(value))

    def __hash__(self) -> int:
        # Caches hash rules on every move, so use just a few cheap settings.
        return hash((self.name, self.rows, self.columns))

    @cached_property
    def slots(self) -> int:
        """How many cards a grid is dealt."""
        return self.rows * self.columns

    @cached_property
    def pack(self) -> tuple[Card, ...]:
        """The cards of one pack, in their order before the shuffle."""
        numbers = sorted(self.numbered, key=int)
        numbered = tuple(number for number in numbers for _ in range(self.numbered[number]))
        return (numbered or PACK) + (JOKER,) * self.jokers

    @cached_property
    def ranks(self) -> tuple[str, ...]:
        """The ranks in the pack, in its order."""
        return tuple(dict.fromkeys(map(rank_of, self.pack)))

    def deck(self, players: int) -> tuple[Card, ...]:
        """Return every card in play at a table of this size, unshuffled."""
        extra = self.extra_deck_from is not None and players >= self.extra_deck_from
        return self.pack * (self.decks + extra)

    @cached_property
    def points(self) -> Mapping[Card, int]:
        """The value of each card in the pack, and of each of its bare ranks."""
        by_rank = {rank: self.values[rank] for rank in self.ranks}
        by_card = {card: self.values.get(card, by_rank[rank_of(card)]) for card in self.pack}
        return FrozenDict(by_rank | by_card)

    @cached_property
    def kind_of(self) -> Mapping[Card, Card]:
        """The kind of each card and bare rank. Cards of one kind play alike.

        A card's kind is its rank, unless the rules single that card out. Then it is the first card
        of that rank that plays as it does, so both of Cambio's black kings are of the kind `KS`.
        """
        first: dict[tuple[object, ...], Card] = {}

        def kind(card: Card) -> Card:
            traits = rank_of(card), self.points[card], self.power_of(card), self.is_wild(card)
            return first.setdefault(traits, card)

        return FrozenDict({card: kind(card) for card in self.points})  # the ranks come first

    @cached_property
    def kinds(self) -> tuple[Card, ...]:
        """The kinds of card in the pack, in its order."""
        return tuple(dict.fromkeys(self.kind_of[card] for card in self.pack))

    @cached_property
    def columns_match(self) -> bool:
        """Whether a column can be a match. A column of one card cannot."""
        return self.matched_column != "count" and "columns" in self.matches and self.rows > 1

    @property
    def turns_cards_up(self) -> bool:
        """Whether a turn can leave another card face up in a grid."""
        return self.swapped_in == "up" or self.after_discard != "nothing" or self.flip_turn

    @property
    def cards_leave_singly(self) -> bool:
        """Whether a card can leave a grid without the rest of its line."""
        return self.multi_swap or self.snapping

    def is_wild(self, card: Card) -> bool:
        """Return whether this card matches any other."""
        return card in self.wild or rank_of(card) in self.wild

    def power_of(self, card: Card) -> Power | None:
        """Return the power that this card has when it is drawn and discarded, if any."""
        return self.powers.get(card) or self.powers.get(rank_of(card))

    @cached_property
    def only_plain_columns(self) -> bool:
        """Whether only columns match, with no wild card and no points of their own."""
        extras = (self.set_bonus, self.set_points, self.match_values, self.wild)
        return self.matches == ("columns",) and not any(extras)

    @cached_property
    def features(self) -> tuple[str, ...]:
        """The settings in use that add kinds of move. A bot must support each of them."""
        return tuple(feature for feature in FEATURES if getattr(self, feature))

    def to_json(self) -> dict[str, Any]:
        """Return the settings as they are written in logs and sent to bots."""
        return {
            setting.name: _plain(getattr(self, setting.name))
            for setting in fields(self)
            if not setting.metadata["house"]
            or getattr(self, setting.name) != getattr(SIX_CARD, setting.name)
        }

    @classmethod
    def from_json(cls, settings: Mapping[str, Any]) -> "Rules":
        """Make rules from settings that have already been validated."""
        return cls(**settings)

    def differences(self, other: "Rules") -> dict[str, tuple[Any, Any]]:
        """Map each setting that differs, except the name, to our value and the other's."""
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
    if isinstance(value, Mapping):
        return FrozenDict(value)
    return tuple(value) if isinstance(value, list) else value


def _unordered(value: Any) -> Any:
    return sorted(value) if isinstance(value, tuple) else value


SIX_CARD = Rules()
SETTINGS = tuple(setting.name for setting in fields(Rules))
FEATURES = ("powers", "multi_swap", "snapping")
