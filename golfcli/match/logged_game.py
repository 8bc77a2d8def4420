"""Logs a game of a match, and recognises one again. Nothing in a log is ever run or imported."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import ConfigDict, Field, ValidationError

from golfcli.files.field_types import Items, Label, Name, StrictModel
from golfcli.files.problems import NEWER, first_problem
from golfcli.game.deal import digest, match_deal
from golfcli.game.errors import GolfError
from golfcli.game.game import GameState
from golfcli.game.result import Result
from golfcli.logs.models import Forfeit, Log, LoggedDeal, Player
from golfcli.logs.writer import build_log
from golfcli.match.luck import game_luck
from golfcli.match.outcome import DealOutcome, Fault, GameOutcome
from golfcli.match.plan import MOST_DEALS, Match, Pairing, Place

VERSION = 1
"""Goes up if the seating, or the meaning of `meta.match` or `meta.tournament`, ever changes."""

_Position = Annotated[int, Field(ge=1)]


class _Identity(StrictModel):
    version: int
    seed: Label
    deals: Annotated[int, Field(ge=1, le=MOST_DEALS)]
    bots: Items[Name]


class _MatchIdentity(_Identity):
    sequential_gate: float | None


class _TournamentIdentity(_Identity):
    labels: Items[Label]
    seats: int
    gauntlet: bool


class _Meta(StrictModel):
    model_config = ConfigDict(extra="ignore")

    match: _MatchIdentity | None = None
    tournament: _TournamentIdentity | None = None
    table: _Position = 1
    deal: _Position
    rotation: _Position
    late_faults: Items[Forfeit] = Field(default_factory=list)
    problems: Items[Label] = Field(default_factory=list)
    checksum: str | None = None


class ReadGame(NamedTuple):
    outcome: GameOutcome
    fingerprint: int


class LoggedGame(NamedTuple):
    """A log, and what it says about its match."""

    log: Log
    source: str
    match: Match
    place: Place
    late_faults: tuple[Fault, ...]
    problems: tuple[str, ...]
    checksum: str | None
    """The first release wrote none."""

    @property
    def fingerprint(self) -> int:
        """A hash of the moves and faults. With the same cards, all else follows from them."""
        made = (move for hole in self.log.holes for move in hole.moves)
        moves = tuple(f"{move['move']} {move.get('owner')} {move.get('slot')}" for move in made)
        return hash((moves, self.log.forfeit and self.log.forfeit.reason, self.late_faults))

    def require_unedited(self) -> None:
        if self.checksum not in (None, _checksum(self.match, self.place, self.late_faults)):
            raise GolfError(
                f"{self.source}: its bots, rules, number of deals or faults were edited after the "
                f"{self.match.kind} was played; get an unchanged copy"
            )

    def summed_up(self, *, with_luck: bool) -> ReadGame:
        """Sum up the game, which must have passed its audit."""
        log = self.log
        results = [Result.from_json(hole.result) for hole in log.holes if hole.result]
        forfeit = Fault(log.forfeit.seat, log.forfeit.reason) if log.forfeit else None
        outcome = GameOutcome.of(results, log.winners, forfeit)._replace(
            late_faults=self.late_faults,
            luck=game_luck(log) if with_luck else (),
            problems=self.problems,
        )
        return ReadGame(outcome, self.fingerprint)


def game_log(match: Match, place: Place, game: GameState, outcome: GameOutcome) -> Log:
    players = [Player(name=match.names[bot], bot=match.labels[bot]) for bot in match.seated(*place)]
    meta = _meta(match, place, outcome.late_faults)
    meta["checksum"] = _checksum(match, place, outcome.late_faults)
    if outcome.problems:  # they change no figure, so the checksum leaves them out
        meta["problems"] = list(outcome.problems)
    forfeit = Forfeit(**outcome.forfeit._asdict()) if outcome.forfeit else None
    return build_log(game, players, match_deal(match.seed, place.deal), forfeit=forfeit, meta=meta)


def identify(log: Log, source: str) -> LoggedGame:
    """Return the match and place that a log claims, after checking its cards and seats."""
    meta = _read_meta(log, source)
    place = Place(meta.table, meta.deal, meta.rotation)
    match = _claimed_match(log, meta, source)
    if place.table > len(match.tables) or place.deal > match.deals or place.rotation > match.seats:
        raise GolfError(
            f"{source}: its {match.kind} has no {match.described(place)}, rotation {place.rotation}"
        )
    players = [(player.name, player.bot or "") for player in log.players]
    due = [(match.names[bot], match.labels[bot]) for bot in match.seated(*place)]
    cards = log.deal.to_deal() if log.deal else None
    late_faults = tuple(Fault(fault.seat, fault.reason) for fault in meta.late_faults)
    seats_exist = all(1 <= fault.seat <= match.seats for fault in late_faults)
    if players != due or cards != match_deal(match.seed, place.deal) or not seats_exist:
        raise GolfError(
            f"{source}: its cards or seats are not those of {match.described(place)} of its "
            f"{match.kind}; get an unchanged copy"
        )
    if log.status == "unfinished":
        raise GolfError(f"{source}: it is unfinished, and a {match.kind} finishes every game")
    return LoggedGame(log, source, match, place, late_faults, tuple(meta.problems), meta.checksum)


def deal_outcome(place: Place, games: Sequence[ReadGame]) -> DealOutcome:
    repeated = len({game.fingerprint for game in games}) == 1
    return DealOutcome(place.table, place.deal, tuple(game.outcome for game in games), repeated)


def build_models() -> None:
    """Build the models that logging uses, which Pydantic would otherwise do on first use."""
    for model in (Player, Forfeit, LoggedDeal, Log):
        model.model_rebuild()


def _meta(match: Match, place: Place, late_faults: Sequence[Fault]) -> dict[str, Any]:
    identity = {
        "version": VERSION,
        "seed": match.seed,
        "deals": match.deals,
        "bots": [*match.names],
    }
    meta: dict[str, Any]
    if match.pairing:
        identity |= {"labels": list(match.labels), **match.pairing._asdict()}
        meta = {"tournament": identity, "table": place.table}
    else:
        meta = {"match": identity | {"sequential_gate": match.sequential_gate}}
    meta |= {"deal": place.deal, "rotation": place.rotation}
    return meta | ({"late_faults": [f._asdict() for f in late_faults]} if late_faults else {})


def _checksum(match: Match, place: Place, late_faults: Sequence[Fault]) -> str:
    """Hash all that an audit cannot check. It shows an edit, but anyone can compute a new one."""
    if match.sequential_gate is not None:  # other JSON tools write 0.0 and -0.0 as 0
        match = match._replace(sequential_gate=match.sequential_gate + 0.0)
    claims = [_meta(match, place, late_faults), match.labels, match.rules.to_json()]
    return digest(json.dumps(claims, sort_keys=True))[:16]


def _read_meta(log: Log, source: str) -> _Meta:
    claimed = log.meta.get("tournament") or log.meta.get("match")
    if not isinstance(claimed, dict):
        raise GolfError(
            f"{source}: it is no game of a match; give logs that golfcli match or golfcli "
            "tournament wrote with --logs"
        )
    if claimed.get("version") != VERSION:
        raise GolfError(f"{source}: its match is of an unknown version; {NEWER}")
    try:
        return _Meta.model_validate(log.meta)
    except ValidationError as error:
        raise GolfError(f"{source}: meta, {first_problem(error, from_golfcli=True)}") from None


def _claimed_match(log: Log, meta: _Meta, source: str) -> Match:
    identity = meta.tournament or meta.match
    assert identity is not None
    label_of = {player.name: player.bot or "" for player in log.players}
    labels = tuple(label_of.get(name, "") for name in identity.bots)
    match = Match(tuple(identity.bots), labels, log.rules, identity.seed, identity.deals)
    if isinstance(identity, _TournamentIdentity):
        pairing = Pairing(identity.seats, identity.gauntlet)
        match = match._replace(labels=tuple(identity.labels), pairing=pairing)
    else:
        match = match._replace(sequential_gate=identity.sequential_gate)
    try:
        match.check()
        if len(match.labels) != len(match.names):
            raise GolfError("it needs one label for each bot")
    except GolfError as error:
        raise GolfError(f"{source}: meta, {match.kind}: {error}") from None
    return match
