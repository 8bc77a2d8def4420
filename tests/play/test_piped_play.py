import re
from itertools import islice

import pytest

from golfcli import audit, read_log, receipt
from golfcli.display.style import SPOKEN
from golfcli.game.cards import card_name
from golfcli.game.presets import PRESETS
from golfcli.logs.replay import positions
from tests.bots.mocks import mock
from tests.play.games import scripted
from tests.support import typed


@pytest.fixture
def game(tmp_path):
    return tmp_path / "my gäme.json"


def moves_in(path):
    moves = (move for hole in read_log(path).holes for move in hole.moves if move["seat"] == 1)
    return [" ".join(str(move[key]) for key in ("move", "slot") if key in move) for move in moves]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("people", [(1,), (2,), (1, 2)])
def test_the_logs_own_words_play_any_preset(run, game, preset, people):
    options, lines, expected = scripted(preset, people=people)
    shown = run("play", *options, "--log", game, stdin="".join(lines)).stdout
    log = read_log(game)
    assert (log.holes, log.totals, audit(log)) == (expected.holes, expected.totals, [])
    assert shown.index(log.deal.commitment) < shown.index("Hole 1") < shown.index("Seed: 42")
    assert f"Receipt: {receipt(log)}" in shown
    assert shown.replace("ä", "").isascii()


def test_by_default_it_is_nine_holes_against_basic_saved_without_asking(run, home):
    _, lines, expected = scripted(holes=9)
    run("play", "--seed", "42", stdin="".join(lines))
    (path,) = (home / "games").iterdir()
    assert [player.bot for player in read_log(path).players] == [None, "basic@1"]
    assert read_log(path).holes == expected.holes
    for command in ("audit", "verify", "replay", "review"):
        run(command, "last")


