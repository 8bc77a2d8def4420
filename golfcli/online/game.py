"""An online game on one machine, from the first connection to the verdict."""

from contextlib import suppress

from golfcli.bots.base import BotFaultError
from golfcli.display.console import QuitError
from golfcli.display.layout import Verbatim
from golfcli.game.errors import GolfError
from golfcli.game.text import listed, quoted
from golfcli.logs.models import Player
from golfcli.online.dealer import Dealer, join_message
from golfcli.online.invitation import Invitation
from golfcli.online.journal import Journal
from golfcli.online.messages import HOST, Done, Join, Stop, Table
from golfcli.online.network import GuestNetwork, HostNetwork
from golfcli.online.notices import Notices
from golfcli.online.session import LocalSetup, OnlineSession
from golfcli.online.transcript import FaultError, StoppedError, Transcript
from golfcli.play.setup import numbered_name, seat_names

SECONDS_FOR_SEEDS = 10
SECONDS_FOR_GOODBYES = 20


class NotVerifiedError(GolfError):
    """The game was stopped by a fault, and has no winner."""

    exit_code = 1


class OnlineGame:
    """Plays the game in a journal, whether that is new or was begun earlier."""

    def __init__(self, journal: Journal, local: LocalSetup) -> None:
        self._journal, self._local, self._me = journal, local, journal.header.machine
        self._transcript = Transcript(journal)
        self._notices = Notices(local.console, self._transcript)
        self._dealer: Dealer | None = None
        self._is_over = False

    def run(self) -> None:
        """Raise `NotVerifiedError` after a fault, and `BotFaultError` after a bot's forfeit."""
        invitations = [Invitation.parse(text) for text in self._journal.header.invitations]
        network = HostNetwork if self._me == HOST else GuestNetwork
        self._transcript.on_wait = self._notices.waiting_for
        if self._seats_a_person():  # a host with only bots may be a background job
            self._transcript.while_waiting = self._notices.read_keyboard
        if self._me == HOST:
            self._notices.invite()
        try:
            with network(self._transcript, invitations, self._notices.tell):
                try:
                    self._play()
                except QuitError:
                    pass  # typed in a wait before or after the holes
                except (FaultError, StoppedError) as fault:
                    raise self._stop_after(fault) from None
        finally:
            if self._is_over or not self._others():  # if nobody was met, there is nothing to resume
                self._journal.delete()
            else:
                again = Verbatim(f"  {self._local.resume_command}")
                self._local.console.say("The game is saved. To go on:", again)

    def _seats_a_person(self) -> bool:
        table = self._journal.header.table
        return table is None or any(
            machine == HOST and player.bot is None
            for machine, player in zip(table.machines, table.players, strict=True)
        )

    def _play(self) -> None:
        transcript = self._transcript
        table, joins = self._agree_on_table()
        self._dealer = Dealer(transcript, table, joins)
        session = OnlineSession(transcript, table, joins, self._dealer, self._notices, self._local)
        try:
            session.run()
        except BotFaultError:
            if session.is_verified:
                self._say_goodbye()
            raise
        if session.is_verified:
            self._say_goodbye()
        else:
            transcript.raise_if_stopped()  # it may have been stopped during a prompt

    def _agree_on_table(self) -> tuple[Table, list[Join]]:
        """Return the host's terms and every machine's `Join`."""
        transcript, header = self._transcript, self._journal.header
        joins = {self._me: join_message(header.seed, header.name)}
        transcript.send(joins[self._me])
        if header.table is not None:
            for guest in range(1, header.table.machine_count):
                joins[guest] = transcript.receive(guest, Join)
            table = _with_guests_names(header.table, joins)
            transcript.send(table)
        else:
            joins[HOST] = transcript.receive(HOST, Join)
            if transcript.peek(HOST) is None:
                self._local.console.say("Connected. The game starts when everyone has joined.")
            table = transcript.receive(HOST, Table)
            if self._me not in table.machines:
                raise FaultError(HOST, "set a table with no seat for you")
            for guest in range(1, table.machine_count):
                joins[guest] = joins.get(guest) or transcript.receive(guest, Join)
            _check_guests_names(table, joins)
        return table, [joins[machine] for machine in sorted(joins)]

    def _say_goodbye(self) -> None:
        """Stay until the others have all that they need to finish."""
        transcript = self._transcript
        awaited = self._others() if self._me == HOST else [HOST]

        def unfinished() -> list[int]:
            return [
                machine
                for machine in awaited
                if not (transcript.first(machine, Done) or transcript.first(machine, Stop))
            ]

        if self._me == HOST:
            self._send_done()
        if transcript.wait_until(lambda: not unfinished(), SECONDS_FOR_GOODBYES):
            if self._me != HOST:
                self._send_done()
            self._is_over = True
        else:
            names = listed(map(self._notices.name, unfinished()))
            self._local.console.say(f"The end of the game may not have reached {names}.")

    def _send_done(self) -> None:
        with suppress(StoppedError, FaultError):  # a late fault cannot undo this machine's check
            self._transcript.send(Done())

    def _stop_after(self, fault: FaultError | StoppedError) -> NotVerifiedError:
        """End the game for good, and find out as far as possible who is to blame."""
        transcript = self._transcript
        transcript.stop()
        known = fault.machine if isinstance(fault, FaultError) else None

        def silent() -> list[int]:
            others = (machine for machine in self._others() if machine != known)
            return [machine for machine in others if not transcript.first(machine, Stop)]

        transcript.wait_until(lambda: not silent(), SECONDS_FOR_SEEDS)
        if known is None and self._dealer is not None:
            fault = next(self._dealer.faults(), fault)
        self._is_over = True
        return NotVerifiedError(
            f"{self._verdict(fault, silent())}; the game is not verified and has no winner"
        )

    def _verdict(self, fault: FaultError | StoppedError, silent: list[int]) -> str:
        name = self._notices.name_and_seat
        if isinstance(fault, FaultError) and fault.machine is not None:
            return f"{name(fault.machine, fault.seat)} {fault.what}"
        if isinstance(fault, FaultError):
            what = fault.what
        elif self._transcript.stopped_by in (None, self._me):
            what = "this machine had stopped the game after a fault"
        else:
            assert self._transcript.stopped_by is not None
            what = f"{name(self._transcript.stopped_by)} stopped the game, reporting a fault"
        if silent:
            return f"{what}, and {listed(map(name, silent))} revealed no seed to be checked"
        return f"{what}, and this machine cannot tell whose it was"

    def _others(self) -> list[int]:
        """Return the other machines that have been heard from."""
        counts = self._transcript.counts()
        return [machine for machine, count in enumerate(counts) if count and machine != self._me]


def _check_guests_names(table: Table, joins: dict[int, Join]) -> None:
    """Refuse a table whose log would give a guest's moves to someone else."""
    for seat, (machine, player) in enumerate(zip(table.machines, table.players, strict=True), 1):
        chosen = joins[machine].name
        if machine != HOST and chosen and player.name not in (chosen, numbered_name(chosen, seat)):
            raise FaultError(HOST, f"seated {quoted(chosen)} under the name {quoted(player.name)}")


def _with_guests_names(table: Table, joins: dict[int, Join]) -> Table:
    seats = list(zip(table.machines, table.players, strict=True))
    names = seat_names([joins[machine].name or player.name for machine, player in seats])
    players = [Player(name=name, bot=it.bot) for name, it in zip(names, table.players, strict=True)]
    return table.model_copy(update={"players": players})
