import codecs
import gzip
import io
import json
import os

import pytest

from golfcli import GolfError, audit, read_log, read_logs, receipt
from golfcli.files import json_stream
from tests.logs.mutations import with_value
from tests.support import VALID, saved, stored

GAME = stored("stacked-deck")
LINE, INDENTED = json.dumps(GAME), json.dumps(GAME, indent=4, sort_keys=True)
RECEIPT = receipt(read_log(VALID / "stacked-deck.json"))

FORMS = {
    "a byte-order mark": codecs.BOM_UTF8 + LINE.encode(),
    "UTF-16 from PowerShell": INDENTED.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": LINE.encode("utf-16-le"),
    "big-endian UTF-16": codecs.BOM_UTF16_BE + LINE.encode("utf-16-be"),
    "CRLF and blank lines": f"\r\n\r\n{LINE}\r\n\r\n".encode(),
    "re-indented and re-ordered": INDENTED.encode(),
    "no indent": json.dumps(GAME, indent=0).encode(),
    "gzipped": gzip.compress(LINE.encode()),
}


def message(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(GolfError) as raised:
        read_log(path)
    assert str(raised.value).startswith(f"{path}: ")
    assert len(str(raised.value)) < len(str(path)) + 200
    return str(raised.value)


@pytest.mark.parametrize("form", FORMS)
def test_ordinary_forms_read_like_the_clean_one(tmp_path, form):
    path = tmp_path / "my gäme.JSON"
    path.write_bytes(FORMS[form])
    assert receipt(read_log(path)) == RECEIPT


@pytest.mark.parametrize(
    "text", [LINE, INDENTED, "\ufeff" + LINE], ids=["lines", "indented", "marks"]
)
def test_several_games_are_read_whatever_the_files_name(tmp_path, text):
    path = tmp_path / "games.json"
    path.write_text(f"{text}\n" * 3, encoding="utf-8")
    assert [receipt(log) for log in read_logs(path)] == [RECEIPT] * 3
    assert receipt(read_log(path, 3)) == RECEIPT
    with pytest.raises(GolfError, match="several games; choose one with --game"):
        read_log(path)
    with pytest.raises(GolfError, match="holds 3 games; choose --game 1 to 3"):
        read_log(path, 4)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "holds 0 games"),
        (INDENTED[:300], "cut short"),
        (INDENTED.replace(",", "", 1), "line 3, column 5"),
        (f"[{LINE}]", "JSON list"),
        (f"[\n{LINE}\n]", "JSON list"),
        ('{"name": "x"}', "not a game log"),
        ('{"a": "{N",\n"b": {"a": 1},\n"\\u0061": 2}', "line 3: the key 'a' appears twice"),
        ('{"NaN": "\\"I",\n"b": -Infinity}', "line 2: -Infinity is not a JSON number"),
        (LINE.replace('"version": 1', '"version": 1' + "0" * 5000), "over the limit of 2^53"),
        ("[" * 100_000, "nested over the limit"),
        (LINE.encode().replace(b"golf-log", b"golf-log\xe9"), "line 1 is not UTF-8"),
        (gzip.compress(LINE.encode())[:100], "damaged or cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_what_is_not_a_log_is_named(tmp_path, content, words):
    assert words in message(tmp_path / "bad.json", content)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (("version",), 2, "version 2 is unknown; a newer golfcli"),
        (("version",), True, "version"),
        (("version",), 1.0, "version"),
        (("extra",), 1, "extra"),
        (("rules", "wild_sevens"), True, "newer golfcli"),
        (("rules", "opening_cards"), 6, "cannot be played"),
        (("holes", 0, "moves", 2, "move"), "juggle", "newer golfcli"),
        (("holes", 0, "moves", 2, "move"), "Flip ", "write 'flip'"),
        (("holes", 0, "moves", 0, "slot"), "3", "hole 1, move 1"),
        (("holes", 0, "moves", 0, "slot"), 3.0, "hole 1, move 1"),
        (("holes", 0, "moves", 0, "slot"), 2**53, "hole 1, move 1"),
        (("holes", 0, "moves", 0, "owner"), 1, "owner"),
        (("holes", 0, "deck", 0), "1S", "'1S'"),
        (("holes", 0, "deck", 0), "7", "add its suit"),
        (("holes",), GAME["holes"][:1] * 1000, "999"),
        (("players", 0, "name"), "Ann\x1b[2J", "U+001B"),
        (("players", 0, "name"), "Ann\u202e", "U+202E"),
        (("players", 0, "name"), "\ud800", "player 1"),
        (("players", 0, "name"), "x" * 65, "64"),
        (("meta",), {"a": json.loads("[" * 63 + "]" * 63)}, "64 levels"),
        (("meta",), {"a": 2**53}, "2^53"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_field_that_breaks_the_format_is_placed(tmp_path, path, value, words):
    assert words in message(tmp_path / "bad.json", json.dumps(with_value(GAME, path, value)))


def test_meta_may_hold_anything_within_the_limits_and_is_no_part_of_the_receipt(tmp_path):
    meta = {"deep": json.loads("[" * 62 + "]" * 62), "big": 2**53 - 1, "text": "\x1b\ud800"}
    log = read_log(saved(tmp_path / "game.json", GAME | {"meta": meta}))
    assert (log.meta, receipt(log)) == (meta, RECEIPT)


def with_meta(value):
    return json.dumps(GAME | {"meta": {"a": "VALUE"}}).replace('"VALUE"', value)


def test_millions_of_lists_are_refused_without_being_parsed(tmp_path):
    torn = with_meta("[" + "[[]]," * 13_000_000 + "torn")
    assert "limit of 10,000,000 commas" in message(tmp_path / "long.json", torn)


def test_meta_may_hold_a_million_values(tmp_path):
    path = tmp_path / "long.json"
    assert "meta: it is over the limit of 1,000,000" in message(path, with_meta(str([0] * 10**6)))
    path.write_text(with_meta(str([0] * (10**6 - 1))))
    assert receipt(read_log(path)) == RECEIPT


@pytest.mark.parametrize("ending", ["\r", "\r\n", "\r\r\n"])
@pytest.mark.parametrize("text", [LINE, INDENTED], ids=["lines", "indented"])
def test_games_are_split_at_any_line_end(tmp_path, text, ending):
    path = tmp_path / "games.jsonl"
    path.write_bytes((f"{text}\n" * 3).replace("\n", ending).encode())
    assert [receipt(log) for log in read_logs(path)] == [RECEIPT] * 3


def test_a_pipe_in_a_folder_is_skipped(run, tmp_path):
    saved(tmp_path / "game.json", GAME)
    os.mkfifo(tmp_path / "pipe.json")
    (tmp_path / "link.jsonl").symlink_to(tmp_path / "pipe.json")
    assert len(run("audit", tmp_path, "--json").stdout.splitlines()) == 1


@pytest.mark.parametrize(
    "opener",
    [
        lambda path: path.open(encoding="utf-8"),
        lambda path: path.open("rb"),
        lambda path: path.open("rb", buffering=0),
        lambda path: io.StringIO("\ufeff" + LINE),
        lambda path: io.BytesIO(LINE.encode("utf-16")),
        lambda path: io.BytesIO(FORMS["gzipped"]),
        lambda path: gzip.open(io.BytesIO(FORMS["gzipped"])),  # noqa: SIM115
    ],
)
def test_an_open_file_is_read_and_left_open(opener):
    with opener(VALID / "stacked-deck.json") as file:
        assert receipt(read_log(file)) == RECEIPT
        assert not file.closed


def test_bad_arguments_raise_golf_error(tmp_path):
    with (tmp_path / "new.json").open("w") as file, pytest.raises(GolfError, match=r"new\.json"):
        read_log(file)
    for source in (file, None, 3, GAME, "a\0b"):
        with pytest.raises(GolfError):
            read_log(source)
    for game in (0, -1, "1"):
        with pytest.raises(GolfError, match="numbered from 1"):
            read_log(VALID / "stacked-deck.json", game)


@pytest.mark.parametrize("start", [b"", b"{", b'{"meta": "'])
def test_a_gzip_of_gigabytes_is_refused_at_the_limit(tmp_path, start):
    blanks = gzip.compress(b" " * 2**24)
    assert "64 MiB" in message(tmp_path / "bomb.json.gz", gzip.compress(start) + blanks * 256)


def test_the_size_limit_is_on_each_game_and_not_on_the_file(tmp_path, monkeypatch):
    path = tmp_path / "long.jsonl"
    path.write_text(f"{LINE}\n" * 5)
    monkeypatch.setattr(json_stream, "GAME_LIMIT", len(LINE) + 1)
    assert len(list(read_logs(path))) == 5
    monkeypatch.setattr(json_stream, "GAME_LIMIT", len(LINE) - 1)
    with pytest.raises(GolfError, match="limit"):
        list(read_logs(path))


def test_audit_raises_golf_error_at_bad_arguments():
    with pytest.raises(GolfError, match="read_log"):
        audit(GAME)
    with pytest.raises(GolfError, match="load_rules"):
        audit(read_log(VALID / "stacked-deck.json"), rules=3)


def test_a_number_too_large_for_a_float_is_refused(tmp_path):
    assert "over the limit" in message(tmp_path / "game.json", with_meta("1e999"))
