"""A game as the page steps through it: the deal, each move and the end of every hole."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from golfcli.display import announcements
from golfcli.display.narration import Narrator
from golfcli.display.story import latest_moment, view_of
from golfcli.display.style import Style
from golfcli.game.cards import UNSEEN, Card, card_name
from golfcli.game.hole import Hole, View
from golfcli.game.moves import DISCARD
from golfcli.game.position import ONLOOKER
from golfcli.game.result import Result
from golfcli.logs.hole_replay import Finding, HoleReplay
from golfcli.logs.models import Log
from golfcli.pages.render import signed
from golfcli.pages.replay.marks import Marks, mark_for
from golfcli.pages.replay.scene import Scene, move_scene, scored_scene, table_scene
from golfcli.pages.scores import Column
from golfcli.rulesets.play_words import power_words

Step: TypeAlias = list[tuple[int, Scene]]
"""What changed, each part with a bit set for every viewer who saw it."""


class HoleSteps(NamedTuple):
    number: int
    totals: tuple[int, ...]
    """From before the hole."""
    steps: list[Step]
    column: Column | None
    """The replay's scores, or else the log's, if there are any."""
    moves: int
    """How many moves the log has, of which the replay may not reach all."""


class _Prose(Style):
    def card(self, card: Card) -> str:
        return "a card" if card == UNSEEN else f"the {card_name(card)}"

    def number(self, number: int) -> str:
        return signed(number)


class Timeline:
    """Builds the steps for these viewers only, so that no other card can reach the page."""

    def __init__(
        self, log: Log, findings: Sequence[Finding], viewers: Sequence[int], marks: Marks
    ) -> None:
        self._log, self._viewers, self._marks = log, viewers, marks
        self._narrator = Narrator(log.names, _Prose())
        self.outcome = "" if findings else announcements.outcome(self._narrator, log)

    def holes(self) -> Iterator[HoleSteps]:
        totals = (0,) * len(self._log.players)
        for replay in self._log.replays():
            number, logged = replay.number, replay.logged
            steps, result = self._steps(replay)
            claimed = tuple(logged.result["scores"]) if logged.result else ()
            scores = result.scores if result else claimed if len(claimed) == len(totals) else ()
            after = tuple(map(sum, zip(totals, scores, strict=True))) if scores else totals
            closer = result.closed_by if result else None
            column = Column(number, scores, after, closer, bool(result), bool(steps))
            yield HoleSteps(number, totals, steps, column if scores else None, len(logged.moves))
            totals = after

    def _steps(self, replay: HoleReplay) -> tuple[list[Step], Result | None]:
        steps: list[Step] = []
        shown: dict[int, Scene] = {viewer: {} for viewer in self._viewers}
        before: dict[int, View] = {}
        result = None
        for hole, _ in replay:
            views = {viewer: view_of(hole, viewer) for viewer in (*self._viewers, hole.seat)}
            steps.append(_advance(shown, self._scenes(hole, before, views)))
            before, result = views, hole.result
        if steps:
            ending = self._ending(replay.number, result, moves=len(steps) - 1)
            steps.append(_advance(shown, dict.fromkeys(self._viewers, ending)))
        return steps, result

    def _scenes(
        self, hole: Hole, before: dict[int, View], views: dict[int, View]
    ) -> dict[int, Scene]:
        scenes = {viewer: table_scene(views[viewer]) for viewer in self._viewers}
        if not before:
            deal = {"says": self._narrator.starts(hole.rules, hole.first), "moved": []}
            return {viewer: scene | deal for viewer, scene in scenes.items()}
        move = move_scene(before[ONLOOKER], hole)
        for viewer, scene in scenes.items():
            scene |= move
            scene["says"] = self._caption(hole, viewer, before[viewer])
            scene["mark"] = mark_for(viewer, self._marks, before[hole.events[-1].seat], before)
        return scenes

    def _caption(self, hole: Hole, viewer: int, before: View) -> str:
        """Describe the latest move, naming only the cards that this viewer has seen."""
        moment = latest_moment(hole, before.phase, viewer)
        event, told = moment.event, self._narrator.tell([moment], before)
        gives_a_power = event.move == DISCARD and hole.phase in ("look", "pick")
        if gives_a_power and event.card and (power := hole.rules.power_of(event.card)):
            who = self._narrator.who(event.seat)
            return f"{told} Its power lets {who} {power_words(power, 'their')}."
        return told

    def _ending(self, number: int, result: Result | None, moves: int) -> Scene:
        scene: Scene = {"mover": None, "moved": [], "mark": None}
        if number == len(self._log.holes) and self.outcome:
            scene |= {"outcome": self.outcome, "winners": self._log.winners}
        if result:
            scene |= scored_scene(self._log.rules, result)
            says = [self._narrator.ending(result), "All cards are turned up."]
            says += map(self._narrator.adjusted, result.adjustments)
            return scene | {"says": " ".join(says)}
        if moves < len(self._log.holes[number - 1].moves):
            return scene | {"says": "The log cannot be followed from this move on."}
        return scene | {"says": "The log has no more moves in this hole."}


def _advance(shown: dict[int, Scene], scenes: dict[int, Scene]) -> Step:
    """Update `shown` and return the changes, each stored once however many viewers saw it."""
    audiences: defaultdict[tuple[str, str], int] = defaultdict(int)
    values = {}
    for viewer, scene in scenes.items():
        known = shown[viewer]
        for key, value in scene.items():
            if known.get(key) != value:
                change = key, repr(value)
                known[key] = values[change] = value
                audiences[change] |= 1 << viewer
    parts: defaultdict[int, Scene] = defaultdict(dict)
    for change, audience in audiences.items():
        parts[audience][change[0]] = values[change]
    return list(parts.items())
