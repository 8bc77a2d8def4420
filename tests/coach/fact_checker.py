"""Reads a reason as a player would, and checks each of its claims by playing the moves.

It shares no code with the coach. What a move does is found by making it on several deals of the
unseen cards, and keeping what is the same in all of them.
"""

import random
import re
from collections import Counter
from functools import cache
from itertools import permutations, product
from statistics import fmean

from golfcli.game.cards import UNSEEN, card_name, rank_of
from golfcli.game.scoring import column_slots, score_hand
from golfcli.rulesets.play_words import power_words
from tests.support import move

_MOVE = r"(?:draw|take|discard|knock|pass|(?:swap|flip|peek|look|pick|exchange|claim|replace|snap|give)(?: \d+)+)"  # noqa: E501
_CARD = r"(?:-?\d+|ace|jack|queen|king|joker)(?: of (?:spades|hearts|diamonds|clubs))?"
_PARTS = {
    "PLAN": rf"({_MOVE}(?: then {_MOVE})*)",
    "CARDS": rf"(an unseen card|(?:the|your|their) (?:\w+ {_CARD}s|{_CARD}(?:(?:, | and ){_CARD})*))",  # noqa: E501
    "RANKS": rf"({_CARD}(?:(?:, | or ){_CARD})*)",
    "NUMBER": r"(-?\d+(?:\.\d)?)",
    "NEXT": "(?:your rival|the next player)",
}
_COUNTS = {"two": 2, "three": 3, "four": 4}
CLAIMS = []


def claim(pattern):
    for name, part in _PARTS.items():
        pattern = pattern.replace(name, part)
    return lambda check: CLAIMS.append((re.compile(pattern), check)) or check


def check_reason(view, reason):
    """Assert every claim in a reason, and return the names of the checks that were used."""
    table, text, used = Table(view), reason.lower(), set()
    for name, points in re.findall(rf"({_CARD}) \(worth (-?\d+)\)", text):
        assert {view.rules.points[card] for card in table.called(name)} == {int(points)}
    table.text = text = re.sub(r" \(worth -?\d+\)", "", text)
    while text:
        found = [(hit, check) for pattern, check in CLAIMS if (hit := pattern.match(text))]
        assert found, f"nothing checks: {text}"
        hit, check = found[0]
        check(table, *hit.groups())
        used.add(check.__name__)
        text = text[hit.end() :].lstrip()
    return used


def near(printed, value):
    return abs(float(printed or 0) - value) <= 0.0501


