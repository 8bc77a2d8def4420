"""An online game on one machine, from agreeing on the table to the verdict."""

from contextlib import suppress
from functools import partial
from typing import Literal

from golfcli.bots.base import BotFaultError
from golfcli.game.errors import GolfError
from golfcli.game.text import listed, quoted
from golfcli.logs.models import Player
from golfcli.online.dealer import Dealer, join_message
from golfcli.online.messages import HOST, Done, Join, Seed, Stop, Table
from golfcli.online.notices import SECONDS_BEFORE_NOTICE, Notices
from golfcli.online.session import LocalSetup, OnlineSession
from golfcli.online.setup import Save
from golfcli.online.transcript import FaultError, StoppedError, Transcript
from golfcli.play.history.save_index import index_game
from golfcli.play.setup import numbered_name, seat_names

SECONDS_FOR_SEEDS = 10
SECONDS_FOR_GOODBYES = 20


class NotVerifiedError(GolfError):
    """The game was stopped by a fault, and has no winner."""

    exit_code = 1


class OnlineGame:
    def __init__(
        self, transcript: Transcript, save: Save, local: LocalSetup, notices: Notices
    ) -> None:
        self.transcript, self.save, self._local, self._notices = transcript, save, local, notices
        self.state: Literal["unfinished", "stopped", "verified", "over"] = "unfinished"
        """A game is verified when this machine has checked it, and over when all have."""
        self._header, self._me = transcript.header, transcript.me
        self.wins = self._header.wins
        guests = range(1, self._header.table.machine_count) if self._header.table else ()
        self._neighbours = guests or [HOST]
        self._dealer: Dealer | None = None
        # A game that had already ended needs nobody, so its journal is compared with no other.
        seeds = [transcript.first(machine, Seed) for machine in (self._me, *self._others())]
        self._had_ended = all(seeds) or transcript.stopped_by is not None

    def run(self) -> None:
        try:
            self._play()
        except (FaultError, StoppedError) as fault:
            raise self._stop_after(fault) from None

    def _play(self) -> None:
        transcript, join = self.transcript, join_message(self._header.seed, self._header.name)
        if self._me == HOST:
            transcript.send(join)  # from now on the journal is kept, so the invitations stand
            self._notices.invite()
        # Nothing is played until the journals agree, or an old copy could get someone blamed.
        for machine in () if self._had_ended else self._neighbours:
            transcript.wait_for(machine, partial(transcript.in_step.issuperset, [machine]))
        table, joins = self._agree_on_table(join)
        self._dealer = Dealer(transcript, table, joins)
        session = OnlineSession(
            transcript, table, joins, self._dealer, self._notices, self._local, self.save
        )
        try:
            session.run()
        except BotFaultError:
            if session.verified:
                self._say_goodbye()
            raise
        index_game(self.save.path)
        if log := session.verified:
            self.wins = {
                name: self.wins.get(name, 0) + (seat in log.winners)
                for seat, name in enumerate(log.names, 1)
            }
            self._say_goodbye()
        else:
            transcript.raise_if_stopped()  # it may have been stopped during a prompt

    def _agree_on_table(self, mine: Join) -> tuple[Table, list[Join]]:
        """Return the host's terms and every machine's `Join`."""
        transcript, header = self.transcript, self._header
        joins = {self._me: mine}
        if header.table is not None:
            for guest in range(1, header.table.machine_count):
                joins[guest] = transcript.receive(guest, Join)
            table = _with_guests_names(header.table, joins)
            transcript.send(table)
        else:
            transcript.send(mine)
            joins[HOST] = transcript.receive(HOST, Join)
            if transcript.peek(HOST) is None and header.game == 1:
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
        self.state = "verified"
        with suppress(StoppedError, FaultError):  # a late fault cannot undo this machine's check
            self.transcript.send(Done())

        def unfinished() -> list[int]:
            return [it for it in self._neighbours if not self.transcript.first(it, Done, Stop)]

        self.transcript.wait_until(lambda: not unfinished(), SECONDS_BEFORE_NOTICE)
        for machine in unfinished():
            self._notices.waiting_for(machine)
        if self.transcript.wait_until(lambda: not unfinished(), SECONDS_FOR_GOODBYES):
            self.state = "over"
        else:
            names = listed(map(self._notices.name, unfinished()))
            self._local.console.say(f"The end of the game may not have reached {names}.")

    def _stop_after(self, fault: FaultError | StoppedError) -> NotVerifiedError:
        """End the game for good, and find out as far as possible who is to blame."""
        transcript = self.transcript
        transcript.stop()
        known = fault.machine if isinstance(fault, FaultError) else None

        def silent() -> list[int]:
            others = (machine for machine in self._others() if machine != known)
            return [machine for machine in others if not transcript.first(machine, Stop)]

        transcript.wait_until(lambda: not silent(), SECONDS_FOR_SEEDS)
        if known is None and self._dealer is not None:
            fault = next(self._dealer.faults(), fault)
        self.state = "stopped"
        return NotVerifiedError(
            f"{self._verdict(fault, silent())}; the game is not verified and has no winner"
        )

    def _verdict(self, fault: FaultError | StoppedError, silent: list[int]) -> str:
        name = self._notices.name_and_seat
        if self._had_ended:
            return "this game was stopped by a fault, or else its journal has been changed since"
        if isinstance(fault, FaultError) and fault.machine is not None:
            return f"{name(fault.machine, fault.seat)} {fault.what}"
        if isinstance(fault, FaultError):
            what = fault.what
        else:
            what = f"{name(self.transcript.stopped_by or HOST)} stopped the game, reporting a fault"
        if silent:
            return f"{what}, and {listed(map(name, silent))} revealed no seed to be checked"
        return f"{what}, and this machine cannot tell whose it was"

    def _others(self) -> list[int]:
        """Return the other machines that have been heard from."""
        posts = enumerate(self.transcript.posts)
        return [machine for machine, sent in posts if sent and machine != self._me]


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
