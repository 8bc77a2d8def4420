import random
import re
from dataclasses import replace
from itertools import islice
from statistics import median

import pytest

from golfcli import View, analyse, builtin_bot, load_rules, read_log
from golfcli.coach.advice import Analysis
from golfcli.coach.advice_text import best_move_line, hint_lines, why_lines
from golfcli.coach.working import working
from golfcli.display.style import PLAIN
from golfcli.game.deal import Deal
from golfcli.game.game import GameState
from golfcli.game.presets import PRESETS
from golfcli.game.rule_checks import table_sizes
from tests.coach.fact_checker import check_reason, check_working
from tests.strategies import is_playable, random_move, random_rules
from tests.support import V1, move

# The figures of these come from scoring whole holes, which test_last_turn.py checks.
FROM_THE_ENDINGS = re.compile("Play for the game|once every card is scored|Aim for|the kamikaze")


def positions(rules, players, seed):
    """Yield the views of a hole that is played sensibly, with some random moves."""
    game, rng = GameState(rules, players, Deal(seed).shuffle), random.Random(seed)
    hole, bot = next(iter(game.holes_to_play())), builtin_bot("basic")
    bot.start_game(rules, players, 1, seed)
    while hole.result is None and len(hole.stock) > 2:
        view = hole.view(hole.seat)
        if len(view.legal) > 1:
            yield view
        hole.play(random_move(hole, rng) if rng.random() < 0.15 else bot.choose(view))


def check_a_hole(rules, players, seed, most):
    """Check the reasons against some moves of a hole, and return them."""
    rng, views, reasons = random.Random(seed), list(positions(rules, players, seed)), []
    for view in rng.sample(views, min(most, len(views))):
        analysis = Analysis(view)
        worse = [legal for legal, loss in analysis.losses.items() if loss >= 0.5]
        for legal in {*worse[:1], *worse[-1:]}:
            reasons.append(reason := analysis.reason(legal))
            lines = map(analysis.table.line, (analysis.best, legal))
            try:
                if not FROM_THE_ENDINGS.search(reason.text):
                    check_reason(view, reason.text, *lines)
            except AssertionError as error:
                error.add_note(f"{view.to_text()}\n{legal}: {reason.text}")
                raise
            for first, sentences in working(analysis, [analysis.best, legal]).items():
                check_working(view, sentences, analysis.table.line(first))
            assert all(view.grids[seat - 1][slot - 1] for seat, slot in reason.cards)
    return reasons


@pytest.mark.parametrize("name", PRESETS)
def test_every_figure_is_true_and_reasons_are_short(name):
    reasons = check_a_hole(PRESETS[name], 2, "1", 8) + check_a_hole(PRESETS[name], 3, "2", 4)
    assert len(reasons) >= 6
    assert median(len(reason.text.split()) for reason in reasons) < 30


@pytest.mark.parametrize("seed", range(12))
def test_every_figure_is_true_under_random_rules(seed):
    rng, reasons = random.Random(seed), []
    while len(reasons) < 6:
        rules = random_rules(rng)
        # With few kinds of card, the checker cannot tell a known card from an unseen one.
        if is_playable(rules) and rules.slots <= 9 and len(rules.kinds) > 5:
            reasons += check_a_hole(rules, rng.choice(table_sizes(rules)[:2]), str(seed), 4)


def test_the_checker_catches_a_false_number_a_false_card_and_an_unchecked_figure():
    view = View.parse("QS 3S ? / ? ? ? | 8H JH ? / ? ? ?; pile 6S; held 5S")
    lines = [Analysis(view).table.line(move(text)) for text in ("swap 1", "swap 2")]
    true = "Replace your queen, not your 3: that leaves your hand 7 points lower than swap 2 does."
    assert len(check_reason(view, true, *lines)) == 2
    for false in (true.replace("7", "6"), true.replace("queen", "jack"), "It wins by 2 points."):
        with pytest.raises(AssertionError):
            check_reason(view, false, *lines)


def reason(position, played, rules="six-card"):
    view = View.parse(position, rules)
    return next(advice.reason for advice in analyse(view) if str(advice.move) == played)


def test_a_discard_that_pairs_the_rivals_card_is_blamed():
    said = reason("A 8 ? / ? ? ? | 8 J ? / ? ? ?; pile 6; held 5", "swap 2")
    # The pair cancels their 8, and replaces a card that averages 246 / 46.
    assert said == "Don't throw the 8: your rival could take it and save about 13 points."


