"""One hole of a game log: its decks, its moves and its result."""

from collections import defaultdict
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired, get_args

from pydantic import Field, StringConstraints, with_config
from typing_extensions import TypedDict

from golfcli.files.field_types import STRICT, CardText, Integer, Items, StrictModel
from golfcli.game.adjustments import Reason
from golfcli.game.cards import UNSEEN
from golfcli.game.moves import MOVE_KINDS
from golfcli.game.result import End

# A card, or "??" for one that is not known. The audit judges where that may stand.
LoggedCard = Annotated[str, StringConstraints(pattern=rf"{get_args(CardText)[1].pattern}|^\?\?$")]


def _move_models() -> list[Any]:
    """Make a model for each shape of move, such as `SlotCardMove` for flips and swaps."""
    kinds_with: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for kind, shape in MOVE_KINDS.items():
        kinds_with[tuple(key for key in ("owner", "slot", "card") if getattr(shape, key))] += [kind]
    make_model: Any = TypedDict
    literal: Any = Literal
    return [
        make_model(
            ("".join(map(str.title, keys)) or "Bare") + "Move",
            {"seat": Integer, "move": literal[tuple(kinds)]}
            | {key: LoggedCard if key == "card" else Integer for key in keys},
        )
        for keys, kinds in kinds_with.items()
    ]


# Moves and results stay dictionaries: a log has many, and the engine reads them as they are.
if TYPE_CHECKING:
    LoggedMove = dict[str, Any]
else:
    LoggedMove = Annotated[
        reduce(or_, map(with_config(STRICT), _move_models())), Field(discriminator="move")
    ]


@with_config(STRICT)
class LoggedAdjustment(TypedDict):
    seat: Integer
    reason: Reason
    points: Integer


@with_config(STRICT)
class LoggedResult(TypedDict):
    end: End
    closed_by: Integer | None
    layouts: Items[Items[LoggedCard | None]]
    scores: Items[Integer]
    adjustments: NotRequired[Items[LoggedAdjustment]]


class LoggedHole(StrictModel):
    """One hole. Decks are top first, and `result` is null while the hole is in play."""

    first: Integer
    deck: Items[LoggedCard]
    reshuffles: Items[Items[LoggedCard]]
    moves: Items[LoggedMove]
    result: LoggedResult | None

    @property
    def has_unknown_cards(self) -> bool:
        return UNSEEN in self.deck or any(UNSEEN in cards for cards in self.reshuffles)

    def cards_named(self) -> set[Any]:
        layouts = self.result["layouts"] if self.result else []
        played = [move["card"] for move in self.moves if "card" in move]
        return set(self.deck).union(played, *self.reshuffles, *layouts)
