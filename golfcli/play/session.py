"""A session at the table: it seats the people, and shows and saves the game as it is played."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from golfcli.bots.base import Bot
from golfcli.bots.game_loop import Watcher, play_game
from golfcli.display import announcements
from golfcli.display.console import Console
from golfcli.display.story import Story
from golfcli.files.writing import SaveFile
from golfcli.game.deal import Deal
from golfcli.game.hole import Hole
from golfcli.game.moves import Move
from golfcli.logs.meta import LogMeta
from golfcli.logs.models import Forfeit, Log
from golfcli.logs.writer import RunningLog, build_log, on_one_line
from golfcli.play import greetings
from golfcli.play.commands import Commands, Guide
from golfcli.play.people import People, Tutor
from golfcli.play.screen import Screen
from golfcli.play.setup import Setup


class TableOptions(NamedTuple):
    """How the table treats the people at this keyboard."""

    every_snap: bool = False
    memory_aid: bool = False
    pace: float | None = None
    """Seconds before a bot's turn is shown on a terminal. `None` chooses for itself."""
    aids: bool = True
    """Whether `hint` and `memory` may be used."""
    tutor: Tutor | None = None
    guide: Guide | None = None
    proof: bool = False
    """Whether to show the commitment, seed and receipt even where nobody needs convincing."""
    again: bool = False
    """Whether these people have just played by these rules."""


class Session(Watcher):
    """Plays a game from its start or its save, until it ends or someone stops.

    `seats` has the bots and any remote players. The people at this keyboard take the rest.
    """

    def __init__(
        self,
        setup: Setup,
        seats: Mapping[int, Bot],
        console: Console,
        file: SaveFile,
        options: TableOptions,
    ) -> None:
        numbers = range(1, setup.game.players + 1)
        people = [seat for seat in numbers if seat not in seats]
        everyone = [player for player in setup.players if player.bot is None]
        if len(people) < len(everyone):  # so that the record knows whose game it was
            setup = setup._replace(meta=setup.meta | {"here": people})
        alone = len(everyone) == 1 and not (setup.deal and setup.deal.cut)
        self._proof = options.proof or not (alone and console.at_terminal)

        self.setup, self.game, self.console, self.file = setup, setup.game, console, file
        self.meta = LogMeta.of(setup.meta)
        self.meta.memory_aid |= options.memory_aid and options.aids
        self.forfeit: Forfeit | None = None
        self._running_log = RunningLog(setup.game, setup.players, setup.deal)

        names = [player.name for player in setup.players]
        self.screen = Screen(console, setup.game.rules, names, people, self.meta)
        commands = Commands(self.screen, setup.game, self.save, options.guide, aids=options.aids)
        self.commands = commands
        self._people = People(self.screen, commands, options.tutor, every_snap=options.every_snap)
        self._seats = [seats.get(seat, self._people) for seat in numbers]
        self._options, self._pace = options, self._chosen_pace(options.pace)

    def run(self) -> None:
        """Play. Raise `BotFaultError` after a forfeit, and `GolfError` if the last save failed."""
        self.save()
        self.console.say_all(self.welcome())
        try:
            fault = play_game(self.game, self.setup.deal or Deal("no seed"), self._seats, self)
        except EOFError:
            self.stop()
        except KeyboardInterrupt:
            self.stop()
            raise
        else:
            if fault:
                self.forfeit = Forfeit(seat=self.game.holes[-1].seat, reason=fault.reason)
            self.finish()
            if fault:
                raise fault

    def start_hole(self, hole: Hole) -> None:
        resumed = self.setup.resumed_from if hole.events else None
        self.screen.start_hole(hole, Story.of_last_hole(resumed) if resumed else Story())

    def before_move(self, hole: Hole) -> None:
        if hole.seat not in self.setup.bots:
            self.save()

    def make_move(self, hole: Hole, move: Move) -> None:
        phase, by_bot = hole.phase, hole.seat in self.setup.bots
        hole.play(move)
        # A bot makes the same move again in a resumed game, so its moves can wait to be saved.
        if hole.result or not by_bot:
            self.save()
        self.screen.after_move(phase, pause=self._pace if by_bot else 0)

    def end_hole(self, hole: Hole) -> None:
        self.screen.end_hole(self.game.scores_by_hole)
        if not self.game.standings.over:
            self._people.wait_for_next_hole()

    def save(self) -> None:
        text = self.log_text()
        if self.file.path.suffix.lower() == ".jsonl":
            text = on_one_line(text)
        self.file.save(text, private=not (self.forfeit or self.game.standings.over))

    def log_text(self) -> str:
        """Return the game so far, as the text to save."""
        return self._running_log.text(self.forfeit, self.setup.meta | self.meta.to_json())

    def log(self) -> Log:
        """Return the game so far as a log."""
        setup, meta = self.setup, self.setup.meta | self.meta.to_json()
        return build_log(setup.game, setup.players, setup.deal, forfeit=self.forfeit, meta=meta)

    def welcome(self) -> Iterator[str]:
        table, setup = self._options, self.setup if self._proof else self.setup._replace(deal=None)
        return greetings.welcome(
            setup, self.screen, aids=table.aids, guide=bool(table.guide), again=table.again
        )

    def how_to_resume(self) -> Iterator[str]:
        return greetings.how_to_resume(self.setup, self.file.path)

    def farewell(self, log: Log) -> Iterator[str]:
        return greetings.farewell(log, self.file.path, self.console.style, proof=self._proof)

    def stop(self) -> None:
        """Leave the game unfinished. It saves nothing new, since Ctrl-C can interrupt a move."""
        self.screen.hide_private_cards()
        self.file.flush()
        self.console.say_all(self.how_to_resume())

    def finish(self) -> None:
        """Save the finished game, and say who won."""
        self.save()
        log, narrator = self.log(), self.screen.narrator
        self.console.say("", narrator.style.ink(announcements.outcome(narrator, log), "bold"), "")
        self.console.say_all(self.farewell(log))
        self.file.flush()

    def _chosen_pace(self, pace: float | None) -> float:
        if not self.console.at_terminal:
            return 0
        if pace is not None:
            return pace
        # A game between bots is usually run for its log.
        return self.console.style.pace if self.screen.people else 0
