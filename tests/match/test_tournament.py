import json
import os
import subprocess
import time
from itertools import combinations
from pathlib import Path
from statistics import mean

import psutil
import pytest
from scipy import stats

from golfcli import audit, read_logs
from golfcli.bots.spec import parse_bot
from golfcli.game.presets import PRESETS
from golfcli.match.formats.text import as_text
from golfcli.match.outcome import DealOutcome, Fault, GameOutcome
from golfcli.match.plan import Match, Pairing
from golfcli.match.runner import match_between
from golfcli.match.tournament import TournamentTally
from tests.bots.mocks import eventually, heard, mock
from tests.support import FIXTURES, GOLFCLI

FLAKY = f"py:{FIXTURES / 'bots' / 'cases.py'}:Flaky"
SHORT = ("--seed", "1", "--holes", "1", "--jobs", "1")
FOUR = ("tournament", "a=random", "b=basic", "c=random", "d=basic", *SHORT, "--deals", "5")


def result(run, *args, code=0):
    return json.loads(run(*args, "--json", code=code).stdout)


def names(ranked):
    return [line["name"] for line in ranked["ranking"]]


def test_a_bot_that_crashes_ranks_below_its_sound_twin_with_any_number_of_jobs(run):
    bots = ("random", "basic", FLAKY)
    command = ("tournament", *bots, "--seed", 2, "--deals", 8)
    text = run(*command, "--jobs", 2, code=4).stdout
    assert run(*command, "--in-process", code=4).stdout == text
    ranking = text.partition("Could be\n")[2].splitlines()[:3]
    assert [line.split()[1] for line in ranking] == ["basic", "Flaky", "random"]


@pytest.mark.parametrize("seats", [2, 3])
def test_the_ranking_and_the_pairs_follow_from_the_logs(run, seats):
    ranked = result(run, *FOUR, "--table", seats, "--logs", "t.jsonl")
    logs = list(read_logs("t.jsonl"))
    assert not any(map(audit, logs))
    assert {frozenset(log.names) for log in logs} == set(
        map(frozenset, combinations("abcd", seats))
    )
    seeds = sorted({log.deal.seed for log in logs})
    assert len(seeds) == 5

    def leads(name, opponents):
        """By deal, the mean of what each of these opponents scored above the bot."""
        return [
            mean(
                total - log.totals[log.names.index(name)]
                for log in logs
                if log.deal.seed == seed and name in log.names
                for other, total in zip(log.names, log.totals, strict=True)
                if other in opponents and other != name
            )
            for seed in seeds
        ]

    for line in ranked["ranking"]:
        name, own = line["name"], [log for log in logs if line["name"] in log.names]
        interval = stats.ttest_1samp(leads(name, "abcd"), 0).confidence_interval()
        assert line["margin"] == pytest.approx(mean(leads(name, "abcd")))
        assert (line["margin_low"], line["margin_high"]) == pytest.approx(tuple(interval))
        wins = [(log.names.index(name) + 1 in log.winners) / len(log.winners) for log in own]
        assert line["win_rate"] == pytest.approx(mean(wins))
        taken = [log.names.index(name) for log in own]
        assert len({taken.count(seat) for seat in range(seats)}) == 1
    assert len(ranked["pairs"]) == 6
    for pair in ranked["pairs"]:
        assert pair["margin"] == pytest.approx(mean(leads(pair["name"], pair["opponent"])))
    assert set(names(ranked)[:2]) == {"b", "d"}


def test_a_pair_does_as_it_would_in_a_match(run):
    options = ("basic", "random", *SHORT, "--rules", "cabo", "--holes", 4, "--deals", 3)
    (pair,) = result(run, "tournament", *options)["pairs"]
    first = result(run, "match", *options)["bots"][0]
    assert {key: first[key] for key in pair.keys() - {"opponent"}} == pytest.approx(
        {key: value for key, value in pair.items() if key != "opponent"}
    )


def test_it_says_which_places_it_cannot_tell_apart(run):
    text = run(*FOUR, "--deals", 20, "--logs", "t.jsonl").stdout
    assert text.startswith("b is first, but the deals cannot tell it from d.\n")
    assert "cannot settle the order of places 1 and 2 (b and d)" in text
    assert "a and c played each deal the same from both seats" in text
    ranked = result(run, "report", "t.jsonl")
    assert ranked["ties"] == [[1, 2], [3, 4]]
    assert [line["best_place"] for line in ranked["ranking"]] == [1, 1, 3, 3]


def test_only_five_pairs_of_identical_bots_are_named(run):
    text = run("tournament", *["random"] * 4, *SHORT, "--deals", 1).stdout
    assert "random #2 and random #4; the bots at 1 more table." in text


