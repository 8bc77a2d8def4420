import os
import sys
from concurrent.futures import process
from unittest.mock import Mock

import pytest

from golfcli import GolfError
from golfcli.parallel import all_cores, map_on_cores


def test_windows_is_never_asked_for_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(process, "ProcessPoolExecutor", pool := Mock(return_value=Mock(map=map)))
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(sys, "platform", "win32")
    assert all_cores() == process._MAX_WINDOWS_WORKERS
    assert list(map_on_cores(abs, range(200), jobs=100)) == list(range(200))
    assert pool.call_args.args == (process._MAX_WINDOWS_WORKERS,)


def test_a_worker_that_dies_is_reported_with_a_fix():
    with pytest.raises(GolfError, match="try fewer --jobs"):
        list(map_on_cores(os._exit, [1, 1], jobs=2))
