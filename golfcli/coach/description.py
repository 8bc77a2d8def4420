"""Says what each of two moves does to the cards straight away."""

from collections.abc import Iterator
from functools import partial

from golfcli.coach.facts import SHOWING, Facts, Outcome, average, drawable_cards
from golfcli.coach.phrases import EQUAL, card_names, plan_name, points_text
from golfcli.game.cards import UNSEEN, card_name, rank_of
from golfcli.game.moves import DRAW, KNOCK, Move, Spot, spot_of
from golfcli.game.scoring import column_slots, score_hand
from golfcli.game.text import as_sentence, listed


class Description:
    """A sentence for the better move and then one for the worse, which may refer to each other."""

    def __init__(self, facts: Facts, better: Outcome, worse: Outcome) -> None:
        self._facts, self._view, self._rules = facts, facts.view, facts.rules
        self._better, self._worse = better, worse
        self._cards = partial(card_names, facts.rules)

    def text(self) -> str:
        both = self._better, self._worse
        text = " ".join(as_sentence(self._what_it_does(outcome)) for outcome in both)
        if any(self._counts_an_unseen_card(outcome) for outcome in both):
            text += f" An unseen card averages {self._facts.mean:z.1f}."
        return text

    def cards(self) -> tuple[Spot, ...]:
        """Return the cards in grids that the text speaks of."""
        return (*self._cards_touched(self._better), *self._cards_touched(self._worse))

    def _what_it_does(self, outcome: Outcome) -> str:
        facts, name, last = self._facts, plan_name(outcome.plan), outcome.plan[-1]
        if outcome.plan == (DRAW,):
            return self._what_a_draw_does(self._worse if outcome is self._better else self._better)
        if outcome.chance is not None and outcome.chance < 1:
            return self._wrong_snap(last) if last.kind == "snap" else _wrong_claim(outcome)
        if not outcome.removed:
            return f"{name} {self._what_it_shows(outcome)}"
        leaving = self._cards([facts.card_at(spot) for spot in outcome.removed], "your")
        if outcome.placed is None:
            action = f"{'passes on' if last.kind == 'give' else 'gets rid of'} {leaving}"
        elif last.kind == "exchange":
            action = f"trades {leaving} for {self._cards([outcome.placed], 'their')}"
        else:
            action = f"puts {self._cards([outcome.placed], 'the')} in place of {leaving}"
        changes = list(self._match_changes(outcome))
        if last.kind == "swap" and not changes and facts.card_at(outcome.removed[0]) == UNSEEN:
            action += self._column_of(outcome.removed[0][1])
        _, broken = self._slots_matched_and_unmatched(outcome)
        which = "which in all" if broken else "which"
        return f"{name} {listed([action, *changes])}, {which} {points_moved(facts, outcome)}"

    def _wrong_snap(self, snap: Move) -> str:
        facts, top = self._facts, rank_of(self._view.discards[-1])
        card, whose = (
            facts.card_at(spot_of(snap)),
            "your" if snap.owner == self._view.seat else "their",
        )
        text = f"{snap} throws {self._cards([card], whose)} on the {card_name(top)}"
        if card != UNSEEN:
            return f"{text}, which is sure to be wrong and costs a penalty card"
        right = sum(copies for kind, copies in facts.unseen.items() if rank_of(kind) == top)
        return (
            f"{text}. That is right for {right or 'none'} of the {facts.unseen.total()} unseen "
            "cards, and a wrong snap costs a penalty card"
        )

    def _what_a_draw_does(self, other: Outcome) -> str:
        facts, cards = self._facts, drawable_cards(self._view)
        text = f"a draw saves {points_text(average(facts.draw_savings, cards))} on average"
        if self._rules.powers:
            text = f"not counting powers, {text}"
        if other.placed is None:
            return text
        to_beat = max(facts.saves(other), 0)
        count = sum(n for card, n in cards.items() if facts.draw_savings[card] > to_beat + 1e-9)
        does = "save more than taking" if facts.saves(other) > 0 else "lower your hand, unlike"
        return (
            f"{text}: {count or 'none'} of the {cards.total()} cards that it could bring would "
            f"{does} {self._cards([other.placed], 'the')}"
        )

    def _what_it_shows(self, outcome: Outcome) -> str:
        last = outcome.plan[-1]
        if last == KNOCK:
            return "gives that up" if DRAW in self._better.plan else "changes no card"
        if last.kind not in SHOWING or last.slot is None:
            return "leaves your cards as they are"
        owner = last.owner or self._view.seat
        if self._facts.card_at((owner, last.slot)) != UNSEEN:
            return f"{'turns up' if last.kind == 'flip' else 'shows'} a card that you know already"
        if owner != self._view.seat:
            return "shows you a rival's card"
        return f"shows you a card{self._column_of(last.slot) or ' of your own'}"

    def _column_of(self, slot: int) -> str:
        """Say what else is in a slot's column, if columns can match."""
        grid = self._view.grid
        if not self._rules.columns_match or slot > self._rules.slots:
            return ""
        others = [grid[other - 1] for other in column_slots(self._rules, slot) if other != slot]
        if known := [card for card in others if card and card != UNSEEN]:
            return f" in the column of {self._cards(known, 'your')}"
        return " in a new column"

    def _match_changes(self, outcome: Outcome) -> Iterator[str]:
        made, broken = self._slots_matched_and_unmatched(outcome)
        if made:
            partners = self._cards([self._view.grid[slot - 1] for slot in made], "your")
            yield f"{'pairs' if len(made) == 1 else 'matches'} {partners}"
        if broken:
            partners = self._cards([self._view.grid[slot - 1] for slot in broken], "your")
            yield f"breaks the match with {partners}"
        grids = self._view.grid, self._facts.own(outcome)
        before, after = (score_hand(self._rules, grid).bonus for grid in grids)
        if after != before:
            yield f"takes your bonus for matches from {before} to {after}"

    def _slots_matched_and_unmatched(self, outcome: Outcome) -> tuple[list[int], list[int]]:
        facts = self._facts
        before, after = map(facts.matched_slots, (self._view.grid, facts.own(outcome)))
        changed = {slot for _, slot in outcome.removed}
        return sorted(after - before - changed), sorted(before - after - changed)

    def _cards_touched(self, outcome: Outcome) -> list[Spot]:
        seat = self._view.seat
        made, broken = self._slots_matched_and_unmatched(outcome)
        named = [(move.owner or seat, move.slot) for move in outcome.plan if move.slot]
        return [*named, *((seat, slot) for slot in (*made, *broken))]

    def _counts_an_unseen_card(self, outcome: Outcome) -> bool:
        return self._facts.own(outcome).count(UNSEEN) != self._view.grid.count(UNSEEN)


def points_moved(facts: Facts, outcome: Outcome) -> str:
    """Say what a plan does to the points in the grids, such as `saves 3 points`."""
    saves = facts.saves(outcome)
    change = "saves nothing" if abs(saves) < EQUAL else f"saves {points_text(saves)}"
    if saves <= -EQUAL:
        change = f"adds {points_text(-saves)}"
    if abs(added := facts.added_to_rivals(outcome)) >= EQUAL:
        rival = "adds {} to" if added > 0 else "takes {} off"
        change += f" and {rival.format(points_text(abs(added)))} that rival's hand"
    return change


def _wrong_claim(outcome: Outcome) -> str:
    name = plan_name(outcome.plan)
    if not outcome.chance:
        return f"{name} is sure to be wrong, which costs your turn"
    return f"{name} is a guess, right {outcome.chance:.1%} of the time, that risks your turn"
