"""A scorecard's result as a page to print or send: the winner, the card and a chart."""

import os
from datetime import date
from itertools import count
from pathlib import Path

from golfcli.files.writing import refuse_to_replace_input, write_atomically
from golfcli.game.errors import GolfError, Warn
from golfcli.pages.render import render
from golfcli.pages.scores import Column, totals_chart
from golfcli.scorecard.report import adjustments, comings_and_goings, outcome
from golfcli.scorecard.scorecard import Scorecard


class ResultPages:
    """Writes one card's result. It replaces only a page of its own, or the `replaceable` one."""

    def __init__(self, card_path: Path, replaceable: str | None, warn: Warn) -> None:
        self._card_path, self._warn = card_path, warn
        self._own = [os.path.abspath(replaceable)] if replaceable else []
        self._showing: dict[str, Scorecard] = {}

    def write(self, card: Scorecard, name: str) -> str:
        """Write the page, under a default name if `name` is empty, and return its path."""
        path = os.path.abspath(os.path.expanduser(name.strip("\"'") or self._default_name()))
        refuse_to_replace_input(path, [self._card_path])
        if path not in self._own and os.path.lexists(path):
            raise GolfError(f"the file {path} already exists; type page and another name")
        write_atomically(path, result_html(card))
        self._own.append(path)
        self._showing[path] = card
        return path

    def update(self, card: Scorecard) -> None:
        """Bring the pages written so far up to date, unless they have been moved or deleted."""
        for path, shown in self._showing.items():
            if shown != card and os.path.isfile(path):
                self._showing[path] = card
                try:
                    write_atomically(path, result_html(card))
                except GolfError as error:
                    self._warn(f"{error}\nthat page is out of date")

    def _default_name(self) -> str:
        if self._own:
            return self._own[-1]
        stem = f"golf-{date.today()}"
        names = (f"{stem}-{number}.html" if number > 1 else f"{stem}.html" for number in count(1))
        return next(name for name in names if not os.path.lexists(name))


def result_html(card: Scorecard) -> str:
    holes = range(1, len(card.scored) + 1)
    columns = [
        Column(hole, scored.scores, scored.totals, card.line(hole).closed_by)
        for hole, scored in enumerate(card.scored, 1)
    ]
    notes = [f"Hole {hole}: {step}" for hole in holes for step in adjustments(card, hole)]
    return render(
        "result.html",
        card=card,
        names=card.names,
        outcome=outcome(card),
        today=date.today(),
        columns=columns,
        totals=card.totals,
        winners=card.winners,
        notes=[*comings_and_goings(card), *notes],
        chart=totals_chart(columns) if columns else None,
    )
