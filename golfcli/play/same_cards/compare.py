"""Checks that attempts at the same cards were made on equal terms, and finds the winner.

No result depends on the order in which the logs are given.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from golfcli.bots.registry import builtin_bot, builtin_label, builtin_named_by
from golfcli.display.style import Style
from golfcli.game.deal import Deal, daily_deal
from golfcli.game.rules import Rules
from golfcli.game.text import counted, listed, printable
from golfcli.logs.audit import audit, described_differences
from golfcli.logs.meta import LogMeta
from golfcli.logs.models import Log
from golfcli.logs.replay import positions
from golfcli.play.history.summaries import DAILY_OPPONENT, DAILY_RULES
from golfcli.play.same_cards.challenge import opponents


class _Terms(NamedTuple):
    """The set-up that attempts must share, and the file that it was read from."""

    source: str
    rules: Rules
    deal: Deal
    bots: list[str | None]
    """By seat; `None` for a seat whose score is compared."""
    daily: bool


class Attempt(NamedTuple):
    file: str
    log: Log
    seats: list[int]
    """The seats whose scores are compared: none if there are problems."""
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
            for seat in self.seats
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


class Score(NamedTuple):
    """One seat's total in a finished attempt, which is numbered from 1."""

    attempt: int
    file: str
    seat: int
    name: str
    total: int


def compare(logs: Sequence[tuple[str, Log]]) -> list[Attempt]:
    """Check each log on its own, and then against the set-up that the others agree on."""
    problems = [_audit_problems(log) for _, log in logs]
    sound = {at: logs[at] for at, found in enumerate(problems) if not found}
    stand_in = _stand_in_seat([log for _, log in sound.values()])
    terms = {at: _terms_of(file, log, stand_in) for at, (file, log) in sound.items()}
    for at, (_, log) in sound.items():
        problems[at] = _false_daily_claims(log, terms[at])
    agreed = _most_agreed([own for at, own in terms.items() if not problems[at]])
    for at, own in terms.items():
        mismatches = (list(_differences(own, other)) for other in agreed)
        problems[at] = (
            problems[at] or next(filter(None, mismatches), []) or _bot_problems(logs[at][1], own)
        )
    return [
        Attempt(file, log, [] if problems[at] else _open_seats(terms[at]), problems[at])
        for at, (file, log) in enumerate(logs)
    ]


def winners(attempts: Sequence[Attempt]) -> list[Score]:
    """Return the lowest totals of each seat, if all attempts pass and are finished."""
    incomplete = any(attempt.problems or attempt.log.status != "finished" for attempt in attempts)
    if incomplete or len(attempts) < 2:
        return []
    return [score for ranking in _rankings(attempts) for score in _lowest(ranking)]


def comparison_lines(
    attempts: Sequence[Attempt], own: Sequence[int], style: Style
) -> Iterator[str]:
    """`own` has the numbers of the attempts that were played on this machine."""
    you = _you(attempts, own)
    rows: list[tuple[str, list[int]]] = []
    for number, attempt in enumerate(attempts, 1):
        log = attempt.log
        yield f"{number}. {printable(attempt.file)}: {_verdict(attempt, style)}"
        yield from (f"     {problem}" for problem in attempt.problems)
        for seat in attempt.seats:
            if by_hole := [scores[seat - 1] for scores in log.scores_by_hole]:
                name = "You" if (number, seat) == you else log.names[seat - 1]
                rows.append((f"{number}. {name}", by_hole))
    if rows:
        names, scores = zip(*rows, strict=True)
        yield from ("", *style.scores(names, list(zip_longest(*scores)), list(map(sum, scores))))
    yield ""
    if failed := sum(bool(attempt.problems) for attempt in attempts):
        count = style.words(f"{failed} of {counted(len(attempts), 'attempt')}")
        yield f"{count.capitalize()} cannot be compared, so no winner is named."
        return
    has_bots = len(attempts[0].seats) < len(attempts[0].log.players)
    bots = ", and the bots made their own moves" if has_bots else ""
    yield f"These pass the audit and share one set-up{bots}."
    yield from _winner_lines(attempts, you, style)


def _you(attempts: Sequence[Attempt], own: Sequence[int]) -> tuple[int, int] | None:
    """Return the attempt and seat of the person at this machine, if they played once, unnamed."""
    unnamed = [
        (number, seat)
        for number in own
        for seat in attempts[number - 1].seats[:1]
        if attempts[number - 1].log.names[seat - 1] == f"Player {seat}"
    ]
    return unnamed[0] if len(unnamed) == 1 else None


def _winner_lines(
    attempts: Sequence[Attempt], you: tuple[int, int] | None, style: Style
) -> Iterator[str]:
    rankings = _rankings(attempts)
    incomplete = [n for n, attempt in enumerate(attempts, 1) if attempt.log.status != "finished"]
    if len(attempts) == 1:
        yield "There is only one attempt, so there is no winner."
        return
    for ranking in rankings:
        best, named = _lowest(ranking), _names(ranking, you)
        names = listed(named[score] for score in best)
        if best[1:]:
            verb = "share the lead" if incomplete else "tie"
        else:
            verb = ("lead" if incomplete else "win") + ("" if names == "you" else "s")
        if (best[0].attempt, best[0].seat) == you and not rankings[1:]:
            names = f"Y{names[1:]}"
        line = f"{names} {verb} with {style.number(best[0].total)}"
        if behind := ranking[len(best) :]:
            gap = style.number(behind[0].total - best[0].total)
            line += f", {gap} ahead of {listed(named[score] for score in _lowest(behind))}"
        yield f"In seat {best[0].seat}, {line}." if rankings[1:] else f"{line}."
    if incomplete:
        which = f"{'attempts' if incomplete[1:] else 'attempt'} {listed(incomplete)}"
        yield f"There is no winner yet: {which} did not reach the end."


