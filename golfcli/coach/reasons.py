"""Says in one sentence why one line of play is better than another.

The search decides which is better. Each idea here is a fact about the two lines, and the reason
is the first idea that accounts for enough of the gap.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial
from operator import attrgetter
from typing import NamedTuple

from golfcli.coach.deeds import deed, matched_slots, spots
from golfcli.coach.lines import Line, Table
from golfcli.coach.phrases import (
    EQUAL,
    card_words,
    cards_words,
    how_often,
    points_text,
    saving_text,
)
from golfcli.coach.prospects import Prospects, prospects
from golfcli.game.adjustments import compares_hands, is_kamikaze
from golfcli.game.cards import UNSEEN, Card, card_name, rank_of
from golfcli.game.moves import DRAW, KNOCK, TAKE, Spot
from golfcli.game.powers import STEPS
from golfcli.game.text import counted

KINDS = {
    "points": "leaving points in your hand",
    "matches": "lowering your chance to match",
    "discard": "helping the next player",
    "closing": "closing too early or too late",
    "pace": "turning cards up too fast or too slowly",
    "powers": "missing a power or a snap",
    "guess": "a wrong snap or multiple swap",
    "knowledge": "knowing fewer cards",
    "totals": "misjudging risk, given the totals",
    "judgement": "other, by the coach's judgement",
}
"""The kinds of mistake. Each is named after the idea that explains it."""

ENOUGH = 0.5
"""An idea that accounts for this share of a loss is the reason. Failing that, half will do."""
_TURNS_TO_COME = 2.5
"""What the next draw could save is weighed as if this many draws were to come."""
_CLEAR = 3
"""A guess at a rival's hidden hand must differ from the seat's by this much to be "probable"."""
_KEPT_CARDS = "a card that a rival has kept is likely to be low"


class Reason(NamedTuple):
    kind: str
    text: str
    cards: tuple[Spot, ...] = ()
    """The cards in grids that the two lines touch, or that the text speaks of."""


class _Idea(NamedTuple):
    kind: str
    text: str
    size: float = 0
    """About how many points of the gap it accounts for."""
    cards: tuple[Spot, ...] = ()


def explain(table: Table, better: Line, worse: Line, loss: float, for_the_game: bool) -> Reason:
    """Say why `worse` loses this many points against `better`."""
    kind, text, _, cards = _Comparison(table, better, worse, loss).idea(for_the_game)
    return Reason(
        kind, text, tuple(dict.fromkeys([*spots(table, better), *spots(table, worse), *cards]))
    )


class _Comparison:
    def __init__(self, table: Table, better: Line, worse: Line, loss: float) -> None:
        self._table, self._better, self._worse, self._loss = table, better, worse, loss
        self._view, self._rules, self._search = table.view, table.rules, table.search
        self._card = partial(card_words, table.rules)

    @cached_property
    def _deed(self) -> str:
        if self._better.move == DRAW:
            return "Try the stock"
        return deed(self._table, self._better, self._worse)

    @property
    def _will_draw_again(self) -> bool:
        """Whether the better line leads to another turn, with any unseen card to be drawn."""
        return self._better.has_another_turn and self._table.draws_are_unseen

    @property
    def _gets_a_kept_card(self) -> bool:
        """Whether only the better line trades for a card that a rival has seen and kept."""
        trades = (line.step("exchange") for line in (self._better, self._worse))
        better, worse = (trade is not None and trade.spot in self._table.kept for trade in trades)
        return better and not worse

    def idea(self, for_the_game: bool) -> _Idea:
        if self._loss < EQUAL:
            return _Idea("judgement", "There is nothing to choose between them.")
        for first in (
            self._guess,
            self._special_score,
            *[self._winning] * for_the_game,
            self._closing,
            self._last_turn,
        ):
            if idea := first():
                return idea
        measured = []
        for measure in (self._points, self._gift, self._matches):
            measured.append(idea := measure())
            if idea and idea.size >= ENOUGH * self._loss:
                return idea
        largest = max(filter(None, measured), key=lambda idea: idea.size, default=None)
        if largest and largest.size >= ENOUGH / 2 * self._loss:
            return largest
        return next(self._other_ideas())

    # Ideas that come first whenever they apply.

    def _guess(self) -> _Idea | None:
        line = self._worse if self._worse.right is not None else self._better
        if line.right is None or line.move == TAKE or (line is self._better and not line.right):
            return None
        what = "snap" if line.step("snap") else "claim"
        cost = "costs a penalty card" if what == "snap" else "wastes the card in your hand"
        right = how_often(line.right, exact=not self._table.start.blanks.odds)
        if line is self._better and what == "claim" and line.right < 0.5:
            held = self._card(self._view.held) if self._view.held else "card in your hand"
            if not line.has_another_turn:
                return _Idea("powers", f"Make a claim: even a wrong one gets rid of the {held}.")
            shows = f"a wrong claim only throws the {held} away"
            return _Idea("knowledge", f"Put an unseen card in your claim, to see it: {shows}.")
        if line is self._better:
            return _Idea("guess", f"It is worth a guess: {line.short_name} is right {right}.")
        if self._better.right is not None and self._better.right <= line.right:
            return None
        if not line.right:
            return _Idea("guess", f"That {what} is sure to be wrong, which {cost}.")
        return _Idea("guess", f"Don't guess: that {what} is right {right}, and a wrong one {cost}.")

    def _special_score(self) -> _Idea | None:
        rules, lines = self._rules, (self._better, self._worse)
        if not (rules.total_resets or rules.kamikaze_hand or rules.zero_hand):
            return None
        is_over = self._better.average(attrgetter("after.over")) > 0
        drops = [
            f"exactly {total}, which drops to {to}" for total, to in rules.total_resets.items()
        ]
        total = f"of {drops[0]}" if len(drops) == 1 else "that drops"
        aims = {
            "kamikaze": f"Go for the kamikaze hand, which scores 0 to {rules.kamikaze_points}",
            "zero-hand": f"Aim for a hand of exactly {rules.zero_hand}, which scores 0",
            "total-reset": f"Aim for a total {total}",
        }
        better, worse = bonuses = [self._bonuses(line) for line in lines]
        for reason, aim in aims.items():
            if better[reason, "points"] - worse[reason, "points"] < ENOUGH * self._loss:
                continue
            if not is_over:
                names = (line.short_name for line in lines)
                return _Idea(
                    "points", "{}: {} is likelier to get there than {}.".format(aim, *names)
                )
            told = []
            for line, bonus in zip(lines, bonuses, strict=True):
                all_seen = reason != "total-reset" and not line.draws and UNSEEN not in line.grid
                exact = self._search.method == "exact" or all_seen
                told.append((line.short_name, how_often(bonus[reason, "chance"], exact=exact)))
            return _Idea(
                "points", "{}: {} does that {}, and {} {}.".format(aim, *told[0], *told[1])
            )
        return None

    def _bonuses(self, line: Line) -> dict[tuple[str, str], float]:
        """Return the chance and the average points of each thing that lowers the seat's score.

        A hole that goes on is scored as the cards lie, and no total drops until it is closed.
        """
        found: dict[tuple[str, str], float] = defaultdict(float)
        for _, chance, each in line.draws or [(UNSEEN, 1.0, line)]:
            is_ending = each.after.over or each.closes
            for share, result in self._search.endings.scores(each.after).results:
                for seat, reason, points in result.adjustments:
                    if (
                        seat == self._view.seat
                        and points < 0
                        and (is_ending or reason != "total-reset")
                    ):
                        found[reason, "chance"] += chance * share
                        found[reason, "points"] -= chance * share * points
        return found

    def _winning(self) -> _Idea | None:
        search = self._search
        better, worse = (search.worths[line.move] for line in (self._better, self._worse))
        if better.margin - worse.margin >= ENOUGH * self._loss:
            return None
        wins, other = (how_often(one.chance, exact=search.is_sure(one)) for one in (better, worse))
        if wins == other:
            return None
        return _Idea(
            "totals",
            f"Play for the game, not for points: {self._better.short_name} wins it {wins}, and "
            f"{self._worse.short_name} {other}.",
        )

    def _closing(self) -> _Idea | None:
        better, worse = self._better, self._worse
        line, other = (better, worse) if better.closes else (worse, better)
        if not line.closes or other.average(attrgetter("closes")) > 0.5:
            return None
        verb = "knock" if line.move == KNOCK else "close"
        hand, lead = self._table.hand(line.grid), self._lead(line)
        likely_lead = min(map(self._table.likely_hand, self._view.rivals)) - hand
        # The others may still have a turn, which the search allows for and the hands do not.
        ends_ahead = self._search.worths[line.move].margin > 0
        if is_kamikaze(self._rules, line.grid):
            how, is_ahead = "you hold the kamikaze hand", True
        elif lead is not None:
            how, is_ahead = f"you would be {self._gap(lead)}", lead >= 0.5
        else:
            is_ahead, is_behind = ends_ahead and likely_lead >= _CLEAR, likely_lead < -_CLEAR
            place = "probably" if is_ahead else "probably not" if is_behind else "which may not be"
            how = f"your hand is {points_text(hand)}, {place} the lowest"
        anyone = "your rival" if self._view.players == 2 else "the others"
        if line is better:
            if better.saves - worse.saves >= ENOUGH * self._loss:
                return None
            text = f"{how}, and waiting would help {anyone} more than you"
            return _Idea("closing", f"{verb.capitalize()} now: {text}.")
        doubling_matters = hand > 0 and (hand >= self._loss or not is_ahead)
        risks = ["doubles"] * (self._rules.closer_doubles and doubling_matters)
        risks += ["pays a penalty"] * bool(self._rules.closer_penalty)
        risk = f"a closer who is not lowest {risks[0]}" if risks else ""
        catch_up = f"a last turn could let {anyone} catch up"
        can_catch_up = self._rules.last_turns and (likely_lead if lead is None else lead) > 0
        unseen, gain = line.grid.count(UNSEEN), better.saves - worse.saves
        if risk and not is_ahead:
            more = risk
        elif line.move == KNOCK and 2 * unseen > len(line.grid) - line.grid.count(None):
            more = f"you have not seen {unseen} of your cards"
        elif gain >= 1 and (ends_ahead or not can_catch_up):
            first = "a draw" if better.move == DRAW else better.short_name
            more = f"{first} leaves your hand {points_text(gain)} lower"
        elif can_catch_up and (risk or not ends_ahead):
            more = f"{catch_up}; {risk}" if risk else catch_up
        else:
            more = "you have more to gain from further turns"
        return _Idea("closing", f"Don't {verb} yet: {how}, {'but' if is_ahead else 'and'} {more}.")

    def _last_turn(self) -> _Idea | None:
        """Give the referee's own figure, where the hands as they lie would mislead."""
        better, worse, points = self._better, self._worse, self._points()
        gap = self._search.worths[better.move].margin - self._search.worths[worse.move].margin
        if gap < EQUAL or better.average(attrgetter("after.over")) < 0.999:
            return None
        if points and abs(points.size - gap) <= 0.3 + gap / 4:
            return points
        if self._gets_a_kept_card:
            return _Idea("powers", f"{self._deed}: {_KEPT_CARDS}.")
        if points and points.size < gap and compares_hands(self._rules):
            return points._replace(text=f"{points.text} It pays to have the lowest hand.")
        text = f"averages {points_text(gap)} better than {worse.short_name}"
        return _Idea("points", f"{self._deed}: once every card is scored, that {text}.")

    def _lead(self, line: Line) -> float | None:
        """Return how far the line leaves the seat ahead of the best rival, if that can be seen."""
        table, rivals = self._table, self._view.rivals
        if any(map(table.has_secrets, rivals)):
            return None
        return min(table.hand(line.after.grids[seat - 1]) for seat in rivals) - table.hand(
            line.grid
        )

    def _gap(self, lead: float) -> str:
        if abs(lead) < 0.5:
            gap, joint = "about level", "with "
        else:
            side, joint = ("ahead", "of ") if lead > 0 else ("behind", "")
            gap = f"{points_text(abs(lead))} {side}"
        return gap + f" {joint}the best other hand" * (self._view.players > 2)

    # Ideas that are measured against the loss.

    def _points(self) -> _Idea | None:
        better, worse = self._better, self._worse
        gain, added = better.saves - worse.saves, better.passes_on - worse.passes_on
        size = gain + added / len(self._view.rivals)
        if size < EQUAL or (better.move == DRAW and gain < EQUAL):
            return None
        than = f"than {worse.short_name} does"
        if better.move == DRAW:
            if worse.move == TAKE and worse.best_slot[0] > better.saves - EQUAL:
                return None
            why = f"on average that {saving_text(better.saves)}, while {self._instead_of_a_draw()}"
        elif self._gets_a_kept_card:
            why = _KEPT_CARDS
        elif gain < size / 2:
            why = f"that leaves their hand {points_text(added)} higher {than}"
        elif worse.move == DRAW:
            draw = f"a draw on average {saving_text(worse.saves)}"
            why = f"that {saving_text(better.saves)}, while {draw}"
        else:
            why = f"that leaves your hand {points_text(gain)} lower {than}"
        kind = "powers" if better.step("snap", "give", "exchange", "replace") else "points"
        return _Idea(kind, f"{self._deed}: {why}.", size)

    def _instead_of_a_draw(self) -> str:
        worse = self._worse
        if worse.move != TAKE:
            return f"{worse.short_name} {saving_text(worse.saves)}"
        card, swap = self._card(self._view.discards[-1]), worse.step("swap")
        if (saves := worse.best_slot[0]) > worse.saves + EQUAL or worse.right is not None:
            return f"the {card} in its best slot {saving_text(saves)}"
        what = f"the {card} in slot {swap.spot[1]}" if swap else worse.short_name
        return f"{what} {saving_text(worse.saves)}"

    def _gift(self) -> _Idea | None:
        if not (gift := self._worse.gift) or self._worse.top == self._better.top:
            return None
        if self._worse.move == TAKE and self._worse.right is not None:
            return None  # the card is back on the pile only because the coach would guess with it
        (saved, spot), table = gift, self._table
        usual = prospects(table, self._view.grids[spot[0] - 1]).saves
        size = saved - max(usual, self._better.gift[0] if self._better.gift else 0)
        if size <= 0:
            return None
        card = self._card(self._worse.top)
        does = "throw" if self._worse.step("swap", "discard") else "leave"
        warning = f"Don't {does} the {card}: {table.next_player} could take it"
        if table.has_secrets(spot[0]):
            text = f"{warning}, and is likely to want it."
            return _Idea("discard", text, size / len(self._view.rivals) / 2)
        text = f"{warning} and save {points_text(saved)}."
        return _Idea("discard", text, size / len(self._view.rivals), (spot,))

    @cached_property
    def _prospects(self) -> tuple[Prospects, Prospects]:
        table = self._table
        return prospects(table, self._better.grid), prospects(table, self._worse.grid)

    def _matches(self) -> _Idea | None:
        if not self._will_draw_again or self._better.move == DRAW:
            return None
        better, worse = self._prospects
        gains = {card: gain - worse.by_card.get(card, 0) for card, gain in better.by_card.items()}
        card = max(gains, key=gains.__getitem__, default=None)
        if card is None or gains[card] <= 0:
            return None
        size = (better.from_matches - worse.from_matches) * _TURNS_TO_COME
        name = card_name(rank_of(card))
        unseen = sum(n for kind, n in self._table.unseen.items() if rank_of(kind) == rank_of(card))
        left = f"{unseen} of them {'is' if unseen == 1 else 'are'} still unseen"
        return _Idea(
            "matches",
            f"{self._deed}: that leaves you better placed to match {name}s, and {left}.",
            size,
        )

    # Ideas that cannot be measured.

    def _other_ideas(self) -> Iterator[_Idea]:
        better, worse, rules = self._better, self._worse, self._rules
        if self._gets_a_kept_card:
            yield _Idea("powers", f"{self._deed}: {_KEPT_CARDS}.")
        if not better.has_another_turn:
            yield self._points() or self._judgement()
        if matched_slots(self._table, better) and not matched_slots(self._table, worse):
            yield _Idea("matches", f"{self._deed}: few cards can do that, so take the chance now.")
        twins = [cards for rank, cards in _twins(better).items() if rank not in _twins(worse)]
        if twins and rules.cards_leave_singly:
            yield _Idea(
                "powers",
                f"{self._deed}: {cards_words(rules, twins[0])} can go together later.",
            )
        if rules.swapped_in == "down":
            yield from self._knowledge()
        if rules.ending == "all-up":
            yield from self._pace()
        if self._will_draw_again:
            yield from self._waiting()
        yield self._matches() or self._judgement()

    def _judgement(self) -> _Idea:
        text = f"No one fact accounts for it, but the coach prefers {self._better.short_name}."
        return _Idea("judgement", text)

    def _knowledge(self) -> Iterator[_Idea]:
        better, worse = self._better, self._worse
        if better.move != DRAW and better.not_known < worse.average(lambda line: line.not_known):
            cards = len(better.grid) - better.grid.count(None)
            known = f"{cards - better.not_known} of your {counted(cards, 'card')}"
            yield _Idea("knowledge", f"{self._deed}: you then know {known}, and which to replace.")
        if (look := better.step("look")) and look.card == UNSEEN:
            why = "that shows you a card, and costs nothing"
            if (cost := worse.saves - better.saves) >= EQUAL:
                why = f"that costs {points_text(cost)} now, but what you learn is worth more"
            yield _Idea("knowledge", f"{self._deed}: {why}.")

    def _pace(self) -> Iterator[_Idea]:
        better, worse = self._better, self._worse
        face_down = attrgetter("face_down")
        slower = better.average(face_down) - worse.average(face_down)
        lead = self._lead(worse if better.move == DRAW else better) or 0
        ending = "each card that you turn up brings the end nearer"
        if slower > 0.2:
            behind = f"you are {self._gap(lead)}, and " * (lead < -1)
            yield _Idea("pace", f"{self._deed}, and take your time: {behind}{ending}.")
        if slower > -0.2 or better.move == DRAW:
            return
        swap = worse.step("swap")
        if swap and swap.card != UNSEEN and (cost := worse.saves - better.saves) >= EQUAL:
            later = f"you can replace {cards_words(self._rules, [swap.card])} later"
            why = f"that costs {points_text(cost)} now, but shows you another card, and {later}"
            yield _Idea("pace", f"{self._deed}: {why}.")
        if lead > 1:
            yield _Idea(
                "pace", f"{self._deed}, and press on: you are {self._gap(lead)}, and {ending}."
            )

    def _waiting(self) -> Iterator[_Idea]:
        """Yield the ideas of not settling for a middling card, and of taking a low one."""
        better, worse, points = self._better, self._worse, self._rules.points
        card = self._view.held or (self._view.discards[-1] if self._view.discards else None)
        if card is None or self._view.phase not in ("turn", "place"):
            return
        unseen, name = self._table.unseen, self._card(card)
        lower = sum(copies for kind, copies in unseen.items() if points[kind] < points[card])
        count = (
            f"{lower} of the {unseen.total()} unseen cards {'is' if lower == 1 else 'are'} lower"
        )
        keeps = [bool(line.step("swap", "replace")) for line in (better, worse)]
        can_be_taken = any(STEPS[power].exchange for power in self._rules.powers.values())
        is_low = 4 * lower < unseen.total()
        passes_it_by = (better.move, worse.move) == (DRAW, TAKE)
        if passes_it_by and is_low and can_be_taken:
            risk = f"everyone would know where the {name} lies, and a power could take it from you"
            yield _Idea("powers", f"{self._deed}: {risk}.")
        if passes_it_by and self._rules.powers and 2 * lower < unseen.total():
            yield _Idea("powers", f"{self._deed}: only a drawn card can bring a power.")
        if keeps == [False, True] and better.move != KNOCK and not is_low:
            then = "draw" if better.move == DRAW else better.short_name
            yield _Idea(
                "points",
                f"Don't settle for the {name}: {count}, so {then} and wait for one of those.",
            )
        if keeps == [True, False] and 2 * lower < unseen.total():
            few = f"only {count}" if lower else "no unseen card is lower"
            yield _Idea("points", f"{self._deed}: it is worth keeping, since {few}.")


def _twins(line: Line) -> dict[str, list[Card]]:
    """Return, by rank, the known cards of which the line leaves the seat more than one."""
    by_rank = defaultdict(list)
    for card in line.grid:
        if card and card != UNSEEN:
            by_rank[rank_of(card)].append(card)
    return {rank: cards for rank, cards in by_rank.items() if len(cards) > 1}