def test_equal_bots_are_seldom_told_apart_however_many_there_are():
    bots, wrong = tuple("abcdefgh"), 0
    match = Match(bots, bots, PRESETS["six-card"], "1", 30, pairing=Pairing())
    for trial in range(20):
        scores = iter(stats.randint.rvs(-10, 60, size=(28 * 60, 2), random_state=trial).tolist())
        tally = TournamentTally(match)
        while tally.steps_left:
            games = tuple(GameOutcome((tuple(next(scores)),), (1,), 0, None) for _ in range(2))
            tally.add(DealOutcome(*tally.next_place[:2], games, False))
        report = tally.report()
        wrong += report.ties != (range(1, 9),) or report.ranked[-1].best_place > 1
    assert wrong <= 1


def test_a_gauntlet_ranks_everyone_by_the_first_bot(run):
    bots = ("basic", "random", "weak=random", "expert")
    ranked = result(run, "tournament", *bots, *SHORT, "--holes", 9, "--deals", 6, "--gauntlet")
    assert names(ranked) == ["expert", "basic", "random", "weak"]
    against = {pair["opponent"]: -pair["margin"] for pair in ranked["pairs"]}
    assert {pair["name"] for pair in ranked["pairs"]} == {"basic"}
    assert {line["name"]: line["margin"] for line in ranked["ranking"]} == against | {"basic": 0}


def test_bots_that_cannot_start_or_that_hang_lose_and_stop_nobody(run, tmp_path):
    bots = ("exec:./absent", mock(tmp_path, "hang"), "random", "basic")
    options = (*SHORT, "--deals", 20, "--move-timeout", 0.05, "--logs", "t.jsonl")
    ranked = result(run, "tournament", *bots, *options, code=4)
    assert names(ranked)[:2] == ["basic", "random"]
    assert [line["faults"] for line in ranked["ranking"]] == [0, 0, 100, 100]
    assert [line["broken"] for line in ranked["ranking"]] == [False, False, True, True]
    assert "answer sooner" in ranked["ranking"][3]["problem"]
    lost = [
        p for p in ranked["pairs"] if p["name"] in ("absent", "hang") and p["opponent"] == "basic"
    ]
    assert [(pair["margin"], pair["win_rate"]) for pair in lost] == [(-72, 0)] * 2
    assert len(heard(tmp_path)) == 4 + 1  # four timed out, and one was never asked to move
    assert result(run, "report", "t.jsonl", code=4) == ranked


def test_a_bot_that_cannot_start_is_tried_only_twice(run, tmp_path):
    run("tournament", mock(tmp_path, "crash-at-hello"), "random", *SHORT, "--deals", 3, code=4)
    assert len(heard(tmp_path)) == 2


def test_one_bot_with_many_faults_does_not_hide_another(run):
    bots = ("basic", "first=exec:./absent", "second=exec:./absent")
    ranked = result(run, "tournament", *bots, *SHORT, "--deals", 6, code=4)
    listed = [(fault["bot"], fault["game"]) for fault in ranked["first_faults"]]
    assert listed == [("first", 1), ("second", 13)]


@pytest.mark.parametrize("shape", [(), ("--table", 3), ("--gauntlet",), ("--rank-by", "wins")])
def test_a_broken_or_dropped_bot_leaves_the_others_as_they_would_be_without_it(run, shape):
    def figures(ranked):
        lines = [line for line in ranked["ranking"] if not line["broken"]]
        pairs = [pair for pair in ranked["pairs"] if "absent" not in pair.values()]
        return [line | {"faults": None} for line in lines], pairs, ranked["ties"]

    alone = result(run, *FOUR, *shape)
    bots = (*FOUR[:3], "exec:./absent", *FOUR[3:])
    ranked = result(run, *bots, *shape, "--logs", "t.jsonl", code=4)
    assert figures(ranked) == figures(alone)
    last = ranked["ranking"][-1]
    assert (last["name"], last["best_place"], last["worst_place"]) == ("absent", 5, 5)
    again = ("report", "t.jsonl", *shape * ("wins" in shape), "--without", "absent")
    assert result(run, *again) == alone | {"without": ["absent"]}


def tallied(strengths, deals=40, crashes=0, **options):
    """A tournament in which bot `i` scores `strengths[i][j]` against `j`, and bot 0 may crash."""
    bots = tuple("abcd"[: len(strengths)])
    match = Match(bots, bots, PRESETS["six-card"], "1", deals, pairing=Pairing())
    tally = TournamentTally(match, **options)
    while tally.steps_left:
        place, games = tally.next_place, []
        for rotation in (1, 2):
            first, second = seated = match.seated(*place[:2], rotation)
            scores = (strengths[first][second] + place.deal % 2 / 8, strengths[second][first])
            scores = tuple(round(8 * score) for score in scores)
            game = GameOutcome((scores,), (scores.index(min(scores)) + 1,), 0, None)
            if first == 0 and place.deal <= crashes:
                game = GameOutcome((), (2,), 0, Fault(seated.index(0) + 1, "crash"))
            games.append(game)
        tally.add(DealOutcome(*place[:2], tuple(games), False))
    return tally.report()


