"""The report as one self-contained web page."""

from golfcli.match.formats import wording
from golfcli.match.report import Report
from golfcli.pages.match.charts import margin_chart, spread_charts
from golfcli.pages.render import render


def as_html(report: Report) -> str:
    gate = report.gate.margin if report.gate else None
    # Of two bots, each one's margin is the mirror image of the other's.
    charted = report.bots[:1] if len(report.bots) == 2 else report.bots
    margins = [(bot, chart) for bot in charted if (chart := margin_chart(bot, gate))]
    return render(
        "match/page.html",
        title=wording.title(report),
        summary=wording.summary(report),
        verdict=wording.verdict(report, minus="−"),
        passed=report.gate and report.gate.verdict == "pass" and not report.void_deals,
        tables=wording.tables(report),
        gate=gate,
        margins=margins,
        spreads=list(zip(report.bots, spread_charts(report.bots), strict=False)),
        with_interval=wording.with_interval,
    )
