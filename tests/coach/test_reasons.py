import random
import re
from dataclasses import replace
from itertools import islice

import pytest

from golfcli import Game, read_log
from golfcli.bots.registry import builtin_bot
from golfcli.coach.advice import Analysis, analyse
from golfcli.coach.advice_text import best_move_line
from golfcli.display.style import Style
from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.hole import View
from golfcli.game.presets import PRESETS
from golfcli.game.rules import SIX_CARD
from tests.coach.fact_checker import check_reason
from tests.strategies import random_move

HOUSE_RULES = {
    "flips-as-turns": {"swapped_in": "down", "after_discard": "nothing", "flip_turn": True},
    "wild": {"jokers": 2, "values": {**SIX_CARD.values, "JK": 0}, "wild": ("JK",)},
    "one-row": {"rows": 1, "columns": 4, "matched_column": "count"},
    "loose-pairs": {"matches": ("pairs",), "after_discard": "may-flip"},
    "lines": {"rows": 3, "matches": ("columns", "rows", "diagonals"), "closer_penalty": 5},
    "rows-leave": {
        "rows": 3,
        "matches": ("columns", "rows"),
        "matched_column": "remove",
        "rows_leave": True,
    },
}
RULES = dict(PRESETS) | {name: replace(SIX_CARD, **each) for name, each in HOUSE_RULES.items()}


def positions(rules, players, seed):
    """Yield the views of a hole that is played sensibly, with some random moves."""
    game, rng = GameState(rules, players, Deal(seed).shuffle), random.Random(seed)
    hole, bot = next(iter(game.holes_to_play())), builtin_bot("basic")
    bot.start_game(rules, players, 1, seed)
    while hole.result is None and not hole.reshuffles:
        view = hole.view(hole.seat)
        if len(view.legal) > 1:
            yield view
        hole.play(random_move(hole, rng) if rng.random() < 0.15 else bot.choose(view))


def check_a_hole(rules, players, seed, most=10):
    rng, views, used = random.Random(seed), list(positions(rules, players, seed)), set()
    for view in rng.sample(views, min(most, len(views))):
        analysis = Analysis(view, most_cases=500)
        for move in rng.sample(view.legal, 2):
            reason = analysis.reason(move)
            try:
                used |= check_reason(view, reason.text)
            except AssertionError as error:
                error.add_note(f"{view.to_text()}\n{move}: {reason.text}")
                raise
            assert all(view.grids[seat - 1][slot - 1] for seat, slot in reason.cards)
    return used


@pytest.mark.parametrize("name", RULES)
def test_every_claim_in_a_reason_is_true(name):
    used = check_a_hole(RULES[name], 2, "1") | check_a_hole(RULES[name], 3, "2", most=5)
    assert len(used) >= 5


def reason(position, move, rules="six-card"):
    view = View.parse(position, rules)
    return next(advice.reason for advice in analyse(view) if str(advice.move) == move)


def test_the_checker_catches_a_false_number_a_false_card_and_an_unchecked_claim():
    view = View.parse("AS 8S ? / ? ? ? | 8H JH ? / ? ? ?; pile 6S; held 5S")
    true = "Swap 2 puts the 5 in place of your 8, which saves 3 points."
    assert check_reason(view, true) == {"points"}
    for false in (true.replace("3", "4"), true.replace("8", "9"), "The 5 is a better bet."):
        with pytest.raises(AssertionError):
            check_reason(view, false)


def test_a_discard_that_pairs_the_rivals_card_is_blamed():
    said = reason("A 8 ? / ? ? ? | 8 J ? / ? ? ?; pile 6; held 5", "swap 2")
    assert said.startswith(
        "Swap 2 leaves the 8 on the pile. Your rival can take it to pair their 8"
    )


def test_a_queen_is_never_called_better_than_an_unseen_card(run, tmp_path):
    path = tmp_path / "game.json"
    shown = " ".join(
        run("play", "--seed", 10, "--log", path, stdin="1 2\ntake\nhint\n").stdout.split()
    )
    hint = shown.partition("> hint")[2]
    view = Game.from_log(read_log(path)).view()
    best, said = re.match(
        r" Best is (swap \d)(?::|, not swap \d\.) (.*?\.) swap \d +(?:loses|is as)", hint
    ).groups()
    assert view.grid[int(best[-1]) - 1] == "??"
    assert "this is not enough" in said
    assert "price" in check_reason(view, re.sub("^it", best, said))


@pytest.mark.parametrize("preset", ["cabo", "cambio", "family-four"])
def test_games_without_matches_never_hear_of_them(preset):
    for view in islice(positions(PRESETS[preset], 2, "3"), 20):
        said = " ".join(advice.reason for advice in analyse(view))
        assert not any(word in said for word in ("column", "pair", "match"))


