"""Works out where the marks of a report's charts go, in percent of the plot from its top left."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from golfcli.match.report import BotReport, TournamentReport
from golfcli.match.statistics import Estimate
from golfcli.pages.axis import Axis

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
