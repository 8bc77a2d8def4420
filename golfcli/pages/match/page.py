"""The report as one self-contained web page."""

from golfcli.match.formats.text import wording_of
from golfcli.match.formats.wording import with_interval
from golfcli.match.report import MatchReport, Report, TournamentReport
from golfcli.pages.match.charts import margin_chart, ranking_chart, spread_charts
from golfcli.pages.render import render


def as_html(report: Report) -> str:
    names = report.match.shown_names
    shared = {
        "words": wording_of(report),
        "kind": report.match.kind,
        "names": names,
        "adjusted": report.adjusted,
        "with_interval": with_interval,
    }
    if isinstance(report, TournamentReport):
        ranking, by_wins = ranking_chart(report), report.rank_by == "wins"
        return render("match/tournament.html", **shared, chart=ranking, by_wins=by_wins)
    assert isinstance(report, MatchReport)
    gate = report.gate.margin if report.gate else None
    # Of two bots, each one's margin is the mirror image of the other's.
    charted = list(zip(names, report.bots, strict=True))[: 1 if len(names) == 2 else None]
    return render(
        "match/match.html",
        **shared,
        outcome=report.gate and ("fail" if report.void_deals else report.gate.verdict),
        gate=gate,
        margins=[(name, bot, chart) for name, bot in charted if (chart := margin_chart(bot, gate))],
        spreads=list(zip(names, report.bots, spread_charts(report.bots), strict=False)),
    )
