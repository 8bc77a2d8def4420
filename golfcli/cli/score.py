"""`golfcli score` scores one typed layout."""

import click

from golfcli.cli.exits import complain
from golfcli.cli.options import (
    TakesCards,
    chosen_rules,
    echo_json,
    json_option,
    rules_options,
    spoken_option,
)
from golfcli.display.console import Console
from golfcli.files.reading import STDIN, read_small_text
from golfcli.scorecard.layout import read_layout
from golfcli.scorecard.working import score_json, suit_warnings, working


@click.command("score", cls=TakesCards)
@click.argument("words", metavar="LAYOUT", nargs=-1, required=True)
@rules_options()
@json_option
@spoken_option
def command(
    words: tuple[str, ...],
    rules_name: str | None,
    changes: tuple[str, ...],
    as_json: bool,
    spoken: bool,
) -> None:
    """Score a layout, with the working.

    Give the cards row by row, with / between rows and - for an empty slot. Suits and spaces
    may be left out. A LAYOUT of - alone is read from standard input.

    \b
    Examples:
      golfcli score "7 A K / Q 3 5"
      golfcli score 7AK/Q35
      golfcli score "JK - 2 / JK - 2 / JK - K" --rules family-nine
    """
    rules = chosen_rules(rules_name, changes)
    layout = read_layout(rules, read_small_text(STDIN) if words == (STDIN,) else " ".join(words))
    console = Console(spoken=spoken)
    for warning in suit_warnings(rules, layout, console.style):
        complain(warning)
    if as_json:
        echo_json(score_json(rules, layout))
    else:
        console.say_all(working(rules, layout, console.style))