def _rankings(attempts: Sequence[Attempt]) -> list[list[Score]]:
    """Rank the finished attempts seat by seat, since different seats had different cards."""
    by_seat: dict[int, list[Score]] = {}
    for number, (file, log, seats, _) in enumerate(attempts, 1):
        for seat in seats if log.status == "finished" else ():
            score = Score(number, file, seat, log.names[seat - 1], log.totals[seat - 1])
            by_seat.setdefault(seat, []).append(score)
    return [sorted(scores, key=lambda s: (s.total, s.name, s.file)) for scores in by_seat.values()]


def _lowest(ranking: Sequence[Score]) -> list[Score]:
    return [score for score in ranking if score.total == ranking[0].total]


def _names(ranking: Sequence[Score], you: tuple[int, int] | None) -> dict[Score, str]:
    """Return each player's name, with the file if another attempt has the same name."""
    names = {it: "you" if (it.attempt, it.seat) == you else it.name for it in ranking}
    shared = Counter(names.values())
    return {
        it: f"{name} ({printable(it.file)})" if shared[name] > 1 else name
        for it, name in names.items()
    }


def _verdict(attempt: Attempt, style: Style) -> str:
    log = attempt.log
    if attempt.problems:
        return "cannot be compared"
    others = [seat for seat in range(1, len(log.players) + 1) if seat not in attempt.seats]
    verdict: str = log.status
    if log.status == "finished" and others:
        tied = not set(log.winners) <= set(attempt.seats)
        result = "lost" if set(attempt.seats).isdisjoint(log.winners) else "tied" if tied else "won"
        own = listed(log.totals[seat - 1] for seat in attempt.seats)
        theirs = listed(f"{log.names[seat - 1]}'s {log.totals[seat - 1]}" for seat in others)
        verdict = f"{result} with {own} against {theirs}"
    return style.words(", ".join([verdict, *LogMeta.of(log.meta).advantages]))


def _audit_problems(log: Log) -> list[str]:
    if findings := audit(log):
        return [f"it fails its audit: {found.message}" for found in findings]
    if log.deal is None:
        return ["it has no seed, so its cards cannot be checked"]
    return [] if log.single_deal else ["it was dealt online, so nobody else can play its cards"]


def _stand_in_seat(logs: Sequence[Log]) -> int:
    """Return the seat to compare in a log of bots only: the one where the lone people sat."""
    seats = {log.people[0] for log in logs if len(log.people) == 1}
    return seats.pop() if len(seats) == 1 else 1


def _terms_of(file: str, log: Log, stand_in: int) -> _Terms:
    assert log.single_deal is not None
    bots = opponents(log, stand_in if stand_in <= len(log.players) else 1)
    daily = bool(LogMeta.of(log.meta).daily)
    return _Terms(printable(file), log.rules, log.single_deal, bots, daily)


def _open_seats(terms: _Terms) -> list[int]:
    return [seat for seat, bot in enumerate(terms.bots, 1) if bot is None]


def _false_daily_claims(log: Log, terms: _Terms) -> list[str]:
    if not terms.daily:
        return []
    deal = daily_deal(LogMeta.of(log.meta).daily)
    daily = _Terms("the daily game", DAILY_RULES, deal, [None, DAILY_OPPONENT], daily=True)
    return list(_differences(terms, daily))


def _most_agreed(all_terms: Sequence[_Terms]) -> list[_Terms]:
    """Return the set-up to hold everyone to, or several if nothing decides between them.

    A daily game comes first, then the set-up of the most logs, then the one with more bots.
    """
    groups: list[list[_Terms]] = []
    for terms in sorted(all_terms, key=lambda terms: terms.source):
        group = next((group for group in groups if not any(_differences(terms, group[0]))), None)
        if group:
            group.append(terms)
        else:
            groups.append([terms])

    def weight(group: list[_Terms]) -> tuple[bool, int, int]:
        return any(terms.daily for terms in group), len(group), sum(map(bool, group[0].bots))

    heaviest = max(map(weight, groups), default=None)
    return [group[0] for group in groups if weight(group) == heaviest]


def _differences(own: _Terms, expected: _Terms) -> Iterator[str]:
    if own.deal != expected.deal:
        yield f"its seed or cut is not that of {expected.source}"
    if differences := described_differences(own.rules, expected.rules):
        yield f"its rules are not those of {expected.source}: {'; '.join(differences)}"
    if len(own.bots) != len(expected.bots):
        yield f"it has {len(own.bots)} players, and {expected.source} has {len(expected.bots)}"
        return
    for seat, bots in enumerate(zip(own.bots, expected.bots, strict=True), 1):
        if bots[0] != bots[1]:
            here, there = (bot or "a person" for bot in bots)
            yield f"seat {seat} is {here}, and in {expected.source} it is {there}"


def _bot_problems(log: Log, terms: _Terms) -> list[str]:
    found = (_check_bot(log, terms.deal, seat) for seat, bot in enumerate(terms.bots, 1) if bot)
    return [problem for problem in found if problem]


def _check_bot(log: Log, deal: Deal, seat: int) -> str | None:
    """Return a problem unless the built-in bot in this seat would have made every move logged."""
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
