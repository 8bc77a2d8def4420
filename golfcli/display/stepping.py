"""Steps through a replay, forward and back."""

import re

from golfcli.display import announcements
from golfcli.display.console import Console
from golfcli.display.transcript import Replay
from golfcli.game.errors import GolfError
from golfcli.game.text import quoted

HELP = "Enter or n: next move. b: back. hole N or move N: go there. scorecard. q: quit."


class Stepper:
    def __init__(self, replay: Replay, console: Console) -> None:
        self._replay, self._console = replay, console
        self._frames = list(replay.frames())
        self._at = 0

    def run(self, hole: int) -> None:
        self._console.say(*self._replay.introduction(), HELP)
        self._go(self._index(hole, 0))
        while True:
            try:
                self._handle(self._console.answer().lower())
            except EOFError:
                return
            except GolfError as error:
                self._console.say(str(error))

    def _handle(self, typed: str) -> None:
        replay, here = self._replay, self._frames[self._at].view
        place = re.fullmatch(
            r"(?:h(?:ole)?\s*([0-9]{1,6}))?[\s,]*(?:m(?:ove)?\s*([0-9]{1,6}))?", typed
        )
        if typed in ("", "n", "next"):
            if self._at + 1 == len(self._frames):
                raise GolfError(
                    f"That is the end. {announcements.outcome(replay.narrator, replay.log)}"
                )
            self._go(self._at + 1)
        elif typed in ("b", "back", "p", "previous"):
            if self._at == 0:
                raise GolfError("That is the start.")
            self._go(self._at - 1)
        elif typed in ("s", "scorecard"):
            scores = replay.log.scores_by_hole[: here.hole - (here.phase != "over")]
            self._console.say_all(announcements.scorecard(replay.narrator, scores))
        elif place:
            self._go(self._index(int(place[1] or here.hole), int(place[2] or 0)))
        else:
            raise GolfError(HELP if typed in ("?", "h", "help") else f"{quoted(typed)}? {HELP}")

    def _index(self, hole: int, move: int) -> int:
        found = [at for at, frame in enumerate(self._frames) if frame.view.hole == hole]
        if not found:
            raise GolfError(f"This game has holes 1 to {self._frames[-1].view.hole}.")
        if move >= len(found):
            raise GolfError(f"Hole {hole} has moves 1 to {len(found) - 1}.")
        return found[move]

    def _go(self, index: int) -> None:
        self._at, frame, replay = index, self._frames[index], self._replay
        if moment := frame.moment:
            sentence = replay.narrator.tell([moment], before=self._frames[index - 1].view)
            self._console.say("", f"Hole {frame.view.hole}, move {moment.number}: {sentence}")
        else:
            self._console.say_all(replay.heading(frame.view))
        self._console.say_all(replay.table(frame))
