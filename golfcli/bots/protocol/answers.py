"""The shapes of a bot's answers, for the `answer` schema. `wire` does the checking at run time."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from golfcli.game.moves import MOVE_KINDS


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