class Table:
    def __init__(self, view):
        self.view, self.rules, self.me, self.next = view, view.rules, view.seat, view.rivals[0]
        seen = [*(card for grid in view.grids for card in grid), *view.discards, view.held]
        self.unseen = list((Counter(self.rules.deck(view.players)) - Counter(seen)).elements())
        self.mean = fmean([self.rules.points[card] for card in self.unseen] or [0])
        self.drawable = self.unseen if view.stock else view.discards[:-1]
        self.holes = cache(self._holes)
        self.saving = cache(self._saving)
        self.subject = None
        """The plan that a sentence means by "then"."""

    def _holes(self, plan):
        holes = [self.view.sample(random.Random(seed)) for seed in range(8)]
        for hole in holes:
            for text in plan.split(" then ") if plan else ():
                hole.play(move(text))
        return holes

    def grid(self, plan, seat=None):
        """A grid after the plan, with only the cards that could be known before it."""
        grids = [hole.view(self.me).grids[(seat or self.me) - 1] for hole in self.holes(plan)]
        return tuple(same(set(cards) - {None}) for cards in zip(*grids, strict=False))

    def top(self, plan):
        return same({hole.view(self.me).discards[-1] for hole in self.holes(plan)})

    def closes(self, plan):
        return {hole.view().closed_by for hole in self.after_turn(plan)} == {self.me}

    def after_turn(self, plan):
        """The holes once every power and snap that follows the plan has been declined."""
        holes = [hole.copy() for hole in self.holes(plan)]
        for hole in holes:
            while hole.phase in ("look", "pick", "snap"):
                hole.play("pass")
        return holes

    def points(self, grid):
        return score_hand(self.rules, grid).score + grid.count(UNSEEN) * self.mean

    def swaps(self, grid, card):
        """For each slot, the points that the card saves there, and the matched cards it adds."""
        for at, leaving in enumerate(grid):
            if leaving:
                after = (*grid[:at], card, *grid[at + 1 :])
                old, new = (score_hand(self.rules, cards).cancelled for cards in (grid, after))
                partners = [grid[slot - 1] for slot in new - old - {at + 1}]
                saves = self.points(grid) - self.points(after)
                yield leaving, saves, partners if len(new) > len(old) else []

    def _saving(self, grid, card):
        return max([0, *(saves for _, saves, _ in self.swaps(grid, card))])

    def match_saving(self, grid, card):
        """The most that the card saves by a match that does more than the card would alone."""
        points = {**self.rules.points, UNSEEN: self.mean}
        savings = [
            saves
            for leaving, saves, partners in self.swaps(grid, card)
            if partners and saves > points[leaving] - points[card] + 1e-9
        ]
        return max([1e-9, *savings]) - 1e-9

    def average_saving(self, grid):
        return fmean(self.saving(grid, card) for card in self.unseen)

    def draw_saving(self):
        return fmean(self.saving(self.view.grid, card) for card in self.drawable)

    def called(self, name):
        return [c for c in self.rules.pack if name in (card_name(c), card_name(rank_of(c)))]

    def are(self, words, cards):
        """Whether words such as `your two 8s` name exactly these cards."""
        if words == "an unseen card":
            return list(cards) == [UNSEEN]
        _, first, *rest = words.split()
        names = re.findall(_CARD, words)
        if first in _COUNTS:
            names = [rest[0][:-1]] * _COUNTS[first]
        return len(names) == len(cards) and any(
            all(card in self.called(name) for name, card in zip(names, order, strict=True))
            for order in permutations(cards)
        )

    def column(self, slot):
        others = (self.view.grid[at - 1] for at in column_slots(self.rules, slot) if at != slot)
        return [card for card in others if card not in (None, UNSEEN)]


def same(cards):
    return UNSEEN if len(cards) > 1 else next(iter(cards), None)


def moves_of(plan):
    return [move(text) for text in plan.split(" then ")]


def check_column(table, slot, words):
    if words:
        assert table.rules.columns_match
        known = table.column(slot)
        assert table.are(words.partition("of ")[2], known) if known else words == " in a new column"


@claim(
    r"PLAN (?:puts CARDS in place of|trades|gets rid of|passes on) CARDS(?: for CARDS)?"
    r"( in a new column| in the column of [^.]*?)?"
    r"((?:,| and) (?:pairs|matches|breaks|takes) [^.]*?)?"
    r", "
    r"which (?:in all )?(saves|adds) (?:nothing|NUMBER points?)"
    r"(?: and (adds|takes) NUMBER points? (?:to|off) that rival's hand)?\."
)
def points(table, plan, placed, removed, won, column, changes, verb, amount, way, theirs):
    view, moves, after = table.view, moves_of(plan), table.grid(plan)
    own = [m.slot for m in moves if m.slot and m.owner in (None, table.me)]
    if moves[-1].kind == "replace":
        own += [slot for _, slot in view.chosen]
    own = own or [view.chosen[0][1]]
    assert table.are(removed, [view.grid[slot - 1] for slot in own])
    if placed:
        assert table.are(placed, [view.held or view.discards[-1]])
    if won:
        assert table.are(won, [after[own[0] - 1]])
    check_column(table, own[0], column)
    sign = 1 if verb == "saves" else -1
    assert near(amount, sign * (table.points(view.grid) - table.points(after)))
    added = sum(
        table.points(table.grid(plan, seat)) - table.points(view.grids[seat - 1])
        for seat in view.rivals
    )
    assert near(theirs, -added if way == "takes" else added)
    check_match_changes(table, after, own, changes or "")


