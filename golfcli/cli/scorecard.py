import os

import click

from golfcli.cli import options
from golfcli.cli.exits import complain


@click.command("scorecard")
@click.argument("words", metavar="[NAME... | FILE]", nargs=-1)
@click.option("--resume", is_flag=True, help="Go on with FILE, or the latest scorecard.")
@options.rules_options()
@options.holes_option
@click.option(
    "--save",
    type=options.OUTPUT_FILE,
    metavar="FILE",
    help="Keep the scorecard here.  [default: a new file in your data folder]",
)
@options.force_option
def command(
    words: tuple[str, ...],
    resume: bool,
    rules_name: str | None,
    changes: tuple[str, ...],
    holes: int | None,
    save: str | None,
    force: bool,
) -> None:
    """Keep score for a table with real cards.

    Name the players, then type each hand's cards or its points. Every entry is saved.

    \b
    Examples:
      golfcli scorecard Ann Bob Cy --rules family-nine
      golfcli scorecard --resume
    """
    from golfcli.display.console import Console
    from golfcli.files.writing import SaveFile
    from golfcli.logs.saves import SCORECARDS
    from golfcli.scorecard.answers import read_names
    from golfcli.scorecard.card_file import read_card_file
    from golfcli.scorecard.conversation import ask_for_names, keep_score
    from golfcli.scorecard.scorecard import Scorecard

    console = Console()
    if resume:
        if rules_name or changes or holes or save or len(words) > 1:
            raise click.UsageError("--resume takes a FILE at most: it has the players and rules.")
        with SCORECARDS.existing(words[0] if words else SCORECARDS.latest()) as path:
            keep_score(read_card_file(path), console, SaveFile(path, complain))
        return
    if len(words) == 1 and os.path.isfile(words[0]):
        raise click.UsageError("To go on with a saved scorecard, add --resume before its file.")
    rules = options.chosen_rules(rules_name, changes, holes)
    with SCORECARDS.new(save, force=force) as path:
        if names := read_names(rules, words) if words else ask_for_names(rules, console):
            keep_score(Scorecard(rules, names), console, SaveFile(path, complain))
