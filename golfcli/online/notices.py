"""What people are told about the other machines, and what they can do while they wait."""

from collections.abc import Callable, Iterator, Mapping

from golfcli.display.console import Console, QuitError
from golfcli.display.layout import Verbatim
from golfcli.game.errors import GolfError
from golfcli.game.text import as_sentence, clean_text, listed, quoted
from golfcli.online.invitation import Invitation, server_name
from golfcli.online.messages import HOST, LONGEST_REMARK, Event, Join, Table
from golfcli.online.transcript import Transcript
from golfcli.play.commands import Command, read_command

SECONDS_BEFORE_NOTICE = 1.0

_WHILE_WAITING = ("table", "scorecard", "rules", "last", "discards")
_NEWS: dict[Event, str] = {
    "joined": "{who} has joined.",
    "left": "{who} has left. The game goes on when they come back.",
    "dropped": "{who} has dropped out. The game goes on when they come back.",
    "returned": "{who} is back.",
    "stopped": "{who} has stopped the game.",
    "again": "{who} wants to play again.",
    "caught up": "This machine's journal was out of date. The others gave back your later moves.",
    "welcome": "The mailbox server says: {quoted}",
    "said": "  {who} says: {text}",  # the indent keeps a long one from passing for our own words
}
_TROUBLE_AT_A_GUEST: dict[Event, str] = {
    "nobody": "no host answers to this invitation; copy it again, or ask for a new one",
    "unreachable": "cannot reach {server} ({text}); "
    "check that the host is running, and that you are on the same network or VPN",
    "refused": "the mailbox server {server} refuses, and says {quoted}; try later, or use another",
    "wrong code": "the invitation's code is wrong; copy it again, or ask the host to resend it",
    "older": "the host has an older online protocol version; the host should upgrade golfcli",
    "newer": "the host has a newer online protocol version; you should upgrade golfcli",
    "no route": "this machine met {who} but cannot connect; "
    "between two homes, the host must give --transit with a transit relay that is running",
    "stranger": "this invitation now leads to a different game; ask the host for a new one",
    "taken": "someone has already joined with this invitation; if that was you, join again from "
    "the same machine and account, or else ask the host for a new game",
    "differs": "the journals of this machine and {who} disagree, so one is out of date or has been "
    "changed; put the latest copy back (here it is {journal}), or start a new game",
    "behind": "{journal} is out of date; put the latest copy back, or start a new game",
}
_TROUBLE_AT_THE_HOST: dict[Event, str] = _TROUBLE_AT_A_GUEST | {
    "unreachable": "cannot reach {server} ({text}); check its URL, and your connection",
    "wrong code": "someone tried to join with a wrong code, and was refused",
    "older": "a guest has an older online protocol version; the guest should upgrade golfcli",
    "newer": "a guest has a newer online protocol version; you should upgrade golfcli",
    "stranger": "someone else tried the invitation of {who}",
    "taken": "the machine of {who} knows another host by this invitation",
}
_SAID_ONCE = ("welcome", "unreachable", "refused", "no route", "caught up")


