import json
import shlex

import pytest
import yaml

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
    bots, rules, options = read_match_file(str(tmp_path / "match.yaml"))
    assert bots == [("new", "builtin", "basic"), ("bot", "exec", "./bot -x")]
    assert (rules.name, rules.holes) == ("ours", 3)
    assert options == {"seed": "no", "gate": -0.5, "sequential": True, "move_timeout": 1}


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("deal: 5", "did you mean 'deals'"),
        ("deals: many", "deals: it should be a whole number"),
        ("deals: 0", "too small"),
        ("gate: nan", "finite"),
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


def test_the_example_workflows_commands_work_together(run, tmp_path, monkeypatch):
    jobs = yaml.safe_load((ROOT / "examples" / "github-workflow.yml").read_text())["jobs"]
    steps = [step.get("run", "") for job in jobs.values() for step in job["steps"]]
    play, judge = (step for step in steps if step.startswith("golfcli"))
    (tmp_path / "shards").mkdir()
    monkeypatch.chdir(tmp_path / "shards")
    for shard in jobs["play"]["strategy"]["matrix"]["shard"]:
        _, match, _, _, *options = shlex.split(play.replace("${{ matrix.shard }}", str(shard)))
        run(match, "basic", "random", *options, "--deals", 8, "--holes", 1, "--jobs", 1)
    monkeypatch.chdir(tmp_path)
    assert "**Gate passed" in run(*shlex.split(judge.partition(">>")[0])[1:]).stdout
