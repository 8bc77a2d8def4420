"""The table of `play`, with some of its seats at other machines."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from golfcli.bots.base import Bot, BotFaultError
from golfcli.bots.spec import BotSpec
from golfcli.display.console import Console
from golfcli.display.layout import Verbatim
from golfcli.files.writing import SaveFile
from golfcli.game.deal import Deal, JointDeal
from golfcli.game.errors import Warn
from golfcli.game.game import GameState
from golfcli.game.hole import Hole, View
from golfcli.game.moves import Move
from golfcli.game.presets import PRESETS
from golfcli.game.text import listed
from golfcli.logs.audit import preset_differences
from golfcli.logs.models import Log
from golfcli.logs.receipt import receipt
from golfcli.logs.writer import RunningLog, build_log
from golfcli.online.dealer import Dealer
from golfcli.online.messages import HOST, Forfeited, Join, Moved, Table
from golfcli.online.notices import Notices
from golfcli.online.setup import Save
from golfcli.online.transcript import FaultError, Transcript
from golfcli.play.session import Session, TableOptions
from golfcli.play.setup import Setup
from golfcli.rulesets.sheet import spoken_rules


class LocalSetup(NamedTuple):
    """This machine's console, options and bots. Only the host has bots, which are keyed by seat."""

    console: Console
    warn: Warn
    options: TableOptions
    bot_specs: dict[int, BotSpec]
    bots: Mapping[int, Bot]


class RemoteSeat(Bot):
    """A seat whose moves come from the transcript."""

    def __init__(self, transcript: Transcript, table: Table) -> None:
        self._transcript, self._table = transcript, table

    def choose(self, view: View) -> Move:
        machine, player = self._table.machines[view.seat - 1], self._table.players[view.seat - 1]
        kinds = (Moved, Forfeited) if player.bot else (Moved,)
        sent: Moved | Forfeited = self._transcript.receive(machine, *kinds)
        if isinstance(sent, Forfeited):
            raise BotFaultError(sent.reason, f"{player.name} forfeited ({sent.reason})")
        move = Move(sent.move, sent.slot, sent.owner)
        if move not in view.legal:
            raise FaultError(machine, f"made the illegal move '{move}'", view.seat)
        return move