@pytest.mark.parametrize(
    ("lines", "moves"),
    [
        ("1\n2\nd\n4", "flip 1, flip 2, draw, swap 4"),
        ("1, 2\nT\nS4", "flip 1, flip 2, take, swap 4"),
        ("FLIP 1\r\n\r\n  f 2 \r\ntake 4\r\n", "flip 1, flip 2, take, swap 4"),
        ("\ufeff1 2\nd\nd\n3", "flip 1, flip 2, draw, discard, flip 3"),
        ("1 2\ndraw\ndiscard 3", "flip 1, flip 2, draw, discard, flip 3"),
        ("1 2\ndraw then swap slot \uff14.", "flip 1, flip 2, draw, swap 4"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_short_forms(run, game, lines, moves, encoding):
    run("play", "--seed", "7", "--log", game, stdin=lines.encode(encoding))
    assert ", ".join(moves_in(game)) == moves


@pytest.mark.parametrize(
    ("before", "line", "why"),
    [
        ("", "draw", "must"),
        ("", "1 1", "already face up"),
        ("", "1 2 3", "cannot follow"),
        ("1 2", "drow", "Did you mean 'draw'?"),
        ("1 2", "4", "draw or take"),
        ("1 2", "take 7", "no such slot"),
        ("1 2", "take discard", "must swap it in"),
        ("1 2", "knock", "no knocking"),
        ("1 2", "\x1b[2J", "is not a move"),
        ("1 2\ntake", "discard", "must swap it in"),
        ("1 2\ndraw", "swap", "Say which slot"),
    ],
)
def test_a_mistake_says_why_and_changes_nothing(run, game, before, line, why):
    run("play", "--seed", "7", "--log", game, stdin=before)
    saved = game.read_bytes()
    shown = run("play", "--resume", game, stdin=line).stdout
    assert why in " ".join(shown.split("> ")[1].split())
    assert "\x1b" not in shown
    assert game.read_bytes() == saved


@pytest.mark.parametrize(
    ("aside", "words"),
    [
        ("HELP", "These cost no turn"),
        ("rules", "A column all of one rank"),
        ("table", "Stock: 38"),
        ("scorecard", "Total"),
        ("last", "basic took [JD]"),
        ("discards", "top first: [10C], [8H]"),
        ("hint", "Take the 10 to pair your 10"),
    ],
)
def test_an_aside_costs_no_turn(run, game, aside, words):
    shown = run("play", "--seed", "7", "--log", game, stdin=f"1 2\nd\nd 3\n{aside}\nquit\nt").stdout
    assert words in " ".join(shown.partition(f"> {aside}\n")[2].partition("> quit")[0].split())
    assert len(moves_in(game)) == 5
    assert read_log(game).meta.get("hints") == (1 if aside == "hint" else None)


def test_the_last_turn_is_announced_and_the_hole_is_shown_with_its_working(run, game, snapshot):
    options, lines, _ = scripted(holes=1, seed="5")
    shown = run("play", *options, "--log", game, stdin="".join(lines)).stdout
    assert "one last turn" in shown
    assert shown[shown.index("That closes") : shown.index("Log: ")] == snapshot


def test_a_private_card_is_shown_once_unless_the_log_notes_a_memory_aid(run, game):
    options, lines, expected = scripted("four-card")
    card = expected.holes[0].moves[0]["card"]
    for aid in ([], ["--memory-aid"]):
        shown = run("play", *options, *aid, "--log", game, "--force", stdin="".join(lines[:2]))
        peeking, _, next_turn = shown.stdout.partition("basic peeked")
        assert f"peeked at [{card}]" in peeking
        assert f"({card:>3})" in peeking
        assert (card in next_turn) == bool(aid) == ("memory_aid" in read_log(game).meta)


def test_a_pipe_says_once_that_it_cannot_hide_cards(run):
    options, lines, _ = scripted("four-card", people=(1, 2))
    assert run("play", *options, stdin="".join(lines)).stdout.count("cannot be hidden") == 1


@pytest.mark.parametrize("preset", ["six-card", "four-card", "cambio"])
@pytest.mark.parametrize("mode", [[], ["--spoken"]])
def test_no_card_is_shown_that_the_seat_has_not_seen(run, preset, mode):
    options, lines, log = scripted(preset, holes=1, seed="hush")
    asides = "table\nlast\ndiscards\nhint\nmemory\n"
    shown = run("play", *options, *mode, stdin=asides.join(lines[:-1])).stdout
    own_turns = [at for at, move in enumerate(log.holes[0].moves) if move["seat"] == 1]
    seen = set()
    for hole, _ in islice(positions(log), own_turns[-1] + 1):
        view = hole.view(1)
        seen.update(*view.grids, view.discards, [view.held])
    at_table = shown[shown.index("Hole 1") :]
    named = {card: SPOKEN.words(card_name(card)) if mode else card for card in log.rules.pack}
    told = {card for card, name in named.items() if re.search(rf"\b{name}\b", at_table)}
    assert told >= {move["card"] for move in log.holes[0].moves[:2]}
    assert told <= seen
    assert "hush" not in shown


def test_ten_players_with_nine_cards_and_long_names_fit_80_columns(run):
    seats = [word for seat in range(10) for word in ("--seat", f"bot:{seat}{'長' * 20}=basic")]
    shown = run("play", "--rules", "nine-card", "--holes", 1, *seats).stdout
    table = shown[: shown.index("Log: ")].replace("長", "..")
    assert max(map(len, table.splitlines())) <= 80


def test_an_existing_file_is_not_overwritten_unasked(run, game):
    game.write_text("mine")
    assert "--force" in run("play", "--log", game, code=2).stderr
    assert game.read_text() == "mine"


def test_a_bot_that_crashes_forfeits_and_the_log_says_so(run, game):
    crashing, moves = mock(game.parent, "crash"), "1 2\n" + "d\n1\n" * 9
    result = run("play", "--against", crashing, "--log", game, stdin=moves, code=4)
    log = read_log(game)
    assert (log.forfeit.seat, log.forfeit.reason, log.winners, audit(log)) == (2, "crash", [1], [])
    assert "forfeited" in result.stdout


def test_a_log_starts_no_program_until_it_is_named_again(run, game):
    _, _, expected = scripted()
    first, *rest = typed(expected, 1).splitlines(keepends=True)
    served = "py:golfcli.bots.frozen.basic:BasicBot"
    stopped = run("play", "--seed=42", "--holes=2", "--against", served, "--log", game, stdin=first)
    assert f"--seat bot:{served}" in stopped.stdout
    assert "never started from a log" in run("play", "--resume", game, code=2).stderr
    run("play", "--resume", game, "--seat", f"bot:{served}", stdin="".join(rest))
    assert read_log(game).holes == expected.holes


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--resume", "no unfinished game"),
        ("--resume --seed 1", "leave out --seed"),
        ("game.json", "add --resume"),
        ("--players 2 --seat A --seat B --seat C", "3 of --seat"),
        ("--rules cabo --players 6", "5"),
        ("--against exprt", "did you mean 'expert'"),
        ("--log -", "plain file"),
    ],
)
def test_wrong_usage(run, options, words):
    assert words in run("play", *options.split(), code=2).stderr
