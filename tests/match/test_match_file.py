import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from golfcli import GolfError
from golfcli.match.match_file import read_match_file
from tests.support import FIXTURES, ROOT

VERSION_1 = FIXTURES / "v1" / "match.yaml"


def test_a_version_1_match_file_means_what_its_options_do(run):
    rules = ("--rules", "nine-card", "--set", "holes=2", "--set", "values.K=-1")
    options = (*rules, "--deals", 6, "--seed", "0123", "--gate", -0.25)
    expected = run("match", "careful=basic", "random", *options, "--jobs", 1).stdout
    assert run("match", VERSION_1, "--jobs", 1).stdout == expected
    timeouts = {"move_timeout": 2.5, "start_timeout": 20}
    assert read_match_file(str(VERSION_1)).options.items() >= timeouts.items()


def test_the_command_line_wins_over_the_file(run):
    options = ("--deals", 1, "--seed", "x", "--rules", "cambio", "--json")
    result = json.loads(run("match", VERSION_1, *options, code=3).stdout)
    assert (result["deals"], result["seed"], result["rules"]) == (1, "x", "cambio")


def test_a_file_as_people_type_it(tmp_path):
    (tmp_path / "ours.yaml").write_text("name: ours\nholes: 3\n")
    text = (
        "Bots:\r\n- new: Basic\r\n- exec: ./bot -x\r\nRULES: ours.yaml\r\nseed: no\r\n"
        "gate: −0.5\r\nSequential: Yes\r\nMove-Timeout: 1\r\ndeals:\r\n"
    )
    (tmp_path / "match.yaml").write_bytes(text.encode("utf-16"))
    bots, rules, options, _ = read_match_file(str(tmp_path / "match.yaml"))
    assert [bot[:3] for bot in bots] == [("new", "builtin", "basic"), ("bot", "exec", "./bot -x")]
    assert (rules.name, rules.holes) == ("ours", 3)
    assert options == {"seed": "no", "gate": -0.5, "sequential": True, "move_timeout": 1}


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("deal: 5", "did you mean 'deals'"),
        ("deals: many", "deals: it should be a whole number"),
        ("deals: 0", "too small"),
        ("gate: nan", "finite"),
        (f"seed: {'x' * 257}", "the seed has 257 characters"),
        ("seed: [1]", "seed: it should be text"),
        ("rules: six-crad", "did you mean 'six-card'"),
        ("rules: [a]", "rules: it should be text"),
        ("rules: {rows: 9}", "rows"),
        ("version: 2", "a newer golfcli"),
    ],
)
def test_a_mistake_is_placed_and_explained(run, line, told):
    said = run("match", "-", stdin=f"bots: [basic, random]\n{line}\n", code=2).stderr
    assert said.startswith("golfcli: standard input: line 2: ")
    assert told in said


