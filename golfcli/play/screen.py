"""What the people at the keyboard are shown, and how their cards are kept from one another."""

import time
from collections.abc import Iterable, Sequence

from golfcli.display import announcements
from golfcli.display.console import Console
from golfcli.display.drawing import draw_grids, draw_view, hide_face_down
from golfcli.display.narration import Moment, Narrator
from golfcli.display.story import Story, changed_spots, ends_sentence, sentences
from golfcli.game.hole import Hole, View
from golfcli.game.moves import DISCARD, DRAW, TAKE, Phase
from golfcli.game.position import ONLOOKER
from golfcli.game.powers import STEPS
from golfcli.game.rules import Rules
from golfcli.logs.meta import LogMeta


def has_private_cards(rules: Rules) -> bool:
    """Return whether a player can know a card that the others do not, beyond one turn."""
    looks = any(STEPS[power].looks for power in rules.powers.values())
    peeks = rules.opening != "flip" and rules.opening_cards > 0
    return looks or peeks or rules.swapped_in == "down"


class Screen:
    """Tells each move as it is made, and draws the table when a person must decide."""

    def __init__(
        self,
        console: Console,
        rules: Rules,
        names: Sequence[str],
        people: Sequence[int],
        meta: LogMeta,
    ) -> None:
        self.console, self.names, self.people, self.meta = console, names, people, meta
        self.shared = len(people) > 1 and has_private_cards(rules)
        """Whether several people with private cards use this screen."""
        self._rules = rules
        self._reader = ONLOOKER
        """On a shared screen, the seat whose private cards may be on it."""
        self._unread_secret = False
        self._drawn_for: int | None = None
        """The seat that has seen the table since anyone else moved."""

    @property
    def narrator(self) -> Narrator:
        you = self.people[0] if len(self.people) == 1 else ONLOOKER
        return Narrator(self.names, self.console.style, you)

    @property
    def asks_for_reader(self) -> bool:
        """Whether the table itself shows private cards, and so must wait for the right person."""
        return self.shared and self.meta.memory_aid

    def start_hole(self, hole: Hole, story: Story) -> None:
        """Announce a hole. `story` has any moves that were made before this session."""
        self._hole, self._story, self._told = hole, story, len(story.public)
        self._drawn_for = None
        self.console.say_all(
            announcements.hole_heading(self.narrator, hole.rules, hole.number, hole.first)
        )
        self.tell_since_turn_of(hole.seat)

    def after_move(self, phase: Phase, pause: float) -> None:
        """Record the latest move, and tell it, after a pause, once its sentence is complete."""
        self._story.record(self._hole, phase)
        if ends_sentence(self._story.public[-1], self._hole.seat, self._hole.phase):
            self._tell_news(pause)

    def end_hole(self, scores_by_hole: Sequence[Sequence[int]]) -> None:
        hole, narrator = self._hole, self.narrator
        assert hole.result is not None
        self._forget_reader()
        self.console.say(
            *announcements.hole_result(narrator, hole.rules, hole.number, hole.result),
            *announcements.scorecard(narrator, scores_by_hole),
        )

    def tell_since_turn_of(self, seat: int) -> bool:
        """Tell the others' moves since this seat's turn, and return whether there were any."""
        moments = self._story.since_turn_of(seat)
        self._tell(moments)
        return bool(moments)

    def repeat_last_looks(self) -> None:
        """Name the cards again, if the very last moves were a person here looking at some."""
        story = self._story
        for seat in self.people:
            if looks := len(story.just_seen_by(seat)):
                runs = sentences(story.as_movers_saw[-looks:])
                self.console.say_all(map(self.narrator.tell, runs))

    def prepare_for(self, view: View) -> None:
        """Show this seat's person all that they need before a prompt."""
        self._tell_news()
        if self.shared and self.console.at_terminal and view.seat != self._reader:
            self._hand_over(view.seat)
        if self._drawn_for != view.seat or view.phase == "turn":
            self.draw(view)

    def draw(self, view: View) -> None:
        narrator = self.narrator
        shown = view if self.meta.memory_aid else hide_face_down(view)
        changed = changed_spots(self._story.since_turn_of(view.seat))
        self.console.say(
            "",
            *draw_view(shown, self.names, narrator.style, narrator.you, changed),
            *announcements.standing(narrator, view),
        )
        self._drawn_for = view.seat

    def ask(self) -> str:
        line = self.console.ask()
        self._unread_secret = False
        return line

    def hide_private_cards(self) -> None:
        """Erase the screen, if it is shared and may hold someone's private cards."""
        if self._reader != ONLOOKER:
            self.console.erase()
        self._forget_reader()

    def _forget_reader(self) -> None:
        self._reader, self._unread_secret, self._drawn_for = ONLOOKER, False, None

    def _hand_over(self, seat: int) -> None:
        """Pass the keyboard on. It waits for Enter only while a private card is at stake."""
        name = self.names[seat - 1]
        if self._reader != ONLOOKER and self.console.can_erase:
            if self._unread_secret:
                self._wait(f"{self.names[self._reader - 1]}, press Enter to hide this.")
            self.hide_private_cards()
            self.tell_since_turn_of(seat)
        if self.asks_for_reader:
            self._wait(f"Pass the keyboard to {name}, who presses Enter.")
        else:
            self.console.say("", self.console.style.ink(f"Pass the keyboard to {name}.", "bold"))
        self._reader = seat

    def _wait(self, request: str) -> None:
        self.console.say("", self.console.style.ink(request, "bold"))
        self.console.answer()

    def _tell_news(self, pause: float = 0) -> None:
        """Tell the moves not yet told, with the cards that a person here saw in making them."""
        story, start = self._story, self._told
        self._told = len(story.public)
        news = [
            own if own.event.seat in self.people else public
            for public, own in zip(story.public[start:], story.as_movers_saw[start:], strict=True)
        ]
        if news and news[-1].event.move in (DRAW, TAKE):
            news.pop()  # the prompt says which card is in hand
        for run in sentences(news):
            seat = run[0].event.seat
            if seat != self._drawn_for:
                self._drawn_for = None
            if pause:
                time.sleep(pause)
            self._tell(run)
            if seat in self.people:
                self._unread_secret |= self._shows_a_secret(run)
                self._draw_peeked_cards(seat)

    def _shows_a_secret(self, run: Sequence[Moment]) -> bool:
        """Return whether a person's own moves name a private card that they have yet to read."""
        moves = [moment.event.move for moment in run]
        drew_and_hid = DRAW in moves and DISCARD not in moves and self._rules.swapped_in == "down"
        return drew_and_hid or any(move.kind in ("peek", "look") for move in moves)

    def _draw_peeked_cards(self, seat: int) -> None:
        """Show the cards that this seat has just looked at, where they lie."""
        spots, narrator = self._story.just_seen_by(seat), self.narrator
        if spots:
            view = self._hole.view(seat)
            shown = view if self.meta.memory_aid else hide_face_down(view, but=spots)
            owners = sorted({owner for owner, _ in spots})
            grids = draw_grids(shown, owners, narrator)
            self.console.say_all(narrator.style.picture(grids))

    def _tell(self, moments: Iterable[Moment]) -> None:
        narrator = self.narrator
        for run in sentences(moments):
            self.console.say(narrator.tell(run))
            for note in run[-1].notes:
                if note.kind == "closed":
                    warnings = narrator.last_turns(self._rules, note.seat)
                    self.console.say_all(narrator.style.ink(line, "yellow") for line in warnings)
