"""A match written down in YAML, so that a person and a CI job run the same one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, ValidationError

from golfcli.bots.spec import BotSpec, parse_bot
from golfcli.files.field_types import Items, StrictModel
from golfcli.files.problems import NEWER, first_problem
from golfcli.files.yaml_file import YamlMap, plain_key, read_yaml_map
from golfcli.game.deal import clean_seed
from golfcli.game.errors import GolfError
from golfcli.game.presets import find_preset
from golfcli.game.rules import FEWEST_PLAYERS, MOST_PLAYERS, SETTINGS, Rules
from golfcli.game.text import quoted
from golfcli.match.plan import MOST_BOTS, MOST_DEALS
from golfcli.match.report import RankBy
from golfcli.rulesets.lookup import load_rules
from golfcli.rulesets.model import rules_file_model
from golfcli.rulesets.rules_file import rules_from_yaml
from golfcli.rulesets.spelling import tidy_word

VERSION = 1

_Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]
# The rules are checked later, where an error can say more. This gives the schema their keys.
_AS_IN_A_RULES_FILE = BeforeValidator(
    lambda rules: rules, json_schema_input_type=str | rules_file_model() | None
)
_NOTHING = ("", "~", "null", "Null", "NULL")
_OPTIONS_ONLY = ("jobs", "shard", "scheduler", "logs", "resume", "html", "junit", "markdown")


class MatchFile(StrictModel):
    """For `golfcli match FILE` or `golfcli tournament FILE`. An option overrides its key here."""

    version: int = Field(VERSION, ge=VERSION, le=VERSION, description="The format's version.")
    bots: Items[str] = Field(
        min_length=FEWEST_PLAYERS,
        max_length=MOST_BOTS,
        description="Each a built-in's name, py:MODULE:OBJECT or exec:COMMAND, with or without "
        "NAME= before it. A match seats up to 10.",
    )
    rules: Annotated[str | dict[str, Any], _AS_IN_A_RULES_FILE] = Field(
        "six-card", description="A preset, a rules file beside this one, or that file's settings."
    )
    deals: int | None = Field(None, ge=1, le=MOST_DEALS, description="How many deals.")
    # An editor that checks YAML against the schema takes an unquoted 42 for a number.
    seed: str | int | None = Field(None, description="Fixes every deal. Always read as text.")
    gate: float | None = Field(
        None, allow_inf_nan=False, description="The margin that the first of two bots must reach."
    )
    sequential: bool | None = Field(None, description="Whether to stop once the gate is decided.")
    adjust_luck: bool | None = Field(None, description="Whether to adjust margins for luck.")
    table: int | None = Field(
        None, ge=FEWEST_PLAYERS, le=MOST_PLAYERS, description="The seats at a tournament's tables."
    )
    gauntlet: bool | None = Field(
        None, description="Whether a tournament has only the tables with the first bot."
    )
    rank_by: RankBy | None = Field(None, description="What a tournament ranks its bots by.")
    move_timeout: _Seconds | None = Field(None, description="A bot's seconds for each move.")
    start_timeout: _Seconds | None = Field(None, description="A bot's seconds to start.")


class WrittenMatch(NamedTuple):
    bots: list[BotSpec]
    rules: Rules
    options: dict[str, Any]
    """The other keys that were given, under their options' names."""
    rules_path: str | None


def read_match_file(path: str) -> WrittenMatch:
    file = read_yaml_map(path)
    version = file.data.get("version")
    if isinstance(version, str) and version.isdecimal() and version != str(VERSION):
        raise file.error("version", f"match file version {quoted(version)} is unknown; {NEWER}")
    for key in file.data:
        if key in _OPTIONS_ONLY:
            raise file.error(key, f"{key} is not part of a match; give --{key} on the command line")
        if key in SETTINGS:
            raise file.error(key, f"{key} is a setting of the rules; indent it under rules:")
    file.check_keys(MatchFile.model_fields)
    given = {
        key: _tidy(key, value)
        for key, value in file.data.items()
        if value not in _NOTHING or key in file.quoted_keys  # in quotes, "null" is just text
    }
    try:
        checked = MatchFile.model_validate(given, strict=False)
    except ValidationError as error:
        problem = first_problem(error)
        if problem.path[0] in ("rules", "seed"):  # the rest of the path names a union's member
            problem = problem._replace(path=problem.path[:1])
        raise file.error(problem.path[0], str(problem)) from None

    options = {key: getattr(checked, key) for key in given.keys() - {"version", "bots", "rules"}}
    if "seed" in options:
        with _blaming(file, "seed"):
            options["seed"] = clean_seed(options["seed"])
    with _blaming(file, "bots"):
        bots = [parse_bot(text) for text in checked.bots]

    rules = checked.rules
    if isinstance(rules, dict):
        return WrittenMatch(bots, _inline_rules(rules, file), options, None)
    if preset := find_preset(rules):
        return WrittenMatch(bots, preset, options, None)
    beside = os.path.join(os.path.dirname(path), rules)
    rules_path = beside if os.path.exists(beside) else rules
    with _blaming(file, "rules"):
        return WrittenMatch(bots, load_rules(rules_path), options, rules_path)


@contextmanager
def _blaming(file: YamlMap, key: str) -> Iterator[None]:
    """Give an error the line of this key."""
    try:
        yield
    except GolfError as error:
        raise file.error(key, str(error)) from None


def _tidy(key: str, value: Any) -> Any:
    if key != "bots":
        return value if key in ("rules", "seed") else tidy_word(value)
    if isinstance(value, str) and "exec:" not in value.lower():  # a command may hold commas
        return value.split(",")
    return [_bot_text(item) for item in value] if isinstance(value, list) else value


def _bot_text(item: Any) -> Any:
    """Turn `exec: node bot.js` or `new: basic`, which YAML reads as a map, back into text."""
    if isinstance(item, dict) and len(item) == 1:
        ((key, value),) = item.items()
        if isinstance(value, str):
            is_prefix = key.rpartition("=")[2].strip().lower() in ("py", "exec")
            return f"{key}:{value}" if is_prefix else f"{key}={value}"
    return item


def _inline_rules(written: dict[str, Any], file: YamlMap) -> Rules:
    settings = {plain_key(key): value for key, value in written.items()}
    if len(settings) < len(written):
        raise file.error("rules", "rules: a setting is given twice, in two spellings")
    lines = dict.fromkeys(settings, file.lines["rules"])
    return rules_from_yaml(YamlMap(file.source, settings, lines))
