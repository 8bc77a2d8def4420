"""The published schemas, under a validator that shares no code with our models."""

import json
from dataclasses import replace
from functools import cache

import pytest
import yaml
from jsonschema import Draft202012Validator

from golfcli.game.presets import PRESETS
from tests.bots.mocks import mock
from tests.support import FIXTURES, ROOT, VALID, bot_log, stored

SCHEMAS = ROOT / "schemas"


@cache
def validator(name):
    return Draft202012Validator(json.loads((SCHEMAS / f"{name}.schema.json").read_text()))


def test_the_published_schemas_are_current(run, tmp_path):
    run("schema", "--write", tmp_path / "new")
    fresh, published = (
        {file.name: file.read_text() for file in folder.iterdir()}
        for folder in (tmp_path / "new", SCHEMAS)
    )
    assert fresh == published, "run: make schemas"
    for name in json.loads(run("schema", "--json").stdout):
        assert run("schema", name).stdout == published[f"{name}.schema.json"]
        Draft202012Validator.check_schema(validator(name).schema)


def test_write_spares_a_file_of_the_users(run, tmp_path):
    (tmp_path / "log.schema.json").write_text("mine")
    run("schema", "--write", tmp_path, code=2)
    assert (tmp_path / "log.schema.json").read_text() == "mine"


@pytest.mark.parametrize("path", sorted(VALID.iterdir()), ids=lambda path: path.stem)
def test_conformance_logs(path):
    validator("log").validate(json.loads(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize("name", PRESETS)
def test_played_logs(name):
    rules = replace(PRESETS[name], holes=1, turn_limit=8)
    validator("log").validate(bot_log(rules, ("basic", "random")).to_json())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda log: log.update(extra=1),
        lambda log: log.update(version=2),
        lambda log: log["rules"]["values"].update(Z=1),
        lambda log: log["players"][0].update(name="a\x1b"),
        lambda log: log["holes"][0]["deck"].append("1X"),
        lambda log: log["holes"][0]["moves"][0].pop("slot"),
    ],
)
def test_a_spoilt_log_does_not_validate(spoil):
    log = stored("turn-limit")
    spoil(log)
    assert not validator("log").is_valid(log)


@pytest.mark.parametrize("rules", ["six-card", "cabo", "cambio"])
def test_real_traffic(run, tmp_path, rules):
    options = ("--rules", rules, "--set", "turn_limit=4", "--holes", 1, "--deals", 1, "--seed", 1)
    traffic = run("match", mock(tmp_path, "able"), "random", *options, "--trace").stderr
    types = set()
    for line in traffic.splitlines():
        if line.startswith("able "):
            _, direction, text = line.split(" ", 2)
            validator("message" if direction == "<" else "answer").validate(json.loads(text))
            types.add(json.loads(text).get("type"))
    assert types == {"hello", "game", "move", "hole", "end", None}
    assert not validator("message").is_valid({"type": "move", "id": 2, "legal": []})
    assert not validator("answer").is_valid({"move": "draw"})


def test_match_and_rules_files():
    match = yaml.safe_load((FIXTURES / "v1" / "match.yaml").read_text())
    validator("match").validate(match)
    validator("rules").validate(match["rules"])
    assert not validator("match").is_valid(match | {"bots": ["basic"]})
    assert not validator("rules").is_valid({"rows": 9})
