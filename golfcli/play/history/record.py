"""Loads the saved games and scorecards, and adds up each person's record in them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from golfcli.game.errors import Warn
from golfcli.game.text import listed
from golfcli.play.history.save_index import Save, saved_games, saved_scorecards
from golfcli.play.history.summaries import Summary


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


class Leaderboard(NamedTuple):
    """The records of people who play together by one set of rules, the most wins first."""

    rules: str
    real_cards: bool
    records: dict[str, Record]


class History(NamedTuple):
    games: list[Save]
    scorecards: list[Save]

    @classmethod
    def load(cls, warn: Warn) -> "History":
        """Read every save, leaving out games that fail their audit."""
        games = []
        for save in saved_games(warn):
            if save.summary.passes_audit:
                games.append(save)
            else:
                warn(f"skipped {save.file}: it fails its audit; golfcli audit says why")
        return cls(games, list(saved_scorecards(warn)))

    def records_by_matchup(self, *, solo: bool = False) -> dict[Matchup, Record]:
        """Return each person's records, or with `solo` only those against bots alone."""
        return _records(
            (Matchup(game.known_as[seat - 1], rules, real_cards, _rivals(game, seat)), game, seat)
            for rules, real_cards, game in self._finished()
            for seat in game.people
            if len(game.people) == 1 or not solo
        )

    def leaderboards(self) -> Iterator[Leaderboard]:
        """Yield a board for each circle of people. Tables that share two people are one circle."""
        circles: dict[tuple[str, bool], list[tuple[set[str], list[Summary]]]] = defaultdict(list)
        for rules, real_cards, game in self._finished():
            if len(people := {game.known_as[seat - 1].casefold() for seat in game.people}) > 1:
                known, games = circles[rules, real_cards], [game]
                for circle in [circle for circle in known if len(circle[0] & people) > 1]:
                    known.remove(circle)
                    people, games = people | circle[0], games + circle[1]
                known.append((people, games))
        for key in sorted(circles):
            yield from (Leaderboard(*key, _ranked(games)) for _, games in circles[key])

    def _finished(self) -> Iterator[tuple[str, bool, Summary]]:
        """Yield each finished game, with its rules' label and whether its cards were real."""
        labels = _rules_labels(self.games + self.scorecards)
        for real_cards, saves in ((False, self.games), (True, self.scorecards)):
            for _, _, game in saves:
                if game.status == "finished":
                    yield labels[_rules_key(game)], real_cards, game

    def to_json(self) -> dict[str, Any]:
        by_rules = _records(
            ((game.known_as[seat - 1], game.rules), game, seat)
            for _, real_cards, game in self._finished()
            for seat in game.people
            if not real_cards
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


def _save_json(save: Save) -> dict[str, Any]:
    fields = ("rules", "daily", "status", "holes", "players", "people", "totals", "winners")
    saved = datetime.fromtimestamp(save.modified).astimezone().isoformat(timespec="seconds")
    return {"file": save.file, "saved": saved} | {key: getattr(save.summary, key) for key in fields}


def _ranked(games: Sequence[Summary]) -> dict[str, Record]:
    """Return each person's record in these games, whatever letter case their name was given in."""
    seats = [(game.known_as[seat - 1], game, seat) for game in games for seat in game.people]
    spelling = {name.casefold(): name for name, _, _ in seats}
    records = _records((spelling[name.casefold()], game, seat) for name, game, seat in seats)
    return dict(sorted(records.items(), key=lambda it: (-it[1].won, it[1].points_a_hole)))


def _rivals(game: Summary, seat: int) -> tuple[str, ...]:
    """Return a seat's opponents: a person by name, and a bot by its label whatever its name."""
    everyone = [bot or name for name, bot in zip(game.known_as, game.bots, strict=True)]
    return tuple(sorted(everyone[: seat - 1] + everyone[seat:]))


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