class Notices:
    send_remark: Callable[[str], str | None]

    def __init__(self, console: Console, transcript: Transcript) -> None:
        self._console, self._header = console, transcript.header
        self._transcript = transcript
        self._last_table: Table | None = None
        self._said: dict[Event, str] = {}
        self._away: dict[int, Event] = {}
        table = self._header.table
        # A host with only bots may be a background job.
        self.reads_keyboard = console.at_terminal and (table is None or bool(table.people_at(HOST)))
        self.at_table: Callable[[Command], None] | None = None
        """Runs a command for whoever is waiting here, once there are cards."""
        self._awaited: int | None = None
        transcript.while_waiting = self._while_waiting

    def follow(self, transcript: Transcript) -> None:
        """Turn to a rematch. The players keep their names."""
        self._last_table, self._transcript = self._table, transcript
        transcript.while_waiting = self._while_waiting

    @property
    def is_rematch(self) -> bool:
        """Whether the people here have just played, and not come back to a later game."""
        return self._last_table is not None

    @property
    def _table(self) -> Table | None:
        return self._transcript.first(HOST, Table) or self._last_table

    def name(self, machine: int) -> str:
        """Return the name of the person at a machine."""
        people = self._table.people_at(machine) if self._table else []
        if machine == HOST:
            return people[0] if len(people) == 1 else "the host"
        join = self._transcript.first(machine, Join)
        return people[0] if people else (join and join.name) or f"guest {machine}"

    def name_and_seat(self, machine: int, seat: int | None = None) -> str:
        """Return who is to blame for a fault at this machine, or in this seat."""
        table = self._table
        if table and seat is None and table.machines.count(machine) == 1:
            seat = table.machines.index(machine) + 1
        if table is None or seat is None:
            return "the host" if machine == HOST else self.name(machine)
        host = ", the host" if machine == HOST else ""
        return f"{table.players[seat - 1].name} (seat {seat}{host})"

    def standing(self, wins: Mapping[str, int]) -> Iterator[str]:
        """Yield the evening's wins, if a game has been finished."""
        if wins:
            each = (f"{name} {self._console.style.number(count)}" for name, count in wins.items())
            yield f"Wins this evening: {listed(each)}."

    def waiting_for(self, machine: int | None, name: str | None = None) -> None:
        """Say whom the game is waiting for, unless that is nobody or what was said last."""
        if machine is not None and machine != self._awaited:
            self._console.say(f"Waiting for {name or self.name(machine)}.")
        self._awaited = machine

    def talk(self, typed: str) -> None:
        """Send what follows `say` to the other machines."""
        try:
            text = clean_text(" ".join(typed.split()), "text after say", longest=LONGEST_REMARK)
        except GolfError as error:
            self._console.say(as_sentence(str(error)))
        else:
            self._console.say(self.send_remark(text) or f"  You say: {text}")

    def tell(self, event: Event, machine: int, text: str) -> None:
        """Print what has happened on the network."""
        if event in _NEWS:
            name = self.name(machine)
            who = name.capitalize() if name in ("the host", f"guest {machine}") else name
            lines = [_NEWS[event].format(who=who, text=text, quoted=quoted(text, 500))]
        else:
            lines = [as_sentence(self.trouble(event, machine, text))]
        if event in ("wrong code", "older", "newer") and self._transcript.me == HOST:
            lines += ["The invitation still stands:", self._join_command(machine)]
        if self._is_news(event, machine, text):
            self._console.interrupt(*lines)

    def trouble(self, event: Event, machine: int, text: str) -> str:
        wording = _TROUBLE_AT_THE_HOST if self._transcript.me == HOST else _TROUBLE_AT_A_GUEST
        return wording[event].format(
            who=self.name(machine),
            text=text,
            quoted=quoted(text, 500),
            server=server_name(Invitation.parse(self._header.invitations[0]).server),
            journal=self._transcript.journal.path,
        )

    def invite(self) -> None:
        """Print the command that each guest has to run, unless they have played already."""
        if self.is_rematch:
            return
        guests = range(1, len(self._header.invitations) + 1)
        if self._table or self._header.game > 1:
            for guest in guests:
                lead = f"If {self.name(guest)} needs an invitation again, send this:"
                self._console.say(lead, self._join_command(guest))
            return
        heading = "Send your guest this:" if len(guests) == 1 else "Send each guest one of these:"
        self._console.say(heading, *map(self._join_command, guests))

    def _is_news(self, event: Event, machine: int, text: str) -> bool:
        if event in ("left", "dropped"):
            self._away[machine] = event
        if event == "returned" and not self._away.pop(machine, None) and machine == HOST:
            return False  # it is this machine that is back
        if event == "unreachable" and self._away.get(HOST) == "left":
            return False  # the host's own server has left with it
        if event == "joined" and self.is_rematch:
            return False
        if event == "welcome":
            self._said.pop("unreachable", None)
        if event in _SAID_ONCE:
            said, self._said[event] = self._said.get(event), text
            if said == text or (event, text) == ("welcome", ""):
                return False
        return self._transcript.stopped_by is None or event == "stopped"

    def _while_waiting(self, machine: int | None, seconds: float) -> None:
        if machine is not None and seconds > SECONDS_BEFORE_NOTICE:
            self.waiting_for(machine)
            self._console.rings_at_next_prompt = True
        for line in self._console.lines_typed() if self.reads_keyboard else ():
            if command := read_command(line):
                self._answer(command)
            else:
                self._console.typed_ahead.append(line)
                if machine is not None:
                    self._console.say("It is not your turn. You will be asked about that then.")

    def _answer(self, command: Command) -> None:
        if command.name == "quit":
            raise QuitError
        if command.name == "say":
            self.talk(command.text)
        elif self.at_table and command.name in _WHILE_WAITING:
            self.at_table(command)
        else:
            words = [*(_WHILE_WAITING if self.at_table else ()), "say TEXT", "quit"]
            self._console.say(f"While you wait, you can type {listed(words, 'or')}.")

    def _join_command(self, guest: int) -> str:
        return Verbatim(f"  golfcli join {self._header.invitations[guest - 1]}")
