"""What a match or tournament is: who plays, by which rules, on which deals and in which seats."""

from functools import cache, lru_cache
from itertools import combinations
from math import comb, factorial, gcd
from typing import NamedTuple

from golfcli.game.errors import GolfError
from golfcli.game.rule_checks import check_table
from golfcli.game.rules import Rules
from golfcli.game.text import counted

MOST_DEALS = 1_000_000_000
MOST_BOTS = 200
MOST_TABLES = 100_000
MOST_TOURNAMENT_DEALS = 100_000  # a tournament keeps a few numbers for each bot and deal

_PLAIN_OBJECT_NAMES = ("choose", "bot")


class Pairing(NamedTuple):
    """How a tournament seats its bots: every group of `seats`, or those with the first bot."""

    seats: int = 2
    gauntlet: bool = False


class Match(NamedTuple):
    """A match's identity. Equal matches have equal logs, however the work is split.

    A tournament is a match with a `pairing`, and so with many tables.
    """

    names: tuple[str, ...]
    labels: tuple[str, ...]
    rules: Rules
    seed: str
    deals: int
    sequential_gate: float | None = None
    """With a gate here, the match stops once the sequential test has its answer."""
    pairing: Pairing | None = None

    @property
    def kind(self) -> str:
        return "tournament" if self.pairing else "match"

    @property
    def seats(self) -> int:
        return self.pairing.seats if self.pairing else len(self.names)

    @property
    def gauntlet(self) -> bool:
        return self.pairing is not None and self.pairing.gauntlet

    @property
    def tables(self) -> tuple[tuple[int, ...], ...]:
        """The indexes of the bots at each table."""
        return _tables(len(self.names), self.pairing or Pairing(self.seats))

    def seated(self, table: int, deal: int, rotation: int) -> list[int]:
        """Return the index of the bot in each seat. Tables, deals and rotations count from 1."""
        bots = self.tables[table - 1]
        return [bots[index] for index in seating(len(bots), deal, rotation)]

    def described(self, place: "Place") -> str:
        """Return `deal 3`, or for a tournament `deal 3 at table 2`."""
        return f"deal {place.deal}" + (f" at table {place.table}" if self.pairing else "")

    @property
    def shown_names(self) -> tuple[str, ...]:
        """The names for people to read: `py:bots.py:Rare` is `Rare`, where JSON has `bots`.

        With several Python files, such as a class's entries, the files' names say more.
        """
        if len({label.rpartition(":")[0] for label in self.labels if label.startswith("py:")}) > 1:
            return self.names
        shown = tuple(map(_shown_name, self.names, self.labels))
        pairs = zip(shown, self.names, strict=True)
        better = tuple(new if shown.count(new) == 1 else old for new, old in pairs)
        return better if len(set(better)) == len(better) else self.names

    def check(self) -> None:
        """Raise `GolfError` unless it can be played, within the limits."""
        check_table(self.rules, self.seats)
        if self.pairing is None:
            return
        bots, (seats, gauntlet) = len(self.names), self.pairing
        if bots < seats:
            raise GolfError(f"{counted(bots, 'bot')} cannot fill a table of {seats}; add more")
        if bots > MOST_BOTS:
            raise GolfError(f"a tournament takes up to {MOST_BOTS} bots, not {bots}")
        if self.deals > MOST_TOURNAMENT_DEALS:
            raise GolfError(f"a tournament takes up to {MOST_TOURNAMENT_DEALS:,} deals")
        if (tables := comb(bots - gauntlet, seats - gauntlet)) > MOST_TABLES:
            raise GolfError(
                f"{bots} bots make {tables:,} tables of {seats}, and the limit is "
                f"{MOST_TABLES:,}; choose a smaller --table"
            )

    def difference(self, other: "Match") -> str | None:
        """Name the first way in which another match is not this one."""
        ways = ("bots' names", "bots", "rules", "seed", "number of deals", "sequential gate")
        pairs = zip((*ways, "tables"), self, other, strict=True)
        return next((way for way, ours, theirs in pairs if ours != theirs), None)


@lru_cache(maxsize=4)
def _tables(bots: int, pairing: Pairing) -> tuple[tuple[int, ...], ...]:
    if pairing.gauntlet:
        return tuple((0, *rest) for rest in combinations(range(1, bots), pairing.seats - 1))
    return tuple(combinations(range(bots), pairing.seats))


def _shown_name(name: str, label: str) -> str:
    """Return the name of a `py:` bot's object, if the bot is only named after its file."""
    where, _, attribute = label.rpartition(":")
    module = where.removesuffix(".py").replace("/", ":").replace(".", ":").rpartition(":")[2]
    named_after_file = where.startswith("py:") and name.partition(" #")[0] == module
    return attribute if named_after_file and attribute.lower() not in _PLAIN_OBJECT_NAMES else name


class Shard(NamedTuple):
    """Part `number` of `of` parts of a match."""

    number: int = 1
    of: int = 1


WHOLE = Shard()


class Place(NamedTuple):
    """Which game of a match this is. Each number counts from 1, and logs are in this order."""

    table: int
    deal: int
    rotation: int = 1


class Schedule(NamedTuple):
    """What one run has to play, in order: all of its deals at one table, then the next table."""

    tables: int
    deals: range

    @property
    def steps(self) -> range:
        """A step is one deal at one table, played from every seat."""
        return range(self.tables * len(self.deals))

    def place(self, step: int) -> Place:
        """Return the place of a step's first game."""
        table, index = divmod(step, len(self.deals))
        return Place(table + 1, self.deals[index])


def distinct_names(names: list[str], longest: int) -> tuple[str, ...]:
    """Number the repeated names, so that two `basic` bots are `basic` and `basic #2`."""
    distinct: list[str] = []
    for name in names:
        candidate, copy = name, 1
        while candidate in distinct:
            copy += 1
            candidate = f"{name[: longest - len(f' #{copy}')]} #{copy}"
        distinct.append(candidate)
    return tuple(distinct)


def seating(bots: int, deal: int, rotation: int) -> list[int]:
    """Return, for each seat, the index of its bot among those at the table.

    Deals and rotations count from 1.
    """
    waiting, order = list(range(1, bots)), [0]
    code = (deal - 1) * _stride(bots)
    while waiting:
        code, choice = divmod(code, len(waiting))
        order.append(waiting.pop(choice))
    return order[rotation - 1 :] + order[: rotation - 1]


@cache
def _stride(bots: int) -> int:
    """Return a step that visits every seating order once, and mixes them well from the start.

    Ten bots have 362,880 orders, and neighbouring ones differ in only a few seats.
    """
    orders = factorial(bots - 1)
    stride = orders * 618 // 1000  # the golden section spreads its multiples most evenly
    while gcd(stride, orders) != 1:
        stride += 1
    return stride
