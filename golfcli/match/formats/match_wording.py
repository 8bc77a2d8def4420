"""Puts a match's report into words."""

from golfcli.game.text import counted, listed
from golfcli.match.formats import wording
from golfcli.match.formats.wording import Table, Wording, points_a_hole, with_interval
from golfcli.match.report import MatchReport

_VERDICTS = {
    "pass": "Gate passed: the margin of {name} is at least {gate}",
    "fail": "Gate failed: the margin of {name} is below {gate}",
    "undecided": "Gate undecided: too few deals to tell if the margin of {name} reaches {gate}",
}


def match_wording(report: MatchReport) -> Wording:
    deals = counted(report.deals, "deal")
    if report.void_deals and report.deals < report.planned_deals:
        deals = f"{report.deals} of {report.planned_deals} deals"
    summary = [
        wording.what_was_played(report, deals),
        f"{counted(report.void_deals, 'void deal')}; {wording.turn_limits(report)}",
        *wording.identical_bots(report),
    ]
    tables = [_bots(report), wording.faults_table(report), _worst_deals(report)]
    title = " v ".join(report.match.shown_names)
    return Wording(
        title, _finding(report), summary, [t for t in tables if t.rows], _verdict(report)
    )


def _finding(report: MatchReport) -> str:
    names = report.match.shown_names
    if report.void_deals:
        culprits = listed(name for name, n in zip(names, report.faults, strict=True) if n)
        deals = f"{report.void_deals} of {counted(report.deals, 'deal')}"
        return f"{culprits} faulted in {deals}, so the bots cannot be compared fairly."
    ranked = sorted(zip(names, report.bots, strict=True), key=lambda p: -(p[1].margin.value or 0))
    (best_name, best), (worst_name, worst) = ranked[0], ranked[-1]
    others = worst_name if len(ranked) == 2 else "the others' average"
    if best.strength == "pass":
        return f"{best_name} is stronger than {others} by {points_a_hole(best.margin)}."
    if worst.strength == "fail":
        return f"{worst_name} is weaker than {others} by {points_a_hole(worst.margin, -1)}."
    if best.margin.low is not None and best.margin.low > 0:
        ahead = f"{best_name} is ahead by {points_a_hole(best.margin)}"
        return f"{ahead}, but these are too few deals to be sure."
    return f"No difference was found between {listed(names)}."


def _verdict(report: MatchReport) -> str | None:
    gate = report.gate
    if gate is None:
        return None
    if report.void_deals:
        return "Gate not passed: a bot faulted."
    sentence = _VERDICTS[gate.verdict].format(
        name=report.match.shown_names[0], gate=f"{gate.margin:g}"
    )
    _, low, high = report.bots[0].margin
    looks_decided = low is not None and high is not None and not low < gate.margin <= high
    if gate.sequential:
        sentence += f" (sequential test, {counted(report.deals, 'deal')})"
    elif gate.verdict == "undecided" and looks_decided:
        sentence += ", since a rare bad or good deal may not have come up yet"
    return sentence + "."


def _bots(report: MatchReport) -> Table:
    rows: list[tuple[str, ...]] = [
        (
            name,
            with_interval(bot.mean, "z.2f"),
            with_interval(bot.margin, "+z.2f"),
            with_interval(bot.win_rate, ".1%"),
            str(faults),
        )
        for name, bot, faults in zip(
            report.match.shown_names, report.bots, report.faults, strict=True
        )
    ]
    note = "Margin is the opponents' points a hole minus the bot's. Intervals are 95%"
    stopped_early = report.deals < report.planned_deals
    note += ", and only a guide after an early stop." if stopped_early else "."
    return Table("", ("Bot", "Points a hole", "Margin", "Win rate", "Faults"), rows, (0,), (note,))


def _worst_deals(report: MatchReport) -> Table:
    rows: list[tuple[str, ...]] = [
        (str(bad.deal), str(bad.game), f"{bad.margin:+z.2f}", bad.seed)
        for bad in report.worst_deals
    ]
    heading = f"Worst deals for {report.match.shown_names[0]}"
    note = "To watch one, keep the games with --logs FILE. Game is its number in that file."
    return Table(heading, ("Deal", "Game", "Margin", "Seed"), rows, (3,), (note,))
