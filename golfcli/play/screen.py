"""What the people at the table are shown, and what is kept from one another's eyes."""

from collections.abc import Iterable, Sequence

from golfcli.display.console import QUITTING, Console, QuitError
from golfcli.display.drawing import draw_view, from_memory
from golfcli.display.narration import Narrator
from golfcli.display.story import Moment, Story, told, turns
from golfcli.game.hole import Hole, View
from golfcli.game.position import ONLOOKER
from golfcli.game.rules import Rules
from golfcli.logs.meta import LogMeta


def has_private_cards(rules: Rules) -> bool:
    """A card drawn from the stock is not one of them if it must be shown within the turn."""
    looks = any("look" in power for power in rules.powers.values())
    peeks = rules.opening != "flip" and rules.opening_cards > 0
    return looks or peeks or rules.swapped_in == "down"


class Screen:
    def __init__(
        self,
        console: Console,
        rules: Rules,
        names: Sequence[str],
        people: Sequence[int],
        meta: LogMeta,
    ) -> None:
        self.console = console
        self.narrator = Narrator(names, console.style, people[0] if len(people) == 1 else ONLOOKER)
        self.shared = len(people) > 1 and has_private_cards(rules)
        self._people, self._meta = people, meta
        self._reader = ONLOOKER
        self._unread_secret = False

    def follow(self, hole: Hole) -> None:
        """Start on a hole. Moves that were made before this are not told again."""
        self._hole, self._story = hole, Story(hole)
        self._story.catch_up()
        self._told = len(hole.events)
        self._drawn_for: int | None = None

    def tell_news(self) -> None:
        """Every move since the last news, with the cards that a person saw in making it."""
        story = self._story
        story.catch_up()
        news = [
            own if own.event.seat in self._people else public
            for public, own in zip(
                story.public[self._told :], story.as_movers_saw[self._told :], strict=True
            )
        ]
        self._unread_secret |= news != story.public[self._told :]
        if news and news[-1].event.move.kind in ("draw", "take"):
            news.pop()  # the prompt says which card is in hand
        if any(moment.event.seat != self._drawn_for for run in turns(news) for moment in run):
            self._drawn_for = None
        self._told = len(story.public)
        self._tell(news)

    def tell_since_turn_of(self, seat: int) -> bool:
        moments = self._story.since_turn_of(seat)
        self._tell(moments)
        return bool(moments)

    def turn_to(self, seat: int) -> None:
        """Get ready for this person's decision."""
        if self.shared and self.console.at_terminal and seat != self._reader:
            self._hand_over(seat)
        if self._drawn_for != seat or self._hole.phase == "turn":
            self.draw(self._hole.view(seat))

    def draw(self, view: View) -> None:
        shown = view if self._meta.memory_aid else from_memory(view)
        narrator = self.narrator
        self.console.say("", *draw_view(shown, narrator.names, narrator.style, narrator.you))
        self._drawn_for = view.seat

    def ask(self) -> str:
        line = self.console.ask()
        self._unread_secret = False
        return line

    def erase(self) -> None:
        """Wipe what one of several people saw."""
        if self._reader != ONLOOKER:
            self.console.erase()
        self.nothing_left_to_hide()

    def nothing_left_to_hide(self) -> None:
        self._reader, self._unread_secret, self._drawn_for = ONLOOKER, False, None

    def _hand_over(self, seat: int) -> None:
        if self._reader != ONLOOKER and self.console.can_erase:
            if self._unread_secret:
                self._wait(f"{self.narrator.who(self._reader)}, press Enter to hide this.")
            self.erase()
            self.tell_since_turn_of(seat)
        self._wait(f"Pass the keyboard to {self.narrator.who(seat)}, who presses Enter.")
        self._reader = seat

    def _wait(self, request: str) -> None:
        self.console.say("", self.console.style.ink(request, "bold"))
        if self.console.ask().strip().lower() in QUITTING:
            raise QuitError

    def _tell(self, moments: Iterable[Moment]) -> None:
        narrator = self.narrator
        for run in turns(moments):
            self.console.say(told(narrator, run))
            for note in run[-1].notes:
                if note.kind == "closed":
                    warnings = narrator.last_turns(self._hole.rules, note.seat)
                    self.console.say_all(narrator.style.ink(line, "yellow") for line in warnings)
