"""What a class hands in, and how each entry comes out."""

import json
import sys
from pathlib import Path

import pytest

from golfcli.match.bot_folder import entries_named

FIRST = "def choose(view):\n    return view.legal[0]\n"
SUBCLASS = "from golfcli import Bot\nclass Mine(Bot): choose = lambda _, v: v.legal[-1]"
SCRIPT = f"#!/bin/sh\nexec '{sys.executable}' -m golfcli bot serve basic\n"


def hand_in(files):
    """Write files into `class`. A name that ends in * is executable, and one in / is a folder."""
    for name, text in files.items():
        path = Path("class", name.removesuffix("*"))
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_text(text)
            path.chmod(0o755 if name.endswith("*") else 0o644)


def found(*texts):
    warnings = []
    return entries_named(texts, warnings.append), [line.split()[0] for line in warnings]


@pytest.mark.parametrize(
    ("files", "label"),
    [
        ({"bot.py": FIRST, "starter.py": FIRST}, "py:class/ada/bot.py:choose"),
        ({"bot.py": FIRST, "a/bot.py": SUBCLASS}, "py:class/ada/bot.py:choose"),
        ({"Golf/src/Mine.py": SUBCLASS, "util.py": ""}, "py:class/ada/Golf/src/Mine.py:Mine"),
        ({"a.py": FIRST, "test_a.py": "from a import choose"}, "py:class/ada/a.py:choose"),
        ({"a.py": FIRST, "venv/bot.py": FIRST, "__MACOSX/bot.py": ""}, "py:class/ada/a.py:choose"),
        ({"Bot.java": "", "run.sh*": SCRIPT}, "exec:./class/ada/run.sh"),
        ({"bot.c": "", "bot*": SCRIPT, "build.sh*": SCRIPT}, "exec:./class/ada/bot"),
    ],
)
def test_a_students_folder_is_one_entry_under_its_name(files, label):
    hand_in({f"ada/{name}": text for name, text in files.items()})
    (bot,), warnings = found("class")
    assert (bot.name, bot.label, bot.problem, warnings) == ("ada", label, None, [])


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"ada.py": "def choose_move(view): ..."}, "defines choose_move but no choose; rename"),
        ({"ada.py": ""}, "has no function choose(view)"),
        ({"ada.js": "console.log(1)"}, "#!/usr/bin/env node"),
        ({"ada.js": "#!/usr/bin/env node"}, "not executable; run chmod +x"),
        ({"ada.ZIP": "PK"}, "unpack it"),
        ({"ada/bot.ipynb": "{}"}, "save the notebook"),
        ({"ada/bot.py": "def play(view): ...", "ada/starter.py": FIRST}, "bot.py has no function"),
        ({"ada/v1.py": FIRST, "ada/v2.py": FIRST}, "v1.py and v2.py could each be the bot"),
        ({"ada/a/b/c/bot.py": FIRST, "bob/bot.py": FIRST}, "holds no code"),
        ({"ada/": "", "bob/bot.py": FIRST}, "holds no code"),
        ({"ada/essay.pdf": "", "bob/bot.py": FIRST}, "holds no code"),
    ],
)
def test_an_entry_that_cannot_run_has_the_reason_and_the_fix(files, told):
    hand_in(files)
    bot = found("class")[0][0]
    assert (bot.name, told in bot.problem) == ("ada", True), bot.problem


def test_what_is_nobodys_entry_is_left_out_with_a_warning():
    uses = "import helpers\nfrom lib.cards import points\n" + FIRST
    others = {
        "helpers.py": "",
        "lib/cards.py": FIRST,
        "data/": "",
        "notes.txt": "",
        "test_a.py": "",
    }
    hand_in({"=1+1.py": uses, "my bot*": SCRIPT, "_grade.py": FIRST, ".git/bot.py": "", **others})
    bots, warned = found("class")
    assert [bot.label for bot in bots] == ["py:class/=1+1.py:choose", "exec:'./class/my bot'"]
    assert warned == [f"class/{name.partition('/')[0]}" for name in sorted(others)]
    assert found("class/=1+1.py", "class/helpers.py") == (bots[:1], ["class/helpers.py"])


def test_a_shells_wildcards_name_the_entries_as_their_folder_does():
    hand_in({"ada/bot.py": FIRST, "bob/bot.py": SUBCLASS})
    assert found("class/ada", "class/bob/") == found("class")
    assert found("class/ada/bot.py", "class/bob/bot.py") == found("class")


def test_a_class_is_ranked_with_a_row_for_everyone_and_again_from_its_logs(run):
    hand_in(
        {
            "ada/bot.py": FIRST,
            "bob/bot.py": "def choose(view:\n",
            "cy/bot.py": "def choose_move(view): ...",
            "dee/bot*": SCRIPT,
        }
    )
    options = ("--seed", 1, "--deals", 1, "--holes", 1, "--jobs", 1, "--gauntlet")
    text = run("tournament", "basic", "class", *options, "--logs", "t.jsonl", code=4).stdout
    assert run("report", "t.jsonl", code=4).stdout == text
    assert "bob  line 1 of bot.py raised SyntaxError: '(' was never closed" in text
    assert "cy   bot.py defines choose_move" in text
    assert "ada  py:class/ada/bot.py:choose" in text
    ranking = json.loads(run("report", "t.jsonl", "--json", code=4).stdout)["ranking"]
    assert [(line["name"], line["broken"]) for line in ranking[2:]] == [
        ("ada", False),
        ("bob", True),
        ("cy", True),
    ]


def test_common_slips_get_their_own_advice_and_the_next_step_is_about_a_bot_that_plays(run):
    flaky = "def choose(view):\n    return view.legal[0 if view.seat == 1 else 99]\n"
    hand_in({"ada.py": "open('weights.json')\n" + FIRST, "ben.py": "input()\n" + FIRST})
    hand_in({"cy.py": flaky})
    options = ["--deals", 1, "--holes", 1, "--seed", 1, "--jobs", 1]
    result = run("tournament", "class", "basic", *options, code=4)
    said = " ".join(result.stdout.split())
    assert "find it from __file__" in said
    assert "a bot cannot call input()" in said
    assert "cy.py" in result.stderr.partition("To play deal 1 again")[2]
    assert "ada.py" not in result.stderr.partition("To play deal 1 again")[2]


def test_one_file_is_no_tournament_and_no_bot_for_a_match(run):
    hand_in({"ada.py": FIRST})
    assert "at least two bots" in run("tournament", "class/ada.py", code=2).stderr
    assert "py:class/ada.py:choose" in run("match", "class/ada.py", "basic", code=2).stderr
