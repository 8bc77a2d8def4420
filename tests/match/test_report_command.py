import json
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from golfcli import read_logs
from tests.support import VALID

OPTIONS = ("--seed", "7", "--holes", "1", "--jobs", "1", "--deals", "4")
MATCH = ("match", "basic", "random", *OPTIONS)
AWKWARD = "<b>&|*[x](y)`@a\uffff"


@pytest.fixture
def games(run, tmp_path, monkeypatch):
    """The lines of m.jsonl."""
    monkeypatch.chdir(tmp_path)
    run(*MATCH, "--logs", "m.jsonl")
    return Path("m.jsonl").read_text().splitlines(keepends=True)


def edited(line, edit):
    log = json.loads(line)
    edit(log)
    return json.dumps(log) + "\n"


def test_games_may_come_in_any_order_and_more_than_once(run, games):
    expected = run("report", "m.jsonl").stdout
    jumbled = [json.dumps(json.loads(game), sort_keys=True) + "\r\n" for game in games * 2]
    random.Random(1).shuffle(jumbled)
    assert run("report", "-", "m.jsonl", stdin="".join(jumbled)).stdout == expected


def test_the_worst_game_is_pointed_to_in_its_own_shard(run, games):
    for shard in (1, 2):
        run(*MATCH, "--shard", f"{shard}/2", "--logs", f"{shard}.jsonl")
    worst = json.loads(run("report", "m.jsonl", "--json").stdout)["worst_deals"][0]
    told = run("report", "1.jsonl", "2.jsonl").stderr
    file, game = re.search(r"golfcli replay (\S+) --game (\d+)", told).groups()
    assert Path(file).read_text().splitlines(True)[int(game) - 1] == games[worst["game"] - 1]


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda games: [], "there is no game"),
        (lambda games: games[:2] + games[3:], "deal 2 is missing"),
        (lambda games: games[:6], "deal 4 is missing"),
        (lambda games: [*games[:7], games[7][:50]], "cut short"),
        (lambda games: [(VALID / "six-card.json").read_text()], "no game of a match"),
        (lambda games: [edited(games[0], lambda log: log["meta"].update(deal=2))], "not those of"),
        (lambda games: [edited(games[0], lambda log: log["meta"].update(rotation=3))], "no deal"),
        (lambda games: [edited(games[0], lambda log: log["meta"].pop("deal"))], "meta, deal"),
        (lambda games: [games[0].replace('{"version":1', '{"version":2')], "a newer golfcli"),
    ],
)
def test_logs_that_are_not_a_whole_match_exit_2(run, games, change, told):
    result = run("report", "-", "--logs", "out.jsonl", stdin="".join(change(games)), code=2)
    assert told in result.stderr
    assert not Path("out.jsonl").exists()


@pytest.mark.parametrize("other", [("--seed", "8"), ("--deals", "5"), ("--rules", "jokers")])
def test_a_mix_of_matches_exits_2(run, games, other):
    run(*MATCH, *other, "--logs", "other.jsonl")
    assert "another match" in run("report", "m.jsonl", "other.jsonl", code=2).stderr


def test_a_deal_that_was_played_in_two_ways_exits_2(run, games):
    run("match", "basic=random", "random", *OPTIONS, "--logs", "other.jsonl")
    labels = [player["bot"] for player in json.loads(games[0])["players"]]
    rerun = Path("other.jsonl").read_text().splitlines(keepends=True)[0]
    rerun = rerun.replace(labels[1], labels[0], 1)
    for lines in ([rerun, *games], [*games, rerun]):
        assert "conflicts" in run("report", "-", stdin="".join(lines), code=2).stderr


def test_a_doctored_score_fails_the_audit_but_a_gap_is_graver(run, games):
    games[3] = edited(games[3], lambda log: log["totals"].reverse())
    assert "game 4 fails its audit" in run("report", "-", stdin="".join(games), code=1).stderr
    run("report", "-", stdin="".join(games[:-1]), code=2)


def test_a_sequential_match_can_be_judged_by_no_other_gate(run, games):
    run(*MATCH, "--deals", 99, "--gate", 0, "--sequential", "--logs", "s.jsonl")
    assert "Gate passed" in run("report", "s.jsonl", "--gate", 0).stdout
    assert "no other" in run("report", "s.jsonl", "--gate", 1, code=2).stderr


@pytest.mark.parametrize(("gate", "code", "kinds"), [(-9, 0, []), (99, 1, ["fail"])])
def test_junit_has_a_test_for_each_bot_and_the_gate(run, gate, code, kinds):
    options = (*OPTIONS, "--gate", gate, "--junit", "-")
    root = ElementTree.fromstring(
        run("match", f"{AWKWARD}=basic", "random", *options, code=code).stdout
    )
    assert (root.get("tests"), root.get("failures")) == ("3", str(len(kinds)))
    assert [failure.get("type") for failure in root.iter("failure")] == kinds
    assert root.find(".//testcase").get("name").startswith(AWKWARD[:-1])


def test_a_name_stays_text_in_markdown_and_on_the_page(run):
    match = ("match", f"{AWKWARD}=basic", "random", *OPTIONS, "--gate", -9)
    assert r"| \<b\>\&\|\*\[x\](y)\`\@&#8203;a" in run(*match, "--markdown", "-").stdout
    page = run(*match, "--html", "-").stdout
    assert "&lt;b&gt;&amp;|" in page
    assert AWKWARD not in page


def test_the_page_charts_the_margin_and_the_scores_in_the_logs(run, games):
    page = run("report", "m.jsonl", "--html", "-").stdout
    line = re.search(r'<polyline class="line" points="(.*?)"', page)[1].split()
    assert [float(point.split(",")[0]) for point in line] == [50, 75, 100]  # deals 2, 3 and 4
    scores = [log.totals[log.names.index("basic")] for log in read_logs("m.jsonl")]
    first_chart = page.split("Spread of hole scores")[1].split("</figure>")[0]
    bars = {int(x): float(y) for x, y in re.findall(r"<title>(-?\d+): (.*?)%", first_chart)}
    assert bars == {score: 100 * scores.count(score) / 8 for score in scores}