def test_the_opening_experiment_opens_as_it_says(run, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    logs = tmp_path / "m.jsonl"
    run("match", "examples/opening.yaml", "--deals", 1, "--holes", 1, "--logs", logs)
    moves = json.loads(logs.read_text().splitlines()[0])["holes"][0]["moves"]
    assert [move["slot"] for move in moves[:4]] == [1, 2, 1, 4]


@pytest.mark.parametrize(
    ("written", "seed"), [('"null"', "null"), ("'~'", "~"), ("null", None), ("~", None), ("", None)]
)
def test_a_seed_in_quotes_is_text(tmp_path, written, seed):
    (tmp_path / "m.yaml").write_text(f"bots: [basic, random]\nseed: {written}\n")
    assert read_match_file(str(tmp_path / "m.yaml")).options.get("seed") == seed


SCHEMA = Draft202012Validator(json.loads((ROOT / "schemas" / "match.schema.json").read_text()))
NUMBERS = st.sampled_from([None, -1, 0, 1, 2, 10, 11, 0.5, 10**9 + 1, "many", [], {}])
SWITCHES = st.sampled_from([None, True, False, 7, "maybe", []])
SETTINGS = st.dictionaries(
    st.sampled_from(["holes", "decks", "rows", "wholes"]), st.sampled_from([-1, 2, 1000, "x"])
)
VALUES = {
    "version": st.sampled_from([0, 1, 2, "x"]),
    "bots": st.lists(st.sampled_from(["basic", "a=random", []]), max_size=3),
    "rules": SETTINGS | st.sampled_from([None, "cabo", [], {"values": {"Z": 1}}, {"ending": "x"}]),
    "seed": st.sampled_from([None, "null", "x", 42, [], {}]),
    "jobs": st.just(2),
    **dict.fromkeys(["deals", "gate", "table", "move_timeout", "start_timeout"], NUMBERS),
    **dict.fromkeys(["sequential", "gauntlet", "adjust_luck"], SWITCHES),
}
ENTRIES = st.one_of(st.tuples(st.just(key), values) for key, values in VALUES.items())


@given(st.lists(ENTRIES, min_size=1, max_size=2))
@settings(max_examples=250)
def test_the_schema_and_the_reader_accept_the_same_files(tmp_path, entries):
    content = {"bots": ["basic", "random"]} | dict(entries)
    (tmp_path / "m.yaml").write_text(yaml.safe_dump(content))
    try:
        accepted = bool(read_match_file(str(tmp_path / "m.yaml")))
    except GolfError:
        accepted = False
    assert accepted == SCHEMA.is_valid(content)


def test_the_example_workflow_gates_a_new_bot_that_reads_a_file_beside_it(tmp_path):
    jobs = yaml.safe_load((ROOT / "examples" / "github-workflow.yml").read_text())["jobs"]
    steps = [step.get("run", "") for job in jobs.values() for step in job["steps"]]
    make_seed, first_version, play, judge = (s for s in steps if s and "pip" not in s)
    for folder in ("new/.venv", "old", "shards"):
        (tmp_path / folder).mkdir(parents=True)
    programs = Path(sys.executable).parent
    (tmp_path / "new/.venv/bin").symlink_to(programs)  # in place of installing
    (tmp_path / "new/index.txt").write_text("0")
    (tmp_path / "new/mybot.py").write_text(
        "INDEX = int(open('index.txt').read())\nchoose = lambda view: view.legal[INDEX]\n"
    )
    assert jobs["play"]["strategy"]["matrix"]["shard"] == [1, 2, 3, 4]
    play = play.replace("${{ matrix.shard }}", "1").replace("1/4", "1/1").strip()
    smaller = "--deals 100 --holes 1 --set turn_limit=1 --jobs 1"
    script = [make_seed, first_version, f"{play} {smaller}", "mv shard-1* shards", judge]
    path = os.pathsep.join([str(programs), os.environ["PATH"]])
    subprocess.run(
        ["bash", "-e", "-c", "\n".join(script)],
        cwd=tmp_path,
        env=os.environ | {"PATH": path, "GITHUB_STEP_SUMMARY": "summary.md"},
        check=True,
    )
    assert "**Gate passed" in (tmp_path / "summary.md").read_text()


@pytest.mark.parametrize("seed", ["“week 1”", "‘week 1’", "„week 1“", "«week 1»"])  # noqa: RUF001
def test_typographic_quotes_stay_in_a_seed_with_a_warning(run, seed):
    text = f"bots: [random, random]\ndeals: 1\nseed: {seed}\n"
    played = run("match", "-", "--holes", 1, "--json", stdin=text)
    assert json.loads(played.stdout)["seed"] == seed
    assert "warning: standard input: the seed is in typographic quotes" in played.stderr
    assert "warning" not in run("match", "-", "--holes", 1, "--seed", "it’s", stdin=text).stderr  # noqa: RUF001
    assert "warning: --seed" in run("match", "-", "--holes", 1, "--seed", seed, stdin=text).stderr
