"""The manual's `sh` and `python` blocks run, page by page, in a scratch folder.

A block that starts with `# file: NAME` is saved instead. `console` and `text` blocks are not run.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from golfcli.display.style import Style
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNERS = {"sh": ["bash", "-e", "-o", "pipefail", "-c"], "python": [sys.executable, "-c"]}


def blocks(page, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.M | re.S)
    return [(language, code) for language, code in found if language in languages]


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, *RUNNERS)], ids=lambda p: p.stem)
def test_its_examples_run(page, tmp_path):
    for folder in ("examples", "fixtures"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    steps = []
    for language, code in blocks(page, *RUNNERS, "yaml"):
        if saved_as := re.match(r"# file: (\S+)", code):
            (tmp_path / saved_as[1]).write_text(code, encoding="utf-8")
        elif steps and language == steps[-1][0] == "sh":  # one shell, to keep its variables
            steps[-1][1] += code
        else:
            steps.append([language, code])
    if any("jq " in code for _, code in steps) and not shutil.which("jq"):
        pytest.skip("jq is not installed")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for language, code in steps:
        if "import pyspiel" in code:
            pytest.importorskip("pyspiel")
        done = subprocess.run(
            [*RUNNERS[language], code],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout[-1000:] + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_its_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / (target or page.name)
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize(
    ("page", "moves"),
    [("README.md", "1 2\nd\nd 3\ntake 5\n"), ("docs/coach.md", "1 2\nhint\n")],
)
def test_the_table_is_shown_as_it_really_looks(run, monkeypatch, page, moves):
    monkeypatch.setattr("golfcli.display.console.style_for", lambda *_, **__: Style(symbols=True))
    ((_, shown),) = blocks(ROOT / page, "text")
    assert shown in run("play", "--seed", 7, stdin=moves).stdout
