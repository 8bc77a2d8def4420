"""How luck gets into reports and gates. The coach's tests check the luck itself."""

import json
import random
from dataclasses import replace
from pathlib import Path
from statistics import mean, variance

import pytest

from golfcli import read_logs
from golfcli.game.presets import PRESETS
from golfcli.match.formats.text import as_text
from golfcli.match.luck import game_luck
from golfcli.match.outcome import DealOutcome, GameOutcome
from golfcli.match.plan import Match
from golfcli.match.tally import MatchTally

OPTIONS = ("--seed", "1", "--holes", "1", "--jobs", "1", "--deals", "4")


def test_the_adjusted_margin_is_the_plain_one_without_the_luck(run):
    match = ("match", "expert", "basic", *OPTIONS, "--json")
    plain = json.loads(run(*match, "--logs", "plain.jsonl").stdout)
    result = json.loads(run(*match, "--adjust-luck", "--logs", "m.jsonl").stdout)
    assert Path("m.jsonl").read_bytes() == Path("plain.jsonl").read_bytes()
    assert result["bots"][0].items() > plain["bots"][0].items()

    def by_deal(scores_of):
        games = [dict(zip(log.names, scores_of(log), strict=True)) for log in read_logs("m.jsonl")]
        leads = [game["basic"] - game["expert"] for game in games]
        return [mean(leads[start : start + 2]) for start in range(0, 8, 2)]

    before = by_deal(lambda log: log.totals)
    after = by_deal(lambda log: map(sum, zip(log.totals, *game_luck(log), strict=True)))
    assert result["bots"][0]["adjusted_margin"] == pytest.approx(mean(after))
    assert result["luck_variance_ratio"] == pytest.approx(variance(before) / variance(after))
    assert variance(after) < variance(before)


@pytest.mark.parametrize("command", ["match", "tournament"])
def test_it_is_the_same_from_jobs_from_logs_and_after_resuming(run, command):
    played = (
        command,
        "expert",
        "basic",
        "random",
        *OPTIONS,
        "--deals",
        2,
        "--adjust-luck",
        "--json",
    )
    expected = run(*played, "--logs", "m.jsonl", "--html", "r.html").stdout
    assert "adjusted_margin_low" in expected
    assert run(*played, "--jobs", 2).stdout == expected
    assert run("report", "m.jsonl", "--adjust-luck", "--json").stdout == expected
    Path("m.jsonl").write_bytes(Path("m.jsonl").read_bytes()[:-9])
    assert run(*played, "--logs", "m.jsonl", "--resume").stdout == expected


def tallied(deals, rules=PRESETS["six-card"], sequential_gate=None):
    """Each deal is the first bot's lead, luck and holes in a game that it plays from both seats."""
    match = Match(("a", "b"), ("a", "b"), rules, "1", len(deals), sequential_gate)
    tally = MatchTally(match, 0, adjust_luck=True)
    for number, (lead, luck, holes) in enumerate(deals, 1):
        games = tuple(
            GameOutcome(((0, lead)[::way],) * holes, (1,), 0, None, (), ((luck, 0)[::way],))
            for way in (1, -1)
        )
        tally.add(DealOutcome(1, number, games, False))
    return tally.report()


def test_a_fixed_gate_goes_by_the_adjusted_margin_and_a_sequential_one_by_the_plain():
    deals = [(2 + luck, 9 * luck + noise, 9) for luck in (20, -20) for noise in (0, 1)] * 10
    text = as_text(tallied(deals))
    assert text.startswith("a is stronger than b by 1.94 points a hole (1.93 to 1.96), adjusted")
    assert "Gate passed: the adjusted margin of a" in text
    assert tallied(deals, sequential_gate=0).gate.verdict == "undecided"


def test_the_report_says_when_the_adjustment_does_not_help():
    assert "did not help" in as_text(tallied([(1, 50, 9), (2, -50, 9), (3, 0, 9)]))
    assert "cannot help" in as_text(tallied([(0, 0, 9)] * 3))
    report = tallied([(1, 50, 9), (2, -50, 9)])
    assert "did not help" in as_text(replace(report, variance_ratio=1.15))
    assert "cut the variance 1.3 times" in as_text(replace(report, variance_ratio=1.3))


def test_the_first_deal_of_a_game_to_a_target_is_adjusted_too():
    # Skyjo allows 100 holes and lasts about six, so this luck is about 10 points a hole.
    adjusted = tallied([(10, 60, 6)], PRESETS["skyjo"]).bots[0].adjusted_margin.value
    assert adjusted == pytest.approx(0, abs=2)


def test_luck_that_shortens_the_game_does_not_bias_the_margin():
    chance, rules = random.Random(1), replace(PRESETS["six-card"], target=100)
    deals = [chance.choice([(0, 10, 1), (0, -10, 9)]) for _ in range(1000)]
    _, low, high = tallied(deals, rules).bots[0].adjusted_margin
    assert low < 0 < high
