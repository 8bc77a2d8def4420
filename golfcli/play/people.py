"""The seat that the people at the keyboard take: it turns a view into the move that they type."""

from golfcli.bots.base import Bot
from golfcli.display.console import QUITTING, QuitError
from golfcli.game.cards import UNSEEN, rank_of
from golfcli.game.errors import GolfError
from golfcli.game.hole import View
from golfcli.game.moves import MOVE_KINDS, PASS, Move, spot_of
from golfcli.game.text import as_sentence, nearest, quoted
from golfcli.play.commands import ABOUT, Commands, read_command
from golfcli.play.prompts import prompt_lines
from golfcli.play.screen import Screen
from golfcli.play.typed import NotAMoveError, check_moves, normalise, read_moves


class Tutor:
    """Helps a person as they play. By default it says nothing and allows every move."""

    def before_prompt(self, view: View, screen: Screen) -> None:
        """The table has been drawn, and the person is about to be asked for a move."""

    def allows(self, view: View, move: Move, screen: Screen) -> bool:
        """Return whether to make this legal move. If not, the person is asked again."""
        return True


class People(Bot):
    """Everyone at this keyboard. One object sits in all their seats."""

    def __init__(
        self, screen: Screen, commands: Commands, tutor: Tutor, *, every_snap: bool
    ) -> None:
        self._screen, self._console, self._commands = screen, screen.console, commands
        self._tutor, self._every_snap = tutor, every_snap
        self._automatic: list[str] = []
        """The moves made without asking since the last typed one."""
        self._typed: dict[tuple[int, int, int], Move] = {}
        """The moves of the last line that are still to be made, by seat, hole and move number."""
        self._in_place_of_enter = ""

    def choose(self, view: View) -> Move:
        """Return the next move of the line last typed, or ask. A pipe is asked for every move."""
        move = self._typed.pop((view.seat, view.hole, view.move_number), None)
        if move is None and self._console.at_terminal and (move := self._automatic_move(view)):
            self._automatic.append(str(move))
            return move
        while move not in view.legal or not self._tutor_allows(view, move):
            move, *rest = self._ask(view)
            numbered = enumerate(rest, view.move_number + 1)
            self._typed = {(view.seat, view.hole, number): later for number, later in numbered}
        return move

    def wait_for_next_hole(self) -> None:
        """Wait for Enter, so that the next deal does not push the scores off the screen."""
        if not (self._console.at_terminal and self._screen.people) or self._screen.asks_for_reader:
            return
        self._console.say("", "Press Enter for the next hole.")
        line = self._next_line(legal=())
        while self._commands.talk and (command := read_command(line)) and command.name == "say":
            self._commands.talk(command.text)
            line = self._next_line(legal=())
        self._automatic.clear()
        if normalise(line) in QUITTING:
            raise QuitError
        self._in_place_of_enter = line

    def _tutor_allows(self, view: View, move: Move) -> bool:
        """Ask the tutor about a move. Holding one back counts as a hint."""
        allowed = self._tutor.allows(view, move, self._screen)
        if not allowed:
            self._commands.count_hint()
        return allowed

    def _automatic_move(self, view: View) -> Move | None:
        """Return the move to make without asking, if there is no real choice."""
        if view.phase == "snap" and not (self._every_snap or _has_seen_a_match(view)):
            return PASS
        # A private card must not be shown before the keyboard has changed hands.
        private = self._screen.shared and view.legal[0].kind in ("draw", "peek")
        return view.legal[0] if len(view.legal) == 1 and not private else None

    def _ask(self, view: View) -> list[Move]:
        """Prompt until a line holds one or more moves."""
        self._screen.prepare_for(view)
        self._tutor.before_prompt(view, self._screen)
        line, self._in_place_of_enter = self._in_place_of_enter, ""
        if line and view.phase != "opening":
            self._console.typed_ahead.appendleft(line)
        elif moves := self._handle(line, view):  # opening cards are chosen blind in any case
            return moves
        while True:
            early, moves = self._moves_typed_ahead(view)
            self._console.say_all(prompt_lines(view, self._screen.narrator))
            if moves:
                self._console.say(
                    f"You typed {quoted(early)} ahead. Press Enter to play it, or type a move."
                )
            if (line := self._next_line(view.legal)).strip() or not moves:
                self._console.typed_ahead.clear()
                moves = self._handle(line, view)
            if moves:
                self._automatic.clear()
                return moves

    def _moves_typed_ahead(self, view: View) -> tuple[str, list[Move]]:
        """Answer the lines typed before this prompt, and return the first that holds moves."""
        ahead = self._console.typed_ahead
        ahead.extend(self._console.lines_typed())
        while ahead:
            line = ahead.popleft()
            if not self._was_automatic(line, view.legal) and (moves := self._handle(line, view)):
                return line, moves
        return "", []

    def _next_line(self, legal: tuple[Move, ...]) -> str:
        while self._was_automatic(line := self._screen.ask(), legal):
            pass
        return line

    def _was_automatic(self, line: str, legal: tuple[Move, ...]) -> bool:
        """Return whether a line spells out a move just made automatically. Each counts once."""
        if normalise(line) not in self._automatic or normalise(line) in map(str, legal):
            return False
        self._automatic.remove(normalise(line))
        return True

    def _handle(self, line: str, view: View) -> list[Move]:
        """Return the line's moves. A command is run and a mistake explained, giving none."""
        if not normalise(line):
            return []
        try:
            if command := read_command(line):
                self._commands.run(command, view)
                return []
            names, by_hand = self._screen.names, self._console.at_terminal
            moves = read_moves(line, view, names, d_discards=not by_hand)
            check_moves(view, moves, names)
            return moves
        except NotAMoveError as error:
            guess = nearest(error.word, [*(move.kind for move in view.legal), *ABOUT, *MOVE_KINDS])
            advice = f"Did you mean '{guess}'?" if guess else "Type help for what you can do."
            self._console.say(f"{error}. {advice}")
        except GolfError as error:
            self._console.say(as_sentence(str(error)))
        return []


def _has_seen_a_match(view: View) -> bool:
    spots = (spot_of(move) for move in view.legal if move != PASS)
    ranks = {rank_of(view.grids[owner - 1][slot - 1] or UNSEEN) for owner, slot in spots}
    return rank_of(view.discards[-1]) in ranks