def check_match_changes(table, after, own, words):
    before = table.view.grid
    old, new = score_hand(table.rules, before), score_hand(table.rules, after)
    gone = {slot for slot, card in enumerate(after, 1) if before[slot - 1] and not card}
    made = (new.cancelled | gone) - old.cancelled - set(own)
    for verb, slots in (
        ("(?:pairs|matches)", made),
        ("breaks the match with", old.cancelled - new.cancelled - gone - set(own)),
    ):
        said = re.search(f"{verb} {_PARTS['CARDS']}", words)
        assert table.are(said[1], [before[slot - 1] for slot in slots]) if said else not slots
    assert ("pairs" in words) == (len(made) == 1)
    if old.bonus != new.bonus or "bonus" in words:
        assert f"from {old.bonus} to {new.bonus}" in words


@claim(r"an unseen card averages NUMBER\.")
def unseen_average(table, mean):
    assert near(mean, table.mean)


@claim(
    r"(not counting powers, )?"
    r"a draw saves NUMBER points? on average(?:: (\d+|none) of the (\d+) cards that it could bring "
    r"would (save more than taking|lower your hand, unlike) CARDS)?\."
)
def draw(table, powers, amount, count, total, how, top):
    view = table.view
    assert bool(powers) == bool(table.rules.powers)
    assert near(amount, table.draw_saving())
    if count:
        assert table.are(top, view.discards[-1:])
        assert int(total) == len(table.drawable)
        plan = re.search(rf"take(?: then {_MOVE})+", table.text)[0]
        to_beat = table.points(view.grid) - table.points(table.grid(plan))
        assert (to_beat > 1e-9) == (how == "save more than taking")
        better = [c for c in table.drawable if table.saving(view.grid, c) > max(to_beat, 0) + 1e-9]
        assert len(better) == int(count.replace("none", "0"))


@claim(r"PLAN (?:leaves your cards as they are|changes no card|gives that up)\.")
def no_change(table, plan):
    assert table.grid(plan) == table.view.grid


@claim(
    r"PLAN (?:shows you a (rival's )?card( in [^.]*| of your own)?"
    r"|(?:shows|turns up) a card that you (know) already)\."
)
def shows(table, plan, rival, where, known):
    last = moves_of(plan)[-1]
    owner = last.owner or table.me
    assert (table.view.grids[owner - 1][last.slot - 1] != UNSEEN) == bool(known)
    assert known or (owner != table.me) == bool(rival)
    check_column(table, last.slot, where != " of your own" and where)


@claim(
    r"PLAN is (?:sure to be wrong, which costs|a guess, right NUMBER% of the time, that risks) "
    r"your turn\."
)
def guess(table, plan, percent):
    view, moves = table.view, [m for m in moves_of(plan) if m.slot]
    spots = [*view.chosen, *((m.owner or table.me, m.slot) for m in moves)]
    cards = [view.grids[seat - 1][slot - 1] for seat, slot in spots]
    chance = 0
    for rank in set(map(rank_of, table.rules.pack)):
        copies, left = sum(rank_of(card) == rank for card in table.unseen), len(table.unseen)
        share = all(rank_of(card) == rank for card in cards if card != UNSEEN)
        for drawn in range(cards.count(UNSEEN)):
            share *= max(copies - drawn, 0) / (left - drawn)
        chance += share
    assert near(percent, 100 * chance) if percent else chance == 0


@claim(
    r"PLAN throws CARDS on the RANKS(?:, which is sure to be wrong and|\. that is right for "
    r"(\d+|none) of the (\d+) unseen cards, and a wrong snap) costs a penalty card\."
)
def wrong_snap(table, plan, words, rank, right, total):
    view, snap, alike = table.view, move(plan), table.called(rank)
    card = view.grids[snap.owner - 1][snap.slot - 1]
    assert table.are(words, [card])
    assert view.discards[-1] in alike
    if card == UNSEEN:
        assert int(right.replace("none", "0")) == sum(other in alike for other in table.unseen)
        assert int(total) == len(table.unseen)
    else:
        assert card not in alike


