"""`golfcli analyse` ranks the moves in a typed or logged position."""

import os
from typing import TYPE_CHECKING, Any

import click

from golfcli.cli import options
from golfcli.cli.coach_options import chosen_rollouts, rollout_options
from golfcli.game.errors import GolfError

if TYPE_CHECKING:
    from golfcli.coach.advice import Advice
    from golfcli.coach.rollout_check import Interval
    from golfcli.game.hole import View
    from golfcli.game.moves import Move


class _Analyse(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A position can start with an empty slot or a negative card, which is not an option.
        marked = [f" {arg}" if arg.startswith("-") and " |" in arg else arg for arg in args]
        try:
            return super().parse_args(ctx, marked)
        except click.UsageError as error:
            if "/" in args:  # the shell has split a position into words
                raise click.UsageError("Put the whole position in quotes.", ctx) from error
            raise


@click.command("analyse", cls=_Analyse)
@click.argument("source", metavar="POSITION|LOG", type=options.LOG_PATH)
@options.rules_options("A position's preset or rules file.  [default: six-card]")
@options.holes_option
@click.option("--hole", type=options.HOLE, metavar="N", help="The hole of a log.  [default: 1]")
@click.option("--move", type=options.whole_number(1), metavar="N", help="The move in that hole.")
@options.game_option
@rollout_options
@options.spoken_option
@options.json_option
def command(source: str, as_json: bool, **given: Any) -> None:
    """Rank the moves in a position, and say why.

    A position has your grid and then the others', with / between rows, ? for a card that you have
    not seen and (Q) for a face-down card that you know. After it may come the pile, the card that
    is held or taken, and who has closed. Or give a log, with --move as golfcli review numbers it.

    \b
    Examples:
      golfcli analyse "A 8 ? / ? ? ? | 8 J ? / ? ? ?; pile 6; held 5"
      golfcli analyse last --hole 2 --move 14 --rollouts 200
    """
    from golfcli.coach import advice_text
    from golfcli.coach.advice import THOROUGH, Analysis
    from golfcli.display.console import Console

    if given["move"] is None:
        view, played = _typed_position(source, given), None
        names = advice_text.seat_names(view)
    else:
        view, played, names = _logged_position(source, given)
    if given["rollouts"]:
        with chosen_rollouts(given) as rollouts:
            analysis, intervals = rollouts.analyse(view)
    else:
        analysis, intervals = Analysis(view, most_cases=THOROUGH), {}

    if as_json:
        moves = [_to_json(advice, intervals.get(advice.move)) for advice in analysis.advice()]
        about = {"position": view.to_text(), "exact": analysis.exact}
        options.echo_json({"moves": moves, **about, "played": played and played.to_json()})
        return
    console = Console(spoken=given["spoken"])
    console.say_all(advice_text.position_lines(view, names, console.style))
    if played:
        console.say(f"{names[view.seat - 1]} played {played}.")
    elif view.phase == "turn" and not view.discards:
        console.say("There is nothing to take. If there should be, add it, as in '; pile 6'.")
    console.say("", *advice_text.analysis_lines(analysis, intervals, console.style))
    console.say("", advice_text.source_line(analysis, given["rollouts"]))


def _typed_position(text: str, given: dict[str, Any]) -> "View":
    from golfcli.game.hole import View

    is_log = text == "-" or text.endswith((".json", ".jsonl", ".gz")) or os.path.isfile(text)
    if given["hole"] or given["game"] or is_log:
        raise click.UsageError(
            "Say which move of the log with --move N; golfcli review lists them."
        )
    rules = options.chosen_rules(given["rules_name"], given["changes"], given["holes"])
    return View.parse(text, rules)


def _logged_position(path: str, given: dict[str, Any]) -> tuple["View", "Move", list[str]]:
    from golfcli.coach.review import scored_positions
    from golfcli.logs.audit import read_honest_log

    if given["rules_name"] or given["changes"] or given["holes"]:
        raise click.UsageError("A log has its own rules; leave out --rules, --set and --holes.")
    log, number = read_honest_log(path, given["game"]), given["hole"] or 1
    for hole, move in scored_positions(log):
        if move and (hole.number, len(hole.events) + 1) == (number, given["move"]):
            return hole.view(hole.seat), move, log.names
    if number <= len(log.scores_by_hole):
        moves = len(log.holes[number - 1].moves)
        raise GolfError(f"{path}: hole {number} has no move {given['move']}; give 1 to {moves}")
    if number <= len(log.holes):
        raise GolfError(f"{path}: hole {number} is still in play; type hint at the table")
    raise GolfError(f"{path} has no hole {number}; give --hole 1 to {len(log.holes)}")


def _to_json(advice: "Advice", interval: "Interval | None") -> dict[str, Any]:
    fields = {**advice.move.to_json(), "slot": advice.move.slot, "loss": round(advice.loss, 6)}
    if interval:
        fields |= {"loss_low": round(interval.low, 6), "loss_high": round(interval.high, 6)}
    return fields | {"reason": advice.reason}
