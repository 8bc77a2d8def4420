"""What the replay page's file holds, and what it must not. No browser is needed."""

import html
import json
import os
import re

import pytest
from hypothesis import given, settings

from golfcli.game.deal import Deal
from golfcli.logs.models import Player
from golfcli.logs.writer import build_log
from golfcli.pages.replay.page import replay_page
from tests.logs.test_joint import HONEST, as_seat_2_saved_it
from tests.pages.logs import SEED, unfinished, write_page
from tests.strategies import random_game, seeds, tables
from tests.support import FAULTY, saved, stored

PEEKS = "peek 1, peek 2, peek 3, peek 4"
MIDWAY = f"{PEEKS}, draw, swap 3, take, swap 1, draw, discard, draw"


@pytest.fixture
def page_text(run, tmp_path):
    return lambda *args, **kwargs: write_page(run, tmp_path, *args, **kwargs).read_text("utf-8")


def filmed(text):
    return json.loads(re.search(r'<script id="game"[^>]*>(.*?)</script>', text)[1])["holes"]


def cards_in(text):
    return set(re.findall(r"\b(?:10|[2-9AJQK])[SHDC]\b", json.dumps(filmed(text))))


def seen_in_four_card(hole, seat):
    private = ("peek", "draw")
    seen = [move for move in hole["moves"] if move["move"] not in private or move["seat"] == seat]
    return {hole["deck"][8], *(move["card"] for move in seen if "card" in move)}


@pytest.mark.parametrize("seat", [None, 1, 2])
def test_an_unfinished_game_holds_just_the_cards_that_were_seen_and_no_seed(page_text, seat):
    log = unfinished("four-card", MIDWAY)
    text = page_text(log, "--coach", *(["--seat", seat] if seat else []))
    assert cards_in(text) == seen_in_four_card(log["holes"][0], seat)
    assert SEED not in text
    assert Deal(SEED).key not in text
    assert log["deal"]["commitment"] in text
    assert "All cards<" not in text


@pytest.mark.parametrize("options", [[], ["--seat", 1], ["--seat", 1, "--coach"]])
def test_other_hidden_cards_make_the_same_page_but_for_its_receipt(page_text, options):
    log = unfinished("four-card", MIDWAY) | {"deal": None}
    hole = log["holes"][0]
    seen = seen_in_four_card(hole, 1)
    hidden = [card for card in hole["deck"] if card not in seen]
    changed = dict(zip(hidden, hidden[7:] + hidden[:7], strict=True))
    other = json.loads(re.sub(r"\w+", lambda word: changed.get(word[0], word[0]), json.dumps(log)))

    def without_receipt(log, *more):
        return re.sub(r'id="receipt">\w+', "", page_text(log, *options, *more))

    assert without_receipt(log) == without_receipt(other)
    assert without_receipt(log, "--reveal") != without_receipt(other, "--reveal")


def test_reveal_gives_an_unfinished_games_cards_and_seed(page_text):
    log = unfinished("four-card")
    text = page_text(log, "--reveal")
    assert cards_in(text) == set(log["holes"][0]["deck"][:9])
    assert SEED in text


def test_a_failed_audit_of_an_unfinished_game_gives_no_card_away(page_text):
    log = unfinished("four-card", "peek 1")
    peeked = log["holes"][0]["moves"][0]
    true_card, peeked["card"] = peeked["card"], log["holes"][0]["deck"][-1]
    text = page_text(log, code=1)
    findings = re.search(r'<ol id="findings">(.*?)</ol>', text, re.DOTALL)[1]
    assert "hole 1, move 1" in findings
    assert not re.search("spades|hearts|diamonds|clubs", findings)
    assert true_card not in cards_in(text)
    assert SEED not in text


@pytest.mark.parametrize("path", sorted(FAULTY.glob("*.json")), ids=lambda path: path.stem)
def test_a_faulty_log_gets_a_page_with_its_findings_and_no_winner(run, page_text, path):
    text = html.unescape(page_text(json.loads(path.read_text("utf-8")), "--coach", code=1))
    findings = json.loads(run("audit", path, "--json", code=1).stdout)["findings"]
    assert all(finding["message"] in text for finding in findings)
    assert "Audit failed" in text
    assert '<span id="outcome"></span>' in text


def test_a_pass_says_what_was_declined(page_text):
    log = unfinished("cambio", f"{PEEKS}, draw, swap 1, pass")
    assert "Player 1 did not snap." in json.dumps(filmed(page_text(log)))
    assert "turned no card up." in json.dumps(filmed(page_text(stored("may-flip"))))


def test_a_forfeit_is_told(page_text):
    log = stored("forfeit")
    name = log["players"][log["forfeit"]["seat"] - 1]["name"]
    assert f"{name} forfeited ({log['forfeit']['reason']})." in page_text(log)


def test_a_game_with_no_hole_yet_still_has_its_audit(page_text):
    text = page_text(unfinished("four-card") | {"holes": []})
    assert "There is no hole to replay." in text
    assert "Audit passed" in text


@settings(max_examples=15)
@given(tables(), seeds)
def test_under_any_rules_there_is_a_step_for_the_deal_each_move_and_the_end(table, seed):
    rules, players = table
    seated = [Player(name=f"Player {seat}", bot=None) for seat in range(1, players + 1)]
    log = build_log(random_game(rules, players, seed), seated, Deal(seed))
    holes = filmed(replay_page(log, seat=None, reveal=False, coach=False))
    for hole, logged in zip(holes, log.holes, strict=True):
        assert len(hole["steps"]) == len(logged.moves) + 2
        ending = {key: value for _, part in hole["steps"][-1] for key, value in part.items()}
        assert ending["scores"] == logged.result["scores"]


def test_a_page_never_replaces_its_own_log(run, tmp_path):
    log, link, twin = saved(tmp_path / "a.json", stored("six-card")), tmp_path / "b", tmp_path / "c"
    link.symlink_to(log)
    twin.hardlink_to(log)
    before = log.read_bytes()
    for source, page in [(log, log), (log, link), (link, log), (log, twin)]:
        assert "an input" in run("replay", source, "--html", page, "--force", code=2).stderr
    assert log.read_bytes() == before


@pytest.mark.parametrize(
    ("options", "mode"), [([], 0o644), (["--reveal"], 0o600), (["--seat", 1], 0o600)]
)
def test_only_its_owner_can_read_a_page_with_hidden_cards(run, tmp_path, options, mode):
    mask = os.umask(0o022)
    try:
        (tmp_path / "game.html").touch()
        page = write_page(run, tmp_path, unfinished("four-card", MIDWAY), *options)
    finally:
        os.umask(mask)
    assert page.stat().st_mode & 0o777 == mode


def test_a_jointly_dealt_game_has_every_share_and_its_save_has_no_seed(page_text):
    log = json.loads(HONEST.read_text("utf-8"))
    shares, text = log["deal"]["shares"], page_text(log)
    assert all(f">{value}<" in text for share in shares for value in share.values())
    assert "the cards are those of the seeds." in text

    save = as_seat_2_saved_it(log)
    text = page_text(save, "--reveal")
    assert f">{shares[1]['seed']}<" not in text
    assert "taken on trust" in text
    assert "those of the seed" not in text
    assert cards_in(text) == set(save["holes"][0]["deck"]) - {"??"}
