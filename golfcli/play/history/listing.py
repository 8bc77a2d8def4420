"""Lays out the latest saves and the record, as `history` prints them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby

from golfcli.display.layout import Verbatim
from golfcli.display.style import Style
from golfcli.game.text import counted, listed
from golfcli.play.history.record import History
from golfcli.play.history.summaries import Summary

_COLUMNS = ("Against", "Won", "Tied", "Lost", "Own", "Theirs")


def history_lines(history: History, limit: int | None, style: Style) -> Iterator[str]:
    """Yield the latest games and scorecards, up to the limit, and then the record."""
    saves = [(save, "") for save in history.games]
    saves += [(save, ", real cards") for save in history.scorecards]
    saves.sort(key=lambda pair: pair[0].modified, reverse=True)
    if not saves:
        yield "There is no saved game yet. Start one with golfcli play."
    for (file, modified, game), kind in saves[:limit]:
        stamp = style.time(datetime.fromtimestamp(modified))
        title = f"daily {game.daily}" if game.daily else game.rules + kind
        yield f"{stamp} {title}: {_result(game, style)}"
        yield Verbatim(f"  {file}")
    if older := len(saves) - len(saves[:limit]):
        yield f"and {counted(older, 'older game')}; --all lists them"
    yield from _record_lines(history, style)
    if skimmed := sum(save.summary.passes_audit is None for save in history.games):
        yield ""
        yield style.words(
            f"Not audited yet: {counted(skimmed, 'older game')}. The record takes such a game's "
            "scores as written. To check the moves too, run this once:"
        )
        yield Verbatim("  golfcli history --audit")


def _record_lines(history: History, style: Style) -> Iterator[str]:
    """Yield a table for each person and rule set, with a row for each set of opponents."""
    records = history.records_by_matchup()
    for (name, rules, real_cards), group in groupby(records.items(), lambda item: item[0][:3]):
        rows = [(_describe_opponents(matchup.opponents), record) for matchup, record in group]
        yield ""
        yield style.ink(f"{name}, {rules}{', real cards' if real_cards else ''}", "bold")
        cells = [
            (against, *counts, f"{own:.1f}", f"{theirs:.1f}")
            for against, (_, *counts, own, theirs) in rows
        ]
        yield from style.table(_COLUMNS, cells)
    if records:
        yield from ("", "Own and Theirs are the average points for a hole. Lower is better.")


def _result(game: Summary, style: Style) -> str:
    if game.awaits_seeds:
        return f"unfinished online game, with {style.words(counted(game.holes, 'hole'))} scored"
    if game.status == "unfinished":
        hole = style.number(game.holes + 1)
        return f"unfinished, in hole {hole} ({listed(game.players)})"
    totals = ", ".join(map("{} {}".format, game.players, map(style.number, game.totals)))
    how = "won by forfeit" if game.status == "forfeit" else "tied" if game.winners[1:] else "won"
    return f"{listed(game.players[seat - 1] for seat in game.winners)} {how} ({totals})"


def _describe_opponents(opponents: Sequence[str]) -> str:
    counts = Counter(name.removesuffix("@1") for name in opponents)
    return listed(name if count == 1 else f"{count} {name}" for name, count in counts.items())