class OnlineSession(Session):
    def __init__(
        self,
        transcript: Transcript,
        table: Table,
        joins: Sequence[Join],
        dealer: Dealer,
        notices: Notices,
        local: LocalSetup,
        save: Save,
    ) -> None:
        self._transcript, self._table, self._dealer = transcript, table, dealer
        self._notices = notices
        self._remote = RemoteSeat(transcript, table)
        self.verified: Log | None = None

        me, seed = transcript.me, transcript.header.seed
        seeds = tuple(seed if machine == me else None for machine in range(len(joins)))
        self._deal = JointDeal(tuple(join.commitment for join in joins), seeds)
        game = GameState(table.rules.to_rules(), len(table.players), dealer.shuffle, dealer.reveal)
        self._replay_journal(game)
        so_far = build_log(game, table.players, self._deal) if game.holes else None

        seats = {seat: self._remote for seat, at in enumerate(table.machines, 1) if at != me}
        bots = dict(local.bots)
        if forfeited := transcript.first(me, Forfeited):
            bots = dict.fromkeys(bots, _ForfeitedBot(forfeited))
        # The setup's deal gives the host's bots their seeds. It deals no cards.
        setup = Setup(game, Deal(seed), table.players, local.bot_specs, save.meta, so_far)
        options = local.options._replace(aids=table.hints, again=notices.is_rematch)
        file = SaveFile(save.path, local.warn)
        super().__init__(setup, {**seats, **bots}, local.console, file, options)
        self._running_log = RunningLog(game, table.players, self._deal)
        self._proof = False  # the setup's deal is not the one to show
        self.commands.talk = notices.talk

    def start_hole(self, hole: Hole) -> None:
        """Also show the wins, and repeat any last looks, whose cards may have come too late."""
        super().start_hole(hole)
        self._notices.waiting_for(None)
        self.console.say_all(self._notices.standing(self._transcript.header.wins))
        self.screen.repeat_last_looks()

    def before_move(self, hole: Hole) -> None:
        super().before_move(hole)
        self._show_while_waiting(hole)
        machine, player = self._table.machines[hole.seat - 1], self._table.players[hole.seat - 1]
        if machine == self._transcript.me:
            self._notices.waiting_for(None)
        elif player.bot is None and hole.phase != "snap":
            self._notices.waiting_for(machine, player.name)

    def make_move(self, hole: Hole, move: Move) -> None:
        if self._table.machines[hole.seat - 1] == self._transcript.me:
            self._transcript.send(Moved(move=move.kind, slot=move.slot, owner=move.owner))
        super().make_move(hole, move)

    def end_hole(self, hole: Hole) -> None:
        self._notices.waiting_for(None)
        self._show_while_waiting(hole)
        super().end_hole(hole)

    def finish(self) -> None:
        """Run the final check. Only a game that passes it is saved as finished, with a winner."""
        if self.forfeit and self._transcript.me == HOST:
            self._transcript.send(Forfeited(reason=self.forfeit.reason))
        deal = self._deal._replace(seeds=tuple(self._dealer.exchange_seeds()))
        whole = GameState(self.game.rules, self.game.players, deal.shuffle)
        for played, hole in zip(self.game.holes, whole.holes_to_play(), strict=False):
            for event in played.events:
                hole.play(event.move)
        self._running_log = RunningLog(whole, self._table.players, deal)
        self.verified = self.log()
        super().finish()

    def welcome(self) -> Iterator[str]:
        again = self._options.again
        title, *rest = super().welcome()
        yield title
        yield Verbatim(f"Commitment: {self._deal.commitments[self._transcript.me]}")
        if self._notices.reads_keyboard and not again:
            yield "Each machine has a commitment of its own, so the others see a different one."
        yield from _terms(self._table, self.console)  # a changed host could alter them in a rematch
        yield from rest
        if self._notices.reads_keyboard and not again:
            yield "To talk to the others, type say and then your words."

    def how_to_resume(self) -> Iterator[str]:
        """Say nothing. `Evening` explains it, since one can also leave outside a session."""
        return iter(())

    def farewell(self, log: Log) -> Iterator[str]:
        yield "Verified: every shuffle and every opened card follows from the revealed seeds."
        yield Verbatim(f"Receipt: {receipt(log)}")
        if self._table.machine_count > 2:
            yield "The host relayed the guests' messages, so check that you all have this receipt."
        yield Verbatim(f"Log: {self.file.path}")
        if self.screen.people:
            yield "Next, try golfcli review last."

    def _show_while_waiting(self, hole: Hole) -> None:
        """Keep a view for commands. A wait can come in the middle of a move, when there is none."""
        view = hole.view(self.screen.narrator.you)
        self._notices.at_table = lambda command: self.commands.run(command, view)

    def _replay_journal(self, game: GameState) -> None:
        """Silently play the moves that were made before this session, with any given back here."""
        transcript, moves = self._transcript, 0
        while moves < transcript.journaled_moves or transcript.has_unread_move():
            moves += 1
            hole = game.hole_in_play()
            if hole is None:
                return
            if not isinstance(transcript.peek(self._table.machines[hole.seat - 1]), Moved):
                return
            hole.play(self._remote.choose(hole.view(hole.seat)))


class _ForfeitedBot(Bot):
    """Stands in for the bot to move, if it forfeited before the host was restarted."""

    def __init__(self, forfeited: Forfeited) -> None:
        self._reason = forfeited.reason

    def choose(self, view: View) -> Move:
        raise BotFaultError(self._reason, f"the bot in seat {view.seat} forfeited ({self._reason})")


def _terms(table: Table, console: Console) -> Iterator[str]:
    """Yield what the table's usual welcome leaves out: the bots, any house rules, and the hints."""
    rules = table.rules.to_rules()
    if bots := [f"{player.name} ({player.bot})" for player in table.players if player.bot]:
        yield f"The host runs {'this bot' if len(bots) == 1 else 'these bots'}: {listed(bots)}."
    if differences := preset_differences(rules):
        yield f"These rules differ from {rules.name}: {'; '.join(differences)}."
    elif rules.name not in PRESETS:
        yield from map(console.style.words, spoken_rules(rules))
    if table.hints:
        yield "The host allows hints and the memory aid, for everyone."
    else:
        yield "Hints and the memory aid are off, for everyone."
