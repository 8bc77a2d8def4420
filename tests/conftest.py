import gc
import os
import signal

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from golfcli.cli.main import golfcli

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "fuzz",
    parent=settings.get_profile("quick"),
    derandomize=False,
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 10_000)),
)
settings.load_profile("quick")

# A run in the background ignores Ctrl-C, and so would the processes that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Every core has a worker already, so NumPy's extra threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"  # or each process searches every installed package
gc.set_threshold(50_000)  # as the command does


def pytest_collection_finish():
    gc.freeze()  # all that has been imported stays, so the collector need not look at it again
    if settings().derandomize:
        # Hypothesis mixes in constants from whichever of our modules have been imported so far.
        # Its examples would then depend on the tests that a worker happened to run earlier.
        providers._get_local_constants = providers.Constants


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, pytestconfig):
    """Keeps every test away from the user's own saved games and settings."""
    folder = tmp_path / "golf-home"
    monkeypatch.setenv("GOLFCLI_HOME", str(folder))
    monkeypatch.setenv("GOLFCLI_DEBUG", "1")
    monkeypatch.setenv("PYTHONWARNINGS", ",".join(pytestconfig.getini("filterwarnings")))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture(autouse=True)
def no_wait_for_the_disk(monkeypatch):
    """A game is saved after every move, and waiting for the disk matters only in a power cut."""
    monkeypatch.setattr(os, "fsync", lambda handle: None)


@pytest.fixture
def run():
    """Runs golfcli in this process, and checks its exit code."""

    def invoke(*args, stdin=None, code=0):
        result = CliRunner().invoke(golfcli, [str(arg) for arg in args], input=stdin)
        assert result.exit_code == code, result.output
        return result

    return invoke
