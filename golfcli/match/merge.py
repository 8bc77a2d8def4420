"""Rebuilds a report from the logs of a match or tournament, in any files and any order."""

import heapq
from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from golfcli.files.reading import UnreadableError, source_name
from golfcli.game.errors import GolfError
from golfcli.game.text import listed
from golfcli.logs.audit import FailedAuditError, require_honest
from golfcli.logs.reader import log_files, read_entries
from golfcli.logs.writer import log_line
from golfcli.match.logged_game import LoggedGame, ReadGame, deal_outcome, identify
from golfcli.match.outcome import GameOutcome
from golfcli.match.plan import Match, Place
from golfcli.match.tally import MatchTally, Tally

_MOST_OPEN_FILES = 128


class Origin(NamedTuple):
    """Where a game was read from."""

    file: str
    game: int

    def __str__(self) -> str:
        return f"{source_name(self.file)}: game {self.game}"


class _Game(NamedTuple):
    place: Place
    origin: Origin
    read: ReadGame
    line: str


class Merger:
    """Audits games and adds them to a tally in the order of play.

    `new_tally` is called once the match is known. `keep` is given each deal's log lines.
    """

    def __init__(
        self, new_tally: Callable[[Match], Tally], keep: Callable[[list[str]], None] | None = None
    ) -> None:
        self.worst_game: Origin | None = None
        self.first_fault: Origin | None = None
        self.has_checksums = True
        self._new_tally = new_tally
        self._keep = keep
        self._tally: Tally | None = None
        self._first_source = ""
        self._waiting: dict[Place, _Game] = {}
        self._fingerprints = array("q")  # of the tallied games, to tell a copy from a conflict
        self._errors: dict[int, GolfError] = {}  # by exit code, the first that was put off

    def merge(self, paths: Sequence[str]) -> Tally:
        files = [self._games_in(file) for file in log_files(paths)]
        # Shards that are read side by side come in order, so few games have to wait in memory.
        if len(files) <= _MOST_OPEN_FILES and list(paths).count("-") < 2:
            games: Iterator[_Game] = iter(heapq.merge(*files, key=lambda game: game.place))
        else:
            games = chain(*files)
        for game in games:
            self._add(game)
        if self._tally is None:
            raise GolfError(f"there is no game in {listed(map(source_name, paths), 'or')}")
        self._finish(self._tally)
        return self._tally

    def _games_in(self, file: str) -> Iterator[_Game]:
        for entry in read_entries(file):
            log, origin = entry.log, Origin(file, entry.game)
            if isinstance(log, UnreadableError):
                raise log
            logged = identify(log, str(origin))
            tally = self._tally_for(logged.match, logged.source)
            self.has_checksums &= logged.checksum is not None
            line = log_line(log) if self._keep else ""
            yield _Game(logged.place, origin, self._audited(logged, tally), line)

    def _tally_for(self, match: Match, source: str) -> Tally:
        if self._tally is None:
            self._tally, self._first_source = self._new_tally(match), source
        elif way := self._tally.match.difference(match):
            raise GolfError(
                f"{source}: it is from another match than {self._first_source}, and differs in "
                f"its {way}; report on one match at a time"
            )
        return self._tally

    def _audited(self, logged: LoggedGame, tally: Tally) -> ReadGame:
        """Check and sum up a game. A failure is put off, so that the order of files is moot."""
        try:
            logged.require_unedited()
            require_honest(logged.log, logged.source)
        except GolfError as error:
            self._errors.setdefault(error.exit_code, error)
            nothing = GameOutcome(((0,) * tally.match.seats,), (), 0, None)
            return ReadGame(nothing, logged.fingerprint)
        return logged.summed_up(with_luck=tally.adjusts_luck)

    def _add(self, game: _Game) -> None:
        tally = self._tally
        assert tally is not None
        match, (table, deal, rotation) = tally.match, game.place
        step = (table - 1) * match.deals + deal - 1
        if step < tally.steps_done:
            known = self._fingerprints[step * match.seats + rotation - 1]
        else:
            known = self._waiting.setdefault(game.place, game).read.fingerprint
        if known != game.read.fingerprint:
            raise GolfError(
                f"{game.origin}: it conflicts with another log of {match.described(game.place)}, "
                "which was played differently; give the logs of one run"
            )
        while tally.steps_left and self._tally_if_whole(tally, tally.next_place):
            pass

    def _tally_if_whole(self, tally: Tally, first: Place) -> bool:
        """Add a deal to the tally if all of its games have been read."""
        places = [first._replace(rotation=index + 1) for index in range(tally.match.seats)]
        if not all(place in self._waiting for place in places):
            return False
        games = [self._waiting.pop(place) for place in places]
        self._fingerprints.extend(game.read.fingerprint for game in games)
        tally.add(deal_outcome(first, [game.read for game in games]))
        if tally.first_faults and not self.first_fault:
            self.first_fault = next(game.origin for game in games if game.read.outcome.faults)
        for worst in tally.worst_deals[:1] if isinstance(tally, MatchTally) else ():
            if worst.deal == first.deal:
                self.worst_game = games[(worst.game - 1) % len(games)].origin
        if self._keep:
            self._keep([game.line for game in games])
        return True

    def _finish(self, tally: Tally) -> None:
        match, sequential = tally.match, tally.match.sequential_gate is not None
        error = self._errors[max(self._errors)] if self._errors else None
        # A game that failed a check was tallied as nothing, which may have moved a sequential stop.
        if error and (sequential or not isinstance(error, FailedAuditError)):
            raise error
        if sequential and not self.has_checksums and not (tally.steps_left and self._waiting):
            return  # the first release could stop elsewhere, and the test is valid at any stop
        if tally.steps_left and self.first_fault and not match.pairing:
            # With --fail-fast a shard stops at its first fault, while the other shards play on.
            for place in sorted(place for place in self._waiting if place.rotation == 1):
                self._tally_if_whole(tally, place)
        elif tally.steps_left:
            found = tally.steps_done * match.seats + len(self._waiting)
            raise GolfError(
                f"{match.described(tally.next_place)} is missing, or a game of it: the logs hold "
                f"{found} of the {match.kind}'s {len(tally.schedule.steps) * match.seats} games; "
                f"give every shard's log, or finish the {match.kind} with --resume"
            )
        elif self._waiting:
            late = self._waiting[min(self._waiting)]
            raise GolfError(f"{late.origin}: the match was decided before it; leave it out")
        if error:
            raise error
