"""The game log, `golf-log` version 1. Every log that is read or written passes through `Log`."""

from functools import cached_property
from typing import Annotated, Any, Literal, NotRequired, Self

from pydantic import Field, field_validator, model_validator, with_config
from typing_extensions import TypedDict

from golfcli.files.field_types import (
    STRICT,
    CardText,
    Digest,
    Integer,
    Items,
    Label,
    Name,
    OptionalLabel,
    StrictModel,
)
from golfcli.files.strict_json import check_limits
from golfcli.game.adjustments import Reason
from golfcli.game.cards import NUMBERS
from golfcli.game.deal import ALGORITHM, Deal
from golfcli.game.errors import RulesError
from golfcli.game.playable import check_table
from golfcli.game.result import End
from golfcli.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from golfcli.rulesets.model import LoggedRules

FORMAT = "golf-log"
VERSION = 1

_NUMBERS = frozenset(NUMBERS)


# Moves and results stay dictionaries: a log has many, and the engine reads them as they are.
@with_config(STRICT)
class SlotAndCardMove(TypedDict):
    seat: Integer
    move: Literal["flip", "peek", "swap", "replace"]
    slot: Integer
    card: CardText


@with_config(STRICT)
class CardMove(TypedDict):
    seat: Integer
    move: Literal["draw", "take", "discard"]
    card: CardText


@with_config(STRICT)
class BareMove(TypedDict):
    seat: Integer
    move: Literal["knock", "pass"]


@with_config(STRICT)
class SlotMove(TypedDict):
    seat: Integer
    move: Literal["pick", "claim", "give"]
    slot: Integer


@with_config(STRICT)
class ReachingCardMove(TypedDict):
    seat: Integer
    move: Literal["look", "snap"]
    owner: Integer
    slot: Integer
    card: CardText


@with_config(STRICT)
class ExchangeMove(TypedDict):
    seat: Integer
    move: Literal["exchange"]
    owner: Integer
    slot: Integer


LoggedMove = Annotated[
    SlotAndCardMove | CardMove | BareMove | SlotMove | ReachingCardMove | ExchangeMove,
    Field(discriminator="move"),
]


@with_config(STRICT)
class LoggedAdjustment(TypedDict):
    seat: Integer
    reason: Reason
    points: Integer


@with_config(STRICT)
class LoggedResult(TypedDict):
    end: End
    closed_by: Integer | None
    layouts: Items[Items[CardText | None]]
    scores: Items[Integer]
    adjustments: NotRequired[Items[LoggedAdjustment]]


class LoggedHole(StrictModel):
    """One hole. Decks are top first, and `result` is null while the hole is in play."""

    first: Integer
    deck: Items[CardText]
    reshuffles: Items[Items[CardText]]
    moves: Items[LoggedMove]
    result: LoggedResult | None

    def cards_named(self) -> set[Any]:
        layouts = self.result["layouts"] if self.result else []
        played = [move.get("card") for move in self.moves]
        return set(self.deck).union(played, *self.reshuffles, *layouts)


class Player(StrictModel):
    """A seat. `bot` is null for a person, else a label that is never run or imported."""

    name: Name
    bot: Label | None


class LoggedDeal(StrictModel):
    """Where the cards came from."""

    algorithm: Literal["sha256-sort-1"]
    commitment: Digest
    seed: Label
    cut: OptionalLabel

    @classmethod
    def of(cls, deal: Deal) -> Self:
        return cls(algorithm=ALGORITHM, commitment=deal.commitment, seed=deal.seed, cut=deal.cut)

    def to_deal(self) -> Deal:
        return Deal(self.seed, self.cut)


class Forfeit(StrictModel):
    """The bot that failed to move, and how."""

    seat: Integer
    reason: Literal["timeout", "crash", "malformed", "illegal"]


class Log(StrictModel):
    """One game of Golf, whole: its rules, its cards and every move."""

    format: Literal["golf-log"]
    version: Annotated[int, Field(ge=VERSION, le=VERSION)]  # Literal[1] would take true and 1.0
    settings: LoggedRules = Field(alias="rules")
    players: Annotated[Items[Player], Field(min_length=FEWEST_PLAYERS, max_length=MOST_PLAYERS)]
    deal: LoggedDeal | None
    holes: Annotated[Items[LoggedHole], Field(max_length=999)]
    status: Literal["finished", "unfinished", "forfeit"]
    forfeit: Forfeit | None
    totals: Items[Integer]
    winners: Items[Integer]
    meta: dict[str, Any] = Field(default_factory=dict)

    @cached_property
    def rules(self) -> Rules:
        return self.settings.to_rules()

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def people(self) -> list[int]:
        """The seats that are not bots."""
        return [seat for seat, player in enumerate(self.players, 1) if player.bot is None]

    @property
    def scores_by_hole(self) -> list[list[int]]:
        return [hole.result["scores"] for hole in self.holes if hole.result]

    def to_json(self) -> dict[str, Any]:
        """The log as it was stored, with no default filled in."""
        return self.model_dump(by_alias=True, exclude_unset=True)

    @field_validator("meta")
    @classmethod
    def _meta_is_within_limits(cls, meta: dict[str, Any]) -> dict[str, Any]:
        check_limits(meta, depth=2)
        return meta

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        try:
            check_table(self.rules, len(self.players))
        except RulesError as error:
            raise ValueError(f"its rules cannot be played: {error}") from None
        for number, hole in enumerate(() if self.rules.numbered else self.holes, 1):
            if bare := hole.cards_named() & _NUMBERS:
                raise ValueError(f"hole {number}: '{min(bare)}' is no card in a pack; add its suit")
        return self
