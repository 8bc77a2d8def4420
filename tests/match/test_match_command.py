import json
import re
import subprocess
import sys
from hashlib import sha256
from statistics import mean

import pytest
from scipy import stats

from golfcli import audit, read_logs
from golfcli.cli import progress
from golfcli.game.cards import RANKS
from tests.bots.mocks import heard, mock
from tests.support import ROOT

SHORT = ("--seed", "1", "--holes", "1", "--jobs", "1")


def report(run, *args, code=0):
    return json.loads(run("match", *SHORT, *args, "--json", code=code).stdout)


def test_the_figures_follow_from_the_logs(run):
    names = ["a", "b", "c"]
    options = ("--rules", "cabo", "--set", "target=40", "--holes", "5", "--logs", "m.jsonl")
    result = report(run, "a=basic", "b=random", "c=random", "--deals", 6, *options)
    logs = list(read_logs("m.jsonl"))
    assert len({len(log.holes) for log in logs}) > 1
    assert (result["deals"], result["void_deals"], result["games"]) == (6, 0, 18)

    deals = [logs[start : start + 3] for start in range(0, 18, 3)]

    def points(deal, name):
        total = sum(log.totals[log.names.index(name)] for log in deal)
        return total / sum(len(log.holes) for log in deal)

    def margin(deal, name):
        return mean(points(deal, other) for other in names if other != name) - points(deal, name)

    for name, bot in zip(names, result["bots"], strict=True):
        margins = [margin(deal, name) for deal in deals]
        wins = [(log.names.index(name) + 1 in log.winners) / len(log.winners) for log in logs]
        interval = stats.ttest_1samp(margins, 0).confidence_interval()
        assert bot["name"] == name
        assert bot["mean"] == pytest.approx(mean(points(deal, name) for deal in deals))
        assert bot["margin"] == pytest.approx(mean(margins))
        assert (bot["margin_low"], bot["margin_high"]) == pytest.approx(tuple(interval))
        assert bot["win_rate"] == pytest.approx(mean(wins))

    ranked = sorted(range(1, 7), key=lambda number: margin(deals[number - 1], "a"))
    assert [bad["deal"] for bad in result["worst_deals"]] == ranked[:5]
    for bad in result["worst_deals"]:
        seed = sha256(f"golf-match-1\n1\n{bad['deal']}".encode()).hexdigest()[:32]
        assert bad["seed"] == seed == logs[bad["game"] - 1].deal.seed
        worst = min(deals[bad["deal"] - 1], key=lambda log: margin([log], "a"))
        assert logs[bad["game"] - 1] is worst


def test_shared_wins_are_split_and_the_turn_limit_is_counted(run):
    blank = ",".join(f"{rank}: 0" for rank in RANKS)
    settings = ("--set", f"values={{{blank}}}", "--set", "turn_limit=1")
    result = report(run, "random", "random", "--deals", 3, *settings)
    assert [(bot["win_rate"], bot["margin_low"]) for bot in result["bots"]] == [(0.5, 0)] * 2
    assert result["limit_holes"] == 6


@pytest.mark.parametrize(
    ("bots", "deals", "gate", "code"),
    [("basic random", 9, "−0.25", 0), ("random basic", 9, 0, 1), ("basic random", 1, 0, 3)],
)
def test_the_gate_sets_the_exit_code(run, bots, deals, gate, code):
    result = report(run, *bots.split(), "--deals", deals, "--gate", gate, code=code)
    assert (result["bots"][0]["margin_low"] is None) == (deals == 1)


@pytest.mark.parametrize(("bots", "code"), [("basic random", 0), ("random basic", 1)])
def test_a_sequential_match_stops_at_its_first_answer(run, bots, code):
    options = (*bots.split(), "--gate", 0, "--sequential")
    deals = report(run, *options, code=code)["deals"]
    assert deals < 40
    assert report(run, *options, "--deals", deals - 1, code=3)["gate"]["verdict"] == "undecided"


def test_a_forfeit_voids_its_deal_and_is_logged_and_reported(run, tmp_path):
    bots = ("basic", mock(tmp_path, "crash-in-game-2"))
    options = ("--deals", 3, "--gate", 100, "--logs", "m.jsonl", "--json")
    ran = run("match", *bots, *SHORT, *options, code=4)
    result, logs = json.loads(ran.stdout), list(read_logs("m.jsonl"))
    assert (result["deals"], result["void_deals"], result["games"]) == (3, 1, 6)
    assert [bot["faults"] for bot in result["bots"]] == [0, 2]
    assert [log.forfeit and log.forfeit.seat for log in logs] == [None, None, 2, 1, None, None]
    assert not any(map(audit, logs))
    scored = [log.totals[log.names.index("basic")] for log in logs if not log.forfeit]
    assert result["bots"][0]["mean"] == mean(scored)
    assert "deal 2, hole 1 (crash): crash-in-game-2 failed to move" in ran.stderr
    assert "| line 30" in ran.stderr
    assert run("report", "m.jsonl", "--gate", 100, "--json", code=4).stdout == ran.stdout


def test_a_report_lists_ten_faults_and_standard_error_shows_two(run, tmp_path):
    (tmp_path / "mybot.py").write_text("choose = lambda view: 'knock'")
    ran = run("match", "py:mybot:choose", "random", *SHORT, "--deals", 6, "--in-process", code=4)
    assert "10 of the 12 faults" in ran.stdout
    assert ran.stderr.count("failed to move") == 2


