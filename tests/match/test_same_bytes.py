"""However a match is split, stopped or resumed, its report and its logs are the same."""

import gzip
import os
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

from tests.bots.mocks import all_gone, eventually, mock
from tests.support import GOLFCLI

MATCH = ("match", "basic", "random", "--seed", "7", "--holes", "1", "--jobs", "1", "--deals", "11")
SEQUENTIAL = (*MATCH, "--deals", "500", "--gate", "0", "--sequential")


@pytest.fixture
def played(run):
    """Runs a command, and gives its report in every form and its log."""

    def play(*args, logs):
        forms = ("--html", "r.html", "--junit", "r.xml", "--markdown", "r.md", "--force")
        printed = run(*args, "--logs", logs, *forms, "--json").stdout
        return [printed, *(Path(name).read_bytes() for name in ("r.html", "r.xml", "r.md", logs))]

    return play


@pytest.fixture
def runner():
    """Starts golfcli as a terminal's foreground job."""
    started = []

    def start(*args):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen([*GOLFCLI, *args], process_group=0, text=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.mark.parametrize("match", [MATCH, SEQUENTIAL])
@pytest.mark.parametrize("ending", ["jsonl", "jsonl.gz"])
def test_jobs_and_report(played, match, ending):
    expected = played(*match, logs=f"one.{ending}")
    assert played(*match, "--jobs", 3, logs=f"three.{ending}") == expected
    assert played("report", f"one.{ending}", logs=f"again.{ending}") == expected


@pytest.mark.parametrize("shards", [3, 12])
def test_shards(run, played, shards):
    os.mkdir("shards")
    for shard in range(1, shards + 1):
        run(*MATCH, "--shard", f"{shard}/{shards}", "--logs", f"shards/{shard}.jsonl.gz")
    second = gzip.decompress(Path("shards/2.jsonl.gz").read_bytes()).splitlines()
    expected = played(*MATCH, logs="whole.jsonl")
    whole = expected[-1].splitlines()
    assert second == [line for at, line in enumerate(whole) if at // 2 % shards == 1]
    assert played("report", "shards", logs="merged.jsonl") == expected


def test_a_real_dask_cluster(run, played):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        there = ("--scheduler", cluster.scheduler_address)
        for match in ((*MATCH, "--deals", "70"), SEQUENTIAL):
            assert played(*match, *there, logs="a.jsonl.gz") == played(*match, logs="b.jsonl.gz")
        assert "could not start" in run("match", "basic", "exec:./absent", *there, code=4).stderr


@pytest.mark.parametrize("match", [MATCH, SEQUENTIAL, (*MATCH, "--shard", "2/3")])
@pytest.mark.parametrize("logs", ["m.jsonl", "m.jsonl.gz"])
def test_resume_from_wherever_the_log_was_cut(run, match, logs):
    expected = run(*match, "--logs", logs, "--resume", "--json").stdout
    whole = Path(logs).read_bytes()
    a_line = whole.index(b"\n") + 1
    for size in (0, 1, a_line - 1, a_line, len(whole) // 2, len(whole) - 1, len(whole)):
        Path(logs).write_bytes(whole[:size])
        assert run(*match, "--logs", logs, "--resume", "--json").stdout == expected
        assert Path(logs).read_bytes() == whole


def test_resume_finds_the_seed_in_the_log(run):
    unseeded = ("match", "random", "random", "--deals", 2, "--jobs", 1, "--logs", "m.jsonl")
    expected = run(*unseeded).stdout
    Path("m.jsonl").write_bytes(Path("m.jsonl").read_bytes()[:-10])
    assert run(*unseeded, "--resume").stdout == expected


@pytest.mark.parametrize(
    ("change", "options", "code", "told"),
    [
        (lambda log: log, ("--seed", "8"), 2, "differs in its seed"),
        (lambda log: log, ("--deals", "12"), 2, "number of deals"),
        (lambda log: log, ("--rules", "jokers"), 2, "differs in its rules"),
        (lambda log: log, ("--shard", "1/2"), 2, "--shard"),
        (lambda log: b"my notes", (), 2, "just as golfcli match wrote it"),
        (lambda log: b"my notes\n", (), 2, "not JSON"),
        (lambda log: log.replace(b'"totals":[', b'"totals":[0,', 1), (), 1, "fails its audit"),
    ],
)
def test_resume_leaves_alone_a_file_that_is_not_this_matchs(run, change, options, code, told):
    run(*MATCH, "--logs", "m.jsonl")
    stored = change(Path("m.jsonl").read_bytes()[:-10])
    Path("m.jsonl").write_bytes(stored)
    assert told in run(*MATCH, *options, "--logs", "m.jsonl", "--resume", code=code).stderr
    assert Path("m.jsonl").read_bytes() == stored


def test_ctrl_c_then_resume(run, runner):
    match = (*MATCH, "--deals", "300", "--jobs", "2")
    process = runner(*match, "--logs", "cut.jsonl")
    assert eventually(lambda: os.path.exists("cut.jsonl") and os.path.getsize("cut.jsonl"))
    os.killpg(process.pid, signal.SIGINT)
    printed, told = process.communicate()
    assert (process.returncode, printed) == (130, "")
    assert told.endswith("add --resume to go on\n")
    assert "Traceback" not in told
    resumed = run(*match, "--logs", "cut.jsonl", "--resume").stdout
    assert resumed == run(*match, "--logs", "whole.jsonl").stdout
    assert Path("cut.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


@pytest.mark.parametrize(
    ("mode", "jobs", "sent"),
    [
        ("hang-with-a-child", 1, signal.SIGKILL),
        ("own-group", 2, signal.SIGKILL),
        ("hang-with-a-child", 2, signal.SIGINT),
    ],
)
def test_nothing_outlives_the_runner(tmp_path, runner, mode, jobs, sent):
    process = runner("match", mock(tmp_path, mode), "random", f"--jobs={jobs}", "--move-timeout=99")
    assert eventually(lambda: len(list(tmp_path.glob("mocks/*.child"))) == jobs)
    family = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
    process.send_signal(sent)
    process.wait()
    assert all_gone(family)
