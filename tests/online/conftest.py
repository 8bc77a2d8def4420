import pytest

from tests.online.machines import Machines


@pytest.fixture
def machines(tmp_path):
    started = Machines(tmp_path)
    yield started
    started.kill_all()
