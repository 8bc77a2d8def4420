"""What people are told about the other machines: the terms, who is awaited, who has dropped."""

from collections.abc import Iterator

from golfcli.display.console import QUITTING, Console, QuitError
from golfcli.display.layout import Verbatim
from golfcli.game.presets import PRESETS
from golfcli.game.text import listed
from golfcli.logs.audit import preset_differences
from golfcli.online.messages import HOST, Done, Join, Table
from golfcli.online.network import Event
from golfcli.online.transcript import Transcript
from golfcli.rulesets.wording import sections

_FOR_EVERYONE: dict[Event, str] = {
    "joined": "{who} has joined.",
    "left": "{who} has left. The game goes on when they come back.",
    "dropped": "{who} has dropped out. The game goes on when they come back.",
    "returned": "{who} is back.",
    "stopped": "{who} has stopped the game.",
    "absent": "Waiting for the host to answer. Ctrl-C stops waiting.",
    "no server": "The mailbox server cannot be reached. Trying again.",
}
_TURNED_AWAY: dict[Event, str] = {
    "wrong code": "Someone tried to join with a wrong code, and was refused.",
    "older": "A guest has an older online protocol version; the guest should upgrade golfcli.",
    "newer": "A guest has a newer online protocol version; you should upgrade golfcli.",
}


class Notices:
    def __init__(self, console: Console, transcript: Transcript) -> None:
        self._console, self._transcript = console, transcript
        self._awaited: int | None = None

    def name(self, machine: int) -> str:
        """Return the name of the person at a machine."""
        table = self._transcript.first(HOST, Table)
        seats = zip(table.machines, table.players, strict=True) if table else ()
        people = [player.name for at, player in seats if at == machine and player.bot is None]
        if machine == HOST:
            return people[0] if len(people) == 1 else "the host"
        join = self._transcript.first(machine, Join)
        return people[0] if people else (join and join.name) or f"guest {machine}"

    def name_and_seat(self, machine: int, seat: int | None = None) -> str:
        """Return who is to blame for a fault at this machine, or in this seat."""
        table = self._transcript.first(HOST, Table)
        if table and seat is None and table.machines.count(machine) == 1:
            seat = table.machines.index(machine) + 1
        if table is None or seat is None:
            return "the host" if machine == HOST else self.name(machine)
        host = ", the host" if machine == HOST else ""
        return f"{table.players[seat - 1].name} (seat {seat}{host})"

    def waiting_for(self, machine: int, name: str | None = None) -> None:
        """Say whom the game is waiting for, unless that is what was said last."""
        if machine != self._awaited:
            self._console.say(f"Waiting for {name or self.name(machine)}.")
        self._awaited = machine

    def read_keyboard(self) -> None:
        """Answer a line that is typed while the game waits. `quit` raises `QuitError`."""
        for line in self._console.lines_typed():
            if line.lower() in QUITTING:
                raise QuitError
            self._console.typed_ahead.append(line)
            self._console.say("That is kept for your turn. Until then, only quit works.")

    def stop_waiting(self) -> None:
        self._awaited = None

    def tell(self, event: Event, machine: int) -> None:
        """Print what has happened on the network."""
        transcript = self._transcript
        is_over = transcript.stopped_by is not None or transcript.first(machine, Done)
        if is_over and event != "stopped":
            return
        if event in _TURNED_AWAY:
            again = self._join_command(machine)
            self._console.interrupt(_TURNED_AWAY[event], "The invitation still stands:", again)
        elif event == "seat taken":
            self._console.interrupt(f"Someone else tried the invitation of {self.name(machine)}.")
        else:
            name = self.name(machine)
            who = name.capitalize() if name in ("the host", f"guest {machine}") else name
            self._console.interrupt(_FOR_EVERYONE[event].format(who=who))

    def invite(self) -> None:
        """Print the command that each guest has to run."""
        guests = range(1, len(self._transcript.journal.header.invitations) + 1)
        if self._transcript.first(HOST, Table):
            for guest in guests:
                self._console.say(f"{self.name(guest)} comes back with:", self._join_command(guest))
            return
        heading = "Send your guest this:" if len(guests) == 1 else "Send each guest one of these:"
        self._console.say(heading, *map(self._join_command, guests))

    def _join_command(self, guest: int) -> str:
        return Verbatim(f"  golfcli join {self._transcript.journal.header.invitations[guest - 1]}")


def terms(table: Table, console: Console) -> Iterator[str]:
    """Yield what the table's usual welcome leaves out: the bots, any house rules, and the hints."""
    rules = table.rules.to_rules()
    if bots := [f"{player.name} ({player.bot})" for player in table.players if player.bot]:
        yield f"The host runs {'this bot' if len(bots) == 1 else 'these bots'}: {listed(bots)}."
    if differences := preset_differences(rules):
        yield f"These rules differ from {rules.name}: {'; '.join(differences)}."
    elif rules.name not in PRESETS:
        for title, sentences in sections(rules):
            yield console.style.words(f"{title}. {' '.join(sentences)}")
    if table.hints:
        yield "The host allows hints and the memory aid, for everyone."
    else:
        yield "Hints and the memory aid are off, for everyone."
