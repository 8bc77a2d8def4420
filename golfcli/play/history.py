"""The saved games, and each person's record in them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from golfcli.display.layout import lined_up, shortened, wrapped
from golfcli.game.errors import GolfError
from golfcli.game.text import counted, listed, printable
from golfcli.logs.audit import audit
from golfcli.logs.meta import LogMeta
from golfcli.logs.models import Log
from golfcli.logs.reader import read_log
from golfcli.logs.saves import GAMES


class Played(NamedTuple):
    file: str
    saved: str
    rules: str
    daily: str | None
    status: str
    holes: int
    players: list[str]
    people: list[int]
    totals: list[int]
    winners: list[int]


class Record(NamedTuple):
    """One person's finished games under one set of rules."""

    name: str
    rules: str
    games: int
    won: int
    tied: int
    lost: int
    points_a_hole: float
    rivals_points_a_hole: float


def saved_games(warn: Callable[[str], None]) -> Iterator[tuple[Path, Log]]:
    """The latest first, going on past any that cannot be read."""
    for path in GAMES.files():
        try:
            yield path, read_log(path)
        except GolfError as error:
            warn(f"passed over {error}")


def latest_unfinished(warn: Callable[[str], None]) -> Path:
    for path, log in saved_games(warn):
        if log.status == "unfinished":
            return path
    raise GolfError("there is no unfinished game to resume; start one with golfcli play")


def games_played(warn: Callable[[str], None]) -> Iterator[Played]:
    for path, log in saved_games(warn):
        if audit(log):
            warn(f"passed over {path}: it fails its audit; golfcli audit says why")
            continue
        yield Played(
            str(path),
            datetime.fromtimestamp(path.stat().st_mtime).astimezone().isoformat(timespec="seconds"),
            log.rules.name,
            LogMeta.of(log.meta).daily or None,
            log.status,
            len(log.scores_by_hole),
            log.names,
            log.people,
            log.totals,
            log.winners,
        )


def records(games: Iterable[Played]) -> list[Record]:
    seated = defaultdict(list)
    for game in games:
        for seat in game.people if game.status == "finished" else ():
            seated[game.players[seat - 1], game.rules].append((game, seat))
    return [_record(name, rules, seated[name, rules]) for name, rules in sorted(seated)]


def history_json(games: Sequence[Played]) -> dict[str, Any]:
    return {
        "games": [game._asdict() for game in games],
        "records": [record._asdict() for record in records(games)],
    }


def history_lines(games: Sequence[Played], shown: int | None) -> Iterator[str]:
    if not games:
        yield "There is no saved game yet. Start one with golfcli play."
    for game in games[:shown]:
        title = f"daily {printable(game.daily[:10])}" if game.daily else game.rules
        yield from wrapped(f"{game.saved[:16].replace('T', ' ')}  {title}: {_result(game)}")
        yield f"  {printable(game.file)}"
    if older := len(games) - len(games[:shown]):
        yield f"and {counted(older, 'older game')}; --all lists them"
    if found := records(games):
        headings = ("Player", "Rules", "Games", "Won", "Tied", "Lost", "A hole", "Rivals")
        rows = [
            (shortened(name, 18), shortened(rules, 14), *counts, f"{own:.1f}", f"{rivals:.1f}")
            for name, rules, *counts, own, rivals in found
        ]
        yield from ("", *lined_up([headings, *rows], "<<>>>>>>"))


def _result(game: Played) -> str:
    if game.status == "unfinished":
        return f"unfinished, in hole {game.holes + 1}; {counted(len(game.players), 'player')}"
    totals = ", ".join(map("{} {}".format, game.players, game.totals))
    how = "won by forfeit" if game.status == "forfeit" else "tied" if game.winners[1:] else "won"
    return f"{listed(game.players[seat - 1] for seat in game.winners)} {how} ({totals})"


def _record(name: str, rules: str, seated: Sequence[tuple[Played, int]]) -> Record:
    won = sum(game.winners == [seat] for game, seat in seated)
    lost = sum(seat not in game.winners for game, seat in seated)
    holes = sum(game.holes for game, _ in seated)
    own = sum(game.totals[seat - 1] for game, seat in seated)
    rivals = sum(
        (sum(game.totals) - game.totals[seat - 1]) / (len(game.totals) - 1) for game, seat in seated
    )
    tied = len(seated) - won - lost
    return Record(name, rules, len(seated), won, tied, lost, own / holes, rivals / holes)
