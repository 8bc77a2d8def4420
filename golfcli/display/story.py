"""A hole's moves as one viewer saw them, gathered into a sentence for each turn."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from golfcli.display.narration import Narrator
from golfcli.game.cards import UNSEEN, Card
from golfcli.game.hole import Hole, View
from golfcli.game.moves import DISCARD, PASS, Event, Note, Phase, slot_of
from golfcli.game.position import ONLOOKER
from golfcli.game.rules import MOST_PLAYERS
from golfcli.game.text import listed

ALL_CARDS = MOST_PLAYERS + 1
"""The viewer who sees every card in a grid or a hand."""


def view_of(hole: Hole, viewer: int) -> View:
    return hole.open_view() if viewer == ALL_CARDS else hole.view(viewer)


def latest_event(hole: Hole, viewer: int) -> Event:
    return hole.events[-1] if viewer == ALL_CARDS else hole.event_seen_by(viewer)


class Moment(NamedTuple):
    """One move, with only those cards that one viewer saw."""

    number: int
    phase: Phase
    event: Event
    placed: Card | None
    """The card that a swap put in."""
    notes: Sequence[Note]

    @classmethod
    def latest(cls, hole: Hole, phase: Phase, viewer: int) -> "Moment":
        """The move just made, in this phase."""
        event = latest_event(hole, viewer)
        return cls(len(hole.events), phase, event, placed(event, view_of(hole, viewer)), hole.notes)


def placed(event: Event, after: View) -> Card | None:
    if event.move.kind != "swap":
        return None
    card = after.grids[event.seat - 1][slot_of(event.move) - 1]
    return None if card == UNSEEN else card


class Story:
    """Follows a hole from its deal, so that a resumed game knows what led up to it."""

    def __init__(self, hole: Hole) -> None:
        self._hole, self._follower = hole, hole.redealt()
        self.public: list[Moment] = []
        self.as_movers_saw: list[Moment] = []

    def catch_up(self) -> None:
        follower = self._follower
        for event in self._hole.events[len(self.public) :]:
            phase = follower.phase
            follower.play(event.move)
            self.public.append(Moment.latest(follower, phase, ONLOOKER))
            self.as_movers_saw.append(Moment.latest(follower, phase, event.seat))

    def since_turn_of(self, seat: int) -> list[Moment]:
        """The others' moves since this seat's last whole turn."""
        moments = [moment for moment in self.public if not _is_silent(moment)]
        while moments and moments[-1].event.seat == seat:
            moments.pop()
        own = [at for at, moment in enumerate(moments) if moment.event.seat == seat]
        return moments[own[-1] + 1 :] if own else moments


def turns(moments: Iterable[Moment]) -> Iterator[list[Moment]]:
    """Runs of moves that make one sentence. A move that sets something off ends its run."""
    run: list[Moment] = []
    for moment in moments:
        if _is_silent(moment):
            continue
        starts = moment.phase in ("turn", "snap", "look", "pick")
        if run and (starts or run[-1].notes or moment.event.seat != run[-1].event.seat):
            yield run
            run = []
        run.append(moment)
    if run:
        yield run


def told(narrator: Narrator, run: Sequence[Moment]) -> str:
    events = [moment.event for moment in run]
    picked_up = events[0].move.kind in ("draw", "take")
    if picked_up and len(run) > 1 and not events[0].card:  # the next move may have shown it
        shown = events[1].card if events[1].move == DISCARD else run[1].placed
        events[0] = events[0]._replace(card=shown)
    deeds = [
        narrator.deed(event, moment.placed, held_named=picked_up)
        for event, moment in zip(events, run, strict=True)
    ]
    if run[0].phase == "opening":  # the verb is said once
        deeds[1:] = [deed.split(" ", 2)[2] for deed in deeds[1:]]
    sentence = f"{narrator.who(events[0].seat)} {listed(deeds)}."
    return " ".join([sentence, *narrator.notes(run[-1].notes)])


def _is_silent(moment: Moment) -> bool:
    """Everyone is asked to snap after every discard, and nearly always passes."""
    return moment.phase == "snap" and moment.event.move == PASS and not moment.notes
