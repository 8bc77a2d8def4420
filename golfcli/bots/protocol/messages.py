"""The protocol's messages as models: `serve` checks with them, and the schemas come from them."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import BeforeValidator, ConfigDict, Field, Strict, with_config
from typing_extensions import TypedDict

from golfcli.files.field_types import CardText, Items
from golfcli.game.moves import MOVE_KINDS, Phase
from golfcli.game.result import End
from golfcli.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, SETTINGS, Power
from golfcli.rulesets.model import LoggedRules

Seat = Annotated[int, Field(ge=1, le=MOST_PLAYERS)]
Slot = Annotated[int, Field(ge=1)]


def _known_settings(rules: Any) -> Any:
    if not isinstance(rules, dict):
        return rules
    return {key: value for key, value in rules.items() if key in SETTINGS}


@with_config(ConfigDict(strict=True, extra="ignore"))
class _Open(TypedDict):
    """Unlike a log, a message may have fields that its reader does not know."""


class Choice(_Open):
    """A move. `owner` is the seat whose grid a power or a snap reaches."""

    move: str
    owner: NotRequired[Seat]
    slot: NotRequired[Slot]


class MadeMove(Choice):
    """A move as in the log, but without the card of another seat's draw, peek or look."""

    seat: Seat
    card: NotRequired[CardText]


class Spot(_Open):
    owner: Seat
    slot: Slot


_Pair = Annotated[tuple[int, int], Strict(False)]


class ViewDetails(_Open, total=False):
    """What golfcli's own `View.sample` needs. It may change, so other programs should ignore it."""

    known: Items[Annotated[tuple[_Pair, int], Strict(False)]]
    taken: bool
    power: Power
    looked: Items[_Pair]
    discarder: Seat
    last_seat: Seat
    end: End
    reshuffles: Items[Annotated[tuple[Items[CardText], Items[_Pair]], Strict(False)]]
    carryover: Annotated[tuple[Seat | None, Items[Seat]], Strict(False)]


class SeatView(_Open):
    """All that the bot's seat has seen."""

    hole: int
    seat: Seat
    first: Seat
    phase: Phase
    move_number: NotRequired[int]
    grids: Items[Items[CardText | Literal["??"] | None]]
    face_down: Items[Items[Slot]]
    discards: Items[CardText]
    stock: int
    held: CardText | None
    chosen: NotRequired[Items[Spot]]
    closed_by: Seat | None
    totals: Items[int]
    turns_left: int
    since: Items[MadeMove]
    details: NotRequired[ViewDetails]


class Adjustment(_Open):
    seat: Seat
    reason: str
    points: int


class HoleResult(_Open):
    end: End
    closed_by: Seat | None
    layouts: Items[Items[CardText | None]]
    scores: Items[int]
    adjustments: NotRequired[Items[Adjustment]]


class HelloMessage(_Open):
    """Sent once. Answer it."""

    type: Literal["hello"]
    id: int
    protocol: int


class GameMessage(_Open):
    """A game begins. `seed` is for the bot's own random choices.

    `move_seconds` is the time allowed for each move.
    """

    type: Literal["game"]
    rules: Annotated[LoggedRules, BeforeValidator(_known_settings)]
    players: Annotated[int, Field(ge=FEWEST_PLAYERS, le=MOST_PLAYERS)]
    seat: Seat
    seed: str
    move_seconds: NotRequired[Annotated[float, Field(gt=0)]]


class MoveMessage(_Open):
    """Answer it with one entry of `legal` and the `id`."""

    type: Literal["move"]
    id: int
    view: SeatView
    legal: Annotated[Items[Choice], Field(min_length=1)]


class HoleMessage(_Open):
    """A hole is scored. `since` has the moves not yet told."""

    type: Literal["hole"]
    result: HoleResult
    since: Items[MadeMove]


class EndMessage(_Open):
    """The game is over."""

    type: Literal["end"]
    totals: Items[int]
    winners: Items[Seat]


RunnerMessage = Annotated[
    HelloMessage | GameMessage | MoveMessage | HoleMessage | EndMessage,
    Field(discriminator="type"),
]


# A bot's answers. These are for the schema alone: `wire` checks an answer at run time.


def _kinds(*, slot: bool, owner: bool) -> Any:
    """Return a field that lists the kinds of move with exactly these parts."""
    kinds = [kind for kind, has in MOVE_KINDS.items() if (has.slot, has.owner) == (slot, owner)]
    return Field(json_schema_extra={"enum": list(kinds)})


class HelloAnswer(TypedDict):
    """The answer to `hello`, which is always request 1."""

    id: Literal[1]
    name: NotRequired[Annotated[Any, Field(description="What the bot calls itself.")]]
    features: NotRequired[list[str] | None]


class _MoveAnswer(TypedDict):
    id: Annotated[int, Field(ge=2)]


class MoveAnswer(_MoveAnswer):
    """The answer to `move`, for a move that has no slot."""

    move: Annotated[str, _kinds(slot=False, owner=False)]


class SlotAnswer(_MoveAnswer):
    """The answer to `move`, for a move on one of the bot's own slots."""

    move: Annotated[str, _kinds(slot=True, owner=False)]
    slot: Annotated[int, Field(ge=1)]


class OwnerAndSlotAnswer(_MoveAnswer):
    """The answer to `move`, for a move on a slot of any seat."""

    move: Annotated[str, _kinds(slot=True, owner=True)]
    owner: Annotated[int, Field(ge=1)]
    slot: Annotated[int, Field(ge=1)]


BotAnswer = MoveAnswer | SlotAnswer | OwnerAndSlotAnswer | HelloAnswer
