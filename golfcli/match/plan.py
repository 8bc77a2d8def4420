"""What a match is: who plays, by which rules, on which deals and in which seats."""

from functools import cache
from math import factorial, gcd
from typing import Any, NamedTuple

from golfcli.game.rules import Rules

MATCH_VERSION = 1
"""Goes up if the seating or the `meta` of a match's logs ever changes."""

MOST_DEALS = 1_000_000_000


class Match(NamedTuple):
    """A match's identity. Equal matches have equal logs, however the work is split."""

    names: tuple[str, ...]
    labels: tuple[str, ...]
    rules: Rules
    seed: str
    deals: int
    sequential_gate: float | None = None
    """With a gate here, the match stops once the sequential test has its answer."""

    def meta(self, deal: int, rotation: int) -> dict[str, Any]:
        identity = {
            "version": MATCH_VERSION,
            "seed": self.seed,
            "deals": self.deals,
            "bots": list(self.names),
            "sequential_gate": self.sequential_gate,
        }
        return {"match": identity, "deal": deal, "rotation": rotation}

    def difference(self, other: "Match") -> str | None:
        """The first way in which another match is not this one."""
        ways = ("bots' names", "bots", "rules", "seed", "number of deals", "sequential gate")
        pairs = zip(ways, self, other, strict=True)
        return next((way for way, ours, theirs in pairs if ours != theirs), None)


class Shard(NamedTuple):
    """Part `number` of `of` parts of a match."""

    number: int = 1
    of: int = 1

    def deals(self, match: Match) -> range:
        return range(self.number, match.deals + 1, self.of)


WHOLE = Shard()


def distinct_names(names: list[str], longest: int) -> tuple[str, ...]:
    """`basic` and `basic` become `basic` and `basic #2`."""
    distinct: list[str] = []
    for name in names:
        candidate, copy = name, 1
        while candidate in distinct:
            copy += 1
            candidate = f"{name[: longest - len(f' #{copy}')]} #{copy}"
        distinct.append(candidate)
    return tuple(distinct)


def seating(bots: int, deal: int, rotation: int) -> list[int]:
    """The index of the bot in each seat. Deals and rotations count from 1."""
    waiting, order = list(range(1, bots)), [0]
    code = (deal - 1) * _stride(bots)
    while waiting:
        code, choice = divmod(code, len(waiting))
        order.append(waiting.pop(choice))
    return order[rotation - 1 :] + order[: rotation - 1]


@cache
def _stride(bots: int) -> int:
    """A step that visits every order once, and mixes them well in a match too short for that.

    Ten bots have 362,880 orders, and neighbouring ones differ in only a few seats.
    """
    orders = factorial(bots - 1)
    stride = orders * 618 // 1000  # the golden section spreads its multiples most evenly
    while gcd(stride, orders) != 1:
        stride += 1
    return stride
