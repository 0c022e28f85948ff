"""Saving survives crashes, full disks, locks and damage. These tests use real files and processes."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from random import Random

import pytest

from minewise.display.storage_messages import describe
from minewise.engine.game import Game
from minewise.engine.gestures import Click
from minewise.engine.record import Action
from minewise.session.active_game import ActiveGame
from minewise.storage import database
from minewise.storage.autosaver import Autosaver
from minewise.storage.games import LazySummary
from minewise.storage.settings import Settings
from tests.support.command import run, take_error_log
from tests.support.games import WALL, game_on
from tests.support.storage import resume_latest

needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="it needs Unix signals and limits")


def start_game(autosaver):
    active_game = ActiveGame(game_on(WALL).record, autosaver)
    active_game.play(Click(Action.OPEN, 0), 0)
    return active_game


def play_plain(prelude="", code=0):
    """Win a game in plain mode in a new process, and return the lines of its error output.

    `prelude` is code to run first, and `code` is the expected exit status. The modules are imported before
    the prelude, because it may switch to a user who cannot read them.
    """
    script = f"""
import sys, minewise.plain, minewise.cli.play, minewise.cli.main, minewise.cli.root
import minewise.formats.recognise
{prelude}
sys.argv[1:] = ["--board", "5x3n3:u2108"]
minewise.cli.main.main()"""
    result = subprocess.run(
        [sys.executable, "-c", script], input="1 1\n1 5\n", capture_output=True, text=True
    )
    assert result.returncode == code, result.stderr
    assert result.stdout.splitlines()[-1] == "You won!", result.stderr
    return result.stderr.splitlines()


def written_to(message):
    """Return the path of the emergency export that a message names."""
    return Path(re.search("Written to (.*) instead", message)[1])


def test_two_instances_never_share_a_game(home):
    with closing(Autosaver(home)) as first, closing(Autosaver(home)) as second:
        game_id = start_game(first).game.header.id
        first.flush()
        assert resume_latest(second) is None
        with pytest.raises(Exception, match="another window"):
            second.flushed_store().claim(game_id)
        first.save_settings(replace(first.settings, theme="light"))
        second.save_settings(replace(second.settings, verdicts=False))
    with closing(Autosaver(home)) as third:
        assert resume_latest(third).id == game_id
        assert third.settings == Settings(theme="light", verdicts=False)


_ENDLESS_PLAYER = """
import os, sys
from pathlib import Path
from minewise.engine.board import LEVELS
from minewise.engine.gestures import Click
from minewise.engine.record import Action, Record
from minewise.session.active_game import ActiveGame
from minewise.session.resuming import Resumer
from minewise.storage.autosaver import Autosaver

for line in sys.stdin:
    if child := os.fork():
        os.waitpid(child, 0)
        print("dead", flush=True)
        continue
    print(os.getpid(), flush=True)
    autosaver = Autosaver(Path(sys.argv[1]))
    active_game = ActiveGame(Resumer(autosaver).latest() or Record(LEVELS["expert"]), autosaver)
    while True:
        active_game.play(Click(Action.FLAG if active_game.game.started else Action.OPEN, 0), 0)
        assert autosaver.flush()
        os.write(1, b"%d\\n" % len(active_game.game.events))
