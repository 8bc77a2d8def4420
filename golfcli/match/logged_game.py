"""Recognises a log as one game of a match. Nothing in a log is ever run or imported."""

from typing import Annotated, NamedTuple

from pydantic import ConfigDict, Field, ValidationError

from golfcli.files.field_types import Items, Label, Name, StrictModel
from golfcli.files.problems import NEWER, first_problem
from golfcli.game.deal import match_deal
from golfcli.game.errors import GolfError
from golfcli.game.result import Result
from golfcli.logs.models import Log
from golfcli.match.outcome import Fault, GameOutcome
from golfcli.match.plan import MATCH_VERSION, MOST_DEALS, Match, seating


class _Identity(StrictModel):
    version: int
    seed: Label
    deals: Annotated[int, Field(ge=1, le=MOST_DEALS)]
    bots: Items[Name]
    sequential_gate: float | None


class _Meta(StrictModel):
    model_config = ConfigDict(extra="ignore")

    match: _Identity
    deal: Annotated[int, Field(ge=1)]
    rotation: Annotated[int, Field(ge=1)]


class Place(NamedTuple):
    """Where a game stands in its match."""

    deal: int
    rotation: int


def identify(log: Log, source: str) -> tuple[Match, Place]:
    """The match and place that a log claims, if its cards and seats bear the claim out."""
    meta = _meta_of(log, source)
    identity, seats = meta.match, len(log.players)
    if meta.deal > identity.deals or meta.rotation > seats:
        raise GolfError(f"{source}: its match has no deal {meta.deal}, rotation {meta.rotation}")
    seated = seating(seats, meta.deal, meta.rotation)
    players = [log.players[seated.index(bot)] for bot in range(seats)]
    cards = log.deal.to_deal() if log.deal else None
    if [bot.name for bot in players] != identity.bots or cards != match_deal(
        identity.seed, meta.deal
    ):
        raise GolfError(
            f"{source}: its cards or seats are not those of deal {meta.deal} of its match; "
            "get an unchanged copy"
        )
    if log.status == "unfinished":
        raise GolfError(f"{source}: it is unfinished, as no game of a match is")
    names, labels = tuple(identity.bots), tuple(bot.bot or "" for bot in players)
    match = Match(names, labels, log.rules, identity.seed, identity.deals, identity.sequential_gate)
    return match, Place(meta.deal, meta.rotation)


def outcome_of(log: Log) -> GameOutcome:
    """The log must have passed its audit."""
    results = [Result.from_json(hole.result) for hole in log.holes if hole.result]
    fault = Fault(log.forfeit.seat, log.forfeit.reason) if log.forfeit else None
    return GameOutcome.of(results, log.winners, fault)


def _meta_of(log: Log, source: str) -> _Meta:
    claimed = log.meta.get("match")
    if not isinstance(claimed, dict):
        raise GolfError(f"{source}: it is no game of a match; give logs from golfcli match --logs")
    if claimed.get("version") != MATCH_VERSION:
        raise GolfError(f"{source}: its match is of an unknown version; {NEWER}")
    try:
        return _Meta.model_validate(log.meta)
    except ValidationError as error:
        raise GolfError(f"{source}: meta, {first_problem(error, from_golfcli=True)}") from None
