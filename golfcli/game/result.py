"""How a hole ended and what it scored."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from golfcli.game.adjustments import Adjustment, adjust, is_kamikaze
from golfcli.game.cards import Layout
from golfcli.game.moves import build
from golfcli.game.rules import Rules
from golfcli.game.scoring import score_hand

End: TypeAlias = Literal["out", "knock", "limit"]


class Result(NamedTuple):
    """A finished hole. `layouts` and `scores` are by seat; `scores` include the `adjustments`."""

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
    rules: Rules, layouts: Sequence[Layout], end: End, closed_by: int | None, totals: Sequence[int]
) -> Result:
    """Score every seat's layout. `totals` are from before this hole."""
    hands, bonuses, kamikaze_seats = [], [], []
    for seat, layout in enumerate(layouts, 1):
        hand = score_hand(rules, layout)
        hands.append(hand.score)
        if hand.bonus:
            bonuses.append(Adjustment(seat, "set-bonus", hand.bonus))
        if is_kamikaze(rules, layout):
            kamikaze_seats.append(seat)
    scores, steps = adjust(rules, hands, closed_by, totals, kamikaze_seats)
    return build(Result, (end, closed_by, tuple(layouts), scores, (*bonuses, *steps)))
