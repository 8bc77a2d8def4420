"""A logged game, told from start to end."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from golfcli.display import announcements
from golfcli.display.drawing import draw_view
from golfcli.display.layout import Verbatim
from golfcli.display.narration import Moment, Narrator
from golfcli.display.story import ALL_CARDS, latest_moment, sentences, view_of
from golfcli.display.style import Style
from golfcli.game.hole import View
from golfcli.game.result import Result
from golfcli.game.text import listed
from golfcli.logs.models import Log
from golfcli.logs.receipt import receipt
from golfcli.logs.replay import positions


class Frame(NamedTuple):
    """A position and the move that led to it. The deal has no move."""

    view: View
    moment: Moment | None
    result: Result | None


class Replay:
    """A log that has passed its audit, as one viewer saw it."""

    def __init__(self, log: Log, viewer: int, style: Style) -> None:
        self.log = log
        self.narrator = Narrator(log.names, style)
        self._viewer = viewer

    def frames(self) -> Iterator[Frame]:
        phase = None
        for hole, move in positions(self.log):
            moment = latest_moment(hole, phase, self._viewer) if phase else None
            yield Frame(view_of(hole, self._viewer), moment, hole.result)
            phase = hole.phase if move else None

    def lines(self, only_hole: int | None = None) -> Iterator[str]:
        yield from self.introduction()
        for number, frames in groupby(self.frames(), key=lambda frame: frame.view.hole):
            if only_hole in (None, number):
                yield from self._hole(list(frames))
        yield from announcements.scorecard(self.narrator, self.log.scores_by_hole[:only_hole])
        if only_hole is None:
            yield from ("", announcements.outcome(self.narrator, self.log))
            yield Verbatim(f"Receipt: {receipt(self.log)}")

    def introduction(self) -> Iterator[str]:
        log = self.log
        yield f"{listed(log.names)} at {log.rules.name}."
        if self._viewer == ALL_CARDS:
            key = self.narrator.style.picture(["Face-down ones are in (brackets)."])
            partial = any(hole.has_unknown_cards for hole in log.holes)
            yield " ".join([f"Every card{' that the log knows' * partial} is showing.", *key])
        elif self._viewer:
            yield f"As {log.names[self._viewer - 1]} saw it."
        else:
            yield "As an onlooker saw it. For the hidden cards, add --seat N or --reveal."

    def table(self, frame: Frame) -> list[str]:
        """Draw the position, or the cards turned up if the hole is over."""
        view = frame.view
        if frame.result is None:
            return ["", *draw_view(view, self.log.names, self.narrator.style)]
        return list(announcements.hole_result(self.narrator, view.rules, view.hole, frame.result))

    def heading(self, view: View) -> Iterator[str]:
        return announcements.hole_heading(self.narrator, view.rules, view.hole, view.first)

    def _hole(self, frames: list[Frame]) -> Iterator[str]:
        yield from (*self.heading(frames[0].view), *self.table(frames[0]), "")
        for run in sentences(frame.moment for frame in frames if frame.moment):
            told = self.narrator.tell(run)
            yield self.narrator.style.moves(run[0].number, run[-1].number, told)
        if len(frames) > 1:
            yield from self.table(frames[-1])
