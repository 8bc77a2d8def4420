"""Words the prompt, which says in a line or two what can be typed now."""

from collections.abc import Iterator, Sequence

from golfcli.display.narration import Narrator
from golfcli.game.cards import UNSEEN
from golfcli.game.hole import View
from golfcli.game.moves import DISCARD, DRAW, KNOCK, PASS, TAKE
from golfcli.game.text import counted, listed
from golfcli.rulesets.card_words import cards_named
from golfcli.rulesets.play_words import power_words

_ASKING_FOR_A_SLOT = {
    "flip": "Turn up a card",
    "look": "Use the power to look at a card",
    "pick": "Use the power: choose a card of yours to exchange",
    "exchange": "Choose the card to get for it",
    "claim": "Name the last equal card, or claim one more",
    "give": "Fill the gap with a card of yours",
}


def prompt_lines(view: View, narrator: Narrator) -> Iterator[str]:
    style = narrator.style
    lead = _situation(view)
    if view.seat != narrator.you:
        lead = f"{narrator.who(view.seat)}, {lead[0].lower()}{lead[1:]}"
    lead = style.ink(lead, "bold")
    card = style.card(view.discards[-1] if view.phase == "snap" else view.held or UNSEEN)
    if view.phase == "place":
        lead = f"{lead} {card}{_power(view)}."
    elif view.phase == "snap":
        lead = f"{lead} {card}?"
    *choices, last = _choices(view, narrator)
    yield f"{lead} Type {', '.join(choices)}{', or ' if choices else ''}{last}."
    if len(owners := _owners(view)) > 1:
        seats = (
            f"{seat} is {'you' if seat == view.seat else narrator.who(seat)}" for seat in owners
        )
        yield f"Seat {listed(seats)}."


def _situation(view: View) -> str:
    if view.phase == "turn":
        return "Your turn." if view.closed_by is None else "Your last turn."
    if view.phase == "place":
        return "You hold"
    if view.phase == "opening":
        opened = sum(card != UNSEEN for card in view.grid)
        left = counted(view.rules.opening_cards - opened, "more card" if opened else "card")
        return f"Open with {left}."
    return "Snap" if view.phase == "snap" else f"{_ASKING_FOR_A_SLOT[view.phase]}."


def _power(view: View) -> str:
    power = view.rules.power_of(view.held or UNSEEN)
    return f" (discard it to {power_words(power)})" if power and DISCARD in view.legal else ""


def _choices(view: View, narrator: Narrator) -> Iterator[str]:
    style = narrator.style

    def key(word: str) -> str:
        letter = "x" if word == "discard" else word[0]
        return style.key(word, letter)

    if DRAW in view.legal:
        yield key("draw")
    if TAKE in view.legal:
        yield f"{key('take')} for {style.card(view.discards[-1])}"
    kinds = dict.fromkeys(move.kind for move in view.legal if move.slot)
    for kind in kinds:
        if kind == "claim" and view.phase == "place":
            yield "several slots to swap it for equal cards"
        else:
            yield _with_a_slot(view, kind, narrator, named=view.phase == "claim")
    yield from (key(move.kind) for move in (DISCARD, KNOCK, PASS) if move in view.legal)


def _with_a_slot(view: View, kind: str, narrator: Narrator, *, named: bool) -> str:
    ink, owners = narrator.style.ink, _owners(view)
    if len(owners) > 1:
        own = "a slot of yours, " if kind == "snap" else ""
        return own + ink(f"{kind} WHO SLOT", "yellow")
    slots = cards_named([str(move.slot) for move in view.legal if move.kind == kind], "or")
    if named or view.phase == "turn":
        return f"{ink(kind, 'yellow')} with a slot ({slots})"
    whose = "a slot"
    if owners:
        whose += " of yours" if view.seat in owners else f" of {narrator.whose(owners[0])}"
    purpose = {"swap": " to swap it in", "flip": " to flip", "peek": " to peek at"}.get(kind, "")
    return f"{whose} ({ink(slots, 'yellow')}){purpose}"


def _owners(view: View) -> Sequence[int]:
    return sorted({move.owner for move in view.legal if move.owner})
