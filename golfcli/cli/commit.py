"""`golfcli commit` makes a secret seed and its commitment."""

import click

from golfcli.cli import options
from golfcli.display.console import Console, command_to_copy
from golfcli.display.layout import Verbatim
from golfcli.game.deal import Deal, new_seed


@click.command("commit")
@options.seed_option("Commit to this seed.  [default: a new secret one]")
@options.output_option("--save", "Put the seed only in this private file.")
@options.force_option
@options.spoken_option
@options.json_option
def command(seed: str | None, save: str | None, force: bool, spoken: bool, as_json: bool) -> None:
    """Make a secret seed and a commitment to share.

    Send the commitment before play, ask the others for a cut, and play with both. Afterwards
    they can check with golfcli verify that the cards were fixed all along.

    \b
    Example:
      golfcli commit --save seed.txt
    """
    deal = Deal(seed or new_seed())
    if save == "-":
        save = "./-"  # `--seed-file -` would read standard input, and not this file
    if save is not None:
        options.write_output(save, deal.seed + "\n", force, private=True)
    if as_json:
        options.echo_json({"seed": None if save else deal.seed, "commitment": deal.commitment})
        return
    how = ["--seed-file", save] if save else ["--seed", deal.seed]
    Console(spoken=spoken).say(
        Verbatim("Seed: " + (f"saved in {save}" if save else deal.seed)),
        Verbatim(f"Commitment: {deal.commitment}"),
        "",
        "Keep the seed secret. Agree on the rules and seats, send the commitment, and ask the "
        "others for a cut: any text that they like. Then play:",
        command_to_copy("play", *how, "--cut", "THEIR TEXT"),
    )
