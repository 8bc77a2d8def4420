import sys

import click

from golfcli.cli import options


@click.command("review")
@click.argument("path", metavar="LOG", type=options.LOG_PATH)
@click.option(
    "--seat",
    type=options.SEAT,
    metavar="N",
    help="Only this seat's decisions.  [default: every person's; in JSON, every seat's]",
)
@click.option(
    "--worst",
    type=click.IntRange(0),
    default=3,
    metavar="N",
    help="How many positions to show.  [default: 3]",
)
@options.game_option
@options.json_option
def command(path: str, seat: int | None, worst: int, game: int | None, as_json: bool) -> None:
    """Find the moves that cost the most, and the luck.

    The coach judges each decision by what the player could see. Of an unfinished game it reviews
    the holes that are scored.

    \b
    Example:
      golfcli review last
    """
    from golfcli.coach.review import review_game
    from golfcli.coach.review_text import review_lines
    from golfcli.display.style import style_for
    from golfcli.logs.audit import read_honest_log

    log = read_honest_log(path, game)
    everyone = range(1, len(log.players) + 1)
    options.check_seat(seat, len(everyone), path)
    seats = [seat] if seat else everyone if as_json else log.people or everyone

    review = review_game(log)
    if as_json:
        options.echo_json(
            {
                "players": [account.to_json() for account in review.accounts],
                "decisions": [made.to_json() for made in review.decisions if made.seat in seats],
            }
        )
    else:
        click.echo("\n".join(review_lines(review, seats, worst, style_for(sys.stdout))))
