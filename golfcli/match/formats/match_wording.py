"""Puts a match's report into words."""

from golfcli.game.text import counted, listed
from golfcli.match.formats import wording
from golfcli.match.formats.wording import Table, Wording, points_a_hole, with_interval
from golfcli.match.report import MatchReport

_VERDICTS = {
    "pass": "Gate passed: {margin} is at least {gate}",
    "fail": "Gate failed: {margin} is below {gate}",
    "undecided": "Gate undecided: too few deals to tell if {margin} reaches {gate}",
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
    tables = [
        _bots(report),
        wording.faults_table(report, report.first_faults),
        _worst_deals(report),
    ]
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
    ranked = sorted(zip(names, report.bots, strict=True), key=lambda p: -(p[1].judged.value or 0))
    (best_name, best), (worst_name, worst) = ranked[0], ranked[-1]
    others = worst_name if len(ranked) == 2 else "the others' average"
    if best.strength == "pass":
        return f"{best_name} is stronger than {others} by {points_a_hole(report, best.judged)}."
    if worst.strength == "fail":
        return f"{worst_name} is weaker than {others} by {points_a_hole(report, worst.judged, -1)}."
    if best.judged.low is not None and best.judged.low > 0:
        ahead = f"{best_name} is ahead by {points_a_hole(report, best.judged)}"
        return f"{ahead}, but these are too few deals to be sure."
    return f"No difference was found between {listed(names)}."


def _verdict(report: MatchReport) -> str | None:
    gate = report.gate
    if gate is None:
        return None
    if report.void_deals:
        return "Gate not passed: a bot faulted."
    kind = "adjusted " if report.adjusted and not gate.sequential else ""
    margin = f"the {kind}margin of {report.match.shown_names[0]}"
    sentence = _VERDICTS[gate.verdict].format(margin=margin, gate=f"{gate.margin:g}")
    _, low, high = report.bots[0].judged
    looks_decided = low is not None and high is not None and not low < gate.margin <= high
    if gate.sequential:
        test = "sequential test of the plain margin" if report.adjusted else "sequential test"
        sentence += f" ({test}, {counted(report.deals, 'deal')})"
    elif gate.verdict == "undecided" and looks_decided:
        sentence += ", since a rare bad or good deal may not have come up yet"
    return sentence + "."


def _bots(report: MatchReport) -> Table:
    names = report.match.shown_names
    rows = [
        (name, with_interval(bot.mean, "z.2f"), *wording.figure_cells(bot), str(faults))
        for name, bot, faults in zip(names, report.bots, report.faults, strict=True)
    ]
    note = "Margin is the opponents' points a hole minus the bot's. Intervals are 95%"
    stopped_early = report.deals < report.planned_deals
    note += ", and only a guide after an early stop." if stopped_early else "."
    headings = ("Bot", "Points a hole", *wording.figure_headings(report), "Faults")
    return Table("", headings, rows, (0,), (note, *wording.luck_notes(report)))


def _worst_deals(report: MatchReport) -> Table:
    rows = [
        (str(bad.deal), str(bad.game), f"{bad.margin:+z.2f}", bad.seed)
        for bad in report.worst_deals
    ]
    heading = f"Worst deals for {report.match.shown_names[0]}"
    note = "To watch one, keep the games with --logs FILE. Game is its number in that file."
    return Table(heading, ("Deal", "Game", "Margin", "Seed"), rows, (3,), (note,))
