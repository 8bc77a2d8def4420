"""The list of saved games and scorecards, and each person's record in them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from golfcli.display.layout import Verbatim, lined_up, shortened
from golfcli.display.style import Style
from golfcli.game.errors import GolfError
from golfcli.game.text import counted, listed
from golfcli.play.history.save_index import Save, saved_games, saved_scorecards
from golfcli.play.history.summaries import Summary

_COLUMNS = ("Against", "Won", "Tied", "Lost", "Own", "Theirs")
_WIDTH_OF_FIGURES = 33


class Record(NamedTuple):
    """One person's results in some finished games."""

    games: int
    won: int
    tied: int
    lost: int
    points_a_hole: float
    rivals_points_a_hole: float


class Matchup(NamedTuple):
    """The games that one line of the record counts."""

    name: str
    rules: str
    real_cards: bool
    opponents: tuple[str, ...]


class History(NamedTuple):
    games: list[Save]
    scorecards: list[Save]

    @classmethod
    def load(cls, warn: Callable[[str], None], skim_after: int | None = None) -> "History":
        """Read every save, leaving out games that fail their audit.

        With `skim_after`, only that many of the latest games are sure to have been audited.
        """
        games = []
        for save in saved_games(warn, skim_after=skim_after):
            if save.summary.passes_audit is not False:
                games.append(save)
            else:
                warn(f"skipped {save.file}: it fails its audit; golfcli audit says why")
        return cls(games, list(saved_scorecards(warn)))

    def records_by_matchup(self) -> dict[Matchup, Record]:
        labels = _rules_labels(self.games + self.scorecards)
        return _records(
            (
                Matchup(
                    game.players[seat - 1], labels[_rules_key(game)], real, _rivals(game, seat)
                ),
                game,
                seat,
            )
            for real, saves in ((False, self.games), (True, self.scorecards))
            for game, seat in _finished_seats(saves)
        )

    def to_json(self) -> dict[str, Any]:
        by_rules = _records(
            ((game.players[seat - 1], game.rules), game, seat)
            for game, seat in _finished_seats(self.games)
        )
        return {
            "games": [_save_json(save) for save in self.games],
            "scorecards": [_save_json(save) for save in self.scorecards],
            "records": [
                {"name": name, "rules": rules, **record._asdict()}
                for (name, rules), record in by_rules.items()
            ],
            "records_by_opponent": [
                matchup._asdict() | record._asdict()
                for matchup, record in self.records_by_matchup().items()
            ],
        }


def latest_unfinished(warn: Callable[[str], None]) -> Path:
    with closing(saved_games(warn)) as saves:
        for save in saves:
            if save.summary.status == "unfinished" and not save.summary.awaits_seeds:
                return Path(save.file)
    raise GolfError("there is no unfinished game to resume; start one with golfcli play")


def history_lines(history: History, limit: int | None, style: Style) -> Iterator[str]:
    """Yield the latest games and scorecards, up to the limit, and then the record."""
    saves = [(save, "") for save in history.games]
    saves += [(save, ", real cards") for save in history.scorecards]
    saves.sort(key=lambda pair: pair[0].modified, reverse=True)
    if not saves:
        yield "There is no saved game yet. Start one with golfcli play."
    for (file, modified, game), kind in saves[:limit]:
        when = datetime.fromtimestamp(modified)
        stamp = f"{when.day} {when:%B %Y at %H:%M}," if style.spoken else f"{when:%Y-%m-%d %H:%M} "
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
        if style.spoken:
            yield from (_spoken_record(against, record, style) for against, record in rows)
            continue
        room = max(style.width - _WIDTH_OF_FIGURES, len(_COLUMNS[0]))
        cells = [
            (shortened(against, room), *counts, f"{own:.1f}", f"{theirs:.1f}")
            for against, (_, *counts, own, theirs) in rows
        ]
        yield from ("  " + line for line in lined_up([_COLUMNS, *cells], "<>>>>>"))
    if records and not style.spoken:
        yield from ("", "Own and Theirs are the average points for a hole. Lower is better.")


