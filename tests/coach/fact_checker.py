"""Checks every figure in a reason, by replaying its moves on sampled deals through the public API.

From the coach it takes only the moves of each line. A sentence with a figure that no pattern here
knows is a failure.
"""

import random
import re
from collections import Counter
from statistics import fmean

from golfcli import Move, rank_of, score_hand

UNSEEN = "??"
WORDS = {"ace": "A", "jack": "J", "queen": "Q", "king": "K", "joker": "JK"}
CARD = r"(?:(?:red|black) )?(-?\d+|ace|jack|queen|king|joker)(?: of \w+)?"
POINTS = r"((?:about )?-?[\d.]+) points?"
MOVE = r"(?:[a-z]+(?: \d+){0,2} then )*(?:swap|flip|peek|look|pick|exchange|claim|replace|snap|give)(?: \d+){1,2}"  # noqa: E501
OFTEN = r"(for certain|never|(?:about |under |over )?\d+% of the time)"
SAVES = rf"(saves nothing|(?:saves|adds) {POINTS})"


class Played:
    """A line's moves, played on deals that differ in every card that the seat has not seen."""

    def __init__(self, view, line):
        self.view, self.line = view, line
        self.moves = [step.event.move for step in line.steps]
        deck = view.rules.deck(view.players)
        seen = [card for grid in (*view.grids, view.discards, [view.held]) for card in grid]
        self.unseen = Counter(deck) - Counter(seen)
        self.mean = fmean(view.rules.points[card] for card in self.unseen.elements())

    def hand(self, grid):
        return score_hand(self.view.rules, grid).score + self.mean * list(grid).count(UNSEEN)

    def holes(self, moves, deals=12):
        for seed in range(deals):
            hole = self.view.sample(random.Random(seed))
            for move in moves:
                hole.play(move)
            yield hole

    def grids(self):
        return self._grids(self.holes(self.moves, 40))

    def _grids(self, holes):
        """Return the grids with a card unseen wherever the deal makes a difference.

        Deals in which a stroke of luck takes cards out of a grid are left aside.
        """
        tables = [
            hole.result.layouts if hole.result else hole.view(self.view.seat).grids
            for hole in holes
        ]
        most = max(sum(map(bool, sum(table, ()))) for table in tables)
        tables = [table for table in tables if sum(map(bool, sum(table, ()))) == most]
        return [
            tuple(
                cards[0] if len(set(cards)) == 1 else UNSEEN for cards in zip(*grids, strict=True)
            )
            for grids in zip(*tables, strict=True)
        ]

    def hands(self):
        """Return each seat's hand after the line. For a draw, that is an average over the cards."""
        if self.moves != [Move("draw")]:
            return list(map(self.hand, self.grids()))
        holding = next(self.holes(self.moves)).view(self.view.seat)
        lines = {kind: line for kind, _, line in self.line.draws}
        each = {}
        for card in self.unseen:
            kind = self.view.rules.kind_of[card]
            if kind not in each:
                then = Played(holding._replace(held=card), lines[kind])
                each[kind] = list(map(self.hand, then.grids()))
        drawn = [each[self.view.rules.kind_of[card]] for card in self.unseen.elements()]
        return list(map(fmean, zip(*drawn, strict=True)))

    def own(self):
        return self.hands()[self.view.seat - 1]

    def saves(self):
        return self.hand(self.view.grid) - self.own()

    def rivals(self):
        return [hand for seat, hand in enumerate(self.hands(), 1) if seat != self.view.seat]

    def closes(self):
        hole = next(self.holes(self.moves))
        return (hole.result or hole.view(self.view.seat)).closed_by == self.view.seat

    def gift(self):
        """Return the card left on the pile, and the most that the next player saves with it."""
        hole = next(self.holes(self.moves))
        while hole.view(hole.seat).phase == "snap":
            hole.play("pass")
        top, grid = hole.view().discards[-1], self.grids()[hole.seat - 1]
        swapped = ((*grid[:at], top, *grid[at + 1 :]) for at, card in enumerate(grid) if card)
        return top, self.hand(grid) - min(map(self.hand, swapped))

    def right(self):
        """Return how often the line's last snap or claim is right, over many deals."""
        cards = sum(map(bool, sum(next(self.holes(self.moves[:-1])).view().grids, ())))
        after = (hole.view().grids for hole in self.holes(self.moves, 300))
        return fmean(sum(map(bool, sum(grids, ()))) < cards for grids in after)


def is_near(said, true):
    number = float(said.removeprefix("about "))
    slack = 1e-6 if "about" not in said else 0.051 if abs(true) < 3 else 0.501
    return abs(number - true) <= slack


def says_it_saves(said, points, true):
    return (
        abs(true) < 0.051 if points is None else is_near(points, true if "saves" in said else -true)
    )


def rank(word):
    return WORDS.get(word, word)


