"""Plays deals in this process. Local workers and a cluster's workers both use it."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from golfcli.bots.base import BotFaultError, Timeouts, Trace
from golfcli.bots.game_loop import play_game
from golfcli.bots.spec import LONGEST_LABEL, BotSpec
from golfcli.game.deal import match_deal
from golfcli.game.game import GameState
from golfcli.game.text import printable
from golfcli.match.entrants import Entrant, SeatedBot
from golfcli.match.log_file import Packing, packed
from golfcli.match.luck import game_luck
from golfcli.match.outcome import Complaint, DealOutcome, Fault, GameOutcome, PlayedDeal
from golfcli.match.plan import Match, Place, Schedule

_NOWHERE = Place(0, 0)


class Work(NamedTuple):
    """All that a worker needs to play any step of a match."""

    match: Match
    schedule: Schedule
    bots: tuple[BotSpec, ...]
    timeouts: Timeouts
    packing: Packing | None
    with_luck: bool

    def batches(self, steps: range, size: int) -> Iterator[range]:
        """Split steps into runs of at most `size`, each at one table."""
        start, per_table = steps.start, len(self.schedule.deals)
        while start < steps.stop:
            stop = min(start + size, steps.stop, (start // per_table + 1) * per_table)
            yield range(start, stop)
            start = stop


class _PlayedGame(NamedTuple):
    place: Place
    game: GameState
    bots: Sequence[SeatedBot]
    """By seat."""
    error: BotFaultError | None


def play_steps(
    work: Work, steps: Iterable[int], trace: Trace | None = None
) -> Generator[PlayedDeal, None, None]:
    """Play these steps of the schedule. Only the bots of one table are running at a time."""
    match = work.match
    entrants = [
        Entrant(index, spec, match, work.timeouts, trace) for index, spec in enumerate(work.bots)
    ]
    places = map(work.schedule.place, steps)
    with_next = pairwise(chain(places, [_NOWHERE]))
    for table, pairs in groupby(with_next, lambda pair: pair[0].table):
        with ExitStack() as stack:
            # Each rotation has its own processes, or a bot could remember the cards from the last.
            rotations = [
                {bot: SeatedBot(entrants[bot], stack) for bot in match.tables[table - 1]}
                for _ in range(match.seats)
            ]
            for place, following in pairs:
                yield _play_deal(work, place, rotations, last=following == _NOWHERE)


def _play_deal(
    work: Work, first: Place, rotations: Sequence[dict[int, SeatedBot]], *, last: bool
) -> PlayedDeal:
    match, deal = work.match, match_deal(work.match.seed, first.deal)
    played = []
    for rotation, bots in enumerate(rotations, 1):
        place = Place(first.table, first.deal, rotation)
        game = GameState(match.rules, match.seats, deal.shuffle)
        seated = [bots[bot] for bot in match.seated(*place)]
        if error := play_game(game, deal, seated):
            seated[game.holes[-1].seat - 1].record_forfeit(error)
        played.append(_PlayedGame(place, game, seated, error))

    outcomes, lines = [], []
    complaints: list[Complaint] = []
    for one in played:
        outcome = _outcome(one, complaints, last=last, explained=match.pairing is not None)
        if work.packing or work.with_luck:
            # Imported here, so that a plain match never loads Pydantic.
            from golfcli.logs.writer import log_line
            from golfcli.match.logged_game import game_log

            log = game_log(match, one.place, one.game, outcome)
            lines += [log_line(log)] if work.packing else []
            outcome = outcome._replace(luck=game_luck(log) if work.with_luck else ())
        outcomes.append(outcome)
    repeated = len(set(outcomes)) == 1 and _same_moves([one.game for one in played])
    return PlayedDeal(
        DealOutcome(first.table, first.deal, tuple(outcomes), repeated),
        packed(lines, work.packing) if work.packing else b"",
        tuple(complaints),
    )


def _outcome(
    played: _PlayedGame, complaints: list[Complaint], *, last: bool, explained: bool
) -> GameOutcome:
    """Sum a game up, after checking that its bots survived it. Add each fault to `complaints`."""
    place, game, bots, error = played
    forfeit, late_faults, errors = None, [], [error] if error else []
    if error:
        forfeit = Fault(game.holes[-1].seat, error.reason)
        text = f"deal {place.deal}, hole {len(game.holes)} ({error.reason}): {error}"
        complaints.append(Complaint(bots[forfeit.seat - 1].entrant.index, text))
    for seat, bot in enumerate(bots, 1):
        if late := bot.late_fault(finished=error is None, last=last):
            late_faults.append(Fault(seat, late.reason))
            errors.append(late)
            text = f"deal {place.deal} ({late.reason}): {late}"
            complaints.append(Complaint(bot.entrant.index, text))
    results = [hole.result for hole in game.holes if hole.result]
    winners = game.standings.winners(forfeit.seat if forfeit else None)
    problems = [printable(error.summary)[:LONGEST_LABEL] for error in errors]
    return GameOutcome.of(results, winners, forfeit)._replace(
        late_faults=tuple(late_faults), problems=tuple(problems if explained else ())
    )


def _same_moves(games: Sequence[GameState]) -> bool:
    first, *others = ([hole.events for hole in game.holes] for game in games)
    return all(other == first for other in others)
