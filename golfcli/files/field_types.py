"""The building blocks that the Pydantic models share."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from golfcli.files.strict_json import LARGEST_INTEGER
from golfcli.game.cards import ALL_RANKS, CARDS_AND_RANKS
from golfcli.game.text import quoted, unsafe_character

STRICT = ConfigDict(strict=True, extra="forbid")

_NUMBER = "0|-?[1-9][0-9]?"
_CARD = f"^(?:(?:[2-9AJQK]|10)[SHDC]|JK|{_NUMBER})$"
_PRINTABLE = r"^[^\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]*$"
_NOT_A_CARD = "{} is not a rank or a card; write it like K, 10, JK or JS"


class StrictModel(BaseModel):
    """A model that refuses unknown fields, and `"3"`, `3.0` or `true` in place of 3."""

    model_config = ConfigDict(**STRICT, defer_build=True)


def _printable(text: str) -> str:
    if character := unsafe_character(text):
        raise ValueError(f"it holds the unprintable character {character}; remove it")
    return text


def passing(test: Callable[[str], bool], otherwise: str) -> AfterValidator:
    """Return a validator that refuses text which fails the test. `{}` quotes that text."""

    def check(text: str) -> str:
        if not test(text):
            raise ValueError(otherwise.format(quoted(text)))
        return text

    return AfterValidator(check)


def _pattern(pattern: str) -> Any:
    """Put a pattern in the schema, for a check that a validator function makes."""
    return Field(json_schema_extra={"pattern": pattern})


_Item = TypeVar("_Item")
# A million faulty items must not become a million errors.
Items = Annotated[list[_Item], Field(fail_fast=True)]

Integer = Annotated[int, Field(ge=-LARGEST_INTEGER, le=LARGEST_INTEGER)]
CardText = Annotated[str, StringConstraints(pattern=_CARD)]
Digest = Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]
NumberText = Annotated[str, StringConstraints(pattern=f"^(?:{_NUMBER})$")]
TotalText = Annotated[str, StringConstraints(pattern="^(?:0|-?[1-9][0-9]{0,4})$")]
Rank = Annotated[
    str,
    passing(ALL_RANKS.__contains__, "{} is not a rank; write A, 2 to 10, J, Q, K or JK"),
    _pattern(f"^(?:[AJQK]|JK|{_NUMBER})$"),
]
RankOrCard = Annotated[
    str,
    passing(CARDS_AND_RANKS.__contains__, _NOT_A_CARD),
    _pattern(f"^[AJQK]$|{_CARD}"),
]

_PLAIN = (AfterValidator(_printable), _pattern(_PRINTABLE))
Name = Annotated[str, StringConstraints(min_length=1, max_length=64), *_PLAIN]
Label = Annotated[str, StringConstraints(min_length=1, max_length=256), *_PLAIN]
OptionalLabel = Annotated[str, StringConstraints(max_length=256), *_PLAIN]
