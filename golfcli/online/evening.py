"""One game after another with the same people, and what becomes of the journal at the end."""

from contextlib import ExitStack

from golfcli.display.console import QuitError, command_to_copy
from golfcli.display.layout import Verbatim
from golfcli.game.deal import new_seed
from golfcli.game.errors import GolfError
from golfcli.online.game import OnlineGame
from golfcli.online.journal import Journal
from golfcli.online.messages import HOST, MeetingError, Signal
from golfcli.online.network import Network, NoRematchError
from golfcli.online.notices import Notices
from golfcli.online.session import LocalSetup
from golfcli.online.setup import Save, open_save
from golfcli.online.transcript import Transcript
from golfcli.play.questions import PLAY_AGAIN, agrees
from golfcli.play.setup import seat_arguments
from golfcli.play.typed import normalise


class Evening:
    """Plays the game in a journal, whether that is new or was begun earlier, and any rematches."""

    def __init__(self, journal: Journal, save: Save, local: LocalSetup, stack: ExitStack) -> None:
        self._local, self._console, self._stack = local, local.console, stack
        self._is_new = not journal.path.exists()
        transcript = Transcript(journal)
        self._notices = Notices(local.console, transcript)
        self._network = Network(transcript, self._notices.tell)
        self._notices.send_remark = self._network.say
        self._game = OnlineGame(transcript, save, local, self._notices)

    def run(self) -> None:
        """Raise `NotVerifiedError` after a fault, and `BotFaultError` after a bot's forfeit."""
        try:
            with self._network:
                self._play_games()
        except MeetingError as error:
            raise GolfError(self._notices.trouble(error.trouble, HOST, error.detail)) from None
        finally:
            self._put_journal_away()

    def _play_games(self) -> None:
        transcript, network = self._game.transcript, self._network
        try:
            if transcript.me == HOST:
                transcript.wait_for(None, lambda: network.has_server or transcript.posts[HOST])
            self._game.run()
            while self._game.state == "over" and self._wants_rematch():
                self._begin_rematch()
                self._game.run()
        except QuitError:
            pass  # typed in a wait before or after the holes
        except NoRematchError:
            self._game.state = "over"
            self._console.say("Not everyone is staying, so there is no rematch.")
        finally:
            if self._game.state == "over":
                network.parting = Signal(type="end")

    def _wants_rematch(self) -> bool:
        """Ask a person at a terminal. A script's game ends as it always does."""
        if not self._notices.reads_keyboard:
            return False
        self._console.typed_ahead.clear()
        self._console.say("", *self._notices.standing(self._game.wins))
        return agrees(self._console, PLAY_AGAIN, self._next_answer)

    def _next_answer(self) -> str:
        """Wait for a line, but not at a prompt, so that the wait ends if someone else says no."""
        answers = self._console.typed_ahead
        self._game.transcript.wait_for(None, lambda: answers)
        return normalise(answers.popleft()) if answers else "no"

    def _begin_rematch(self) -> None:
        last = self._game.transcript.journal
        changes = {"seed": new_seed(), "game": last.header.game + 1, "wins": self._game.wins}
        header = last.header.model_copy(update=changes | {"log": None, "ended": False})
        journal = Journal(last.path, header, [])
        save = open_save(journal, None, self._stack, force=False)
        transcript = Transcript(journal)
        self._notices.follow(transcript)
        self._game = OnlineGame(transcript, save, self._local, self._notices)
        self._network.begin(transcript)

    def _put_journal_away(self) -> None:
        game, journal = self._game, self._game.transcript.journal
        never_began = self._is_new and journal.header.game == 1 and not journal.posts
        if game.state == "over" or never_began:
            journal.path.unlink(missing_ok=True)
            return
        if game.state != "unfinished":
            journal.header.ended = True
            journal.write()
        if game.state == "stopped":
            self._console.say("The journal is kept as evidence:", Verbatim(f"  {journal.path}"))
            return
        command = "host" if journal.header.machine == HOST else "join"
        seats = seat_arguments(self._local.bot_specs)
        lead = "The game is saved. To go on:"
        if game.state == "verified":
            lead = "If they are still waiting for it, run:"
        self._console.say(lead, command_to_copy(command, "--resume", game.save.path, *seats))