@pytest.mark.parametrize(("command", "deals"), [("match", 1000), ("tournament", 100)])
def test_the_usual_number_of_deals(run, command, deals):
    played = [
        json.loads(run(command, "random", "random", *SHORT, "--shard", shard, "--json").stdout)
        for shard in (f"{deals}/9999", f"{deals + 1}/9999")
    ]
    assert [one["deals"] for one in played] == [1, 0]


def test_a_match_of_only_void_deals_has_no_figures(run, tmp_path):
    options = ("--deals", 1, "--html", "r.html", "--junit", "r.xml")
    result = report(run, mock(tmp_path, "illegal"), "basic", *options, code=4)
    assert [(bot["mean"], bot["margin"]) for bot in result["bots"]] == [(None, None)] * 2
    assert 'errors="1"' in (tmp_path / "r.xml").read_text()


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_cannot_start_ends_the_match_and_spares_the_old_log(run, tmp_path, jobs):
    (tmp_path / "m.jsonl").write_text("old")
    options = ("--jobs", jobs, "--logs", "m.jsonl", "--force")
    result = run("match", "basic", "exec:./absent", *options, code=4)
    assert "absent could not start" in result.stderr
    assert (result.stdout, (tmp_path / "m.jsonl").read_text()) == ("", "old")


def test_no_process_sees_a_deal_twice_or_any_seed(run, tmp_path):
    options = ("--seed", "very secret", "--deals", 3, "--logs", "m.jsonl")
    report(run, mock(tmp_path), mock(tmp_path), *options)
    deals = {log.deal.to_deal() for log in read_logs("m.jsonl")}
    deal_of = {deal.bot_seed(seat): deal for deal in deals for seat in (1, 2)}
    assert len(heard(tmp_path)) == 4
    for messages in heard(tmp_path):
        shown = [deal_of[message["seed"]] for message in messages if message["type"] == "game"]
        assert sorted(shown) == sorted(deals)
        secrets = ["very secret", *(text for deal in deals for text in (deal.seed, deal.key))]
        assert not [secret for secret in secrets if secret in json.dumps(messages)]


def test_a_served_built_in_plays_as_it_does_in_process(run):
    served = f"random=exec:'{sys.executable}' -m golfcli bot serve random"
    options = ("basic", "--deals", 3, "--rules", "cambio")
    assert report(run, served, *options) == report(run, "random", *options)


def test_show_prints_shows_what_a_bot_prints_and_nothing_of_the_protocol(run, tmp_path):
    (tmp_path / "mybot.py").write_text("choose = lambda v: print(v.phase, '\\x1b') or v.legal[0]")
    options = ("py:mybot:choose", "random", *SHORT, "--deals", 1, "--set", "turn_limit=1")
    shown = run("match", *options, "--show-prints").stderr
    assert shown.count("mybot: opening \\x1b\n") == 4
    assert "legal" not in shown


def test_a_sequential_match_shows_how_near_it_is_to_an_answer(run, monkeypatch):
    monkeypatch.setattr(progress, "_FIRST_LINE_SECONDS", 0)
    monkeypatch.setattr(progress, "_LINE_SECONDS", 0)
    told = run("match", "random", "basic", *SHORT, "--gate", 0, "--sequential", code=1).stderr
    shares = re.findall(r"\d+ of 20000, (\d+)% of the evidence for a fail", told)
    assert int(shares[0]) < 20
    assert 80 < int(shares[-1]) < 100


def test_without_a_seed_one_is_made_and_printed(run):
    first = run("match", "random", "random", "--deals", 1, "--json")
    seed = json.loads(first.stdout)["seed"]
    assert len(seed) == 32
    assert seed in first.stderr
    again = run("match", "random", "random", "--deals", 1, "--json", "--seed", seed)
    assert again.stdout == first.stdout


def test_a_plain_match_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "golfcli", "match", "basic", "random"]
    ran = subprocess.run([*command, "--deals=1"], capture_output=True, text=True, cwd=ROOT)
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert (ran.returncode, "click" in imported) == (0, True)
    assert not imported & {"pydantic", "yaml", "numpy", "jinja2"}


@pytest.mark.parametrize(
    ("args", "told"),
    [
        ("basic", "at least two bots"),
        ("random " * 11, "2 to 10 players"),
        ("random random random --gate 0", "first of two bots"),
        ("random random --gate nan", "not a number"),
        ("random random --move-timeout 0", "more than 0"),
        ("random random --shard 3/2", "K/N"),
        ("random random --sequential", "needs a --gate"),
        ("random random --sequential --gate 0 --shard 1/2", "every deal in turn"),
        ("random random --resume", "needs the --logs"),
        ("random random --logs kept", "already exists"),
        ("random random --html kept", "already exists"),
        ("random random --junit no/such.xml", "cannot write"),
        ("random random --junit a --html a", "same file"),
        ("random random --json --markdown -", "one report"),
    ],
)
def test_wrong_usage_is_refused_before_play(run, tmp_path, args, told):
    (tmp_path / "kept").write_text("kept")
    result = run("match", *args.split(), code=2)
    assert told in result.stderr
    assert "Playing" not in result.stderr
