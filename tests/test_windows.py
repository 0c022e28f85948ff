"""What differs on Windows: the console, pipes and open files. Most of it is checked everywhere."""

import os
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from minewise.engine.board import Board
from minewise.engine.record import Origin
from minewise.formats import export
from minewise.formats.export import Entry
from minewise.storage.store import Store
from tests.support.command import last_events, run
from tests.support.games import ROOT, WALL, game_on
from tests.support.system import WINDOWS
from tests.support.terminal import MINEWISE, WALL_OPTIONS, click, down, spot

windows_only = pytest.mark.skipif(not WINDOWS, reason="needs Windows")
BACK_BUTTON = 128


@pytest.fixture(autouse=True)
def default_encodings(monkeypatch):
    for name in ("PYTHONUTF8", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)


def store_replay(home, **fields):
    record = game_on(WALL, "1 1", "1 5").record
    with closing(Store(home, print)) as store:
        store.add([Entry(replace(record, id="replay", origin=Origin.IMPORTED, **fields))])


@windows_only
def test_the_console_ignores_the_back_button_and_a_press_whose_release_was_lost(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    mine, start = (spot(Board(5, 3, 3), cell) for cell in (2, 0))
    moved_without_a_button = down(*mine, 35)
    typed = click(*start) + click(*mine, BACK_BUTTON) + down(*mine) + moved_without_a_button + click(*mine, 2)
    subprocess.run(
        [sys.executable, ROOT / "tests/support/windows_console.py", typed + "q", MINEWISE, *WALL_OPTIONS],
        creationflags=subprocess.CREATE_NO_WINDOW,
        stdout=sys.stdout,
        stderr=sys.stdout,
        check=True,
    )
    assert [event for event in last_events() if event[1:]] == [["open", 1, 1], ["flag", 1, 3]]


@windows_only
def test_a_rescue_that_another_instance_blocks_says_what_to_do(home):
    store_replay(home)
    other = export.write([Entry(game_on(WALL, "1 1", id="other").record)])
    path = home / "minewise.db"
    with path.open("r+b") as file:
        file.write(bytes(100))
        file.flush()
        assert "close every other Minewise window" in run("import", "-", stdin=other).err
    assert run("import", "-", stdin=other).code == 0


def test_a_closed_pipe_is_not_an_error_to_report():
    read_end, write_end = os.pipe()
    os.close(read_end)
    result = subprocess.run([MINEWISE, "generate"], stdout=write_end, stderr=subprocess.PIPE)
    os.close(write_end)
    assert result.stderr == b""


def test_redirected_output_keeps_any_name(home):
    store_replay(home, player="扫雷")
    assert "扫雷" in subprocess.run([MINEWISE, "stats"], capture_output=True).stdout.decode()


def test_a_byte_order_mark_does_not_spoil_the_first_move():
    moves = "1 1\r\n1 5\r\n".encode("utf-8-sig")
    assert b"You won" in subprocess.run([MINEWISE, *WALL_OPTIONS], input=moves, capture_output=True).stdout


@pytest.mark.parametrize(
    "command", [["stats"], ["progress", "--player", "Ada"], ["export", "--game", "replay", "game.rawvf"]]
)
def test_a_replay_from_the_year_4001(home, command):
    store_replay(home, player="Ada", date=int(datetime(4001, 1, 1, tzinfo=UTC).timestamp() * 1000))
    assert run(*command).code == 0
