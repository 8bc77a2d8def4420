"""One sitting at a game: from its start or its save, until it ends or someone stops."""

from collections.abc import Mapping

from golfcli.bots.base import Bot, BotFaultError, BotStartError
from golfcli.display import announcements
from golfcli.display.console import Console
from golfcli.files.writing import SaveFile
from golfcli.game.deal import Deal
from golfcli.game.hole import Hole
from golfcli.logs.meta import LogMeta
from golfcli.logs.models import Forfeit
from golfcli.logs.writer import RunningLog, build_log, on_one_line
from golfcli.play.commands import Commands
from golfcli.play.greetings import farewell, how_to_resume, welcome
from golfcli.play.people import People
from golfcli.play.screen import Screen
from golfcli.play.setup import Setup


class Session:
    def __init__(
        self,
        setup: Setup,
        bots: Mapping[int, Bot],
        console: Console,
        file: SaveFile,
        *,
        every_snap: bool = False,
    ) -> None:
        self._setup, self._game, self._bots, self._file = setup, setup.game, bots, file
        self._console = console
        self._meta = LogMeta.of(setup.meta)
        self._log = RunningLog(setup.game, setup.players, setup.deal)
        self._forfeit: Forfeit | None = None
        self._seats = [seat for seat in range(1, setup.game.players + 1) if seat not in bots]
        names = [player.name for player in setup.players]
        self._screen = Screen(console, setup.game.rules, names, self._seats, self._meta)
        commands = Commands(self._screen, setup.game, self._meta, self._save)
        self._people = People(self._screen, commands, every_snap=every_snap)

    def run(self) -> None:
        """Raises `BotFaultError` after a forfeit, and `GolfError` if the last save failed."""
        self._save()
        self._console.say_all(welcome(self._setup, self._screen, self._meta))
        try:
            self._play()
        except EOFError:
            self._stop()
        except KeyboardInterrupt:
            self._stop()
            raise
        except BotStartError:
            raise
        except BotFaultError as fault:
            self._forfeit = Forfeit(seat=self._game.holes[-1].seat, reason=fault.reason)
            self._finish()
            raise
        else:
            self._finish()

    def _play(self) -> None:
        game, deal = self._game, self._setup.deal or Deal("no seed")
        for seat, bot in self._bots.items():
            bot.start_game(game.rules, game.players, seat, deal.bot_seed(seat))
        for hole in game.holes_to_play():
            self._play_hole(hole)
            if self._seats and not game.standings.over:
                self._people.pause_between_holes()

    def _play_hole(self, hole: Hole) -> None:
        screen = self._screen
        screen.follow(hole)
        self._console.say_all(
            announcements.hole_heading(screen.narrator, hole.rules, hole.number, hole.first)
        )
        if hole.events:
            screen.tell_since_turn_of(hole.seat)
        while hole.result is None:
            if bot := self._bots.get(hole.seat):
                hole.play(bot.choose(hole.view(hole.seat)))
                continue
            self._save()
            screen.tell_news()
            for move in self._people.decide(hole):
                hole.play(move)
            self._save()
        self._save()
        screen.tell_news()
        screen.nothing_left_to_hide()
        for seat, bot in self._bots.items():
            bot.end_hole(hole.result, hole.view(seat).since)
        self._console.say(
            *announcements.hole_result(screen.narrator, hole.rules, hole.number, hole.result),
            *announcements.scorecard(screen.narrator, self._game.scores_by_hole),
        )

    def _save(self) -> None:
        text = self._log.text(self._forfeit, self._setup.meta | self._meta.to_json())
        if self._file.path.suffix.lower() == ".jsonl":
            text = on_one_line(text)
        self._file.save(text, private=not (self._forfeit or self._game.standings.over))

    def _stop(self) -> None:
        """Nothing is saved here: Ctrl-C may have come in the middle of a move."""
        self._screen.erase()
        self._file.flush()
        for line in how_to_resume(self._setup, self._file.path):
            self._console.say_whole(line)

    def _finish(self) -> None:
        self._save()
        setup = self._setup
        log = build_log(setup.game, setup.players, setup.deal, forfeit=self._forfeit)
        for bot in self._bots.values():
            bot.end_game(log.totals, log.winners)
        narrator = self._screen.narrator
        self._console.say("", narrator.style.ink(announcements.outcome(narrator, log), "bold"), "")
        for line in farewell(log, self._meta, self._file.path):
            self._console.say_whole(line)
        self._file.flush()