def test_a_hint_says_why_not_to_make_the_plain_move():
    grids = "1 -1 -1 - / 2 2 6 - / 9 ? 5 - | 0 0 -2 0 / 0 3 2 -1 / ? 2 -1 ?"
    line = best_move_line(Analysis(View.parse(f"{grids}; pile 9; held 11", "skyjo")), PLAIN)
    assert line.endswith(
        "not discard. Don't close yet: you would be about 15 points behind, and a closer who is "
        "not lowest doubles."
    )


def test_a_draw_is_not_said_to_save_more_than_a_take_that_could_replace_a_jack():
    said = reason("J 7 ? / ? ? ? | 8 9 ? / 8 ? ?; pile 6; turn 2", "take")
    # Of the four kings, aces, 2s, 3s, 4s and 5s, none is in sight.
    assert said.startswith("Don't settle for the 6: 24 of the 46 unseen cards are lower")


def test_a_knock_that_would_lose_is_not_called_probably_the_lowest():
    grids = "(7S) (5S) / ? ? | ? - / ? (KH); pile 2H 2S; turn 3; knows all 2.4; knows 2 2.1"
    assert reason(grids, "knock", "cambio") == (
        "Don't knock yet: your hand is about 24 points, which may not be the lowest, and a last "
        "turn could let your rival catch up."
    )


def test_a_knock_that_drops_the_total_is_seen_before_the_last_turn():
    position = "(2) (3) / (4) (1) | (0) (1) / (1) (2); pile 6; hole 5; turn 9; totals {} 60"
    # A hand of 10 and the penalty of 5 take 85 to exactly 100.
    assert reason(position.format(85), "draw", "cabo").startswith("Aim for a total of exactly 100")
    assert reason(position.format(80), "knock", "cabo").startswith("Don't knock yet")


@pytest.mark.parametrize(
    ("position", "played", "start"),
    [
        ("(12) (12) / (13) (13) | ? ? / ? ?", "draw", "Knock now: you hold the kamikaze hand"),
        ("(12) (12) / (13) (0) | ? ? / ? ?; held 13", "swap 3", "Go for the kamikaze hand"),
    ],
)
def test_a_reason_in_cabo_names_what_really_matters(position, played, start):
    position += "; pile 6; turn 7; knows 2 2.1 2.2 2.3"
    assert reason(position, played, "cabo").startswith(start)


def test_a_claim_on_the_last_turn_is_not_for_a_look():
    grids = "(1) (2) / (0) ? | ? ? / ? ?; pile 6; taken 13; closed 2; turn 8; knows 2 2.1 2.2"
    said = reason(grids, "swap 4", "cabo")
    assert ("rid of the 13" in said, "look" in said) == (True, False)


def test_at_a_larger_table_a_lead_says_whom_it_is_over():
    grids = "1 3 1 4 / 0 2 2 1 / 2 0 0 ? | 0 0 -2 0 / 0 1 2 -1 / ? 2 -1 ?"
    view = View.parse(f"{grids} | 12 11 10 9 / 11 12 9 10 / 8 ? ? ?; pile 9; held 1", "skyjo")
    said = " ".join(why_lines(Analysis(view), move("swap 12"), PLAIN))
    assert "behind the best other hand" in said
    assert "ahead of the others on average" in said


def test_a_swap_that_sets_up_a_snap_says_so():
    said = reason("(2) (5) / (4) (3) | (2) ? / ? ?; held 10", "swap 2", "cambio")
    assert said.startswith("Swap out your 2, snap your rival's 2 and hand over your 10: ")


def test_no_reason_in_a_stored_game_of_cambio_counts_a_card_that_is_snapped_away():
    for view, played in read_log(V1 / "logs" / "cambio.json").positions():
        if len(view.legal) > 1 and (analysis := Analysis(view)).losses[played] >= 1.5:
            text, line = analysis.reason(played).text, analysis.table.line
            if not FROM_THE_ENDINGS.search(text):
                assert check_reason(view, text, line(analysis.best), line(played))


def test_a_taken_card_and_a_drawn_one_are_counted_alike():
    view = View.parse("(7) (7) / ? ? | ? ? / ? ?; pile 5", "cabo")
    said = " ".join(why_lines(Analysis(view), move("take"), PLAIN))
    assert "After draw:" in said
    assert re.search(r"If you draw any 0\b", said)
    assert "none" not in said


