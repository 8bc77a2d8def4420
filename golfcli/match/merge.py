"""From a match's logs, in any number of files and any order, back to its report."""

import heapq
from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from golfcli.files.reading import UnreadableError, source_name
from golfcli.game.errors import GolfError
from golfcli.game.text import listed
from golfcli.logs.audit import FailedAuditError, require_honest
from golfcli.logs.models import Log
from golfcli.logs.reader import log_files, read_entries
from golfcli.logs.writer import log_line
from golfcli.match.logged_game import Place, identify, outcome_of
from golfcli.match.outcome import DealOutcome, GameOutcome
from golfcli.match.plan import Match
from golfcli.match.report import Report
from golfcli.match.tally import Tally

_MOST_OPEN_FILES = 128


class Origin(NamedTuple):
    file: str
    game: int

    def __str__(self) -> str:
        return f"{source_name(self.file)}: game {self.game}"


class Merged(NamedTuple):
    report: Report
    worst_game: Origin | None
    """Where the first bot's worst game was read from."""


class _Game(NamedTuple):
    place: Place
    source: Origin
    fingerprint: int
    outcome: GameOutcome
    line: str


def merge_logs(
    paths: Sequence[str], gate: float | None, keep: Callable[[list[str]], None] | None = None
) -> Merged:
    """Audit and merge a whole match. `keep` is given each deal's log lines, in deal order."""
    merger = _Merger(gate, keep)
    files = [merger.games_in(file) for file in log_files(paths)]
    # Shards read side by side come in deal order, and so hardly a game has to wait in memory.
    side_by_side = len(files) <= _MOST_OPEN_FILES and list(paths).count("-") < 2
    for game in heapq.merge(*files, key=lambda game: game.place) if side_by_side else chain(*files):
        merger.add(game)
    return Merged(merger.finish(paths).report(), merger.worst_game)


class _Merger:
    def __init__(self, gate: float | None, keep: Callable[[list[str]], None] | None) -> None:
        self._gate = gate
        self._keep = keep
        self._tally: Tally | None = None
        self._first_source = ""
        self._waiting: dict[Place, _Game] = {}
        self._fingerprints = array("q")  # of the games that are tallied, to tell a true copy
        self._failed_audit: FailedAuditError | None = None
        self.worst_game: Origin | None = None

    def games_in(self, file: str) -> Iterator[_Game]:
        for entry in read_entries(file):
            log, origin = entry.log, Origin(file, entry.game)
            source = str(origin)
            if isinstance(log, UnreadableError):
                raise log
            match, place = identify(log, source)
            self._require_one_match(match, source)
            line = log_line(log) if self._keep else ""
            yield _Game(place, origin, _fingerprint(log), self._audited(log, source), line)

    def add(self, game: _Game) -> None:
        tally = self._tally
        assert tally is not None
        seats, (deal, rotation) = len(tally.match.names), game.place
        if deal <= tally.deals:
            known = self._fingerprints[(deal - 1) * seats + rotation - 1]
        else:
            known = self._waiting.setdefault(game.place, game).fingerprint
        if known != game.fingerprint:
            raise GolfError(
                f"{game.source}: it conflicts with another log of deal {deal}, which was played "
                "differently; give the logs of one run"
            )
        while tally.deals_left and all(place in self._waiting for place in _next_places(tally)):
            games = [self._waiting.pop(place) for place in _next_places(tally)]
            self._fingerprints.extend(game.fingerprint for game in games)
            tally.add(DealOutcome(tally.deals + 1, tuple(game.outcome for game in games)))
            if tally.worst_deals and tally.worst_deals[0].deal == tally.deals:
                self.worst_game = games[(tally.worst_deals[0].game - 1) % seats].source
            if self._keep:
                self._keep([game.line for game in games])

    def finish(self, paths: Sequence[str]) -> Tally:
        tally = self._tally
        if tally is None:
            raise GolfError(f"there is no game in {listed(map(source_name, paths), 'or')}")
        # What failed its audit was tallied as nothing, which may have moved a sequential stop.
        if self._failed_audit and tally.match.sequential_gate is not None:
            raise self._failed_audit
        if tally.deals_left:
            found = tally.deals * len(tally.match.names) + len(self._waiting)
            raise GolfError(
                f"deal {tally.deals + 1} is missing, or a game of it: the logs hold {found} of the "
                f"match's {tally.match.deals * len(tally.match.names)} games; "
                "give every shard's log, or finish the match with --resume"
            )
        if self._waiting:
            late = self._waiting[min(self._waiting)]
            raise GolfError(f"{late.source}: the match was decided before it; leave it out")
        if self._failed_audit:
            raise self._failed_audit
        return tally

    def _require_one_match(self, match: Match, source: str) -> None:
        if self._tally is None:
            self._tally, self._first_source = Tally(match, self._gate), source
        elif way := self._tally.match.difference(match):
            raise GolfError(
                f"{source}: it is from another match than {self._first_source}, and differs in "
                f"its {way}; report on one match at a time"
            )

    def _audited(self, log: Log, source: str) -> GameOutcome:
        """A failure waits until the end, because unusable input is the graver news."""
        try:
            require_honest(log, source)
        except FailedAuditError as error:
            self._failed_audit = self._failed_audit or error
            return GameOutcome(((0,) * len(log.players),), (), 0, None)
        return outcome_of(log)


def _next_places(tally: Tally) -> list[Place]:
    return [Place(tally.deals + 1, index + 1) for index in range(len(tally.match.names))]


def _fingerprint(log: Log) -> int:
    """With the same cards and an honest log, all else follows from the moves."""
    moves = tuple(
        f"{move['move']} {move.get('owner')} {move.get('slot')}"
        for hole in log.holes
        for move in hole.moves
    )
    return hash((moves, log.forfeit.reason if log.forfeit else None))
