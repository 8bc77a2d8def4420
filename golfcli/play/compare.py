"""Checks that attempts at the same cards were made on equal terms, and lays them side by side."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from golfcli.bots.registry import builtin_bot, builtin_label, builtin_named_by
from golfcli.display.layout import shortened
from golfcli.display.score_table import score_table
from golfcli.game.deal import Deal
from golfcli.game.rules import Rules
from golfcli.game.text import listed, printable
from golfcli.logs.audit import audit, described_differences
from golfcli.logs.meta import LogMeta
from golfcli.logs.models import Log
from golfcli.logs.replay import positions
from golfcli.play.challenge import opponents
from golfcli.play.daily import daily_game


class _Terms(NamedTuple):
    """What every attempt must share, and where that was read."""

    source: str
    rules: Rules
    deal: Deal | None
    bots: list[str | None]
    """By seat; `None` for a seat that is being compared."""


class Attempt(NamedTuple):
    file: str
    log: Log
    seats: list[int]
    problems: list[str]

    def to_json(self) -> dict[str, Any]:
        log, meta = self.log, LogMeta.of(self.log.meta)
        players = [
            {
                "seat": seat,
                "name": log.names[seat - 1],
                "scores": [scores[seat - 1] for scores in log.scores_by_hole],
                "total": log.totals[seat - 1],
                "won": seat in log.winners,
            }
            for seat in ([] if self.problems else self.seats)
        ]
        return {
            "file": self.file,
            "ok": not self.problems,
            "problems": self.problems,
            "status": log.status,
            "attempt": meta.attempt or None,
            "hints": meta.hints,
            "memory_aid": meta.memory_aid,
            "players": players,
        }


def compare(logs: Sequence[tuple[str, Log]]) -> list[Attempt]:
    terms = _terms(logs)
    seats = [seat for seat, bot in enumerate(terms.bots, 1) if bot is None]
    return [Attempt(file, log, seats, _problems(log, terms)) for file, log in logs]


def comparison_lines(attempts: Sequence[Attempt]) -> Iterator[str]:
    rows: list[tuple[str, list[int]]] = []
    for number, attempt in enumerate(attempts, 1):
        log = attempt.log
        yield f"{number}. {printable(attempt.file)}: {_verdict(attempt)}"
        yield from (f"     {problem}" for problem in attempt.problems)
        for seat in [] if attempt.problems else attempt.seats:
            own = [scores[seat - 1] for scores in log.scores_by_hole]
            rows.append((f"{number}. {shortened(log.names[seat - 1], 16)}", own))
    if rows:
        names, scores = zip(*rows, strict=True)
        by_hole = list(zip_longest(*scores, fillvalue="-"))
        yield from ("", *score_table(names, by_hole, [sum(own) for own in scores]), "")
        yield "These pass the audit and share one set-up, and the bots made their own moves."


def _verdict(attempt: Attempt) -> str:
    log = attempt.log
    if attempt.problems:
        return "cannot be compared"
    against = listed(total for at, total in enumerate(log.totals, 1) if at not in attempt.seats)
    result = "won" if set(attempt.seats) & set(log.winners) else "lost"
    verdict = f"{result} against {against}" if log.status == "finished" and against else log.status
    return ", ".join([verdict, *LogMeta.of(log.meta).advantages])


def _terms(logs: Sequence[tuple[str, Log]]) -> _Terms:
    for _, log in logs:
        if date := LogMeta.of(log.meta).daily:
            daily = daily_game(printable(date[:10]), "", 1)
            return _Terms(
                "the daily game", daily.game.rules, daily.deal, [p.bot for p in daily.players]
            )
    file, log = next(((file, log) for file, log in logs if log.people), logs[0])
    deal = log.deal.to_deal() if log.deal else None
    return _Terms(printable(file), log.rules, deal, opponents(log))


def _problems(log: Log, terms: _Terms) -> list[str]:
    if findings := audit(log):
        return [f"it fails its audit: {found.message}" for found in findings]
    if log.deal is None:
        return ["it has no seed, so its cards cannot be checked"]
    return list(_differences(log, log.deal.to_deal(), terms)) or [
        problem
        for seat in range(1, len(log.players) + 1)
        if terms.bots[seat - 1] and (problem := _not_its_own_play(log, log.deal.to_deal(), seat))
    ]


def _differences(log: Log, deal: Deal, terms: _Terms) -> Iterator[str]:
    if deal != terms.deal:
        yield f"its seed or cut is not that of {terms.source}"
    if differences := described_differences(log.rules, terms.rules):
        yield f"its rules are not those of {terms.source}: {'; '.join(differences)}"
    if len(log.players) != len(terms.bots):
        yield f"it has {len(log.players)} players, and {terms.source} has {len(terms.bots)}"
        return
    for seat, (player, due) in enumerate(zip(log.players, terms.bots, strict=True), 1):
        if due and player.bot != due:
            yield f"seat {seat} is {player.bot or 'a person'}, and in {terms.source} it is {due}"


def _not_its_own_play(log: Log, deal: Deal, seat: int) -> str | None:
    label = log.players[seat - 1].bot or ""
    name = builtin_named_by(label)
    if name is None or builtin_label(name) != label:
        return f"seat {seat}'s moves cannot be checked, since this golfcli has no {label}"
    bot = builtin_bot(name)
    bot.start_game(log.rules, len(log.players), seat, deal.bot_seed(seat))
    for hole, move in positions(log):
        if move and hole.seat == seat and (own := bot.choose(hole.view(seat))) != move:
            place = f"hole {hole.number}, move {len(hole.events) + 1}"
            return f"{place}: the log has '{move}' by {label}, which plays '{own}' there"
    if log.forfeit and log.forfeit.seat == seat:
        return f"{label} is recorded as forfeiting, which it never does"
    return None
