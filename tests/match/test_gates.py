"""A gate must not pass a weaker bot, whatever its faults and however the match is split."""

import json
import random
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from scipy import stats

from fixtures.bots import cases
from golfcli import load_rules
from golfcli.game.presets import PRESETS
from golfcli.game.scoring import margin_bound
from golfcli.match.gate import imaginary_points, judge
from golfcli.match.statistics import Sample
from tests.match import simulation
from tests.match.simulation import GATE, PENALTY, SIX_CARD, rare_fault, steady
from tests.support import FIXTURES, V1, bot_log

CASES = f"py:{FIXTURES / 'bots' / 'cases.py'}"
SHORT = ("--seed", "3", "--holes", "1", "--jobs", "1")


def test_a_rare_fault_that_did_not_come_up_leaves_the_gate_undecided(run):
    match = ("match", f"{CASES}:Rare", "basic", "--deals", 10, *SHORT, "--gate", GATE)
    text = run(*match, "--in-process", "--logs", "m.jsonl", code=3).stdout
    assert "the margin of Rare reaches -0.25, since a rare bad" in text
    bot = json.loads(run("report", "m.jsonl", "--json").stdout)["bots"][0]
    assert (bot["name"], bot["margin_low"], bot["margin_high"]) == ("cases", 0, 0)


@pytest.mark.parametrize("name", PRESETS)
def test_identical_bots_pass_in_100_deals_under_every_preset(name):
    assert judge(Sample([0] * 100), GATE, PRESETS[name]) == "pass"
    assert judge(Sample([0] * 100), -GATE, PRESETS[name]) == "fail"
    assert judge(Sample([0] * 50), GATE, PRESETS[name]) == "undecided"


def test_identical_bots_pass_and_are_said_to_repeat_their_games(run):
    text = run("match", "basic", "basic", "--deals", 100, *SHORT, "--gate", GATE).stdout
    assert text.startswith("No difference was found between basic and basic #2.\n")
    assert "half of their games added nothing" in text
    assert "added nothing" not in run("match", "basic", "random", "--deals", 3, *SHORT).stdout


def test_the_verdict_is_that_of_the_sample_with_one_imaginary_deal():
    margins = [2, 3, 1, 4, 2, 3, 5, 2]
    low = stats.ttest_1samp([*margins, -12], 0).confidence_interval().low
    assert judge(Sample(margins), low - 0.01, SIX_CARD) == "pass"
    assert judge(Sample(margins), low + 0.01, SIX_CARD) == "undecided"


@pytest.mark.parametrize(
    ("deals", "changes", "points"),
    [
        (66, [], 12),
        (80, [], 10),
        (100, [], 8),
        (400, [], 16),
        (10**6, [], 72),
        (100, ["closer_penalty=66"], 8),
        (100, ["closer_penalty=70"], 10),
    ],
)
def test_the_imaginary_deal_is_the_size_that_the_manual_gives(deals, changes, points):
    assert imaginary_points(load_rules("six-card", changes), deals) == pytest.approx(points)


@pytest.mark.parametrize(
    "draw",
    [steady(GATE), rare_fault(GATE, 4), rare_fault(-0.85, 12), rare_fault(GATE, 8, 1, 1.8)],
    ids=["steady", "small fault", "large fault", "better but for a fault"],
)
def test_the_fixed_gate_passes_a_weaker_bot_at_most_5_times_in_100(draw):
    rates = simulation.fixed(300, draw, sizes=(2, 5, 10, 30, 100, 200))
    assert max(rates.values()) <= 0.05


def test_the_fixed_gate_passes_a_bot_that_is_good_enough():
    assert simulation.fixed(30, steady(0), sizes=(1000,))[1000] >= 0.85