def test_by_wins_a_forfeit_costs_one_game_and_no_more():
    close = [[0, 1, 1], [1.25, 0, 1], [1.25, 1.25, 0]]
    assert names(tallied(close, crashes=4).to_json()) == ["b", "c", "a"]
    report = tallied(close, crashes=4, rank_by="wins")
    ranking = report.to_json()["ranking"]
    assert [(line["name"], line["win_rate"]) for line in ranking] == [
        ("a", pytest.approx(76 / 80)),
        ("b", pytest.approx(84 / 160)),
        ("c", pytest.approx(4 / 160)),
    ]
    assert [line["worst_place"] for line in ranking] == [1, 2, 3]
    assert as_text(report).startswith("a wins the most. It won 95.0% (")
    assert tallied(close, deals=3, rank_by="wins").ties == (range(1, 4),)


def test_a_wide_lead_in_few_deals_is_not_called_no_difference():
    wide, level = [[0, 0, 0], [2, 0, 1], [2, 1, 0]], [[1, 1, 1]] * 3
    assert as_text(tallied(wide, deals=3)).startswith("a is ahead, but these are too few deals")
    assert as_text(tallied(level, deals=3)).startswith("No difference was found between the 3")


def test_a_lead_over_a_bot_is_the_margin_against_that_bot(run):
    options = ("basic", "random", *SHORT, "--deals", 20)
    lead = run("match", *options).stdout.partition("\n")[0].partition(" by ")[2]
    assert run("tournament", *options).stdout.startswith(
        f"basic is the strongest, ahead of random by {lead}"
    )
    text = as_text(tallied([[0, 2, 0], [1, 0, 1], [8, 2, 0]]))
    assert text.startswith(
        "a is the strongest overall. Against b, in second place, its margin is -8"
    )


@pytest.mark.parametrize("shape", [(), ("--gauntlet",)])
def test_with_no_finished_game_every_form_says_so(run, shape):
    forms = ("--html", "r.html", "--junit", "r.xml", "--markdown", "r.md")
    played = run(
        "tournament", "exec:./absent", "basic", *SHORT, "--deals", 2, *shape, *forms, code=4
    )
    for text in (played.stdout, *(Path(name).read_text() for name in forms[1::2])):
        assert "No game was finished" in text
        assert "no such file or directory" in text


@pytest.mark.parametrize(
    ("played", "options", "told"),
    [
        ("tournament", "--without frist", "did you mean 'first'"),
        ("tournament", "--without first --without random", "leaves 1 bot for tables of 2"),
        ("tournament --gauntlet", "--without first", "at every table"),
        ("match", "--rank-by wins", "a tournament's logs"),
    ],
)
def test_a_ranking_that_cannot_be_made_is_refused(run, played, options, told):
    run(
        *played.split(), "first=basic", "random", "basic", *SHORT, "--deals", 1, "--logs", "t.jsonl"
    )
    assert told in run("report", "t.jsonl", *options.split(), code=2).stderr


def test_a_name_may_begin_with_an_equals_sign():
    assert parse_bot("=1+1=basic")[:3] == ("=1+1", "builtin", "basic")


def test_no_process_sees_a_deal_twice(run, tmp_path):
    run("tournament", mock(tmp_path), "random", "basic", *SHORT, "--deals", 2)
    seeds = [[m["seed"] for m in messages if m["type"] == "game"] for messages in heard(tmp_path)]
    assert [len(set(shown)) for shown in seeds] == [len(shown) for shown in seeds] == [2] * 4


