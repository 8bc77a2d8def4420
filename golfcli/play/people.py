"""Gets a decision from whichever person is to move."""

from golfcli.display.console import QuitError
from golfcli.game.cards import UNSEEN, rank_of
from golfcli.game.errors import GolfError
from golfcli.game.hole import Hole, View
from golfcli.game.moves import PASS, Move, spot_of
from golfcli.game.text import as_sentence, nearest
from golfcli.play.commands import ABOUT, Commands, command_named
from golfcli.play.prompts import prompt_lines
from golfcli.play.screen import Screen
from golfcli.play.typed import KINDS, NotAMoveError, check_moves, read_moves, tidied


class People:
    def __init__(self, screen: Screen, commands: Commands, *, every_snap: bool) -> None:
        self._screen, self._console, self._commands = screen, screen.console, commands
        self._every_snap = every_snap
        self._made_for_them: list[str] = []

    def decide(self, hole: Hole) -> list[Move]:
        """Legal moves to make, one after another. A pipe is asked for every one."""
        view = hole.view(hole.seat)
        if self._console.at_terminal and (move := self._goes_without_asking(view)):
            self._made_for_them.append(str(move))
            return [move]
        self._screen.turn_to(view.seat)
        while True:
            self._console.say_all(prompt_lines(view, self._screen.narrator))
            if moves := self._hear(self._next_line(view.legal), hole):
                self._made_for_them.clear()
                return moves

    def pause_between_holes(self) -> None:
        """Or the next deal would push the scores off the screen. A handover waits as it is."""
        if not self._console.at_terminal or self._screen.shared:
            return
        self._console.say("", "Press Enter for the next hole.")
        line = self._next_line(legal=())
        self._made_for_them.clear()
        if command_named(tidied(line)) == "quit":
            raise QuitError
        if line.strip():
            self._console.type_ahead(line)

    def _goes_without_asking(self, view: View) -> Move | None:
        if view.phase == "snap" and not (self._every_snap or _has_seen_a_match(view)):
            return PASS
        # A private card must not be shown before the keyboard has changed hands.
        private = self._screen.shared and view.legal[0].kind in ("draw", "peek")
        return view.legal[0] if len(view.legal) == 1 and not private else None

    def _next_line(self, legal: tuple[Move, ...]) -> str:
        """A script may spell out a move that was made for it, and that line is passed over."""
        while True:
            line = self._screen.ask()
            if tidied(line) not in self._made_for_them or tidied(line) in map(str, legal):
                return line
            self._made_for_them.remove(tidied(line))

    def _hear(self, line: str, hole: Hole) -> list[Move]:
        view, typed = hole.view(hole.seat), tidied(line)
        if command := command_named(typed):
            self._commands.run(command, view)
            return []
        try:
            moves = read_moves(line, view) if typed else []
            if moves:
                check_moves(hole, moves)
            return moves
        except NotAMoveError as error:
            guess = nearest(error.word, [*(move.kind for move in view.legal), *ABOUT, *KINDS])
            advice = f"Did you mean '{guess}'?" if guess else "Type help for what you can do."
            self._console.say(f"{error}. {advice}")
        except GolfError as error:
            self._console.say(as_sentence(str(error)))
        return []


def _has_seen_a_match(view: View) -> bool:
    spots = (spot_of(move) for move in view.legal if move != PASS)
    ranks = {rank_of(view.grids[owner - 1][slot - 1] or UNSEEN) for owner, slot in spots}
    return rank_of(view.discards[-1]) in ranks
