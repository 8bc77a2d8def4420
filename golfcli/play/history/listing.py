"""Lays out the latest saves and the record, as `history` prints them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby

from golfcli.display.console import command_to_copy
from golfcli.display.layout import Verbatim
from golfcli.display.style import Style
from golfcli.game.text import counted, listed
from golfcli.play.history.record import History
from golfcli.play.history.summaries import Summary

_AGAINST_BOTS = ("Against", "Won", "Tied", "Lost", "Own", "Theirs")
_LEADERBOARD = ("", "Games", "Won", "Tied", "Lost", "Own")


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
        online = game.online_command
        yield command_to_copy(online, "--resume", file) if online else Verbatim(f"  {file}")
    if older := len(saves) - len(saves[:limit]):
        yield f"and {counted(older, 'older game')}; --all lists them"
    yield from _record_lines(history, style)
    if unnamed := sum(save.summary.is_unnamed for save in history.games):
        played = style.words(counted(unnamed, "game"))
        yield from ("", f"{played.capitalize()} had a player with no name. To claim them, type:")
        yield command_to_copy("settings", "claim", "NAME")


def _record_lines(history: History, style: Style) -> Iterator[str]:
    """Yield each person's records against bots, and then the leaderboards."""
    records, boards = history.records_by_matchup(solo=True), list(history.leaderboards())
    for (name, rules), group in groupby(records.items(), lambda item: item[0][:2]):
        rows = [
            (_describe_opponents(matchup.opponents), *counts, f"{own:.1f}", f"{theirs:.1f}")
            for matchup, (_, *counts, own, theirs) in group
        ]
        yield from ("", style.ink(f"{name}, {rules}", "bold"), *style.table(_AGAINST_BOTS, rows))
    for rules, real_cards, ranked in boards:
        title = f"Leaderboard, {rules}{', real cards' if real_cards else ''}"
        rows = [(name, *counts, f"{own:.1f}") for name, (*counts, own, _) in ranked.items()]
        yield from ("", style.ink(title, "bold"), *style.table(_LEADERBOARD, rows))
    if records or boards:
        columns = "Own and Theirs are" if records else "Own is"
        yield from ("", f"{columns} the average points for a hole. Lower is better.")


def _result(game: Summary, style: Style) -> str:
    if game.status == "unfinished":
        # An online game stays unfinished after its last hole, until its seeds are checked.
        after = game.online_command and game.holes
        stage = f"after {counted(game.holes, 'hole')}" if after else f"in hole {game.holes + 1}"
        what = "unfinished online game" if game.online_command else "unfinished"
        return f"{what}, {style.words(stage)} ({listed(game.players)})"
    totals = ", ".join(map("{} {}".format, game.players, map(style.number, game.totals)))
    how = "won by forfeit" if game.status == "forfeit" else "tied" if game.winners[1:] else "won"
    return f"{listed(game.players[seat - 1] for seat in game.winners)} {how} ({totals})"


def _describe_opponents(opponents: Sequence[str]) -> str:
    counts = Counter(name.removesuffix("@1") for name in opponents)
    return listed(name if count == 1 else f"{count} {name}" for name, count in counts.items())