def test_a_red_king_is_named_with_its_25_points():
    said = reason("(5S) (6S) / (AS) (2S) | ? ? / ? ?; held KH", "swap 1", "cambio")
    assert "king of hearts (worth 25) in place of your 5, which adds 20 points" in said


def test_two_of_three_is_a_chance_to_match_and_not_a_pair():
    position = "6 Q ? / ? ? ? / ? ? ? | 3 A 10 / ? ? ? / ? ? ?; pile 10; held 6"
    said = reason(position, "swap 2", "family-nine")
    # Two packs hold eight sixes and 108 cards. Two of the sixes and seven cards are in sight.
    assert "match with 6 of the 101 unseen cards (any 6)" in said
    assert "pair" not in said


def test_closing_while_behind_gives_the_standing():
    said = reason("9 8 7 / Q J ? | K 3 2 / K 3 ?; pile 4; held 10", "swap 6")
    assert "Swap 6 closes the hole" in said
    assert "Your cards then come to 54" in said


def test_playing_for_the_win_is_told_apart_from_playing_for_points():
    position = "3H 2S - / AS 5H - / KH ? - | KC - 2C / AC - 4S / ? - ?; pile 9C; held 4D; turn 20"
    view = View.parse(f"{position}; hole 9; totals 78 60", "family-nine")
    reasons = [Analysis(view).reason(move) for move in view.legal]
    said = [reason.text for reason in reasons if reason.kind == "totals"]
    assert said
    for text in said:
        assert text.startswith("You were 18 points behind before hole 9 of 9.")
        check_reason(view, text)


def test_where_only_a_flip_turns_a_card_up_the_coach_flips_to_close():
    rules = RULES["flips-as-turns"]
    view = View.parse("K A 2 / K 3 (A) | 9 8 ? / ? ? ?; pile Q; turn 11", rules)
    best, *others = analyse(view)
    assert str(best.move) == "flip 6"
    assert "Flip 6 closes the hole" in best.reason
    # A swap lies face down, so it cannot close the hole.
    assert not any(re.search(r"swap \d closes", advice.reason) for advice in others)


def test_a_knock_on_a_small_lead_counts_the_rivals_last_draw():
    position = "(JS) (JK) / ? ? | ? ? / ? ?"
    said = reason(position, "knock", "cambio")
    # An unseen card averages 336 / 52, and the 27 lower cards save 94.5 between them.
    assert "one more swap saves them 1.8 points on average, which leaves you only 1.1" in said
    assert "last_swap" in check_reason(View.parse(position, "cambio"), said)


def test_a_knock_admits_that_a_rival_who_has_peeked_may_save_more():
    position = "(JS) (JK) / ? ? | ? ? / ? ?; knows 2 2.1 2.2"
    said = reason(position, "knock", "cambio")
    assert "rival_knows_more" in check_reason(View.parse(position, "cambio"), said)


def test_a_knock_counts_the_discard_that_it_leaves_for_the_rival():
    position = "(QH) (JH) / ? ? | ? - / (KD) ?; pile AH AD; turn 4; knows all 1.2 2.3"
    said = reason(position, "knock", "cambio")
    # The knocker leads by 5, and the ace replaces a card worth 25.
    assert "take the ace in place of their king of diamonds (worth 25) and save 24 points" in said
    assert "which leaves you 19 behind" in said
    assert "last_swap" in check_reason(View.parse(position, "cambio"), said)


def test_a_draw_is_credited_with_the_exchanges_that_it_could_bring():
    pile = "10H 2C 8S 8D 8C 6S 10S 9H 9S 4H 9D KH 3S 3C"
    position = f"(8H) - / (JK) - | (KC) (2S) / - -; pile {pile}; turn 13; knows all 1.3 2.1"
    said = reason(position, "take", "cambio")
    # Four jacks, four queens and two kings are left, and each has a power that exchanges.
    assert "10 of the 36 cards that a draw could bring have the power to exchange" in said
    assert "trade your 8 for their king of clubs (worth -2), which saves 10 points" in said
    assert "drawn_power" in check_reason(View.parse(position, "cambio"), said)


def test_closing_behind_in_skyjo_names_the_doubling():
    position = "11 11 0 5 / -1 6 5 6 / 7 10 10 ? | 0 0 4 1 / 0 1 5 0 / 3 0 ? ?; pile 11; held 7"
    assert "lowest hand doubles a positive score" in reason(position, "swap 12", "skyjo")


def test_a_hint_never_seems_to_advise_the_worse_move():
    view = View.parse("Q ? ? / 2 ? ? | 10 5 ? / ? ? ?; pile Q")
    line = best_move_line(Analysis(view), Style())
    assert line.startswith("Best is draw, not take. Take then swap 4 leaves the 2")
