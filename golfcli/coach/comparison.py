"""Finds the ways in which a better and a worse move differ, each with its size and a sentence."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from golfcli.coach.description import Description, points_moved
from golfcli.coach.facts import SHOWING, Facts, Outcome, average, drawable_cards
from golfcli.coach.phrases import EQUAL, card_names, number_text, plan_name, points_text
from golfcli.game.adjustments import closer_matters
from golfcli.game.cards import UNSEEN, Card, card_name, rank_of
from golfcli.game.moves import DISCARD, DRAW, Spot, spot_of
from golfcli.game.powers import STEPS, unprotected_rivals
from golfcli.game.scoring import matched
from golfcli.game.text import as_sentence, counted, listed
from golfcli.rulesets.play_words import power_words
from golfcli.rulesets.score_words import closer_risk

CLEAR_LEAD = 5
"""The points by which a hand must be ahead or behind for that to be given as a reason."""


class Difference(NamedTuple):
    """One way in which two moves differ."""

    kind: str
    size: float
    """Roughly how many points it is worth to the better move. It is never shown."""
    text: str
    cards: tuple[Spot, ...] = ()


class Comparison:
    """The differences between the outcomes of a better and a worse move."""

    def __init__(self, facts: Facts, better: Outcome, worse: Outcome) -> None:
        self._facts, self._view, self._rules = facts, facts.view, facts.rules
        self._better, self._worse = better, worse
        self._cards = partial(card_names, facts.rules)
        self._good, self._bad = plan_name(better.plan), plan_name(worse.plan)
        self._next = "your rival" if facts.view.players == 2 else "the next player"
        # A guess could go either way, so little can be said of the position after it.
        self._has_a_guess = not {better.chance, worse.chance} <= {None, 1}

    def measured(self) -> list[Difference]:
        """List the differences whose size can be worked out. Some may favour the worse move."""
        if self._has_a_guess:
            return [self.points()]
        found = (self.points(), self.matches(), self.discard(), self.snap(), self.drawn_power())
        return [difference for difference in found if difference]

    def unmeasured(self, size: float) -> list[Difference]:
        """List the differences that could explain the rest of a loss, the most telling first."""
        found = [self.closing(size), self.power(size)]
        if not self._has_a_guess:
            found += [self.knowledge(size), self.pace(size)]
        return [difference for difference in found if difference]

    def points(self) -> Difference:
        """Compare what the two moves do to the points in the grids straight away."""
        better, worse = self._better, self._worse
        moves = Description(self._facts, better, worse)
        kind = "guess" if worse.chance not in (None, 1) else "points"
        return Difference(kind, self._gain(better) - self._gain(worse), moves.text(), moves.cards())

    def matches(self) -> Difference | None:
        """Compare the cards that would complete a match on a later turn."""
        facts, better, worse = self._facts, self._better, self._worse
        if not (facts.moves_again(better) and facts.moves_again(worse)):
            return None
        good, bad = (facts.matching_cards(facts.own(outcome)) for outcome in (better, worse))
        gains = {card: good.get(card, 0) - bad.get(card, 0) for card in facts.unseen}
        size = facts.draws_to_come() * average(gains, facts.unseen)
        if size <= 0:
            return Difference("matches", size, "")
        many, few = (sum(facts.unseen[card] for card in cards) for cards in (good, bad))
        if many > few:
            wanted = [card for card in good if card not in bad]
            text = (
                f"{self._after(better)}, you could make a useful match with {many} of the "
                f"{facts.unseen.total()} unseen cards ({_any_of(good)}); {self._after(worse)}, "
                + (f"with only {few} ({_any_of(bad)})" if few else "with none")
            )
        else:
            wanted = [card := max(gains, key=lambda card: gains[card] * facts.unseen[card])]
            if any(other != card and rank_of(other) == card for other in facts.unseen):
                return None  # one card of this rank has its own value, so no one figure is true
            otherwise = (
                f"only {number_text(bad[card])}" if card in bad else "it makes no such match"
            )
            text = (
                f"{self._after(better)}, a match with {_any_of(wanted)} ({facts.unseen[card]} "
                f"still unseen) would save you {points_text(good[card])}; "
                f"{self._after(worse)}, {otherwise}"
            )
        own = facts.own(better)
        slots = {slot for card in wanted for p in facts.placings(own, card) for slot in p.matches}
        cards = tuple((self._view.seat, slot) for slot in sorted(slots))
        return Difference("matches", size, as_sentence(text), cards)

    def discard(self) -> Difference | None:
        """Compare what the card left on the pile is worth to the next player."""
        facts, better, worse = self._facts, self._better, self._worse
        size = (self._gift(worse) - self._gift(better)) / len(self._view.rivals)
        if size <= 0:
            return Difference("discard", size, "")
        otherwise = better._replace(top=better.top or UNSEEN)
        if facts.next_seat_moves(better) and self._saves_next(worse) <= self._saves_next(otherwise):
            return None
        theirs, card = worse.grids[facts.next_seat - 1], worse.top or UNSEEN
        instead = self._left_instead()
        if card == UNSEEN:
            text = (
                f"{self._bad} leaves an unseen card on the pile, which could save "
                f"{self._next} {points_text(self._saves_next(worse))} on average"
            )
            if count := sum(facts.unseen[card] for card in facts.matching_cards(theirs)):
                text += f": {count} of the {facts.unseen.total()} would give them a useful match"
            return Difference("discard", size, as_sentence(f"{text}. {instead}"), worse.removed)
        placing = facts.best_placing(theirs, card)
        assert placing is not None
        use = f"in place of {self._cards([theirs[placing.slot - 1]], 'their')}"
        if placing.matches:
            partners = self._cards([theirs[slot - 1] for slot in placing.matches], "their")
            use = f"to {_match_word(placing.matches)} {partners}, {use}"
        text = (
            f"{self._bad} leaves {self._cards([card], 'the')} on the pile. "
            f"{self._next.capitalize()} can take it {use}, and save {points_text(placing.saves)}. "
            f"{instead}"
        )
        cards = [(facts.next_seat, slot) for slot in (*placing.matches, placing.slot)]
        return Difference("discard", size, as_sentence(text), (*worse.removed, *cards))

    def snap(self) -> Difference | None:
        """Compare the cards of your own that each move would let you snap."""
        (good, slot), (bad, _) = self._snappable(self._better), self._snappable(self._worse)
        if good <= bad:
            return Difference("powers", good - bad, "") if bad else None
        card = self._facts.own(self._better)[slot - 1]
        text = (
            f"{self._good} puts {self._cards([self._better.top], 'the')} on the pile, so you can "
            f"snap {self._cards([card], 'your')} in slot {slot} and save {points_text(good)}"
        )
        return Difference("powers", good - bad, as_sentence(text), ((self._view.seat, slot),))

    def drawn_power(self) -> Difference | None:
        """Count the draws that would allow an exchange, if that does more than a swap would."""
        facts = self._facts
        if DRAW not in (*self._better.plan, *self._worse.plan) or not facts.exchanging_cards:
            return None
        trade = max(facts.exchanges(), key=self._gain, default=None)
        if trade is None or facts.saves(trade) < EQUAL:
            return None
        cards, useful = drawable_cards(self._view), facts.exchanging_cards
        gain = self._gain(trade)
        extra = {card: max(gain - facts.draw_savings[card], 0) * (card in useful) for card in cards}
        size = average(extra, cards)
        if DRAW in self._worse.plan or not size:
            return Difference("powers", -size, "")
        own, theirs = trade.removed[0], spot_of(trade.plan[-1])
        traded = facts.card_at(own), facts.card_at(theirs)
        text = (
            f"also, {sum(cards[card] for card in useful)} of the {cards.total()} cards that a draw "
            f"could bring have the power to exchange. You could then trade "
            f"{self._cards(traded[:1], 'your')} for {self._cards(traded[1:], 'their')}, "
            f"which {points_moved(facts, trade)}"
        )
        if UNSEEN in traded:
            text += f", counting an unseen card as {facts.mean:z.1f}"
        return Difference("powers", size, as_sentence(text), (own, theirs))

    def closing(self, size: float) -> Difference | None:
        """Describe the close of the hole, if only one of the moves closes it."""
        better, worse, rules = self._better, self._worse, self._rules
        if better.closes == worse.closes or self._view.turns_left <= self._view.players:
            return None
        closer, other = (better, worse) if better.closes else (worse, better)
        left = "gets one more turn" if rules.last_turns else "gets no more turns"
        rivals = "your rival" if self._view.players == 2 else "each rival"
        text = f"{plan_name(closer.plan)} closes the hole, and {rivals} {left}. "
        text += f"{self._standing(closer)} "
        if worse.closes and rules.last_turns and self._view.players == 2:
            text += self._after_their_last_turn(closer)
        if risk := next(closer_risk(rules), None):
            text += f"{risk} "
        elif closer_matters(rules):
            text += "By these rules it matters whether the closer has the lowest hand. "
        if DRAW in other.plan:
            text += "Draw" + (" can keep" if rules.ending == "all-up" else " keeps")
        else:
            text += f"{plan_name(other.plan).capitalize()} keeps"
        if better.closes:
            text += f" the hole open, which gives {rivals} time to improve"
            return Difference("closing", size, as_sentence(text))
        text += " the hole open, which gives you time to improve"
        if slot := self._costliest_slot(closer):
            text += f" on {self._cards([self._facts.own(closer)[slot - 1]], 'your')}"
        cards = ((self._view.seat, slot),) if slot else ()
        return Difference("closing", size, as_sentence(text), cards)

    def power(self, size: float) -> Difference | None:
        """Name the power that only the better move uses."""
        view = self._view
        power = self._rules.power_of(view.held or UNSEEN)
        if not power or DISCARD not in self._better.plan or DISCARD in self._worse.plan:
            return None
        known, cards = self._known_after(self._better, (view.seat,))
        own_hidden = known < cards and STEPS[power].at == "own"
        targets = [seat for seat in unprotected_rivals(view) if view.face_down[seat - 1]]
        if not (own_hidden or (targets and STEPS[power].at != "own")):
            return None
        text = (
            f"discarding {self._cards([view.held], 'the')} lets you {power_words(power)}. "
            f"{self._bad.capitalize()} gives up that power"
        )
        return Difference("powers", size, as_sentence(text))

    def knowledge(self, size: float) -> Difference | None:
        """Compare how many cards you know afterwards, where cards stay face down."""
        view, both = self._view, (self._better, self._worse)
        if self._rules.swapped_in == "up" and view.phase != "look":
            return None
        if not all(map(self._facts.moves_again, both)) or DRAW in self._better.plan:
            return None
        for seats, whose, use in (
            ((view.seat,), "your", "which to replace"),
            (view.rivals, "the other", "how you stand"),
        ):
            (more, cards), (fewer, _) = (self._known_after(outcome, seats) for outcome in both)
            if more > fewer:
                text = (
                    f"{self._after(self._better)}, you know {more} of {whose} {cards} cards; "
                    f"{self._after(self._worse)}, {f'only {fewer}' if fewer else 'none'}. "
                    f"Knowing cards tells you {use} and when to close"
                )
                return Difference("knowledge", size, as_sentence(text))
            if more < fewer:
                break
        return None

    def pace(self, size: float) -> Difference | None:
        """Compare how many cards each move leaves to turn up before you can close."""
        facts, view, both = self._facts, self._view, (self._better, self._worse)
        good, bad = (len(outcome.face_down) for outcome in both)
        if self._rules.ending != "all-up" or good == bad or not all(map(facts.moves_again, both)):
            return None
        lead = self._best_rival(self._better)[0] - facts.points(facts.own(self._better))
        if any(DRAW in outcome.plan for outcome in both) or (good > bad and lead > -CLEAR_LEAD):
            return None
        text = (
            f"{self._good} leaves you {counted(good, 'card')} face down, and {self._bad} leaves "
            f"{bad}. "
        )
        if good > bad:
            text += f"{self._standing(self._better)} That far behind, you need more turns"
        elif lead >= CLEAR_LEAD:
            text += f"{self._standing(self._better)} That far ahead, you gain by closing sooner"
        else:
            nearest = min(len(view.face_down[seat - 1]) for seat in view.rivals)
            who = "Your rival has" if view.players == 2 else "The rival nearest to closing has"
            text += (
                f"{who} {nearest}. You must turn them all up to close, and any that are still down "
                "at the end count as they fall"
            )
        cards = tuple((view.seat, slot) for slot in sorted(both[0].face_down ^ both[1].face_down))
        return Difference("pace", size, as_sentence(text), cards)

    def short_term_cost(self, points: float) -> str:
        """Admit that the better move does less for your hand at once."""
        return (
            f"Against that, {self._bad} gains {points_text(points)} on {self._good} straight away, "
            "but the coach judges that this is not enough."
        )

    def totals(self, loss: float, loss_in_hole: float) -> Difference:
        """Say that the loss comes from playing to win the game, not from this hole's points."""
        view = self._view
        lead = min(view.totals[seat - 1] for seat in view.rivals) - view.totals[view.seat - 1]
        standing = (
            f"{points_text(abs(lead))} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
        )
        in_hole = f"loses only {loss_in_hole:.1f}" if loss_in_hole >= EQUAL else "is no worse"
        hole = f"hole {view.hole} of {view.rules.holes}"
        text = (
            f"You were {standing} before {hole}. On this hole's points {self._bad} {in_hole}, "
            f"but the coach judges that {self._good} gives you a better chance to win the game."
        )
        return Difference("totals", 2 * loss, text)

    def _gain(self, outcome: Outcome) -> float:
        facts = self._facts
        gain = facts.saves(outcome) + facts.added_to_rivals(outcome) / len(self._view.rivals)
        wasted_turn = outcome.plan[-1].kind == "replace" and outcome.chance != 1
        return gain - wasted_turn * abs(facts.mean)

    def _saves_next(self, outcome: Outcome) -> float:
        """Return the most that the top discard could save the next player."""
        facts = self._facts
        theirs = outcome.grids[facts.next_seat - 1]
        if outcome.top != UNSEEN:
            return facts.best_saving(theirs, outcome.top) if outcome.top else 0.0
        savings = {card: facts.best_saving(theirs, card) for card in facts.unseen}
        return average(savings, facts.unseen)

    def _gift(self, outcome: Outcome) -> float:
        """Return how much more the top discard is worth to the next player than a draw."""
        facts = self._facts
        if not facts.next_seat_moves(outcome) or outcome.top is None:
            return 0.0
        theirs = outcome.grids[facts.next_seat - 1]
        draw = self._saves_next(outcome._replace(top=UNSEEN))
        cards = facts.unseen if outcome.top == UNSEEN else [outcome.top]
        gifts = {card: max(facts.best_saving(theirs, card) - draw, 0) for card in cards}
        return average(gifts, facts.unseen) if outcome.top == UNSEEN else gifts[outcome.top]

    def _left_instead(self) -> str:
        better, name = self._better, self._good.capitalize()
        if not self._facts.next_seat_moves(better):
            return f"{name} gives them no turn"
        if better.top is None:
            usual = self._saves_next(better._replace(top=UNSEEN))
            return f"An average card would save them {points_text(usual)}"
        saves = self._saves_next(better)
        amount = points_text(saves) if saves >= EQUAL else "nothing"
        if better.top == UNSEEN:
            return f"{name} leaves an unseen card, which saves them {amount} on average"
        return f"{name} leaves {self._cards([better.top], 'the')}, which saves them {amount}"

    def _snappable(self, outcome: Outcome) -> tuple[int, int]:
        """Return the points and slot of the highest own card known to match what is thrown."""
        throws = outcome.plan[-1].kind in ("swap", "discard") and not outcome.closes
        found = [
            (self._rules.points[card], slot)
            for slot, card in enumerate(self._facts.own(outcome), 1)
            if self._rules.snapping and throws and card and matched((card, outcome.top))
        ]
        return max([(0, 0), *found])

    def _known_after(self, outcome: Outcome, seats: tuple[int, ...]) -> tuple[int, int]:
        """Count the cards of these seats that you would know, and all of their cards."""
        last = outcome.plan[-1]
        shown = (last.owner or self._view.seat, last.slot) if last.kind in SHOWING else None
        known = [
            card != UNSEEN or (seat, slot) == shown
            for seat in seats
            for slot, card in enumerate(outcome.grids[seat - 1], 1)
            if card
        ]
        return sum(known), len(known)

    def _best_rival(self, outcome: Outcome) -> tuple[float, int]:
        return min((self._facts.points(outcome.grids[s - 1]), s) for s in self._view.rivals)

    def _standing(self, outcome: Outcome) -> str:
        facts, own = self._facts, self._facts.own(outcome)
        points, seat = self._best_rival(outcome)
        whose = "your rival's" if self._view.players == 2 else "the best rival's"
        text = f"Your cards then come to {number_text(facts.points(own))} and {whose} to "
        text += f"{number_text(points)} so far"
        if UNSEEN in own or UNSEEN in outcome.grids[seat - 1]:
            text += f", counting an unseen card as {facts.mean:z.1f}"
        if self._rules.swapped_in == "down" and UNSEEN in outcome.grids[seat - 1]:
            text += " (the cards that a rival keeps are usually lower)"
        return f"{text}."

    def _after_their_last_turn(self, closer: Outcome) -> str:
        """Say what is left of the closer's lead after the only rival's turn, if it is little."""
        facts, gift = self._facts, self._gift(closer)
        lead = self._best_rival(closer)[0] - facts.points(facts.own(closer))
        saves = self._saves_next(closer._replace(top=UNSEEN)) + gift
        left = lead - saves
        if lead <= 0 or saves < EQUAL or left >= CLEAR_LEAD:
            return ""
        standing = f"only {number_text(left)} ahead" if left > 0 else f"{number_text(-left)} behind"
        rest = f", which leaves you {standing if abs(left) >= EQUAL else 'level'}. "
        theirs = closer.grids[facts.next_seat - 1]
        if gift and closer.top and closer.top != UNSEEN:
            placing = facts.best_placing(theirs, closer.top)
            assert placing is not None
            return (
                f"They can take {self._cards([closer.top], 'the')} in place of "
                f"{self._cards([theirs[placing.slot - 1]], 'their')} and save {points_text(saves)}"
                f"{rest}"
            )
        if facts.knows_more_of_own_grid(facts.next_seat):
            rest += "They may save more, since they have seen cards of theirs that you have not. "
        return f"By that count one more swap saves them {points_text(saves)} on average{rest}"

    def _costliest_slot(self, outcome: Outcome) -> int | None:
        """Find the known card that counts most against you after both moves, if it is high."""
        facts, own = self._facts, self._facts.own(outcome)
        both = self._better, self._worse
        safe = {slot for one in both for slot in facts.matched_slots(facts.own(one))}
        safe |= {slot for one in both for _, slot in one.removed}
        found = [
            (self._rules.points[card], slot)
            for slot, card in enumerate(own, 1)
            if card and card != UNSEEN and slot not in safe
        ]
        return max(found)[1] if found and max(found)[0] > facts.mean else None

    def _after(self, outcome: Outcome) -> str:
        return (
            "as your cards lie now" if DRAW in outcome.plan else f"after {plan_name(outcome.plan)}"
        )


def _any_of(cards: Iterable[Card]) -> str:
    return f"any {listed(map(card_name, cards), 'or')}"


def _match_word(slots: tuple[int, ...]) -> str:
    return "pair" if len(slots) == 1 else "match"
