"""The Pydantic models of a rule set, generated from the settings that `Rules` declares."""

import json
from collections.abc import Mapping
from dataclasses import Field as Setting
from dataclasses import fields
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Annotated, Any, get_args, get_origin

from pydantic import Field, StringConstraints, create_model

from golfcli.files.field_types import (
    Items,
    Name,
    NumberText,
    Rank,
    RankOrCard,
    StrictModel,
    TotalText,
)
from golfcli.game.playable import check_rules
from golfcli.game.rules import SIX_CARD, Rules

_ColumnCount = Annotated[str, StringConstraints(pattern="^[2-6]$")]
_KEY_TYPES = {
    "numbered": NumberText,
    "total_resets": TotalText,
    "match_values": Rank,
    "set_points": _ColumnCount,
}


def _checked_type(setting: Setting[Any]) -> Any:
    declared: Any = setting.type
    low, high = setting.metadata["within"] or (None, None)
    bounded = Annotated[int, Field(ge=low, le=high)]
    if get_origin(declared) is Mapping:
        value = get_args(declared)[1]
        key = _KEY_TYPES.get(setting.name, RankOrCard)
        return dict.__class_getitem__((key, bounded if value is int else value))
    if get_origin(declared) is tuple:
        item = get_args(declared)[0]
        text = RankOrCard if setting.name == "wild" else Rank
        return Items[text if item is str else item]  # type: ignore[misc]
    return {str: Name, int: bounded, int | None: bounded | None}.get(declared, declared)


def _model_fields(*, all_optional: bool) -> dict[str, Any]:
    described = {}
    for setting in fields(Rules):
        about = setting.metadata["about"]
        if all_optional or setting.metadata["house"]:
            # A factory keeps the default out of the schema: in a rules file it is the preset's.
            field = Field(default_factory=_default_of(setting.name), description=about)
        else:
            field = Field(description=about)
        described[setting.name] = (_checked_type(setting), field)
    return described


def _default_of(name: str) -> Any:
    return lambda: getattr(SIX_CARD, name)


class Settings(StrictModel):
    def to_rules(self) -> Rules:
        """The engine's rules, or `RulesError` if they cannot be played."""
        return _checked_rules(self.model_dump_json(exclude_unset=True))


@lru_cache(maxsize=16)  # every game of a match has the same rules
def _checked_rules(settings: str) -> Rules:
    rules = Rules.from_json(json.loads(settings))
    check_rules(rules)
    return rules


if TYPE_CHECKING:  # a generated model is no type to mypy
    LoggedRules = Settings
else:
    LoggedRules = create_model(
        "Rules",
        __base__=Settings,
        __doc__="A whole rule set. A house rule is written only where it is not at its default.",
        __module__=__name__,
        **_model_fields(all_optional=False),
    )


@cache
def rules_file_model() -> type[StrictModel]:
    extends = Field(default="six-card", description="The preset that the other keys change.")
    return create_model(
        "RulesFile",
        __base__=StrictModel,
        __doc__="House rules: a preset, and the settings that differ from it.",
        extends=(str, extends),
        **_model_fields(all_optional=True),
    )


def rules_from_json(settings: Any) -> Rules:
    """Rules from the `rules` of a log or a message. Raises `ValidationError` or `RulesError`."""
    return LoggedRules.model_validate(settings).to_rules()
