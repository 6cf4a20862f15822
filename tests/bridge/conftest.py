import pytest

from tests.bridge.process import Running
from tests.bridge.rig import Rig


@pytest.fixture
def rig():
    return Rig()


@pytest.fixture
def start():
    """Starts daemons, and checks afterwards that none printed a traceback."""
    started = []

    def start(*arguments, **options):
        started.append(Running(*arguments, **options))
        return started[-1]

    yield start
    for daemon in started:
        daemon.stop()
    assert "Traceback" not in "".join(line for daemon in started for line in daemon.output)


@pytest.fixture
def daemon(start, tmp_path):
    return start("serve", "--data-dir", tmp_path / "data")
