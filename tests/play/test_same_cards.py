"""`challenge` and `compare`."""

import json
import re
import shlex
from dataclasses import replace
from itertools import permutations

import pytest

from golfcli import read_log
from golfcli.game.rules import SIX_CARD
from tests.play.games import scripted
from tests.support import GOLFCLI, V1, VALID, bot_log, saved, typed

DAY = "2026-12-25"
SHORT = replace(SIX_CARD, holes=2)


def attempt(name, bots=("basic", "basic"), seed="42", people=(1,), rules=SHORT):
    """A game between bots, logged as if people had sat in these seats."""
    log = bot_log(rules, bots, seed).to_json()
    for seat in people:
        log["players"][seat - 1] = {"name": name if seat == people[0] else "Zed", "bot": None}
    return log


def problems(run, *paths):
    attempts = json.loads(run("compare", *paths, "--json", code=1).stdout)["attempts"]
    return [" ".join(attempt["problems"]) for attempt in attempts]


def test_a_challenge_sets_the_same_table_and_compare_lays_the_attempts_side_by_side(run, tmp_path):
    rules = ["--rules", "cabo", "--set", "closer_penalty=10", "--holes", 2, "--cut", "é"]
    seats = ["--seat", "bot:expert", "--seat", "Ann", "--seat", "bot:random"]
    first, second = tmp_path / "ann.json", tmp_path / "bob.json"
    run("play", *rules, *seats, "--seed", 1, "--log", first, stdin="1 2\nd\n1\nk\npass\n" * 40)
    code = run("challenge", first).stdout
    ann = read_log(first)
    run("play", "--challenge", code, "--seat", "Bob", "--log", second, stdin=typed(ann, 2))
    bob = read_log(second)
    assert (bob.rules, bob.deal, bob.holes) == (ann.rules, ann.deal, ann.holes)
    rows = [line.split() for line in run("compare", first, second).stdout.splitlines()]
    scores = [*(str(hole[1]) for hole in ann.scores_by_hole), str(ann.totals[1])]
    assert ["1.", "Ann", *scores] in rows
    assert ["2.", "Bob", *scores] in rows
    expert, own, other = ann.totals
    told = f"with {own} against expert's {expert} and random's {other}"
    assert told in " ".join(word for row in rows for word in row)


def test_a_code_is_not_made_of_what_it_cannot_or_should_not_hold(run, tmp_path):
    plain = bot_log(SIX_CARD).to_json()
    plain["players"][1]["bot"] = "exec:rm -r ."
    assert "only built-in" in run("challenge", saved(tmp_path / "a.json", plain), code=2).stderr
    assert "no seed" in run("challenge", VALID / "stacked-deck.json", code=2).stderr
    assert "--reveal" in run("challenge", VALID / "unfinished.json", code=2).stderr


def test_compare_finds_another_set_up_and_a_bot_that_was_helped_to_lose(run, tmp_path):
    honest = saved(tmp_path / "honest.json", bot_log(SIX_CARD))
    other_cards = saved(tmp_path / "cards.json", bot_log(SIX_CARD, seed="43"))
    other_bot = bot_log(SIX_CARD, ("basic", "random")).to_json()
    labelled = saved(tmp_path / "labelled.json", other_bot)
    other_bot["players"][1]["bot"] = "basic@1"
    disguised = saved(tmp_path / "disguised.json", other_bot)
    shaved = saved(tmp_path / "shaved.json", bot_log(SIX_CARD).to_json() | {"totals": [0, 99]})
    found = problems(run, honest, other_cards, labelled, disguised, shaved)
    assert found[0] == ""
    assert "seed or cut" in found[1]
    assert "seat 2 is random@1" in found[2]
    assert "by basic@1, which plays" in found[3]
    assert "fails its audit" in found[4]


def test_a_log_that_claims_to_be_the_daily_game_is_held_to_it(run, tmp_path):
    claim = saved(tmp_path / "claim.json", bot_log(SIX_CARD).to_json() | {"meta": {"daily": DAY}})
    assert "not that of the daily game" in problems(run, claim)[0]