def check_matching(table, plan, count, names):
    grid = table.grid(plan)
    matching = [card for card in table.unseen if table.match_saving(grid, card) > 0]
    assert len(matching) == int(count or 0)
    named = {card for name in re.findall(_CARD, names or "") for card in table.called(name)}
    assert set(matching) == named & set(table.unseen)


@claim(
    r"(?:after PLAN|as your cards lie now), you could make a useful match with (\d+) of the "
    r"(\d+) unseen cards \(any RANKS\); (?:after PLAN|as your cards lie now), "
    r"with (?:none|only (\d+) \(any RANKS\))\."
)
def matching_cards(table, good, many, total, names, bad, few, other_names):
    assert int(total) == len(table.unseen)
    check_matching(table, good, many, names)
    check_matching(table, bad, few, other_names)
    assert int(many) > int(few or 0)


@claim(
    r"(?:after PLAN|as your cards lie now), a match with any RANKS \((\d+) still unseen\) would "
    r"save you NUMBER points?; (?:after PLAN|as your cards lie now), "
    r"(?:only NUMBER|it makes no such match)\."
)
def better_match(table, good, name, count, more, bad, less):
    cards = [card for card in table.unseen if card in table.called(name)]
    assert len(cards) == int(count)
    assert near(more, table.match_saving(table.grid(good), cards[0]))
    assert near(less, table.match_saving(table.grid(bad), cards[0]))
    assert float(more) >= float(less or 0)


def check_next_gets_a_turn(table, plan):
    assert all(hole.result is None for hole in table.holes(plan))
    assert table.view.closed_by != table.next


@claim(
    r"PLAN leaves CARDS on the pile\. NEXT can take it (?:to (pair|match) CARDS, )?"
    r"in place of CARDS, and save NUMBER points?\."
)
def gift(table, plan, top, verb, partners, leaving, amount):
    card = table.top(plan)
    assert table.are(top, [card])
    check_next_gets_a_turn(table, plan)
    assert any(
        table.are(leaving, [out])
        and near(amount, saves)
        and (table.are(partners, matched) if partners else not matched)
        and (verb == "pair") == (len(matched) == 1)
        for out, saves, matched in table.swaps(table.grid(plan, table.next), card)
    )


@claim(
    r"PLAN leaves an unseen card on the pile, which could save NEXT NUMBER points? on average"
    r"(?:: (\d+) of the (\d+) would give them a useful match)?\."
)
def blind_gift(table, plan, amount, count, total):
    theirs = table.grid(plan, table.next)
    assert sum(table.match_saving(theirs, card) > 0 for card in table.unseen) == int(count or 0)
    assert int(total or len(table.unseen)) == len(table.unseen)
    assert table.top(plan) == UNSEEN
    check_next_gets_a_turn(table, plan)
    assert near(amount, table.average_saving(theirs))


@claim(r"PLAN leaves CARDS, which saves them (?:nothing|NUMBER points?)(?: on average)?\.")
def smaller_gift(table, plan, top, amount):
    card, theirs = table.top(plan), table.grid(plan, table.next)
    assert table.are(top, [card])
    due = table.average_saving(theirs) if card == UNSEEN else table.saving(theirs, card)
    assert near(amount, due)


@claim(r"an average card would save them NUMBER points?\.")
def average_gift(table, amount):
    assert near(amount, table.average_saving(table.view.grids[table.next - 1]))


@claim(r"PLAN gives them no turn\.")
def no_turn(table, plan):
    assert all(hole.result for hole in table.after_turn(plan))


