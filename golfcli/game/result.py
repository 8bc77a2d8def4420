"""How a hole ended and what it scored."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from golfcli.game.adjustments import Adjustment, adjust, is_kamikaze
from golfcli.game.cards import Layout
from golfcli.game.rules import Rules
from golfcli.game.scoring import score_hand

End: TypeAlias = Literal["out", "knock", "limit"]


class Carryover(NamedTuple):
    """What a hole needs to know about earlier holes, besides the totals.

    Each field keeps its default unless the rules use it.
    """

    last_closer: int | None = None
    """Who closed the previous hole, under `first_turn: closer`."""
    already_reset: tuple[int, ...] = ()
    """The seats whose totals have dropped before, under `reset_once`."""


class Result(NamedTuple):
    """A finished hole. `layouts` and `scores` are by seat; `scores` include the `adjustments`.

    >>> from random import Random
    >>> from golfcli import View
    >>> hole = View.parse("8 J 2 / 4 J 5 | A 8 3 / A 8 3; taken 8; closed 2").sample(Random(1))
    >>> hole.play("swap 4")
    >>> hole.result.end, hole.result.closed_by, hole.result.scores
    ('out', 2, (3, 0))
    """

    end: End
    closed_by: int | None
    layouts: tuple[Layout, ...]
    scores: tuple[int, ...]
    adjustments: tuple[Adjustment, ...] = ()

    def to_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "end": self.end,
            "closed_by": self.closed_by,
            "layouts": [list(layout) for layout in self.layouts],
            "scores": list(self.scores),
        }
        if self.adjustments:
            fields["adjustments"] = [adjustment._asdict() for adjustment in self.adjustments]
        return fields

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Result":
        return cls(
            fields["end"],
            fields["closed_by"],
            tuple(map(tuple, fields["layouts"])),
            tuple(fields["scores"]),
            tuple(
                Adjustment(item["seat"], item["reason"], item["points"])
                for item in fields.get("adjustments", ())
            ),
        )


def score_hole(
    rules: Rules,
    hands: Sequence[Layout | int],
    end: End,
    closed_by: int | None,
    totals: Sequence[int],
    already_reset: Sequence[int] = (),
) -> Result:
    """Score a hole from each seat's cards, or from their points where only those are known.

    `totals` are from before this hole.
    """
    layouts: list[Layout] = []
    points: list[int] = []
    bonuses: list[Adjustment] = []
    for seat, hand in enumerate(hands, 1):
        if isinstance(hand, int):
            layouts.append(())
            points.append(hand)
            continue
        scored = score_hand(rules, hand)
        layouts.append(hand)
        points.append(scored.score)
        if scored.bonus or scored.match_points:
            bonuses += scored.bonuses(seat)
    kamikaze_seats = []
    if rules.kamikaze_hand:
        kamikaze_seats = [seat for seat, hand in enumerate(layouts, 1) if is_kamikaze(rules, hand)]
    scores, steps = adjust(rules, points, closed_by, totals, kamikaze_seats, already_reset)
    return Result(end, closed_by, tuple(layouts), scores, (*bonuses, *steps))