def test_neither_gate_passes_a_bot_that_seldom_pays_a_huge_penalty():
    margins = simulation.played_margins(cases.Rash, cases.meek, PENALTY, 150)
    assert sum(margins) < 0 < sorted(margins)[len(margins) // 4]  # it wins most deals, yet loses
    draw = simulation.resampled(margins)
    assert max(simulation.fixed(100, draw, 0, PENALTY, (2, 5, 10, 30, 100)).values()) <= 0.05
    assert simulation.sequential(200, 1000, draw, 0, PENALTY)[0] <= 0.025


@pytest.mark.parametrize(
    ("changes", "bound"),
    [
        ([], 6 * (10 + 2)),
        (["closer_penalty=999"], 60 + 999 + 12),
        (["closer_doubles=true", "closer_bonus=-5"], 120 + 12 + 5),
        (["kamikaze_hand=Q Q Q K K K", "kamikaze_points=500"], 500 + 12),
        (["total_resets={300: 0}"], 60 + 12 + 300),
        (["set_bonus=-20"], 60 + 12 + 20),
    ],
)
def test_the_bound_covers_every_way_of_scoring(changes, bound):
    assert margin_bound(load_rules("six-card", changes)) == bound


@pytest.mark.parametrize("name", PRESETS)
def test_no_hole_between_random_bots_passes_the_bound(name):
    rules = replace(PRESETS[name], holes=4, target=None, turn_limit=20)
    log = bot_log(rules, ("random", "random"))
    assert all(max(hole) - min(hole) <= margin_bound(rules) for hole in log.scores_by_hole)


def test_the_bound_allows_for_penalty_cards():
    rules = PRESETS["cambio"]
    assert margin_bound(rules) >= sum(abs(rules.points[card]) for card in rules.deck(2))


def test_a_few_wins_leave_the_win_rate_open(run):
    bots = json.loads(run("match", "basic", "random", "--deals", 4, "--seed", 1, "--json").stdout)
    won, lost = bots["bots"]
    assert (won["win_rate"], won["win_rate_high"]) == (1, 1)
    assert 0 < won["win_rate_low"] <= stats.binomtest(4, 4).proportion_ci().low
    assert lost["win_rate_high"] == pytest.approx(1 - won["win_rate_low"])


@pytest.mark.parametrize(("rate", "deals"), [(0.5, 4), (0.9, 10), (0.97, 60)])
def test_the_win_rates_interval_covers_the_truth(rate, deals):
    chance = random.Random(1)
    samples = (Sample(int(chance.random() < rate) for _ in range(deals)) for _ in range(400))
    intervals = [sample.share_estimate() for sample in samples]
    assert sum(low <= rate <= high for _, low, high in intervals) / 400 >= 0.95


def test_a_crash_after_the_last_move_is_a_fault_with_any_number_of_jobs(run):
    match = ("match", f"{CASES}:EndCrash", "basic", "--deals", 2, *SHORT, "--gate", -9, "--json")
    one = run(*match, "--logs", "1.jsonl", code=4)
    assert run(*match, "--jobs", 2, "--logs", "2.jsonl", code=4).stdout == one.stdout
    assert Path("1.jsonl").read_bytes() == Path("2.jsonl").read_bytes()
    assert run("report", "1.jsonl", "--gate", -9, "--json", code=4).stdout == one.stdout
    assert [bot["faults"] for bot in json.loads(one.stdout)["bots"]] == [4, 0]
    assert 'raise ValueError("a bug in end_game")' in one.stderr
    run("audit", "1.jsonl")


def test_fail_fast_shards_are_reported_with_their_fault(run):
    match = ("match", f"{CASES}:Flaky", "basic", "--deals", 12, *SHORT, "--seed", 1, "--in-process")
    for shard in (1, 2):
        options = ("--fail-fast", "--shard", f"{shard}/2", "--logs", f"{shard}.jsonl")
        told = run(*match, *options, code=4).stderr
    result = run("report", "2.jsonl", "1.jsonl", "--gate", -9, "--junit", "r.xml", code=4)
    assert result.stdout.startswith("Flaky faulted in 2 of 5 deals")
    assert "5 of 12 deals" in result.stdout
    assert "Gate not passed" in result.stdout
    assert "golfcli replay 1.jsonl --game" in result.stderr
    assert "Flaky" in ElementTree.parse("r.xml").find(".//failure").text
    assert run("report", "1.jsonl", "2.jsonl", "--gate", -9, code=4).stdout == result.stdout
    assert "deal 1 is missing" in run("report", "2.jsonl", code=2).stderr

    assert (result.stdout + result.stderr).count("To play deal") == 1
    again = told.partition("To play deal 6 again: golfcli ")[2].split()
    assert "deal 6, hole 1 (crash)" in run(*again, "--in-process", code=4).stderr


def test_a_seed_file_deals_as_the_seed_does_and_is_not_announced(run):
    Path("seed.txt").write_bytes(b"\xef\xbb\xbfvery-secret\r\n")
    match = ("match", "basic", "random", "--deals", 2, "--holes", 1, "--jobs", 1)
    result = run(*match, "--seed-file", "seed.txt")
    assert result.stdout == run(*match, "--seed", "very-secret").stdout
    assert result.stdout == run(*match, "--seed-file", "-", stdin="very-secret\n").stdout
    assert "very-secret" not in result.stderr
    assert "not both" in run(*match, "--seed-file", "seed.txt", "--seed", 1, code=2).stderr
    run(*match, "--seed-file", "seed.txt", "--logs", "seed.txt", "--force", code=2)


@pytest.mark.parametrize(
    ("old", "new", "games"),
    [
        ('"bot":"random@1"', '"bot":"expert@1"', 8),
        ('"bot":"random@1"', '"bot":null', 8),
        ('"random"', '"champion"', 8),
        ('"name":"six-card"', '"name":"jokers"', 8),
        ('"turn_limit":100', '"turn_limit":99', 8),
        ('"deals":4', '"deals":3', 6),
    ],
)
def test_logs_that_were_all_edited_alike_are_refused(run, old, new, games):
    run("match", "basic", "random", "--deals", 4, *SHORT, "--logs", "m.jsonl")
    lines = Path("m.jsonl").read_text().splitlines(keepends=True)
    Path("edited.jsonl").write_text("".join(lines[:games]).replace(old, new))
    assert "were edited" in run("report", "edited.jsonl", code=2).stderr
    for files in (("m.jsonl", "edited.jsonl"), ("edited.jsonl", "m.jsonl")):
        run("report", *files, code=2)


def test_logs_of_the_first_release_are_reported_with_a_warning(run):
    assert "no checksum" in run("report", V1 / "match-logs.jsonl").stderr


def test_a_sequential_match_that_the_first_release_stopped_too_soon_is_undecided(run):
    run("match", "basic", "random", *SHORT, "--gate", 0, "--sequential", "--logs", "m.jsonl")
    logs = [json.loads(line) for line in Path("m.jsonl").read_text().splitlines()[:-2]]
    run("report", "-", stdin="\n".join(map(json.dumps, logs)), code=2)
    for log in logs:
        del log["meta"]["checksum"]
    run("report", "-", stdin="\n".join(map(json.dumps, logs)), code=3)


def test_a_faulted_match_says_once_how_to_play_the_deal_again(run):
    match = ("match", f"{CASES}:Flaky", "basic", *SHORT, "--in-process")
    result = run(*match, "--deals", 12, "--seed", 1, "--markdown", "r.md", code=4)
    assert (result.stdout + result.stderr).count("To play deal") == 1
    assert "To play deal 3 again: golfcli match py:" in result.stderr
    options = Path("r.md").read_text().partition("and with: ")[2].splitlines()[0]
    assert (
        "deal 3, hole 1 (crash)" in run(*match, *options.replace("\\", "").split(), code=4).stderr
    )
