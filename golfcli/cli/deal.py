"""`golfcli deal` shows the cards that a seed deals."""

from collections.abc import Iterator

import click

from golfcli.cli import options
from golfcli.display.console import Console
from golfcli.display.layout import Verbatim
from golfcli.display.style import Style
from golfcli.game.deal import Deal
from golfcli.game.errors import GolfError
from golfcli.game.hole import Hole, View
from golfcli.game.rule_checks import check_table
from golfcli.game.rules import Rules
from golfcli.game.standings import first_by_rotation
from golfcli.game.text import counted, listed

_CARD_WIDTH = 5


@click.command("deal")
@options.seed_option("The seed to deal from.", required=True)
@options.cut_option("The other players' cut, if they gave one.")
@options.rules_options()
@click.option(
    "--players", type=options.PLAYERS, default=2, metavar="N", help="How many play.  [default: 2]"
)
@click.option(
    "--hole", "number", type=options.HOLE, default=1, metavar="N", help="Which hole.  [default: 1]"
)
@click.option(
    "--first",
    type=options.SEAT,
    metavar="SEAT",
    help="Who starts, if by the rules the last hole's winner does.",
)
@options.spoken_option
@options.json_option
def command(
    seed: str,
    cut: str | None,
    rules_name: str | None,
    changes: tuple[str, ...],
    players: int,
    number: int,
    first: int | None,
    spoken: bool,
    as_json: bool,
) -> None:
    """Show the cards that a seed deals.

    \b
    Example:
      golfcli deal --seed 42 --players 3 --hole 2
    """
    rules, deal = options.chosen_rules(rules_name, changes), Deal(seed, cut or "")
    check_table(rules, players)
    hole = Hole(
        rules, number, _first_seat(rules, players, number, first), (0,) * players, deal.shuffle
    )
    view = hole.open_view()
    discard = view.discards[0] if view.discards else None
    if as_json:
        options.echo_json(
            {
                "hole": number,
                "first": hole.first,
                "deck": hole.deck,
                "layouts": view.grids,
                "discard": discard,
                "stock": hole.stock,
            }
        )
        return
    verb = "plays" if rules.first_turn == "usual" else "opens"
    console = Console(spoken=spoken)
    console.say(f"Hole {number} of {rules.name}. Seat {hole.first} {verb} first.")
    console.say(Verbatim(f"Commitment: {deal.commitment}"))
    style = console.style
    console.say_all(style.picture(_drawn(view, hole, style), alt=_named(view, hole, style)))


def _drawn(view: View, hole: Hole, style: Style) -> Iterator[str]:
    for seat, grid in enumerate(view.grids, 1):
        yield from ("", f"Seat {seat}", *_in_rows([str(card) for card in grid], view.rules.columns))
    yield from ("", f"Discard: {listed(view.discards) or 'none'}")
    yield f"Stock, {counted(view.stock, 'card')}, top first:"
    yield from _in_rows(list(hole.stock), min(13, style.width // _CARD_WIDTH))


def _named(view: View, hole: Hole, style: Style) -> Iterator[str]:
    for seat, grid in enumerate(view.grids, 1):
        slots = (f"Slot {slot} is {style.card(str(card))}." for slot, card in enumerate(grid, 1))
        yield f"Seat {seat}. {' '.join(slots)}"
    yield f"Discard: {listed(map(style.card, view.discards)) or 'none'}."
    yield f"Stock, top first: {listed(map(style.card, hole.stock))}."


def _first_seat(rules: Rules, players: int, number: int, first: int | None) -> int:
    if number > rules.holes:
        raise GolfError(
            f"{rules.name} has {counted(rules.holes, 'hole')}; add --set holes={number}"
        )
    if rules.first_player == "rotate" or number == 1:
        due = first_by_rotation(number, players)
        if first not in (None, due):
            raise GolfError(f"by these rules seat {due} starts hole {number}; leave out --first")
        return due
    if first is None or first > players:
        raise GolfError(f"the last hole's winner starts; say who with --first 1 to {players}")
    return first


def _in_rows(cards: list[str], width: int) -> list[str]:
    rows = (cards[start : start + width] for start in range(0, len(cards), width))
    return ["".join(card.rjust(_CARD_WIDTH) for card in row) for row in rows]
