"""The settings file: it serves a person at a terminal, and never a script."""

import pytest

from golfcli import read_log
from golfcli.play.settings import read_settings
from tests.play.terminal import exit_code, screen, terminal_running


@pytest.fixture
def remembered(run):
    for key, value in {"name": "Zoë", "opponent": "random", "rules": "four-card"}.items():
        run("settings", key, value)
    run("settings", "holes", 2)
    run("settings", "tutor", "on")
    run("settings", "spoken=on")


@pytest.fixture
def play(at_terminal, tmp_path):
    """Starts a game at a terminal and quits, and returns what was shown, its rules and names."""

    def start(*args, log=tmp_path / "game.json"):
        shown = at_terminal("play", "--log", log, *args, typing="quit\n")
        return shown, read_log(log).rules.name, list(read_log(log).names)

    return start


@pytest.mark.usefixtures("remembered")
def test_a_terminal_uses_the_settings_and_can_still_resume(play, tmp_path):
    shown, rules, names = play()
    assert (rules, names) == ("four-card", ["Zoë", "random"])
    assert "All face down" in shown
    assert "Hole 1 of 2." in shown
    assert "Resumed" not in shown
    assert play("--resume", tmp_path / "game.json")[1:] == (rules, names)


@pytest.mark.usefixtures("remembered")
def test_options_win_and_a_remembered_opponent_adds_no_seat(play):
    shown, rules, names = play("--seat=Ann", "--seat=Bob", "--rules=six-card", "--no-spoken")
    assert (rules, names) == ("six-card", ["Ann", "Bob"])
    assert "+---+" in shown


@pytest.mark.usefixtures("remembered")
def test_a_game_between_bots_ignores_them_even_at_a_terminal(play):
    shown, rules, names = play("--seat=bot:A=basic")
    assert (rules, names) == ("six-card", ["A", "basic"])
    assert "Hole 9 of 9." in shown


@pytest.mark.usefixtures("remembered")
def test_a_pipe_ignores_them(run, tmp_path):
    shown = run("play", "--log", tmp_path / "game.json").stdout
    log = read_log(tmp_path / "game.json")
    assert (log.rules.name, list(log.names)) == ("six-card", ["Player 1", "basic"])
    assert "+---+" in shown


def test_a_match_does_not_read_them(home):
    home.mkdir()
    (home / "settings.yaml").write_text("rules: [")
    with terminal_running(["-m", "golfcli", "match", "basic", "random", "--deals=2"]) as terminal:
        assert exit_code(terminal) == 0
    assert "settings" not in terminal.before


def test_a_bad_line_is_named_and_the_rest_still_apply(home):
    home.mkdir()
    (home / "settings.yaml").write_text("spoken: yes\nagainst: exprt\nname: Ann\n")
    with terminal_running(["-m", "golfcli", "play"]) as terminal:
        shown = screen(terminal)
    assert "settings.yaml: line 2: 'exprt' is not a bot" in " ".join(shown.split())
    assert "basic's cards" in shown


@pytest.mark.parametrize("name", ["No", "007", 'a "b": #c', "👩‍👩‍👧", "null", "x: \u201cy\u201d #"])
def test_any_name_is_kept_as_typed(run, name):
    run("settings", "name", name)
    assert read_settings(pytest.fail) == {"name": name}


def test_seeing_changing_and_forgetting(run, home, tmp_path, monkeypatch):
    assert "against: basic, by default" in run("settings").stdout
    home.mkdir(exist_ok=True)
    (home / "settings.yaml").write_text("# mine\nOpponent: random\n")
    (tmp_path / "house.yaml").write_text("holes: 3\n")
    monkeypatch.chdir(tmp_path)
    run("settings", "rules", "house.yaml")
    run("settings", "pace", "off")
    expected = {"against": "random", "rules": str(tmp_path / "house.yaml"), "pace": 0}
    assert read_settings(pytest.fail) == expected
    for key in expected:
        run("settings", "--unset", key)
    assert (home / "settings.yaml").read_text() == "# mine\n"
    assert read_settings(pytest.fail) == {}


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("colour red", "not a setting"),
        ("against exprt", "did you mean 'expert'"),
        ("rules cabbo", "did you mean 'cabo'"),
        ("spoken maybe", "on or off"),
        ("pace 10.5", "0 to 10"),
        ("holes 0", "1 to 999"),
        ("holes 1000", "1 to 999"),
        ("--unset", "one KEY"),
    ],
)
def test_a_bad_value_is_refused_and_not_stored(run, home, args, words):
    assert words in run("settings", *args.split(), code=2).stderr
    assert not (home / "settings.yaml").exists()


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.yaml"


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("against:expert", "write 'against: expert'"),
        ("  against:expert", "write 'against: expert'"),
        ("against = expert", "write 'against: expert'"),
        ("against expert", "write 'setting: value'"),
        ("against: [expert", "put quotes round"),
        ('against: "expert', "put quotes round"),
        ("against: *expert", "put quotes round"),
        ("- expert", "write 'setting: value'"),
        ("colour: red", "is not a setting"),
        ("Name: Bob", "set in line 1 already"),
    ],
)
def test_a_bad_line_spoils_no_other_and_is_not_written_over(run, file, line, fix):
    file.write_text(f"name: Ann  # me\n{line}\npace: 2\n")
    warnings = []
    assert read_settings(warnings.append) == {"name": "Ann", "pace": 2}
    (warning,) = warnings
    assert "settings.yaml: line 2: " in warning
    assert fix in warning
    run("settings", "pace", "1")
    assert file.read_text() == f"name: Ann  # me\n{line.strip()}\npace: 1.0\n"


def test_changing_a_setting_replaces_its_bad_line(run, file):
    file.write_text("against:expert\n")
    run("settings", "against", "master")
    assert read_settings(pytest.fail) == {"against": "master"}


@pytest.mark.parametrize(
    "text",
    [
        "name: \u201cAnn O'Lee\u201d  # me\npace: \u20182\u2019\n",
        "---\nname:\n  Ann\n  O'Lee\npace: 2\n...\n",
        '{"name": "Ann O\'Lee", "pace": 2}',
        "\ufeffname: Ann O'Lee\r\n\r\n\tpace:\t2\r\n",
    ],
)
def test_the_file_as_people_save_it(run, file, text):
    file.write_text(text, encoding="utf-8")
    assert read_settings(pytest.fail) == {"name": "Ann O'Lee", "pace": 2}
    run("settings", "--unset", "pace")
    assert read_settings(pytest.fail) == {"name": "Ann O'Lee"}