@pytest.mark.parametrize("shape", [(), ("--table", "3", "--gauntlet")])
def test_the_same_bytes_however_the_work_is_split(run, shape):
    def played(*args, logs):
        forms = ("--html", "r.html", "--junit", "r.xml", "--markdown", "r.md", "--force")
        printed = run(*args, "--logs", logs, *forms).stdout
        return [printed, *(Path(name).read_bytes() for name in ("r.html", "r.xml", "r.md", logs))]

    expected = played(*FOUR, *shape, logs="one.jsonl.gz")
    assert played(*FOUR, *shape, "--jobs", 3, logs="three.jsonl.gz") == expected
    os.mkdir("shards")
    for shard in (1, 2, 3):
        run(*FOUR, *shape, "--shard", f"{shard}/3", "--logs", f"shards/{shard}.jsonl")
    assert played("report", "shards", logs="merged.jsonl.gz") == expected
    assert (
        "deal 3 at table 1 is missing"
        in run("report", "shards/1.jsonl", "shards/2.jsonl", code=2).stderr
    )
    Path("cut.jsonl.gz").write_bytes(expected[-1][: len(expected[-1]) // 2])
    assert played(*FOUR, *shape, "--resume", logs="cut.jsonl.gz") == expected


def test_the_logs_of_a_version_1_tournament_still_open(run):
    """Never rewrite this file: it also pins how a checksum is computed."""
    opened = run("report", FIXTURES / "tournament-1.jsonl", "--json")
    ranked = json.loads(opened.stdout)
    assert (ranked["games"], names(ranked)) == (12, ["first", "second", "random"])
    assert "checksum" not in opened.stderr


def test_a_shard_with_no_deals_has_an_empty_report(run):
    ranked = result(run, *FOUR, "--shard", "9/9", "--html", "r.html")
    assert [line["margin"] for line in ranked["ranking"]] == [None] * 4


def test_on_a_dask_cluster(run):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "processes": False, "protocol": "tcp", "host": "127.0.0.1"}
    with distributed.LocalCluster(**options, dashboard_address=None) as cluster:
        assert run(*FOUR, "--scheduler", cluster.scheduler_address).stdout == run(*FOUR).stdout


def test_thirty_bots_survive_a_kill_and_resume(run):
    bots = [f"bot{number}={'basic' if number % 3 else 'random'}" for number in range(30)]
    command = ("tournament", *bots, *SHORT, "--set", "turn_limit=3", "--deals", "1")
    with subprocess.Popen([*GOLFCLI, *command, "--jobs", "2", "--logs", "cut.jsonl"]) as process:
        assert eventually(lambda: os.path.exists("cut.jsonl") and os.path.getsize("cut.jsonl"))
        process.kill()
    resumed = run(*command, "--logs", "cut.jsonl", "--resume").stdout
    assert resumed == run(*command, "--logs", "whole.jsonl").stdout
    assert Path("cut.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


def test_only_the_bots_of_one_table_are_running(tmp_path):
    bots = [f"bot{number}={mock(tmp_path).partition('=')[2]}" for number in range(3)]
    most = 0
    with psutil.Popen([*GOLFCLI, "tournament", *bots, *SHORT, "--deals", "1"]) as process:
        while process.poll() is None:
            started = [int(file.stem) for file in (tmp_path / "mocks").iterdir()]
            most = max(most, sum(map(psutil.pid_exists, started)))
            time.sleep(0.05)
    assert 0 < most <= 4
    assert len(heard(tmp_path)) == 3 * 4


@pytest.mark.parametrize(
    ("bots", "shown"),
    [
        ("py:bots.py:Rare basic", "Rare basic"),
        ("py:bots.py:Rash py:bots.py:meek", "Rash meek"),
        ("py:mybot:choose basic", "mybot basic"),
        ("new=py:bots.py:Rare basic", "new basic"),
        ("py:first.py:Smart py:second.py:Mine", "first second"),
        ("py:bots.py:basic basic", "bots basic"),
    ],
)
def test_the_names_that_people_read(bots, shown):
    match = match_between(list(map(parse_bot, bots.split())), PRESETS["six-card"], "1", 1)
    assert match.shown_names == tuple(shown.split())


def test_a_match_file_can_describe_a_tournament(run):
    text = "bots: [a=random, b=basic, c=random, d=basic]\ntable: 3\ngauntlet: yes\ndeals: 5\n"
    text += "rank by: Wins\n"
    Path("t.yaml").write_text(text)
    assert (
        run("tournament", "t.yaml", *SHORT).stdout
        == run(*FOUR, "--table", 3, "--gauntlet", "--rank-by", "wins").stdout
    )
    assert "golfcli tournament" in run("match", "t.yaml", code=2).stderr


def test_a_name_stays_text_on_the_page(run):
    page = run("tournament", "<b>=basic", "random", *SHORT, "--deals", 3, "--html", "-").stdout
    assert "<span>&lt;b&gt;</span>" in page
    assert "<b>" not in page


@pytest.mark.parametrize(
    ("args", "told"),
    [
        ("basic", "at least two bots"),
        ("basic random --table 3", "cannot fill a table of 3"),
        ("random " * 60 + "--table 5", "choose a smaller --table"),
        ("random " * 201, "up to 200 bots"),
        ("empty", "holds no bots"),
    ],
)
def test_wrong_usage_is_refused_before_play(run, args, told):
    os.mkdir("empty")
    assert told in run("tournament", *args.split(), code=2).stderr
