"""A hole's moves as one viewer saw them, gathered into a sentence for each turn."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from golfcli.display.narration import Moment
from golfcli.game.cards import UNSEEN
from golfcli.game.hole import Hole, View
from golfcli.game.moves import PASS, Phase, Spot, slot_of
from golfcli.game.position import ONLOOKER
from golfcli.game.rules import MOST_PLAYERS
from golfcli.logs.models import Log
from golfcli.logs.replay import positions

ALL_CARDS = MOST_PLAYERS + 1
"""The viewer who sees every card in a grid or a hand."""


def view_of(hole: Hole, viewer: int) -> View:
    return hole.open_view() if viewer == ALL_CARDS else hole.view(viewer)


def latest_moment(hole: Hole, phase: Phase, viewer: int) -> Moment:
    """Return the move just made in this phase, without any card that the viewer did not see."""
    event = hole.events[-1] if viewer == ALL_CARDS else hole.event_seen_by(viewer)
    if event.card == UNSEEN:  # online, this machine did not see it either
        event = event._replace(card=None)
    placed = None
    if event.move.kind == "swap":
        placed = view_of(hole, viewer).grids[event.seat - 1][slot_of(event.move) - 1]
    return Moment(len(hole.events), phase, event, None if placed == UNSEEN else placed, hole.notes)


class Story:
    """The moves of one hole, recorded as they are played."""

    def __init__(self) -> None:
        self.public: list[Moment] = []
        self.as_movers_saw: list[Moment] = []

    @classmethod
    def of_last_hole(cls, log: Log) -> "Story":
        """Return the story of the hole that a saved game stopped in."""
        story, phase = cls(), None
        for hole, move in positions(log):
            if phase and hole.number == len(log.holes):
                story.record(hole, phase)
            phase = hole.phase if move else None
        return story

    def record(self, hole: Hole, phase: Phase) -> None:
        """Add the move that has just been made in this phase."""
        public = latest_moment(hole, phase, ONLOOKER)
        self.public.append(public)
        self.as_movers_saw.append(latest_moment(hole, phase, public.event.seat))

    def just_seen_by(self, seat: int) -> set[Spot]:
        """Return the spots that this seat peeked or looked at in the very last moves."""
        events = (moment.event for moment in reversed(self.public))
        looks = takewhile(lambda it: it.seat == seat and it.move.kind in ("peek", "look"), events)
        return {(look.move.owner or seat, slot_of(look.move)) for look in looks}

    def since_turn_of(self, seat: int) -> list[Moment]:
        """Return the others' moves since this seat's last whole turn."""
        moments = [moment for moment in self.public if not _is_silent(moment)]
        while moments and moments[-1].event.seat == seat:
            moments.pop()
        own = [at for at, moment in enumerate(moments) if moment.event.seat == seat]
        return moments[own[-1] + 1 :] if own else moments


def changed_spots(moments: Iterable[Moment]) -> set[Spot]:
    """Return the spots where these moves turned a card up or put a different card."""
    spots = set()
    for moment in moments:
        seat, move, _ = moment.event
        if move.kind in ("flip", "swap", "pick", "exchange", "give"):
            spots.add((move.owner or seat, slot_of(move)))
        for note in moment.notes:
            if note.kind in ("removed", "claim-right", "snap-right", "penalty"):
                spots.update((note.seat, slot) for slot in note.slots)
    return spots


def ends_sentence(moment: Moment, next_seat: int, next_phase: Phase) -> bool:
    """Return whether the move after this one is told in a new sentence."""
    starts_afresh = next_phase in ("turn", "snap", "look", "pick", "over")
    return starts_afresh or bool(moment.notes) or next_seat != moment.event.seat


def sentences(moments: Iterable[Moment]) -> Iterator[list[Moment]]:
    """Group moves into the runs that are each told in one sentence."""
    run: list[Moment] = []
    for moment in moments:
        if _is_silent(moment):
            continue
        if run and ends_sentence(run[-1], moment.event.seat, moment.phase):
            yield run
            run = []
        run.append(moment)
    if run:
        yield run


def _is_silent(moment: Moment) -> bool:
    """Return whether the move is a pass on snapping, which is too common to mention."""
    return moment.phase == "snap" and moment.event.move == PASS and not moment.notes
