"""The daily game: the same nine holes for everyone, with its attempts, par and result."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple

from golfcli.bots.game_loop import play_game
from golfcli.bots.registry import builtin_bot
from golfcli.display.console import command_to_copy
from golfcli.display.layout import Verbatim
from golfcli.display.style import Style
from golfcli.game.deal import daily_deal
from golfcli.game.errors import Warn
from golfcli.game.game import GameState
from golfcli.game.text import as_sentence, counted, listed
from golfcli.logs.meta import LogMeta
from golfcli.logs.models import Log
from golfcli.play.history.save_index import Save, claimed_name, saved_games
from golfcli.play.history.summaries import DAILY_OPPONENT, DAILY_RULES, UNNAMED
from golfcli.play.same_cards.streak import Day, by_result, calendar_lines, streak_line
from golfcli.play.setup import Setup, bot_labelled, new_game

PAR_BOT = "expert"
_SHAPES = {"won": "🟢", "tied": "⬜", "lost": "🔻"}  # told apart by shape as well as by colour


class Attempts(NamedTuple):
    """What this machine's saves say about one person and one day."""

    number: int
    unfinished: Path | None
    finished: Path | None
    """The first attempt that they finished."""
    others_unfinished: list[str]
    """The other people who have an attempt to finish."""


def utc_now() -> datetime:
    return datetime.now(UTC)


def daily_game(day: str, name: str, warn: Warn) -> Setup:
    seats = (name, bot_labelled(DAILY_OPPONENT, warn))
    return new_game(DAILY_RULES, daily_deal(day), seats, daily=day)


def _person(name: str) -> str:
    """Return what `Summary.known_as` has for this person, in lower case."""
    return ((name == UNNAMED and claimed_name()) or name).casefold()


def daily_saves(day: str = "") -> list[Save]:
    """Return the saved games that were dealt this day's cards, or any day's, latest first."""
    seed = daily_deal(day).seed.encode()

    def may_hold_the_seed(file: str) -> bool:
        """Search a file's bytes, which is many times faster than reading it as a log."""
        try:
            content = Path(file).read_bytes()
        except OSError:
            return False
        return seed in content or b"\0" in content  # UTF-16 and gzip cannot be searched

    saves = saved_games(only=may_hold_the_seed)
    return [save for save in saves if (dealt := save.summary.daily_cards) and day in ("", dealt)]


def earlier_attempts(day: str, name: str) -> Attempts:
    """Count the games in which this person saw that day's cards, and find any to resume."""
    saves, person = daily_saves(day), _person(name)
    own = [
        game
        for _, _, game in saves
        if any(game.known_as[seat - 1].casefold() == person for seat in game.people)
    ]
    unfinished = {
        game.known_as[0]: Path(file)
        for file, _, game in reversed(saves)
        if game.daily and game.status == "unfinished"
    }
    finished = (save for save in _attempts_by(name, saves) if save.summary.status == "finished")
    return Attempts(
        # An attempt that was overwritten with --force still counts, through the next one's number.
        max([len(own), *(game.attempt for game in own)]),
        next((path for who, path in unfinished.items() if who.casefold() == person), None),
        next((Path(save.file) for save in finished), None),
        sorted(who for who in unfinished if who.casefold() != person),
    )


def _attempts_by(name: str, saves: list[Save]) -> list[Save]:
    """Return a person's honest attempts at daily games: the finished ones first, in order."""
    person = _person(name)
    own = [
        save
        for save in reversed(saves)
        if (game := save.summary).daily and game.passes_audit and game.status != "forfeit"
        if game.known_as[0].casefold() == person
    ]
    return sorted(own, key=lambda save: (save.summary.status != "finished", save.summary.attempt))


def days_played(name: str) -> dict[date, Day]:
    days: dict[date, Day] = {}
    for _, _, game in _attempts_by(name, daily_saves()):
        day = Day(_result(game.winners), game.totals[0], game.started == game.daily)
        days.setdefault(date.fromisoformat(game.daily or ""), day)
    return dict(sorted(days.items()))


def _result(winners: list[int]) -> str:
    """Return how a daily game went for the person, who has seat 1."""
    return {(): "unfinished", (1,): "won", (2,): "lost"}.get(tuple(winners), "tied")


def calendar_page(name: str, month: date, style: Style) -> Iterator[str]:
    days = days_played(name)
    yield from (f"Daily Golf: {name}", "", *calendar_lines(days, month, style), "")
    yield from (streak_line(days, today(), style), next_game_line(utc_now(), style))


def result_lines(log: Log, style: Style) -> Iterator[str]:
    """Yield how a finished daily game went, and the lines to share. It must have been saved."""
    name, par_score = log.names[0], par(log)
    standing = style.words(against_par(log.totals[0], par_score))
    yield ""
    yield f"Par is {style.number(par_score)}: {PAR_BOT}'s score in your seat. You were {standing}."
    yield streak_line(days_played(name), today(), style)
    yield next_game_line(utc_now(), style)
    yield "To see the days that you have played:"
    seat = [] if name == UNNAMED else ["--seat", name]
    yield command_to_copy("daily", "--calendar", *seat)
    yield from ("", *share_lines(log, standing, style))


def par(log: Log) -> int:
    """Return what `expert` scores in the person's seat, on the same cards."""
    deal = log.single_deal
    assert deal is not None
    game = GameState(log.rules, 2, deal.shuffle)
    play_game(game, deal, [builtin_bot(PAR_BOT), builtin_bot(DAILY_OPPONENT.partition("@")[0])])
    return game.standings.totals[0]


def against_par(total: int, par_score: int) -> str:
    if total == par_score:
        return "level with par"
    return f"{abs(total - par_score)} {'under' if total < par_score else 'over'} par"


def share_lines(log: Log, standing: str, style: Style) -> list[str]:
    """Return the result, and which holes were won, tied and lost. They give away no card."""
    meta = LogMeta.of(log.meta)
    advantages = f" ({', '.join(meta.advantages)})" if meta.advantages else ""
    line = f"Daily Golf {meta.daily}: {_result(log.winners)} with {log.totals[0]}{advantages}"
    holes = {
        hole: "won" if own < theirs else "lost" if own > theirs else "tied"
        for hole, (own, theirs) in enumerate(log.scores_by_hole, 1)
    }
    signs = _SHAPES if style.symbols else {result: result[0].upper() for result in _SHAPES}
    key = listed((f"{sign} {result}" for result, sign in signs.items()), "or")
    row = ("" if style.symbols else " ").join(signs[result] for result in holes.values())
    return style.picture(
        [f"To share (each hole is {key}):", Verbatim(line), f"{row}  {standing}"],
        alt=[
            "To share:",
            line,
            " ".join([*by_result("hole", holes, style), as_sentence(standing)]),
        ],
    )


def next_game_line(now: datetime, style: Style) -> str:
    """Say when the next daily game starts, in local time."""
    start = datetime.combine(now.astimezone(UTC).date() + timedelta(days=1), time(), UTC)
    local = start.astimezone()
    day = "today" if local.date() == now.astimezone().date() else "tomorrow"
    hours, minutes = divmod(-((now - start) // timedelta(minutes=1)), 60)
    wait = listed(counted(n, unit) for n, unit in ((hours, "hour"), (minutes, "minute")) if n)
    return f"The next game starts {day} at {local:%H:%M} your time, in {style.words(wait)}."


def today() -> date:
    """Return the date of the current daily game, which changes at midnight UTC."""
    return utc_now().date()
