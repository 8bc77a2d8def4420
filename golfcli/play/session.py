"""A session at the table: it seats the people, and shows and saves the game as it is played."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from golfcli.bots.base import Bot
from golfcli.bots.game_loop import Watcher, play_game
from golfcli.display import announcements
from golfcli.display.console import Console, command_to_copy
from golfcli.display.layout import Verbatim
from golfcli.display.story import Story
from golfcli.files.writing import SaveFile
from golfcli.game.deal import Deal
from golfcli.game.hole import Hole
from golfcli.game.moves import Move
from golfcli.game.text import listed
from golfcli.logs.meta import LogMeta
from golfcli.logs.models import Forfeit, Log
from golfcli.logs.receipt import receipt
from golfcli.logs.saves import GAMES
from golfcli.logs.writer import RunningLog, on_one_line
from golfcli.play.commands import Commands, Guide
from golfcli.play.history.summaries import daily_date
from golfcli.play.people import People, Tutor
from golfcli.play.same_cards import challenge, daily
from golfcli.play.screen import Screen, has_private_cards
from golfcli.play.setup import Setup, seat_arguments
from golfcli.rulesets.wording import summary


class TableOptions(NamedTuple):
    """How the table treats the people at this keyboard."""

    every_snap: bool = False
    memory_aid: bool = False
    pace: float | None = None
    """Seconds before a bot's turn is shown on a terminal. `None` chooses for itself."""
    aids: bool = True
    """Whether `hint` and `memory` may be used."""
    tutor: Tutor = Tutor()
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
        text = self._running_log.text(self.forfeit, self.setup.meta | self.meta.to_json())
        if self.file.path.suffix.lower() == ".jsonl":
            text = on_one_line(text)
        self.file.save(text, private=not (self.forfeit or self.game.standings.over))

    def log(self) -> Log:
        """Return the game so far as a log."""
        return self._running_log.log(self.forfeit, self.setup.meta | self.meta.to_json())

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

    def welcome(self) -> Iterator[str]:
        game, deal, meta, style = self.game, self.setup.deal, self.meta, self.console.style
        title = f"Daily Golf, {meta.daily}" if meta.daily else f"Golf, {game.rules.name}"
        names = listed(map(self.screen.narrator.who, range(1, game.players + 1)))
        resumed = any(hole.events for hole in game.holes)
        yield style.ink(f"{title}: {names}.", "bold") + (" Resumed." if resumed else "")
        if meta.attempt > 1:
            yield f"This is attempt {meta.attempt} at these cards, and is marked as that."
        yield from challenge.target_lines(self.setup.players, self.setup.meta, style)
        if self._proof and deal:
            yield Verbatim(f"Commitment: {deal.commitment}")
            yield Verbatim(f"Cut: {deal.cut or '(none)'}")
        if self.screen.people and not self._options.again:
            yield from ("", *self._how_to_play(resumed))

    def _how_to_play(self, resumed: bool) -> Iterator[str]:
        rules, console, table = self.game.rules, self.console, self._options
        if not resumed:
            yield from map(console.style.words, summary(rules))
        if has_private_cards(rules) and not self.meta.memory_aid:
            offer = " Type memory to keep seeing them." if table.aids else ""
            yield f"A face-down card is shown only once.{offer}"
        if self.screen.shared and not console.can_erase:
            yield "Private cards cannot be hidden here, so look away on the others' turns."
        hint = " hint for advice," if table.aids else ""
        yield f"Type help at any time,{hint} or quit: every move is saved."
        if table.guide and not resumed and console.at_terminal and len(GAMES.stats()) <= 1:
            yield console.style.ink("New to Golf? Type guide for a short guided hole.", "green")

    def how_to_resume(self) -> Iterator[str]:
        yield "The game is saved. To go on:"
        yield command_to_copy("play", "--resume", self.file.path, *seat_arguments(self.setup.bots))

    def farewell(self, log: Log) -> Iterator[str]:
        if self._proof and log.single_deal:
            yield Verbatim(f"Seed: {log.single_deal.seed}")
        if self._proof:
            yield Verbatim(f"Receipt: {receipt(log)}")
        yield Verbatim(f"Log: {self.file.path}")
        if log.people:
            offer = ", or golfcli challenge last" if challenge.can_be_a_challenge(log) else ""
            yield f"Next, try golfcli review last{offer}."
        if log.status == "finished":
            if results := list(challenge.result_lines(log, self.console.style)):
                yield from ("", *results)
            if daily_date(log):
                yield from daily.result_lines(log, self.console.style)

    def _chosen_pace(self, pace: float | None) -> float:
        if not self.console.at_terminal:
            return 0
        if pace is not None:
            return pace
        # A game between bots is usually run for its log.
        return self.console.style.pace if self.screen.people else 0
