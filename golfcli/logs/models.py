"""The game log, `golf-log` version 1. Every log that is read or written passes through `Log`."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from golfcli.files.field_types import (
    Digest,
    Integer,
    Items,
    Label,
    Name,
    OptionalLabel,
    StrictModel,
)
from golfcli.files.strict_json import check_limits
from golfcli.game.cards import NUMBERS
from golfcli.game.deal import ALGORITHM, JOINT_ALGORITHM, Deal, JointDeal
from golfcli.game.errors import RulesError
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.game.rule_checks import check_table
from golfcli.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from golfcli.game.standings import Standings
from golfcli.logs.hole_models import LoggedHole
from golfcli.logs.hole_replay import Context, HoleReplay
from golfcli.rulesets.model import LoggedRules

FORMAT = "golf-log"
VERSION = 1

_NUMBERS = frozenset(NUMBERS)


class Player(StrictModel):
    """A seat. `bot` is null for a person, else a label that is never run or imported."""

    name: Name
    bot: Label | None


class LoggedDeal(StrictModel):
    """The seed and the cut that the cards came from."""

    algorithm: Literal["sha256-sort-1"]
    commitment: Digest
    seed: Label
    cut: OptionalLabel

    @classmethod
    def of(cls, deal: Deal) -> Self:
        return cls(algorithm=ALGORITHM, commitment=deal.commitment, seed=deal.seed, cut=deal.cut)

    def to_deal(self) -> Deal:
        return Deal(self.seed, self.cut)


class DealShare(StrictModel):
    """One machine's part in a joint deal. `seed` is null until that machine has revealed it."""

    commitment: Digest
    seed: Label | None


class LoggedJointDeal(StrictModel):
    """The seeds that together dealt an online game: one for each machine, the host's first."""

    algorithm: Literal["sha256-sort-joint-1"]
    shares: Annotated[Items[DealShare], Field(min_length=2, max_length=MOST_PLAYERS)]

    @classmethod
    def of(cls, deal: JointDeal) -> Self:
        pairs = zip(deal.commitments, deal.seeds, strict=True)
        shares = [DealShare(commitment=commitment, seed=seed) for commitment, seed in pairs]
        return cls(algorithm=JOINT_ALGORITHM, shares=shares)

    def to_deal(self) -> JointDeal:
        commitments = tuple(share.commitment for share in self.shares)
        return JointDeal(commitments, tuple(share.seed for share in self.shares))


class Forfeit(StrictModel):
    """The bot that failed to move, and how."""

    seat: Integer
    reason: Literal["timeout", "crash", "malformed", "illegal"]


class Log(StrictModel):
    """One game of Golf, whole: its rules, its cards and every move.

    >>> from golfcli import play_game
    >>> log = play_game(["basic", "random"], seed="1")
    >>> log.names, log.status, len(log.holes)
    (['Player 1', 'Player 2'], 'finished', 9)
    """

    # The schema would otherwise be described by the whole docstring, with its Python example.
    model_config = ConfigDict(
        json_schema_extra={
            "description": "One game of Golf, whole: its rules, its cards and every move."
        }
    )

    format: Literal["golf-log"]
    version: Annotated[int, Field(ge=VERSION, le=VERSION)]  # Literal[1] would take true and 1.0
    settings: LoggedRules = Field(alias="rules")
    players: Annotated[Items[Player], Field(min_length=FEWEST_PLAYERS, max_length=MOST_PLAYERS)]
    deal: Annotated[LoggedDeal | LoggedJointDeal, Field(discriminator="algorithm")] | None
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
    def single_deal(self) -> Deal | None:
        """The seed and the cut, if the cards came from one seed."""
        return self.deal.to_deal() if isinstance(self.deal, LoggedDeal) else None

    @property
    def shares(self) -> Sequence[DealShare | LoggedDeal]:
        """Each commitment with its seed: one for each machine of an online game, or else one."""
        deal = self.deal
        return deal.shares if isinstance(deal, LoggedJointDeal) else [deal] if deal else []

    @property
    def awaits_seeds(self) -> bool:
        """Whether this is an online game in which some machine's seed is still secret."""
        return any(share.seed is None for share in self.shares)

    @property
    def is_seeded(self) -> bool:
        """Whether the log has all that it takes to work out every card."""
        return self.deal is not None and not self.awaits_seeds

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
        steps = (step for replay in self.replays(whole_stock=True) for step in replay.legal_steps())
        return ((hole.view(hole.seat), move) for hole, move in steps if move)

    def replays(self, *, reveal: bool = False, whole_stock: bool = False) -> Iterator[HoleReplay]:
        """Yield a replay for each hole. These follow a faulty log as far as it can be followed."""
        deal = self.deal.to_deal() if self.deal and self.is_seeded else None
        unfinished = self.status == "unfinished"
        context = Context(self.names, deal, self.awaits_seeds, unfinished, reveal, whole_stock)
        standings = Standings.at_start(self.rules, len(self.players))
        for number, hole in enumerate(self.holes, 1):
            replay = HoleReplay(hole, number, standings, context)
            yield replay
            standings = replay.after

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
