import random
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from minewise.session.player_session import PlayerSession
from minewise.storage.autosaver import Autosaver
from tests.support.system import WINDOWS

collect_ignore = ["ui/test_terminal.py", "ui/test_terminal_quirks.py"] if WINDOWS else []
"""These test nothing but a Unix terminal."""

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def seeded_drills():
    random.seed(0)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reaches the real data folder, writes into the project or depends on the terminal's settings."""
    monkeypatch.setenv("MINEWISE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.chdir(tmp_path)
    for name in (
        "LC_ALL",
        "LC_CTYPE",
        "NO_COLOR",
        "FORCE_COLOR",
        "TEXTUAL_DRIVER",
        "BROWSER",
        "DISPLAY",
        "WAYLAND_DISPLAY",
    ):
        monkeypatch.delenv(name, raising=False)
    yield tmp_path / "home"
    # A failing job costs only a notice, which no test would see. A test that wants one takes the log away.
    log = tmp_path / "home/errors.log"
    assert not log.exists(), log.read_text("utf-8")


@pytest.fixture
def session(home):
    with closing(Autosaver(home)) as autosaver:
        yield PlayerSession(autosaver)
