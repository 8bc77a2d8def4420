"""Plays deals in this process. Local workers and a cluster's workers both come here."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from golfcli.bots.base import Bot, Timeouts, Trace
from golfcli.bots.game_loop import play_game
from golfcli.bots.spec import BotSpec, open_bot
from golfcli.game.deal import Deal, match_deal
from golfcli.game.game import GameState
from golfcli.match.log_file import Packing, packed
from golfcli.match.outcome import DealOutcome, Fault, GameOutcome, PlayedDeal
from golfcli.match.plan import Match, seating


class Work(NamedTuple):
    """All that a worker needs to play any deal of a match."""

    match: Match
    bots: tuple[BotSpec, ...]
    timeouts: Timeouts
    packing: Packing | None


def play_deals(
    work: Work, numbers: Iterable[int], trace: Trace | None = None
) -> Generator[PlayedDeal, None, None]:
    with ExitStack() as stack:
        # Each rotation has its own processes, or a bot could remember the cards from the last.
        tables = [
            [
                stack.enter_context(open_bot(spec, work.match.rules, work.timeouts, trace))
                for spec in work.bots
            ]
            for _ in work.bots
        ]
        for number in numbers:
            yield _play_deal(work, number, tables)


def _play_deal(work: Work, number: int, tables: Sequence[Sequence[Bot]]) -> PlayedDeal:
    match, deal = work.match, match_deal(work.match.seed, number)
    outcomes, lines, complaints = [], [], []
    for rotation, bots in enumerate(tables, 1):
        game = GameState(match.rules, len(bots), deal.shuffle)
        error = play_game(game, deal, [bots[bot] for bot in seating(len(bots), number, rotation)])
        fault = Fault(game.holes[-1].seat, error.reason) if error else None
        results = [hole.result for hole in game.holes if hole.result]
        winners = game.standings.winners(fault.seat if fault else None)
        outcomes.append(GameOutcome.of(results, winners, fault))
        if error:
            complaints.append(f"deal {number}, hole {len(game.holes)} ({error.reason}): {error}")
        if work.packing:
            lines.append(_log_line(match, number, rotation, game, deal, fault))
    stored = packed(lines, work.packing) if work.packing else b""
    return PlayedDeal(DealOutcome(number, tuple(outcomes)), stored, tuple(complaints))


def _log_line(
    match: Match, number: int, rotation: int, game: GameState, deal: Deal, fault: Fault | None
) -> str:
    # Imported here, so that a match without logs never loads Pydantic.
    from golfcli.logs.models import Forfeit, Player
    from golfcli.logs.writer import build_log, log_line

    seated = seating(game.players, number, rotation)
    players = [Player(name=match.names[bot], bot=match.labels[bot]) for bot in seated]
    forfeit = Forfeit(seat=fault.seat, reason=fault.reason) if fault else None
    meta = match.meta(number, rotation)
    return log_line(build_log(game, players, deal, forfeit=forfeit, meta=meta))
