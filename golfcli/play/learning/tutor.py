"""The tutor, which warns before a bad move and lets the person choose again."""

from golfcli.coach.advice import Analysis, mark_for
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.play.people import Tutor
from golfcli.play.screen import Screen


class WarningTutor(Tutor):
    """Holds back a bad move the first time that it is typed."""

    def __init__(self) -> None:
        self._warned: set[tuple[int, int, Move]] = set()

    def allows(self, view: View, move: Move, screen: Screen) -> bool:
        key = view.hole, view.move_number, move
        if key in self._warned or len(view.legal) == 1:
            return True
        analysis = Analysis(view)
        loss = analysis.losses[move]
        if mark_for(loss) in (None, "doubtful"):
            return True
        self._warned.add(key)
        style = screen.console.style
        warning = f"Wait: {move} loses {loss:.1f} points against {analysis.best}."
        reason = analysis.reason(move).text
        screen.console.say(
            f"{style.ink(style.words(warning), 'yellow')} {style.words(reason)}",
            f"Choose again, or type {move} once more to play it anyway.",
        )
        return False