def _spoken_record(against: str, record: Record, style: Style) -> str:
    figures = (
        f"won {record.won}, tied {record.tied}, lost {record.lost}. "
        f"Scored {record.points_a_hole:.1f} a hole, to their {record.rivals_points_a_hole:.1f}"
    )
    return f"Against {against}: {style.words(figures)}."


def _result(game: Summary, style: Style) -> str:
    if game.awaits_seeds:
        return f"unfinished online game, with {style.words(counted(game.holes, 'hole'))} scored"
    if game.status == "unfinished":
        hole = style.number(game.holes + 1)
        return f"unfinished, in hole {hole} ({listed(game.players)})"
    totals = ", ".join(map("{} {}".format, game.players, map(style.number, game.totals)))
    how = "won by forfeit" if game.status == "forfeit" else "tied" if game.winners[1:] else "won"
    return f"{listed(game.players[seat - 1] for seat in game.winners)} {how} ({totals})"


def _save_json(save: Save) -> dict[str, Any]:
    fields = ("rules", "daily", "status", "holes", "players", "people", "totals", "winners")
    saved = datetime.fromtimestamp(save.modified).astimezone().isoformat(timespec="seconds")
    return {"file": save.file, "saved": saved} | {key: getattr(save.summary, key) for key in fields}


def _finished_seats(saves: Iterable[Save]) -> Iterator[tuple[Summary, int]]:
    """Yield each finished game once for every person who played in it."""
    for _, _, game in saves:
        if game.status == "finished":
            yield from ((game, seat) for seat in game.people)


def _rivals(game: Summary, seat: int) -> tuple[str, ...]:
    """Return a seat's opponents: a person by name, and a bot by its label whatever its name."""
    everyone = [bot or name for name, bot in zip(game.players, game.bots, strict=True)]
    return tuple(sorted(everyone[: seat - 1] + everyone[seat:]))


def _describe_opponents(opponents: Sequence[str]) -> str:
    counts = Counter(name.removesuffix("@1") for name in opponents)
    return listed(name if count == 1 else f"{count} {name}" for name, count in counts.items())


def _rules_key(game: Summary) -> tuple[str, str]:
    return game.rules, game.rules_hash


def _rules_labels(saves: Iterable[Save]) -> dict[tuple[str, str], str]:
    """Give each distinct rule set a label, numbering from the oldest those that would share one."""
    labels: dict[tuple[str, str], str] = {}
    used: Counter[str] = Counter()
    for _, _, game in sorted(saves, key=lambda save: save.modified):
        if _rules_key(game) not in labels:
            changed = listed(game.changed_settings)
            label = f"{game.rules} with {changed} changed" if changed else game.rules
            used[label] += 1
            labels[_rules_key(game)] = label + (f" ({used[label]})" if used[label] > 1 else "")
    return labels


def _records(seats: Iterable[tuple[Any, Summary, int]]) -> dict[Any, Record]:
    """Group (key, game, seat) by key, and return each group's record in the order of the keys."""
    groups = defaultdict(list)
    for key, game, seat in seats:
        groups[key].append((game, seat))
    return {key: _record(groups[key]) for key in sorted(groups)}


def _record(seats: Sequence[tuple[Summary, int]]) -> Record:
    won = sum(game.winners == [seat] for game, seat in seats)
    lost = sum(seat not in game.winners for game, seat in seats)
    points = holes = 0
    rival_points = rival_holes = 0.0
    for game, seat in seats:
        rivals = list(game.points_and_holes())
        own_points, own_holes = rivals.pop(seat - 1)
        points, holes = points + own_points, holes + own_holes
        # Averaged, so that a big table counts no more than a small one.
        rival_points += sum(points for points, _ in rivals) / len(rivals)
        rival_holes += sum(holes for _, holes in rivals) / len(rivals)
    tied = len(seats) - won - lost
    return Record(len(seats), won, tied, lost, points / holes, rival_points / rival_holes)
