"""A match's or tournament's report as one web page, with the charts that its templates draw."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from golfcli.match.formats.text import wording_of
from golfcli.match.formats.wording import with_interval
from golfcli.match.report import BotReport, MatchReport, Report, TournamentReport
from golfcli.match.statistics import Estimate
from golfcli.pages.axis import Axis
from golfcli.pages.render import render

_MOST_BARS = 80


class MarginChart(NamedTuple):
    x: Axis
    y: Axis
    line: str
    band: str


class Bar(NamedTuple):
    least: int
    most: int
    share: float
    """The percentage of holes that scored from `least` to `most`."""


class SpreadChart(NamedTuple):
    x: Axis
    y: Axis
    bars: list[Bar]


class RankingChart(NamedTuple):
    x: Axis
    lines: list[tuple[int, Estimate]]
    """Each bot with its figure."""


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


def ranking_chart(report: TournamentReport) -> RankingChart | None:
    """Chart the figure that the bots are ranked by, if it has intervals."""
    lines = [(line.bot, line.judged) for line in report.ranked]
    if not lines or any(figure.low is None for _, figure in lines):
        return None
    if report.rank_by == "wins":
        return RankingChart(Axis(0, 1), [(line.bot, line.win_rate) for line in report.ranked])
    shown = [0, *(end or 0 for _, figure in lines for end in figure)]
    padding = (max(shown) - min(shown)) / 20 or 1
    return RankingChart(Axis(min(shown) - padding, max(shown) + padding), lines)


def margin_chart(bot: BotReport, gate: float | None) -> MarginChart | None:
    """Chart the margin and its interval as deals accumulate, if there is a line to draw."""
    points = [
        (deals, value, low, high)
        for deals, sample in bot.margin_so_far.items()
        for value, low, high in [sample.estimate()]
        if value is not None and low is not None and high is not None
    ]
    if len(points) < 2:
        return None
    last = points[-1][0]
    # The first few intervals are huge, and may run off the chart.
    shown = [bound for deals, _, *bounds in points if deals >= last / 10 for bound in bounds]
    shown += [] if gate is None else [gate]
    padding = (max(shown) - min(shown)) / 10 or 1
    x, y = Axis(0, last), Axis(min(shown) - padding, max(shown) + padding)

    def path(column: int) -> list[str]:
        return [f"{x.across(point[0])},{y.down(point[column])}" for point in points]

    return MarginChart(x, y, " ".join(path(1)), " ".join(path(2) + path(3)[::-1]))


def spread_charts(bots: Sequence[BotReport]) -> list[SpreadChart]:
    """Chart how often each bot made each hole score, all on the same axes."""
    scores = [score for bot in bots for score in bot.hole_scores]
    if not scores:
        return []
    least, most = min(scores), max(scores)
    width = (most - least) // _MOST_BARS + 1
    all_bars = [_bars(bot, least, width) for bot in bots]
    tallest = max(bar.share for bars in all_bars for bar in bars)
    x, y = Axis(least - 1, most + width), Axis(0, tallest * 1.05)
    return [SpreadChart(x, y, bars) for bars in all_bars]


def _bars(bot: BotReport, least: int, width: int) -> list[Bar]:
    counts: Counter[int] = Counter()
    for score, holes in bot.hole_scores.items():
        counts[score - (score - least) % width] += holes
    return [
        Bar(start, start + width - 1, 100 * holes / counts.total())
        for start, holes in sorted(counts.items())
    ]
