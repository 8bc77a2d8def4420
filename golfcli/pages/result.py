"""A scorecard's result as a page to print or send: the winner, the card and a chart."""

from golfcli.pages.render import render
from golfcli.pages.totals_chart import Run, totals_chart
from golfcli.scorecard.report import adjustments, comings_and_goings, outcome
from golfcli.scorecard.scorecard import Scorecard

_HOLES_ACROSS = 9


def result_html(card: Scorecard) -> str:
    numbers = range(1, len(card.scored) + 1)
    runs = [_runs(card, seat) for seat in range(1, len(card.names) + 1)]
    notes = [f"Hole {hole}: {step}" for hole in numbers for step in adjustments(card, hole)]
    return render(
        "result.html",
        card=card,
        names=card.names,
        outcome=outcome(card),
        blocks=[numbers[at : at + _HOLES_ACROSS] for at in range(0, len(numbers), _HOLES_ACROSS)],
        notes=[*comings_and_goings(card), *notes],
        chart=totals_chart(numbers, runs) if numbers else None,
    )


def _runs(card: Scorecard, seat: int) -> list[Run]:
    """Return the player's totals for each visit, from the one that they arrived on."""
    totals = [0, *(hole.totals[seat - 1] for hole in card.scored)]
    runs: list[Run] = []
    for first, last, points in card.players[seat - 1].visits:
        if played := list(enumerate(totals))[first : last and last + 1]:
            runs.append([(first - 1, totals[first - 1] + points), *played])
    return runs