@pytest.mark.parametrize(
    ("logs", "passing"),
    [
        ([attempt("Ann"), attempt("Bob", ("basic", "random"), people=(1, 2))], {0}),
        ([attempt("", people=()), attempt("Bob", ("basic", "random"), people=(1, 2))], {0}),
        ([attempt("Ann"), attempt("Bob", ("basic", "random"))], set()),
        ([attempt("Ann"), attempt("Bob", seed="43")], set()),
        ([attempt("Ann"), attempt("Bob", seed="43"), attempt("Cy", seed="43")], {1, 2}),
        ([attempt("Ann"), attempt("Bob", people=(2,)), attempt("", people=())], {0, 2}),
        ([attempt("Ann", people=(2,)), attempt("", people=())], {0, 1}),
        ([attempt("Ann"), attempt("Bob", seed="43") | {"meta": {"daily": DAY}}], {0}),
        ([attempt("Ann"), attempt("Bob", seed="43") | {"totals": [0, 0]}], {0}),
        (
            [
                attempt("Ann", seed=f"daily-{day}", rules=SIX_CARD) | {"meta": {"daily": day}}
                for day in (DAY, "2026-12-26")
            ],
            set(),
        ),
    ],
)
def test_no_verdict_depends_on_the_order_of_the_files(run, tmp_path, logs, passing):
    paths = [saved(tmp_path / f"{number}.json", log) for number, log in enumerate(logs)]
    code, reports = int(len(passing) < len(logs)), []
    for order in permutations(paths):
        report = json.loads(run("compare", *order, "--json", code=code).stdout)
        reports.append({found["file"]: found for found in report["attempts"]})
        assert bool(report["winners"]) == (code == 0)
    assert all(report == reports[0] for report in reports)
    assert {at for at, path in enumerate(paths) if reports[0][str(path)]["ok"]} == passing


def test_compare_ends_with_the_winner_or_with_why_there_is_none(run, tmp_path):
    def last_lines(*logs, code=0):
        paths = [saved(tmp_path / f"{number}.json", log) for number, log in enumerate(logs)]
        return " ".join(run("compare", *paths, code=code).stdout.split("\n\n")[-1].split())

    ann, bob = attempt("Ann"), attempt("Bob", ("random", "basic"))
    low, high = ann["totals"][0], bob["totals"][0]
    assert last_lines(bob, ann).endswith(f". Ann wins with {low}, {high - low} ahead of Bob.")
    assert last_lines(attempt("Cy"), ann).endswith(f". Ann and Cy tie with {low}.")
    assert last_lines(ann).endswith("so there is no winner.")
    unplayed = bob | {"holes": [], "status": "unfinished", "totals": [0, 0], "winners": []}
    assert last_lines(unplayed, ann).endswith(
        f"Ann leads with {low}. There is no winner yet: attempt 1 did not reach the end."
    )
    paths = [saved(tmp_path / "unplayed.json", unplayed), saved(tmp_path / "ann.json", ann)]
    shown = run("compare", *paths).stdout
    assert "unplayed.json: unfinished 2." in " ".join(shown.split())
    assert re.findall(r"\n(\d\. \w+) +\d", shown) == ["2. Ann"]  # no total of 0 for Bob
    failed = last_lines(ann, bob | {"totals": [0, 99]}, code=1)
    assert failed == "1 of 2 attempts cannot be compared, so no winner is named."


def test_spoken_compare_has_no_table_and_no_minus_sign(run, tmp_path):
    rules = replace(SHORT, values=dict.fromkeys(SIX_CARD.values, -1))
    paths = [saved(tmp_path / f"{name}.json", attempt(name, rules=rules)) for name in "AB"]
    spoken = run("compare", *paths, "--spoken").stdout.replace(str(tmp_path), "")
    assert "A and B tie with minus" in spoken
    assert "-" not in spoken.replace("set-up", "")
    assert "  " not in spoken


@pytest.mark.parametrize(
    ("first", "second", "told"),
    [
        ("random", "basic", "beat the challenge by {}"),
        ("basic", "random", "missed the challenge by {}"),
        ("basic", "basic", "tied the challenge"),
    ],
)
def test_the_friend_is_told_the_score_to_beat_and_how_they_did(run, tmp_path, first, second, told):
    ann, bob = attempt("Ann", (first, "basic")), bot_log(SHORT, (second, "basic"))
    target, total = ann["totals"][0], bob.totals[0]
    code = run("challenge", saved(tmp_path / "ann.json", ann)).stdout
    assert f"The score to beat is {target}." in run("play", "--challenge", code).stdout
    resumed = run("play", "--resume", stdin=typed(bob, 1)).stdout
    assert resumed.endswith(f"{told.format(abs(total - target))}: {total} against {target}.\n")


def test_a_code_without_a_score_names_none(run):
    run("play")
    unfinished = run("challenge", "last", "--reveal").stdout
    for code in (unfinished, (V1 / "challenge.txt").read_text()):
        assert code.startswith("golf1-")
        assert "to beat" not in run("play", "--challenge", code).stdout


def test_a_challenge_is_suggested_only_if_a_code_can_name_the_bots(run):
    options, lines, _ = scripted(holes=1)
    assert "golfcli challenge last" in run("play", *options, stdin="".join(lines)).stdout
    options[-1] = f"bot:exec:{shlex.join([*GOLFCLI, 'bot', 'serve', 'basic'])}"
    shown = run("play", *options, stdin="".join(lines)).stdout
    assert "Next, try golfcli review last." in shown
