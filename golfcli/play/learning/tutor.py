"""The tutor, which warns before a bad move and lets the person choose again."""

from golfcli.bots.master.search import HINT
from golfcli.coach.advice import Analysis, mark_for
from golfcli.coach.advice_text import move_line
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.play.people import Tutor
from golfcli.play.screen import Screen


class WarningTutor(Tutor):
    """Holds back a bad move the first time that it is typed, if the coach can say why it is bad."""

    def __init__(self) -> None:
        self._warned: set[tuple[int, int, Move]] = set()

    def allows(self, view: View, move: Move, screen: Screen) -> bool:
        key = view.hole, view.move_number, move
        if key in self._warned or len(view.legal) == 1:
            return True
        analysis = Analysis(view, HINT)
        is_bad = mark_for(analysis.losses[move]) not in (None, "doubtful")
        if not is_bad or analysis.reason(move).kind == "judgement":
            return True
        self._warned.add(key)
        style = screen.console.style
        screen.console.say(
            f"{style.ink('Wait.', 'yellow')} {move_line(analysis, move, style)}",
            f"Choose again, or type {move} once more to play it anyway. For the working, type "
            f"why {move}.",
        )
        return False
