"""`golfcli analyse` ranks the moves in a typed or logged position."""

import os
from typing import Any

import click

from golfcli.bots.master.search import THOROUGH
from golfcli.cli import options
from golfcli.cli.coach_options import CoachOptions, rollout_options
from golfcli.coach import advice_text
from golfcli.coach.advice import Analysis
from golfcli.coach.rollout_check import Interval
from golfcli.display.console import Console
from golfcli.game.errors import GolfError
from golfcli.game.hole import View
from golfcli.game.moves import Move
from golfcli.play.typed import asked_about


@click.command("analyse", cls=options.TakesCards)
@click.argument("words", metavar="POSITION|LOG", type=options.LOG_PATH, nargs=-1, required=True)
@options.rules_options("A position's preset or rules file.  [default: six-card]")
@options.holes_option
@click.option("--hole", type=options.HOLE, metavar="N", help="The hole of a log.  [default: 1]")
@click.option("--move", type=options.whole_number(1), metavar="N", help="The move in that hole.")
@options.game_option
@click.option("--why", metavar="MOVE", help="Show the working for this move, or for 'best'.")
@rollout_options
@options.spoken_option
@options.json_option
def command(
    words: tuple[str, ...],
    rules_name: str | None,
    changes: tuple[str, ...],
    holes: int | None,
    hole: int | None,
    move: int | None,
    why: str | None,
    **others: Any,
) -> None:
    """Rank the moves in a position, and say why.

    A position has your grid and then the others', with / between rows, x for a card that you have
    not seen and (Q) for a face-down card that you know. After it may come the pile, the card that
    is held or taken, and who has closed. Or give a log, with --move as golfcli review numbers it.

    \b
    Examples:
      golfcli analyse A 8 x / x x x vs 8 J x / x x x, pile 6, held 5
      golfcli analyse last --hole 2 --move 14 --why discard
    """
    source, played, given = " ".join(words), None, CoachOptions(**others)
    if move is not None:
        if rules_name or changes or holes:
            raise click.UsageError("A log has its own rules; leave out --rules, --set and --holes.")
        view, played, names = _logged_position(source, given.game, hole or 1, move)
    elif hole or given.game or _names_a_log(source):
        raise click.UsageError(
            "Say which move of the log with --move N; golfcli review lists them."
        )
    else:
        view = View.parse(source, options.chosen_rules(rules_name, changes, holes))
        names = advice_text.seat_names(view)
    asked = asked_about(why or "", view, names)
    if given.rollouts:
        with given.rolling_out() as rolling:
            analysis, intervals = rolling.analyse(view)
    else:
        analysis, intervals = Analysis(view, THOROUGH), {}

    if given.as_json:
        moves = [_to_json(analysis, each, intervals.get(each)) for each in analysis.losses]
        about = {"position": view.to_text(), "exact": analysis.exact}
        options.echo_json({"moves": moves, **about, "played": played and played.to_json()})
        return
    console = Console(spoken=given.spoken)
    console.say_all(advice_text.position_lines(view, names, console.style))
    if played:
        console.say(f"{names[view.seat - 1]} played {played}.")
    elif view.phase == "turn" and not view.discards:
        console.say("There is nothing to take. If there should be, add it, as in ', pile 6'.")
    if why is None:
        console.say("", *advice_text.analysis_lines(analysis, intervals, console.style))
    else:
        console.say("", *advice_text.why_lines(analysis, asked, console.style))
    console.say("", advice_text.source_line(analysis, given.rollouts))


def _names_a_log(text: str) -> bool:
    return text == "-" or text.endswith((".json", ".jsonl", ".gz")) or os.path.isfile(text)


def _logged_position(
    path: str, game: int | None, number: int, move_number: int
) -> tuple[View, Move, list[str]]:
    from golfcli.coach.review import scored_positions
    from golfcli.logs.audit import read_honest_log

    log = read_honest_log(path, game)
    for hole, move in scored_positions(log):
        if move and (hole.number, len(hole.events) + 1) == (number, move_number):
            return hole.view(hole.seat), move, log.names
    if number <= len(log.scores_by_hole):
        moves = len(log.holes[number - 1].moves)
        raise GolfError(f"{path}: hole {number} has no move {move_number}; give 1 to {moves}")
    if number <= len(log.holes):
        raise GolfError(f"{path}: hole {number} is still in play; type hint at the table")
    raise GolfError(f"{path} has no hole {number}; give --hole 1 to {len(log.holes)}")


def _to_json(analysis: Analysis, move: Move, interval: Interval | None) -> dict[str, Any]:
    fields = {**move.to_json(), "slot": move.slot, "loss": round(analysis.losses[move], 6)}
    if interval:
        fields |= {"loss_low": round(interval.low, 6), "loss_high": round(interval.high, 6)}
    if (chance := analysis.chance(move)) is not None:
        fields["chance"] = round(chance, 6)
    return fields | {"reason": analysis.reason(move).text}