@claim(r"PLAN puts CARDS on the pile, so you can snap CARDS in slot (\d+) and save (\d+) points?\.")
def snap(table, plan, top, own, slot, amount):
    card = table.grid(plan)[int(slot) - 1]
    assert table.are(top, [table.top(plan)])
    assert table.are(own, [card])
    assert int(amount) == table.rules.points[card]
    hole = table.holes(plan)[0].copy()
    while hole.phase != "snap":
        hole.play(move("pass"))
    hole.play(move(f"snap {table.me} {slot}"))
    assert hole.view().grids[table.me - 1][int(slot) - 1] is None


@claim(r"PLAN closes the hole, and (?:your|each) rival gets (one more turn|no more turns)\.")
def closes(table, plan, turns):
    assert table.closes(plan)
    assert (table.after_turn(plan)[0].result is None) == (turns == "one more turn")
    table.subject = plan


@claim(
    r"your cards then come to NUMBER and (?:your|the best) rival's to NUMBER so far"
    r"(?:, counting an unseen card as NUMBER)?"
    r"( \(the cards that a rival keeps are usually lower\))?\."
)
def standing(table, own, best, mean, kept):
    assert near(own, table.points(table.grid(table.subject)))
    assert near(best, min(table.points(table.grid(table.subject, s)) for s in table.view.rivals))
    assert mean is None or near(mean, table.mean)
    assert not kept or table.rules.swapped_in == "down"
    table.lead = float(best) - float(own)


@claim(
    r"(?:by that count one more swap saves them NUMBER points? on average"
    r"|they can take CARDS in place of CARDS and save NUMBER points?), "
    r"which leaves you (?:only NUMBER ahead|NUMBER behind|level)\."
)
def last_swap(table, on_average, taken, leaving, for_sure, ahead, behind):
    own, theirs = table.grid(table.subject), table.grid(table.subject, table.next)
    piles = [hole.view(table.me).discards for hole in table.holes(table.subject)]
    top, drawing = table.top(table.subject) if all(piles) else None, table.average_saving(theirs)
    tops = table.unseen if top == UNSEEN else [top]
    saves = fmean(max(table.saving(theirs, card), drawing) if card else drawing for card in tops)
    assert near(on_average or for_sure, saves)
    if taken:
        assert table.are(taken, [top])
        swaps = table.swaps(theirs, top)
        assert any(table.are(leaving, [out]) and near(for_sure, n) for out, n, _ in swaps)
    assert near(f"-{behind}" if behind else ahead, table.points(theirs) - saves - table.points(own))


@claim(r"they may save more, since they have seen cards of theirs that you have not\.")
def rival_knows_more(table):
    theirs = table.holes(None)[0].view(table.next).grid
    as_i_see_it = table.view.grids[table.next - 1]
    assert any(mine == UNSEEN != card for mine, card in zip(as_i_see_it, theirs, strict=True))


@claim(r"a closer without the lowest hand (doubles a positive score)?(?:, then )?(?:adds (\d+))?\.")
def closer_risk(table, doubles, penalty):
    assert bool(doubles) == table.rules.closer_doubles
    assert int(penalty or 0) == table.rules.closer_penalty


@claim(r"by these rules it matters whether the closer has the lowest hand\.")
def closer_rule(table):
    rules = table.rules
    assert (
        rules.closer_doubles
        or rules.closer_penalty
        or rules.closer_bonus
        or (rules.scores_zero != "nobody")
    )


@claim(
    r"PLAN (?:keeps|can keep) the hole open, which gives (?:you|your rival|each rival) time to "
    r"improve(?: on CARDS)?\."
)
def stays_open(table, plan, card):
    assert not table.closes(plan)
    assert not card or any(table.are(card, [own]) for own in table.grid(plan))


@claim(r"discarding CARDS lets you ([^.]*)\. PLAN gives up that power\.")
def power(table, card, words, plan):
    assert table.are(card, [table.view.held])
    assert power_words(table.rules.power_of(table.view.held)) == words
    hole = table.holes("discard")[0].copy()
    if hole.phase == "flip":
        hole.play(hole.legal[-1])
    assert hole.phase in ("look", "pick")
    assert table.holes(plan)[0].phase not in ("look", "pick")


