"""The sentences and tables that every form of a report shares."""

from typing import NamedTuple

from golfcli.game.text import counted
from golfcli.match.plan import WHOLE
from golfcli.match.report import Report
from golfcli.match.statistics import Estimate

_VERDICTS = {
    "pass": "Gate passed: {name}'s margin is at least {gate}",
    "fail": "Gate failed: {name}'s margin is below {gate}",
    "undecided": "Gate undecided: too few deals to tell if {name}'s margin reaches {gate}",
}


class Table(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: list[tuple[str, ...]]
    words: tuple[int, ...]
    """The columns that hold words and not numbers."""
    note: str = ""


def title(report: Report) -> str:
    return " v ".join(report.match.names)


def summary(report: Report) -> list[str]:
    match, shard = report.match, report.shard
    part = "" if shard == WHOLE else f" (shard {shard.number}/{shard.of})"
    played = f"{counted(report.deals, 'deal')}{part}, {counted(report.games, 'game')}"
    return [
        f"{played} of {match.rules.name}, from the seed {match.seed}",
        f"{counted(report.void_deals, 'void deal')}; "
        f"{counted(report.limit_holes, 'hole')} stopped at the turn limit",
    ]


def verdict(report: Report, minus: str = "-") -> str | None:
    gate = report.gate
    if gate is None:
        return None
    least = f"{gate.margin:g}".replace("-", minus)
    sentence = _VERDICTS[gate.verdict].format(name=report.bots[0].name, gate=least)
    if gate.sequential:
        sentence += f" (sequential test, {counted(report.deals, 'deal')})"
    return sentence + (", but a bot faulted." if report.void_deals else ".")


def tables(report: Report) -> list[Table]:
    return [table for table in (_bots(report), _faults(report), _worst(report)) if table.rows]


def with_interval(estimate: Estimate, form: str) -> str:
    if estimate.value is None:
        return "-"
    value = format(estimate.value, form)
    if estimate.low is None or estimate.high is None:
        return value
    return f"{value} ({estimate.low:{form}} to {estimate.high:{form}})"


def _bots(report: Report) -> Table:
    rows: list[tuple[str, ...]] = [
        (
            bot.name,
            with_interval(bot.mean, "z.2f"),
            with_interval(bot.margin, "+z.2f"),
            with_interval(bot.win_rate, ".1%"),
            str(bot.faults),
        )
        for bot in report.bots
    ]
    note = "Margin is the others' points a hole less the bot's own. Intervals are 95%"
    stopped_early = report.deals < len(report.shard.deals(report.match))
    note += ", and only a guide after an early stop." if stopped_early else "."
    return Table("", ("Bot", "Points a hole", "Margin", "Win rate", "Faults"), rows, (0,), note)


def _faults(report: Report) -> Table:
    rows = [tuple(map(str, fault)) for fault in report.first_faults]
    faults = sum(bot.faults for bot in report.bots)
    heading = "Faults" if faults == len(rows) else f"The first {len(rows)} of {faults} faults"
    return Table(heading, ("Deal", "Game", "Hole", "Bot", "Reason"), rows, (3, 4))


def _worst(report: Report) -> Table:
    rows: list[tuple[str, ...]] = [
        (str(bad.deal), str(bad.game), f"{bad.margin:+z.2f}", bad.seed)
        for bad in report.worst_deals
    ]
    heading = f"Worst deals for {report.bots[0].name}"
    note = "To see one in the match's log: golfcli replay LOG --game GAME"
    return Table(heading, ("Deal", "Game", "Margin", "Seed"), rows, (3,), note)
