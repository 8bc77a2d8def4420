"""The Pydantic models of a rule set, generated from the settings that `Rules` declares."""

import json
from collections.abc import Mapping
from dataclasses import Field as Setting
from dataclasses import fields
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Annotated, Any, get_args, get_origin

from pydantic import Field, StringConstraints, ValidationError, WithJsonSchema, create_model

from golfcli.files.field_types import (
    Items,
    Name,
    NumberText,
    Rank,
    RankOrCard,
    StrictModel,
    TotalText,
)
from golfcli.files.problems import first_problem
from golfcli.game.errors import RulesError
from golfcli.game.presets import ALIASES, PRESETS
from golfcli.game.rule_checks import check_rules
from golfcli.game.rules import SIX_CARD, Rules

_ColumnCount = Annotated[str, StringConstraints(pattern="^[2-6]$")]
# A name may be a number such as 2024, but may not be blank.
_NAME_IN_A_FILE = {"type": ["string", "integer"], "maxLength": 64, "allOf": [{"pattern": r"\S"}]}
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


def _model_fields(*, for_file: bool) -> dict[str, Any]:
    described = {}
    for setting in fields(Rules):
        checked, options = _checked_type(setting), {"description": setting.metadata["about"]}
        if for_file or setting.metadata["house"]:
            # A factory keeps the default out of the schema: in a rules file it is the preset's.
            options["default_factory"] = _default_of(setting.name)
        if for_file and setting.name == "name":
            checked = Annotated[checked, WithJsonSchema(_NAME_IN_A_FILE)]
        elif for_file:
            options["json_schema_extra"] = _allow_yaml_forms
        described[setting.name] = (checked, Field(**options))
    return described


def _allow_yaml_forms(schema: dict[str, Any]) -> None:
    """Adapt a setting's schema to a rules file, as an ordinary YAML parser gives it."""
    nothing = {"enum": [None, "none", "never"]}
    if "patternProperties" in schema:
        # Unlike patternProperties, this form copes with the number keys of {7: look-own}.
        ((pattern, value),) = schema.pop("patternProperties").items()
        schema["propertyNames"] = {"pattern": pattern}
        schema["additionalProperties"] = {"anyOf": [value, nothing]}
    if "pattern" in schema.get("items", ()):  # a rank such as 2 is written without quotes
        number = {"type": "integer", "minimum": -99, "maximum": 99}
        schema["items"] = {"anyOf": [schema["items"], number]}
    if schema.get("type") in ("object", "array"):
        schema["anyOf"] = [{"type": schema.pop("type")}, nothing]
    elif "anyOf" in schema:
        schema["anyOf"][-1] = nothing


def _default_of(name: str) -> Any:
    default = getattr(SIX_CARD, name)
    return lambda: list(default) if isinstance(default, tuple) else default  # as the models have it


class Settings(StrictModel):
    def to_rules(self) -> Rules:
        """Return the engine's rules, or raise `RulesError` if they cannot be played."""
        return _checked_rules(self.model_dump_json(exclude_unset=True))


@lru_cache(maxsize=16)  # every game of a match has the same rules
def _checked_rules(settings: str) -> Rules:
    rules = Rules.from_json(json.loads(settings))
    check_rules(rules)
    return rules


if TYPE_CHECKING:  # mypy cannot use a generated model as a type
    LoggedRules = Settings
else:
    LoggedRules = create_model(
        "Rules",
        __base__=Settings,
        __doc__="A whole rule set. A house rule is written only where it is not at its default.",
        __module__=__name__,
        **_model_fields(for_file=False),
    )


@cache
def rules_file_model() -> type[StrictModel]:
    """Return the model of a rules file, in which every setting is optional."""
    extends = Field(
        default="six-card",
        description="The preset that the other keys change.",
        json_schema_extra={"enum": [*PRESETS, *ALIASES]},
    )
    return create_model(
        "RulesFile",
        __base__=StrictModel,
        __doc__="House rules: a preset, and the settings that differ from it.",
        extends=(str, extends),
        **_model_fields(for_file=True),
    )


def rules_from_json(settings: Any) -> Rules:
    """Read the `rules` of a log or a message, or raise `ValidationError` or `RulesError`."""
    return LoggedRules.model_validate(settings).to_rules()


def check_hand_made(rules: Rules) -> None:
    """Raise `RulesError` unless rules that a program has built could be played and logged."""
    try:
        rules_from_json(rules.to_json())
    except ValidationError as error:
        problem = first_problem(error)
        raise RulesError(str(problem), str(problem.path[0])) from None
