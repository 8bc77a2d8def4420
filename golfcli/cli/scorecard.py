"""`golfcli scorecard` starts or resumes a scorecard for real cards."""

import os
from pathlib import Path

import click

from golfcli.cli import options
from golfcli.cli.exits import complain
from golfcli.display.console import Console
from golfcli.files.writing import refuse_to_overwrite
from golfcli.logs.saves import SCORECARDS
from golfcli.pages.result import ResultPages
from golfcli.scorecard.card_file import read_card_file
from golfcli.scorecard.conversation import ask_for_names, keep_score
from golfcli.scorecard.names import read_names
from golfcli.scorecard.replies import page_lines
from golfcli.scorecard.scorecard import Scorecard


@click.command("scorecard")
@click.argument("words", metavar="[NAME... | FILE]", nargs=-1)
@click.option("--resume", is_flag=True, help="Go on with FILE, or the latest scorecard.")
@options.rules_options()
@options.holes_option
@options.output_option(
    "--save", "Keep the scorecard here.  [default: a new file in your data folder]"
)
@options.output_option("--html", "When you stop, write the result as a page to print or send.")
@options.spoken_option
@options.force_option
def command(
    words: tuple[str, ...],
    resume: bool,
    rules_name: str | None,
    changes: tuple[str, ...],
    holes: int | None,
    save: str | None,
    html: str | None,
    spoken: bool,
    force: bool,
) -> None:
    """Keep score for a table with real cards.

    Name the players, then type each hand's cards or its points, in any order. Every entry is
    saved. Type help at the prompt for corrections, late arrivals and a rematch.

    \b
    Examples:
      golfcli scorecard Ann Bob Cy --rules family-nine
      golfcli scorecard --resume
      golfcli scorecard --resume friday.json --html friday.html
    """
    if html == "-":
        raise click.UsageError("--html needs a file, since the questions go to standard output.")
    if html and not force:
        refuse_to_overwrite(html)
    console = Console(spoken=spoken)
    if resume:
        if rules_name or changes or holes or save or len(words) > 1:
            raise click.UsageError("--resume takes a FILE at most: it has the players and rules.")
        with SCORECARDS.existing(words[0] if words else SCORECARDS.latest()) as path:
            rematch = _keep(read_card_file(path), console, path, html)
    else:
        if len(words) == 1 and os.path.isfile(words[0]):
            raise click.UsageError("To go on with a saved scorecard, add --resume before its file.")
        rules = options.chosen_rules(rules_name, changes, holes)
        with SCORECARDS.new(save, force=force) as path:
            names = read_names(rules, words) if words else ask_for_names(rules, console, complain)
            rematch = _keep(Scorecard.blank(rules, names), console, path, html) if names else None
    while rematch:
        console.say("")
        with SCORECARDS.new(None) as path:
            rematch = _keep(rematch, console, path, None)


def _keep(card: Scorecard, console: Console, path: Path, html: str | None) -> Scorecard | None:
    """Keep score on one card. Return a blank one if the table wants a rematch."""
    if html and os.path.realpath(html) == os.path.realpath(path):
        raise click.UsageError("--html names the scorecard itself; write the page to another file.")
    pages = ResultPages(path, html, complain)
    rematch = None
    if not (html and card.over and console.at_terminal):  # then only the page is wanted
        keeper = keep_score(card, console, path, pages, complain)
        card, rematch = keeper.card, keeper.rematch
    if html:
        console.say_all(page_lines(pages.write(card, html)))
    return rematch
