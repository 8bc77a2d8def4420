"""What a line of play does, in a player's words, such as `Replace your queen, not your 3`."""

from collections.abc import Iterator
from functools import partial

from golfcli.coach.lines import Line, Step, Table
from golfcli.coach.phrases import card_words, cards_words
from golfcli.game.cards import UNSEEN
from golfcli.game.moves import TAKE, Spot
from golfcli.game.scoring import score_hand
from golfcli.game.text import listed


def spots(table: Table, line: Line) -> list[Spot]:
    """Return the cards that a line touches, or whose match it makes or breaks."""
    slots = [*matched_slots(table, line), *matched_slots(table, line, lost=True)]
    touched = [step.spot for step in line.steps if step.event.move.slot]
    return touched + [(table.view.seat, slot) for slot in slots]


def deed(table: Table, line: Line, other: Line) -> str:
    """Tell the seat to play a line, in the way that best sets it apart from the other."""
    broken = matched_slots(table, other, lost=True)
    if broken and not matched_slots(table, line, lost=True):
        cards = [table.view.grid[slot - 1] for slot in broken]
        return f"Don't break up {cards_words(table.rules, cards)}"
    text = listed(_Deeds(table, line, other).parts() or [f"play {line.name}"])
    return text[0].upper() + text[1:]


def matched_slots(table: Table, line: Line, *, lost: bool = False) -> list[int]:
    """Return the slots that the line matches, or with `lost` those that it leaves unmatched."""
    if removed := line.noted("removed"):
        return [] if lost else list(removed.slots)
    before, after = (
        score_hand(table.rules, grid).cancelled for grid in (table.view.grid, line.grid)
    )
    return sorted(before - after if lost else after - before)


class _Deeds:
    def __init__(self, table: Table, line: Line, other: Line) -> None:
        self._table, self._view, self._line, self._other = table, table.view, line, other
        self._cards = partial(cards_words, table.rules)
        held = self._view.discards[-1] if line.move == TAKE else self._view.held
        self._held = f"the {card_words(table.rules, held)}" if held else ""

    def parts(self) -> list[str]:
        return [part for step in self._line.steps for part in self._part(step)]

    def _part(self, step: Step) -> Iterator[str]:
        kind, line = step.event.move.kind, self._line
        if kind == "swap":
            yield self._swap(step)
        elif kind == "replace" and (claim := line.noted("claim-right")):
            verb = f"take {self._held} to replace" if line.move == TAKE else "replace"
            yield f"{verb} {self._cards(claim.cards)} at once"
        elif kind == "replace" and line.right == 0:
            yield f"get rid of {self._held} with a wrong claim"
        elif kind == "snap" and (swap := line.step("swap")) and step.spot[0] == self._view.seat:
            yield f"snap the {'new' if swap.spot == step.spot else 'other'} one"
        elif kind == "discard":
            yield self._discard()
        elif kind == "exchange":
            (_, slot), grids = step.before.board.chosen[0], step.before.grids
            own = self._cards([grids[self._view.seat - 1][slot - 1]])
            yield f"trade {own} for {self._card_at(step)}"
        elif kind in ("snap", "give", "look") or (
            kind in ("flip", "peek") and step is line.steps[0]
        ):
            verbs = {"give": "hand over", "look": "look at", "flip": "turn up", "peek": "peek at"}
            yield f"{verbs.get(kind, kind)} {self._card_at(step)}"

    def _swap(self, step: Step) -> str:
        table, line, other = self._table, self._line, self._other
        slot, leaving, verb = step.spot[1], self._card_at(step), "take" if line.move == TAKE else ""
        if partners := [at for at in matched_slots(table, line) if at != slot]:
            cards = self._cards([self._view.grid[at - 1] for at in partners])
            match = f"{'pair' if len(partners) == 1 else 'complete a match with'} {cards}"
            return f"take {self._held} to {match}" if verb else match
        if line.step("snap"):
            return f"take {self._held}, swap out {leaving}" if verb else f"swap out {leaving}"
        swap = None if verb else other.step("swap")
        if swap and self._cards([swap.card]) != self._cards([step.card]):
            return f"replace {leaving}, not {self._cards([swap.card])}"
        if swap:
            return f"put {self._held} in slot {slot}"
        return f"{verb or 'keep'} {self._held} in place of {leaving}"

    def _discard(self) -> str:
        if self._line.step("look", "exchange"):
            return f"throw {self._held} for its power"
        swap = self._other.step("swap")
        kept = swap and not self._line.step("snap") and swap.card != UNSEEN
        return f"throw {self._held} away" + (
            f" and keep {self._card_at(swap)}" if swap and kept else ""
        )

    def _card_at(self, step: Step) -> str:
        owner, slot = step.spot
        whose = self._table.whose(owner)
        if step.card == UNSEEN:
            return f"{whose} unseen card in slot {slot}"
        return self._cards([step.card], whose)
