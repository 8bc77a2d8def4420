import math
import random
from collections import Counter
from itertools import pairwise
from math import factorial

import pytest
from scipy import stats

from golfcli.game.rules import SIX_CARD
from golfcli.match.gate import SequentialTest, judge
from golfcli.match.outcome import DealOutcome, GameOutcome
from golfcli.match.plan import Match, distinct_names, seating
from golfcli.match.statistics import Sample
from golfcli.match.tally import MatchTally
from golfcli.student_t import t_critical
from tests.match import simulation


def estimate_of(fractions):
    sample = Sample()
    for fraction in fractions:
        sample.add(*fraction)
    return sample.estimate()


@pytest.mark.parametrize("degrees", [1, 2, 3, 4, 9, 30, 298, 299, 300, 999, 10**7])
def test_the_critical_value_is_scipys(degrees):
    assert t_critical(degrees) == pytest.approx(stats.t.ppf(0.975, degrees), rel=1e-10)


@pytest.mark.parametrize("size", [2, 3, 50, 1000])
def test_the_interval_is_scipys_in_any_order(size):
    chance = random.Random(size)
    fractions = [(chance.randint(-300, 400), chance.randint(1, 30)) for _ in range(size)]
    values = [top / bottom for top, bottom in fractions]
    expected = (stats.tmean(values), *stats.ttest_1samp(values, 0).confidence_interval())
    assert estimate_of(fractions) == pytest.approx(expected, rel=1e-9)
    assert estimate_of(fractions) == estimate_of(fractions[::-1])


def test_few_or_equal_samples():
    assert estimate_of([]) == (None, None, None)
    assert estimate_of([(3, 2)]) == (1.5, None, None)
    assert estimate_of([(1, 10)] * 7) == (0.1, 0.1, 0.1)


def test_the_interval_covers_the_truth_95_times_in_100():
    assert simulation.coverage(2000, 8) == pytest.approx(0.95, abs=0.015)


def test_the_sequential_test_seldom_errs_on_a_bot_that_is_exactly_at_the_gate():
    # So wide a spread lets the stakes grow fast, which is when the test errs the most.
    passes, fails, _ = simulation.sequential(800, 500, simulation.steady(-0.25, spread=20))
    assert 0 < passes <= 0.025
    assert 0 < fails <= 0.025


def test_the_sequential_test_stakes_nine_tenths_at_most_and_stops_at_forty_times_its_wealth():
    test, deals = SequentialTest(0, 72), 0
    while test.verdict == "undecided":
        test.add(36)
        deals += 1
    # Nothing is staked on the first deal, and each later one multiplies the wealth by 1.45.
    assert deals == 1 + math.ceil(math.log(40, 1.45))
    test = SequentialTest(0, 72)
    for _ in range(3):
        test.add(-36)
    assert test.leaning == ("fail", pytest.approx(math.log(1.45**2, 40)))


def test_rare_disasters_do_not_fool_the_sequential_test():
    chance, passes = random.Random(3), 0
    for _ in range(300):
        test = SequentialTest(0, 72)
        for _ in range(500):
            test.add(-72 if chance.random() < 1 / 145 else 0.5)  # a mean of 0
        passes += test.verdict == "pass"
    assert passes / 300 <= 0.025


@pytest.mark.parametrize(("mean", "shares"), [(2, (1, 0)), (-2, (0, 1))])
def test_the_sequential_test_finds_a_real_difference_early(mean, shares):
    passes, fails, deals = simulation.sequential(20, 5000, simulation.steady(mean), gate=0)
    assert (passes, fails) == shares
    assert deals < 200


@pytest.mark.parametrize("bots", [2, 3, 4, 6])
def test_deals_cycle_through_every_order_and_rotations_through_every_seat(bots):
    count = factorial(bots - 1)
    orders = [tuple(seating(bots, deal, 1)) for deal in range(1, 2 * count + 1)]
    assert len(set(orders)) == count
    assert orders[:count] == orders[count:]
    rotations = [seating(bots, 5, rotation) for rotation in range(1, bots + 1)]
    assert all(sorted(seat) == list(range(bots)) for seat in zip(*rotations, strict=True))
    assert all(later == [*earlier[1:], earlier[0]] for earlier, later in pairwise(rotations))


def test_at_a_table_of_ten_each_bot_follows_each_other_about_as_often():
    follows = Counter(
        pair for deal in range(1, 901) for pair in pairwise([*seating(10, deal, 1), 0])
    )
    assert len(follows) == 90
    assert 70 < min(follows.values()) <= max(follows.values()) < 130


def test_equal_names_are_told_apart():
    assert distinct_names(["abcde", "x", "abcde", "abcde"], 5) == ("abcde", "x", "ab #2", "ab #3")


def first_of_three(leads):
    """The report on a bot that beats two others by these points, one for each deal."""
    match = Match(("a", "b", "c"), ("a", "b", "c"), SIX_CARD, "1", len(leads))
    tally = MatchTally(match)
    for number, lead in enumerate(leads, 1):
        seatings = [match.seated(1, number, rotation) for rotation in (1, 2, 3)]
        holes = [tuple(lead if bot else 0 for bot in seated) for seated in seatings]
        games = tuple(GameOutcome((hole,), (1,), 0, None) for hole in holes)
        tally.add(DealOutcome(1, number, games, False))
    return tally.report().bots[0]


def test_three_bots_share_the_chance_of_calling_one_stronger_by_mistake():
    leads = [6, -4] * 65
    assert judge(Sample(leads), 0, SIX_CARD) == "pass"
    assert first_of_three(leads).strength == "undecided"
    assert first_of_three(leads * 2).strength == "pass"


def test_a_long_match_keeps_few_margins_for_its_chart():
    assert 50 < len(first_of_three([6, -4] * 200).margin_so_far) < 100