"""


@needs_unix
@pytest.mark.slow
def test_no_saved_move_is_lost_when_the_process_is_killed_at_random_moments(home):
    random = Random(1)
    events = []
    saved = 0
    command = [sys.executable, "-c", _ENDLESS_PLAYER, home]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as player:
        for _ in range(100):
            print(file=player.stdin)
            process = int(player.stdout.readline())
            time.sleep(random.uniform(0, 0.03))
            os.kill(process, signal.SIGKILL)
            saved = max([saved, *map(int, iter(player.stdout.readline, "dead\n"))])
            with closing(Autosaver(home)) as autosaver:
                autosaver.listen(events.append)
                record = resume_latest(autosaver)
                assert len(Game(record).events if record else []) >= saved
                with closing(database.connect(home)) as db:
                    assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    assert events == []
    assert saved > 20


@needs_unix
def test_on_a_full_disk_the_game_goes_to_an_emergency_export():
    play_plain()
    warning, last = play_plain("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512))", 1)
    assert "not being saved: the disk is full" in warning
    assert run("import", written_to(last)).code == 0
    assert run("stats", "--json").objects[0]["won"] == 2


@needs_unix
def test_the_player_is_told_if_the_emergency_export_fails_too():
    _, last = play_plain("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))", 1)
    assert "No other place could be written" in last


@needs_unix
def test_with_a_read_only_data_folder_the_game_is_exported_elsewhere(home):
    home.mkdir(mode=0o555)
    warning, last = play_plain("import os; os.getuid() or os.setuid(65534)", 1)
    assert "not being saved: the data folder cannot be" in warning
    assert run("review", "--json", written_to(last)).objects[0]["outcome"] == "won"
    written_to(last).unlink()


def test_a_locked_database_is_written_once_it_is_free(home):
    events = []
    with closing(database.connect(home)) as other, closing(Autosaver(home)) as autosaver:
        other.execute("BEGIN EXCLUSIVE")
        autosaver.listen(events.append)
        game_id = start_game(autosaver).game.header.id
        assert not autosaver.flush()
        assert not autosaver.flush()
        other.execute("ROLLBACK")
        assert autosaver.flush()
        other.execute("BEGIN EXCLUSIVE")
        autosaver.save_settings(Settings(theme="light"))
        assert not autosaver.flush()
        other.execute("ROLLBACK")
    assert list(map(describe, events)) == 2 * [
        "Games and settings are not being saved: the database is locked by another program.",
        "Saving works again, and nothing was lost.",
    ]
    with closing(Autosaver(home)) as autosaver:
        assert resume_latest(autosaver).id == game_id


def test_autosave_retries_after_an_unexpected_error(home, monkeypatch):
    monkeypatch.setattr("minewise.storage.autosaver.RETRY_S", 0.01)
    events = SimpleQueue()
    with closing(Autosaver(home)) as autosaver:
        autosaver.listen(events.put)
        with monkeypatch.context() as broken:
            broken.setattr("minewise.storage.games.pack", None)
            start_game(autosaver)
            assert "errors.log" in describe(events.get(timeout=30))
        assert "works again" in describe(events.get(timeout=30))
        assert len(run("stats", "--json").objects[0]["recent"]) == 1
    assert "TypeError" in take_error_log(home)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:9000], lambda data: data[:8192], lambda data: b"my notes" * 99]
)
def test_a_damaged_database_is_set_aside(home, damage):
    play_plain()
    path = home / "minewise.db"
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    (message,) = play_plain()
    (kept,) = home.glob("minewise-damaged-*.db")
    assert kept.read_bytes() == damaged
    assert kept.name in message
    assert run("stats", "--json").objects[0]["won"] == 1


def run_sql(home, statement):
    with closing(sqlite3.connect(home / "minewise.db", isolation_level=None)) as db:
        db.execute(statement)


def test_a_newer_database_is_left_untouched(home):
    play_plain()
    run_sql(home, "PRAGMA user_version = 99")
    before = (home / "minewise.db").read_bytes()
    message, _ = play_plain(code=1)
    assert "newer version" in message
    assert run("stats").code == 1
    assert (home / "minewise.db").read_bytes() == before


def test_a_damaged_game_is_reported_once_and_the_others_are_still_exported(home):
    play_plain()
    with closing(Autosaver(home)) as autosaver:
        start_game(autosaver)
    run_sql(home, "UPDATE records SET data = x'00' WHERE number = 2")
    events = []
    for _ in range(2):
        with closing(Autosaver(home)) as autosaver:
            autosaver.listen(events.append)
            assert resume_latest(autosaver) is None
    result = run("export", "-")
    assert len(events) == 1
    assert result.code == 1
    assert len(result.objects) == 2
    assert "is damaged" in result.err


def test_a_setting_out_of_range_is_reported_once(home):
    play_plain()
    run_sql(home, """INSERT INTO settings VALUES ('board', '[900, 9, 1]'), ('theme', '"light"')""")
    (message,) = play_plain()
    assert "out of range" in message
    assert play_plain() == []
    with closing(Autosaver(home)) as autosaver:
        resume_latest(autosaver)
        assert autosaver.settings == Settings(theme="light")


def test_a_migration_runs_once_and_keeps_the_games(home, monkeypatch):
    play_plain()
    monkeypatch.setattr(
        database, "MIGRATIONS", [*database.MIGRATIONS, ("ALTER TABLE games ADD COLUMN later",)]
    )
    for _ in range(2):
        with closing(database.connect(home)) as db:
            assert db.execute("SELECT result, later FROM games").fetchall() == [("won", None)]


def test_a_full_guest_quota_stops_saving_and_deletes_nothing(home):
    events = []
    with closing(Autosaver(home, guest_quota_bytes=120_000)) as autosaver:
        autosaver.listen(events.append)
        for number in range(1000):
            game = game_on(WALL, "1 1", "1 5", id=f"game{number}")
            autosaver.save(LazySummary(game), game.record, on_screen=False)
            if not autosaver.flush():
                break
        assert number > 10
        assert autosaver.store.count() == number
    assert "no more room" in describe(events[0])
    assert (home / "minewise.db").stat().st_size <= 120_000
    assert not list(home.glob("*.jsonl"))
