"""`golfcli review` judges the moves of one game, or the trends over many."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import click

from golfcli.cli import options
from golfcli.cli.coach_options import CoachOptions, player_option, rollout_options
from golfcli.cli.exits import complain
from golfcli.coach import review_text
from golfcli.coach.many_games import PlayerFilter, StoredGame, readable_games, worst_mistakes
from golfcli.coach.phrases import EQUAL
from golfcli.coach.review import Decision, judge, review_game
from golfcli.coach.rollout_check import Interval
from golfcli.coach.trends import costs_by_kind, trends
from golfcli.display.console import Console
from golfcli.display.layout import Verbatim
from golfcli.files.reading import source_name
from golfcli.files.shell import shell_command
from golfcli.game.errors import GolfError
from golfcli.game.text import counted, listed
from golfcli.logs.audit import read_honest_log, require_honest
from golfcli.logs.models import Log
from golfcli.logs.reader import log_files
from golfcli.logs.saves import GAMES


@dataclass(kw_only=True)
class _Options(CoachOptions):
    whose: PlayerFilter
    worst: int


@click.command("review")
@click.argument("paths", metavar="[LOG|FOLDER]...", type=options.FINISHED_LOG_PATH, nargs=-1)
@click.option(
    "--seat",
    type=options.SEAT,
    metavar="N",
    help="Only this seat's decisions.  [default: every person's; in one game's JSON, every seat's]",
)
@player_option
@click.option(
    "--worst",
    type=options.whole_number(0),
    default=3,
    metavar="N",
    help="How many positions to show, and to check with --rollouts.  [default: 3]",
)
@options.game_option
@rollout_options
@options.spoken_option
@options.json_option
def command(paths: tuple[str, ...], seat: int | None, player: str | None, **others: Any) -> None:
    """Find the moves that cost the most, and the luck.

    The coach judges each decision by what the player could see. Of an unfinished game it reviews
    the holes that are scored. Given many games, or none for all that you have saved, it shows the
    points lost per hole over time and the habits that cost most.

    \b
    Examples:
      golfcli review last
      golfcli review last --rollouts 200
      golfcli review
    """
    asked = _Options(whose=PlayerFilter(seat, player), **others)
    one_file = len(paths) == 1 and not os.path.isdir(paths[0])
    if asked.game is not None:
        if not one_file:
            raise click.UsageError("--game chooses a game in one file; name that file alone.")
        _review_one(read_honest_log(paths[0], asked.game), paths[0], asked)
        return
    files = log_files(paths) if paths else reversed(GAMES.stats())
    games = readable_games(files, paths, complain)
    if one_file and len(games) == 1:
        require_honest(log := games[0].log(), source_name(paths[0]))
        _review_one(log, paths[0], asked)
    else:
        _review_many(games, paths, asked)


def _review_one(log: Log, path: str, asked: _Options) -> None:
    whose = asked.whose
    options.check_seat(whose.seat, len(log.players), path)
    everyone = asked.as_json and whose.seat is None and whose.name is None
    seats = range(1, len(log.players) + 1) if everyone else whose.seats(log)
    if not seats:
        raise GolfError(f"{path} has no such player; give --player {listed(log.names, 'or')}")

    review = review_game(log, explain_all=asked.as_json)
    decisions = [decision for decision in review.decisions if decision.seat in seats]
    losing = [decision for decision in decisions if decision.loss >= EQUAL]
    worst = sorted(losing, key=lambda decision: -decision.loss)[: asked.worst]
    checks = _checks(worst, asked)
    if asked.as_json:
        players = [account.to_json() for account in review.accounts]
        by_move = {(m.hole, m.number): check for m, check in zip(worst, checks, strict=True)}
        listing = [_to_json(each, by_move.get((each.hole, each.number))) for each in decisions]
        options.echo_json({"players": players, "decisions": listing})
        return
    console = Console(spoken=asked.spoken)
    if log.status == "unfinished":
        scored = counted(len(log.scores_by_hole), "hole")
        console.say(
            f"The game is unfinished, with {scored} scored. Only scored holes are reviewed."
        )
        if not log.scores_by_hole:
            return
    console.say_all(review_text.loss_lines(decisions, log.names, console.style))
    for decision, check in zip(worst, checks, strict=True):
        explained = decision if decision.reason else judge(decision.view, decision.move)
        console.say("", *review_text.mistake_lines(explained, log.names, check, console.style))
        console.say(_analyse_command(path, asked.game, decision))
    for seat in seats:
        costs = costs_by_kind(decision for decision in decisions if decision.seat == seat)
        if habits := list(review_text.habit_lines(log.names[seat - 1], costs, console.style)):
            console.say("", *habits)
    console.say("", *review_text.account_lines(review.accounts, console.style))


def _review_many(games: Sequence[StoredGame], paths: Sequence[str], asked: _Options) -> None:
    performances = asked.review(games, asked.whose, paths)
    if not performances:
        raise asked.whose.not_found(paths)
    worst = worst_mistakes(performances)[: asked.worst]
    checked = zip(worst, _checks([decision for _, decision in worst], asked), strict=True)
    if asked.as_json:
        listing = [
            {"file": game.file, "game": game.game, **_to_json(decision, check)}
            for (game, decision), check in checked
        ]
        players = [trend.to_json() for trend in trends(performances)]
        options.echo_json({"players": players, "worst": listing})
        return
    console = Console(spoken=asked.spoken)
    for trend in trends(performances):
        console.say(*review_text.trend_lines(trend, console.style), "")
    for (game, decision), check in checked:
        console.say_all(review_text.mistake_lines(decision, game.names, check, console.style))
        among_many = sum(stored.file == game.file for stored in games) > 1
        console.say(_analyse_command(game.file, game.game if among_many else None, decision))
        console.say("")
    console.say("To try such positions again, run golfcli practice.")


def _analyse_command(path: str, game: int | None, decision: Decision) -> str:
    place = ["--game", game] if game else []
    place += ["--hole", decision.hole, "--move", decision.number, "--why", decision.move]
    return Verbatim("For the working: " + shell_command(["golfcli", "analyse", path, *place]))


def _checks(worst: Sequence[Decision], asked: _Options) -> list[Interval | None]:
    """Check each of these mistakes by rollouts, if they were asked for."""
    if not asked.rollouts:
        return [None] * len(worst)
    with asked.rolling_out(len(worst)) as rollouts:
        return [rollouts.compare(decision.view, decision.best, decision.move) for decision in worst]


def _to_json(decision: Decision, check: Interval | None) -> dict[str, Any]:
    if check is None:
        return decision.to_json()
    figures = zip(("loss", "loss_low", "loss_high"), check, strict=True)
    return decision.to_json() | {"rollouts": {key: round(value, 3) for key, value in figures}}