@claim(
    r"also, (\d+) of the (\d+) cards that a draw could bring have the power to exchange\. "
    r"you could then trade CARDS for CARDS, which saves NUMBER points?"
    r"(?: and adds NUMBER points? to that rival's hand)?(?:, counting an unseen card as NUMBER)?\."
)
def drawn_power(table, count, total, own, theirs, saves, adds, mean):
    view, worth = table.view, {**table.rules.points, UNSEEN: table.mean}
    powers = [table.rules.power_of(card) or "" for card in table.drawable]
    assert (int(count), int(total)) == (sum("exchange" in p for p in powers), len(powers))
    assert mean is None or near(mean, table.mean)
    seats = [s for s in view.rivals if not (table.rules.closer_protected and s == view.closed_by)]
    assert any(
        table.are(own, [given])
        and table.are(theirs, [won])
        and near(saves, worth[given] - worth[won])
        and near(adds, worth[given] - worth[won])
        for seat in seats
        for given, won in product(view.grid, view.grids[seat - 1])
        if given and won
    )


@claim(
    r"after PLAN, you know (\d+) of (your|the other) (\d+) cards; "
    r"(?:after PLAN|as your cards lie now), (?:only (\d+)|none)\. knowing cards tells you [^.]*\."
)
def knowledge(table, good, more, whose, total, bad, fewer):
    seats = [table.me] if whose == "your" else table.view.rivals

    def cards(plan):
        view = table.holes(plan)[0].view(table.me)
        return [card for seat in seats for card in view.grids[seat - 1] if card]

    assert len(cards(good)) == int(total)
    assert sum(card != UNSEEN for card in cards(good)) == int(more)
    assert sum(card != UNSEEN for card in cards(bad)) == int(fewer or 0)


@claim(r"PLAN leaves you (\d+) cards? face down, and PLAN leaves (\d+)\.")
def pace(table, good, left, bad, other):
    for plan, count in ((good, left), (bad, other)):
        assert len(table.holes(plan)[0].view().face_down[table.me - 1]) == int(count)
    table.subject, table.hurries = good, int(left) < int(other)


@claim(r"that far (ahead, you gain by closing sooner|behind, you need more turns)\.")
def lead(table, words):
    assert (table.lead > 0) == words.startswith("ahead") == table.hurries


@claim(r"(?:your rival|the rival nearest to closing) has (\d+)\. you must turn them all up[^.]*\.")
def rivals_pace(table, count):
    assert int(count) == min(len(table.view.face_down[seat - 1]) for seat in table.view.rivals)
    assert table.hurries


@claim(r"against that, PLAN gains NUMBER points? on PLAN straight away, but the coach [^.]*\.")
def price(table, bad, amount, good):
    def margin(plan):
        view = table.view
        if plan == "draw":
            return margin(None) + table.draw_saving()
        theirs = fmean(table.points(table.grid(plan, seat)) for seat in view.rivals)
        return theirs - table.points(table.grid(plan))

    assert near(amount, margin(bad) - margin(good))


@claim(
    r"you were (?:level|(\d+) points? (ahead|behind)) before hole (\d+) of (\d+)\. "
    r"on this hole's points PLAN (?:is no worse|loses only NUMBER), but the coach judges [^.]*\."
)
def totals(table, gap, side, hole, holes, *_):
    view = table.view
    lead = view.totals[table.next - 1] - view.totals[table.me - 1]
    assert lead == int(gap or 0) * (1 if side == "ahead" else -1)
    assert (int(hole), int(holes)) == (view.hole, view.rules.holes)


@claim(r"nobody moves after this turn, [^.]*\.")
def last_turn(table):
    hole = table.view.sample(random.Random(0))
    while hole.result is None:
        assert hole.seat == table.me
        hole.play(hole.legal[0])


@claim(r"(?:no one fact accounts for the gap|the coach rates the two as equal)[^.]*\.")
def judgement(table):
    """This claims nothing about the cards."""
