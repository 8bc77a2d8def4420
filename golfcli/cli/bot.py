"""`golfcli bot` serves a bot over the protocol, or checks one."""

import sys
from typing import Any

import click

from golfcli.bots.registry import builtin_bot
from golfcli.bots.spec import parse_bot
from golfcli.cli import exits
from golfcli.cli.bot_options import ProcessOptions, process_options, show_prints_option
from golfcli.cli.options import PLAYERS, chosen_rules, echo_json, json_option, rules_options
from golfcli.game.errors import GolfError


@click.group("bot")
def command() -> None:
    """Serve or check a bot that speaks the protocol.

    \b
    Example:
      golfcli bot check "exec:node mybot.js"
    """


@command.command()
@click.argument("bot")
def serve(bot: str) -> None:
    """Run a built-in or py: bot on standard input and output.

    \b
    Example:
      golfcli bot serve py:mybot:choose
    """
    from golfcli.bots.protocol.responder import answer_stream
    from golfcli.bots.protocol.server import answer_messages
    from golfcli.bots.python_bot import as_bot, import_bot

    spec = parse_bot(bot)
    if spec.kind == "exec":
        raise GolfError("an exec: bot speaks the protocol itself; serve a built-in or py: bot")
    with answer_stream() as answers:  # first, since importing the bot may print
        written = import_bot(spec.target) if spec.kind == "py" else builtin_bot(spec.target)
        answer_messages(as_bot(written), spec.name, answers)


@command.command()
@click.argument("bot")
@rules_options()
@click.option(
    "--players", type=PLAYERS, metavar="N", help="Check every seat of a table of this size."
)
@process_options
@show_prints_option
@json_option
def check(
    bot: str,
    rules_name: str | None,
    changes: tuple[str, ...],
    players: int | None,
    show_prints: bool,
    as_json: bool,
    **others: Any,
) -> None:
    """Test a bot against the protocol, step by step.

    BOT is a built-in's name, py:MODULE:OBJECT or exec:COMMAND. Exits 4 if a step fails.

    \b
    Example:
      golfcli bot check "exec:node mybot.js" --rules nine-card
    """
    from golfcli.bots.check import check_bot

    spec = parse_bot(bot)._replace(shows_prints=show_prints)
    rules, given = chosen_rules(rules_name, changes), ProcessOptions(**others)
    steps = []
    for step in check_bot(spec, rules, given.timeouts, given.trace, players):
        steps.append(step)
        if not as_json:
            detail = f": {step.detail}" if step.detail else ""
            click.echo(f"{step.outcome}  {step.step}{detail}")
    ok = all(step.outcome != "fail" for step in steps)
    if as_json:
        echo_json({"name": spec.name, "ok": ok, "steps": [step._asdict() for step in steps]})
    sys.exit(exits.OK if ok else exits.BOT_FAULT)
