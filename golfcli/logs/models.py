"""The game log, `golf-log` version 1. Every log that is read or written passes through `Log`."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired, Self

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
from golfcli.game.hole import View
from golfcli.game.moves import MOVE_KINDS, Move
from golfcli.game.playable import check_table
from golfcli.game.result import End
from golfcli.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from golfcli.logs import replay
from golfcli.rulesets.model import LoggedRules

FORMAT = "golf-log"
VERSION = 1

_NUMBERS = frozenset(NUMBERS)


def _move_models() -> list[Any]:
    """Make a model for each shape of move, such as `SlotCardMove` for flips and swaps."""
    kinds_with: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for kind, shape in MOVE_KINDS.items():
        kinds_with[tuple(key for key in ("owner", "slot", "card") if getattr(shape, key))] += [kind]
    make_model: Any = TypedDict
    literal: Any = Literal
    return [
        make_model(
            ("".join(map(str.title, keys)) or "Bare") + "Move",
            {"seat": Integer, "move": literal[tuple(kinds)]}
            | {key: CardText if key == "card" else Integer for key in keys},
        )
        for keys, kinds in kinds_with.items()
    ]


# Moves and results stay dictionaries: a log has many, and the engine reads them as they are.
if TYPE_CHECKING:
    LoggedMove = dict[str, Any]
else:
    LoggedMove = Annotated[
        reduce(or_, map(with_config(STRICT), _move_models())), Field(discriminator="move")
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

    def positions(self) -> Iterator[tuple[View, Move]]:
        """Yield every move with the view that its player had.

        >>> from golfcli import play_game
        >>> view, move = next(play_game(["basic", "basic"], seed="1").positions())
        >>> view.seat, view.phase, move in view.legal
        (1, 'opening', True)
        """
        return ((hole.view(hole.seat), move) for hole, move in replay.positions(self) if move)

    def to_json(self) -> dict[str, Any]:
        """Return the log as it was stored, with no default filled in."""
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