def check_reason(view, text, better, worse):
    """Fail unless every figure is true, and return the names of the claims that were checked."""
    better, worse = Played(view, better), Played(view, worse)
    closer = better if text.startswith(("Close", "Knock")) else worse
    guesser = better if text.startswith("It is worth") else worse
    not_a_draw = worse if better.moves == [Move("draw")] else better
    offered = view.held or (view.discards or [None])[-1]
    points = view.rules.points

    def lead(said, side):
        line = closer if "would be" in text else not_a_draw
        return is_near(said, (min(line.rivals()) - line.own()) * (1 if side == "ahead" else -1))

    def passed_on(said):
        return is_near(said, sum(better.rivals()) - sum(worse.rivals()))

    def best_slot():
        grid = view.grid
        swapped = ((*grid[:at], offered, *grid[at + 1 :]) for at, card in enumerate(grid) if card)
        return worse.hand(grid) - min(map(worse.hand, swapped))

    def right(often):
        number = re.search(r"\d+", often)
        return abs(guesser.right() - (int(number[0]) / 100 if number else often != "never")) < 0.09

    def gift(card, said):
        top, saved = worse.gift()
        return rank_of(top) == rank(card) and (said is None or is_near(said, saved))

    def match(card, number):
        grid = better.grids()[view.seat - 1]
        cards = [other for other in better.unseen.elements() if rank_of(other) == rank(card)]
        before = len(score_hand(view.rules, grid).cancelled)
        tried = ((*grid[:at], new, *grid[at + 1 :]) for new in cards for at in range(len(grid)))
        more = any(len(score_hand(view.rules, one).cancelled) > before for one in tried)
        return more and len(cards) == int(number)

    def known(number, total):
        after = next(better.holes(better.moves)).view(view.seat).grid
        cards = [card for card in after if card]
        return (len(cards) - cards.count(UNSEEN), len(cards)) == (int(number), int(total))

    def lower(number, total):
        cards = list(better.unseen.elements())
        true = sum(points[card] < points[offered] for card in cards), len(cards)
        return true == (int(number or 0), int(total or len(cards)))

    def holds(whose, card):
        rivals = [grid for seat, grid in enumerate(view.grids, 1) if seat != view.seat]
        cards = [*view.grid, offered] if whose == "your" else sum(rivals, ())
        return rank(card) in [rank_of(one) for one in cards if one]

    claims = {
        rf"leaves your hand {POINTS} lower": lambda n: is_near(n, worse.own() - better.own()),
        rf"leaves their hand {POINTS} higher": passed_on,
        rf"that {SAVES}, while": lambda said, n: says_it_saves(said, n, better.saves()),
        rf"in its best slot {SAVES}": lambda said, n: says_it_saves(said, n, best_slot()),
        rf"{SAVES}\.(?= It pays|$)": lambda said, n: says_it_saves(said, n, worse.saves()),
        rf"your hand is {POINTS}": lambda n: is_near(n, closer.own()),
        rf"(?:be|are) {POINTS} (ahead|behind)": lead,
        r"^(?:Don't )?(?:[Cc]lose|[Kk]nock) ": closer.closes,
        rf"is right {OFTEN}": right,
        r"not seen (\d+) of your cards": lambda n: view.grid.count(UNSEEN) == int(n),
        r"costs nothing": lambda: better.own() <= worse.own() + 0.051,
        rf"costs {POINTS} now": lambda n: is_near(n, better.own() - worse.own()),
        r"sure to be wrong": lambda: worse.right() == 0,
        rf"(?:throw|leave) the {CARD}: [a-z ]+ could take it(?: and save {POINTS})?": gift,
        rf"to match {CARD}s, and (\d+) of them": match,
        r"know (\d+) of your (\d+) card": known,
        r"(?:(\d+) of the (\d+) unseen cards (?:is|are)|no unseen card is) lower": lower,
        rf"(your|your rival's|seat \d+'s) (?:two |three |four )?{CARD}(?:s\b|\b)": holds,
        rf"\bthe {CARD}\b": lambda card: rank(card) == rank_of(offered),
    }  # fmt: skip
    checked, rest = set(), text
    for pattern, is_true in claims.items():
        for found in re.finditer(pattern, rest):
            assert is_true(*found.groups()), found[0]
            checked.add(pattern)
        rest = re.sub(pattern, "", rest)
    assert not re.search(r"\d", re.sub(rf"(?i){MOVE}|slot \d+|(,| and) {CARD}", "", rest)), rest
    return checked


def check_working(view, sentences, line):
    """Fail unless the sums in a line's working are true. The coach's outlook is an estimate."""
    played, kind_of = Played(view, line), view.rules.kind_of
    said, before = " ".join(sentences), played.hand(view.grid)
    was, now = re.search(r"Your hand \w+ \w+ (-?[\d.]*\d)(?: to (-?[\d.]*\d))?", said).groups()
    assert abs(float(was) - before) < 0.051
    assert abs(float(now or was) - played.own()) < 0.051
    if gift := re.search(rf"could take the {CARD} for slot \d+, and save ([\d.]*\d)", said):
        top, saved = played.gift()
        assert rank_of(top) == rank(gift[1])
        assert abs(float(gift[2]) - saved) < 0.051
    if best := re.search(rf"In slot (\d+) it {SAVES} at once", said):
        grid = list(view.grid)
        grid[int(best[1]) - 1] = view.discards[-1]
        assert says_it_saves(best[2], best[3], before - played.hand(grid))
    assert ("closes the hole" in said) == (view.closed_by is None and played.closes())
    named = Counter()
    for cards, share in re.findall(r"If you draw any (.*?) \((?:under |over )?(\d+)%\)", said):
        drawn = [card for card in played.unseen.elements() if _is_among(card, cards)]
        assert abs(100 * len(drawn) / played.unseen.total() - int(share)) <= 1
        named.update({kind_of[card] for card in drawn})
    assert not named or named == dict.fromkeys(map(kind_of.get, played.unseen), 1)


def _is_among(card, names):
    suit = card.removeprefix(rank_of(card))
    for name in re.split(", | or ", names):
        colour = {"red": "HD", "black": "SC"}.get(name.split()[0], "SHDC")
        suits = name.partition(" of ")[2][:1].upper() or colour
        if rank(re.fullmatch(CARD, name)[1]) == rank_of(card) and suit in suits:
            return True
    return False