@pytest.mark.parametrize("preset", ["cabo", "cambio", "family-four"])
def test_games_without_matches_never_hear_of_them(preset):
    for view in islice(positions(replace(PRESETS[preset], holes=9), 2, "3"), 12):
        said = " ".join(advice.reason for advice in Analysis(view).advice()).lower()
        assert not any(word in said for word in ("column", "pair", "match"))


def test_it_does_not_say_wait_when_the_better_move_closes_too():
    assert "close" not in reason("A 2 K / A 3 ? | 9 J ? / Q ? ?; pile 5; turn 9", "take").lower()


@pytest.mark.parametrize("ending", ["| 9 J 4 / Q 5 5; closed 3", "; turn 199"])
def test_it_promises_no_turn_that_will_never_come(ending):
    view = View.parse(f"6 7 ? / ? 3 ? | 7 ? ? / 8 ? ? {ending}; pile 5; held 4")
    said = " ".join(advice.reason for advice in analyse(view))
    assert not re.search("wait|later|still unseen|your time", said)


def test_a_line_goes_on_past_a_look_to_a_sure_snap():
    view = View.parse("(9S) (10S) / (2S) (3S) | ? ? / ? ?; held 9H; turn 5", "cambio")
    line = Analysis(view).table.line(move("discard"))
    assert (line.name.endswith("snap 1 1"), line.saves) == (True, 9)


def test_with_an_empty_stock_no_reason_counts_unseen_cards_as_draws():
    changes = ["numbered={1: 6, 5: 6, 9: 6}", "values={1: 1, 5: 5, 9: 9}", "extra_deck_from=null"]
    rules = load_rules("six-card", [*changes, "max_players=2"])
    for held in ("", "; held 5"):
        pile = "9 9 9 5 5" + " 5" * (not held)
        view = View.parse(f"9 5 ? / 5 ? ? | 9 5 ? / 9 ? ?; pile {pile}{held}", rules)
        assert view.stock == 0
        assert not any(re.search("unseen cards|still unseen", one.reason) for one in analyse(view))


def test_the_coach_adds_nothing_to_a_margin_for_ending_a_long_hole():
    position = "A 2 ? / A 3 ? | 9 J ? / Q ? ?; pile 5; held 4; turn "
    late, later = (Analysis(View.parse(position + turn)).losses for turn in ("91", "141"))
    assert late == pytest.approx(later)


def test_a_red_king_is_told_from_a_black_one():
    said = reason("(5S) (6S) / (AS) (KS) | ? ? / ? ?; held KH", "swap 1", "cambio")
    assert "red king" in said or "black king" in said


def test_moves_that_come_to_the_same_thing_are_shown_once():
    grids = "3 4 ? ? / ? ? ? ? / ? ? ? ? | 3 4 ? ? / ? ? ? ? / ? ? ? ?"
    lines = list(hint_lines(Analysis(View.parse(f"{grids}; pile 7; held -2", "skyjo")), PLAIN))
    assert len(lines) <= 6
    assert "swap 3, 4, 7, 8, 11 or 12" in " ".join(lines)


def test_the_working_tells_what_happens_in_both_lines():
    view = View.parse("AS 8S ? / ? ? ? | 8H JH ? / ? ? ?; pile 6S; held 5S")
    said = " ".join(" ".join(why_lines(Analysis(view), move("swap 2"), PLAIN)).split())
    assert "After swap 2: - You put the 5 in place of your 8 in slot 2." in said
    # Four unseen cards count 246 / 46 each.
    assert "Your hand goes from 30.4 to 27.4" in said
    assert "Your rival could take the 8 for slot 4, and save 13.3" in said


@pytest.mark.parametrize(
    ("hands", "played", "said"),
    [
        ("(9) (8) / (7) (6) | (1) (2) / (0) ?", "knock", "30 points, probably not the lowest"),
        ("(0) (1) / (1) (0) | (9) (8) / (7) ?", "draw", "2 points, probably the lowest"),
    ],
)
def test_a_knock_is_weighed_against_the_rivals_likely_hand(hands, played, said):
    assert said in reason(f"{hands}; pile 12; turn 9; knows 2 2.1 2.2 2.3 2.4", played, "cabo")
