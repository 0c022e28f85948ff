"""Real files and real processes."""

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

unix = pytest.mark.skipif(sys.platform == "win32", reason="it needs Unix signals and limits")


def started(autosaver):
    active_game = ActiveGame(game_on(WALL).record, autosaver)
    active_game.play(Click(Action.OPEN, 0), 0)
    return active_game


def play_plain(prelude="", code=0):
    """In a process of its own, which may first set itself a limit, or become a user who cannot import."""
    script = f"""
import sys, minewise.plain, minewise.cli.play, minewise.cli.main, minewise.cli.root
import minewise.coach.verdict, minewise.formats.files, minewise.storage.emergency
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
    return Path(re.search("Written to (.*) instead", message)[1])


def test_two_copies_never_share_a_game(home):
    with closing(Autosaver(home)) as first, closing(Autosaver(home)) as second:
        game_id = started(first).game.header.id
        first.flush()
        assert resume_latest(second) is None
        with pytest.raises(Exception, match="another window"):
            second.flushed_store().claim(game_id)
        first.save_settings(replace(first.settings, theme="light"))
        second.save_settings(replace(second.settings, verdicts=False))
    with closing(Autosaver(home)) as third:
        assert resume_latest(third).id == game_id
        assert third.settings == Settings(theme="light", verdicts=False)


_RESTLESS_PLAYER = """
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


@unix
@pytest.mark.slow
def test_kill_9_at_100_random_moments(home):
    random = Random(1)
    told = []
    saved = 0
    command = [sys.executable, "-c", _RESTLESS_PLAYER, home]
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
                autosaver.listen(told.append)
                record = resume_latest(autosaver)
                assert len(Game(record).events if record else []) >= saved
                with closing(database.connect(home)) as db:
                    assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    assert told == []
    assert saved > 20


@unix
def test_a_full_disk():
    play_plain()
    warning, last = play_plain("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512))", 1)
    assert "not being saved: the disk is full" in warning
    assert run("import", written_to(last)).code == 0
    assert run("stats", "--json").objects[0]["won"] == 2


@unix
def test_a_disk_that_takes_nothing_at_all():
    _, last = play_plain("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))", 1)
    assert "No other place could be written" in last


@unix
def test_a_folder_that_cannot_be_written(home):
    home.mkdir(mode=0o555)
    warning, last = play_plain("import os; os.getuid() or os.setuid(65534)", 1)
    assert "not being saved: the data folder cannot be" in warning
    assert run("review", "--json", written_to(last)).objects[0]["outcome"] == "won"
    written_to(last).unlink()


def test_a_locked_database_is_written_once_it_is_free(home):
    told = []
    with closing(database.connect(home)) as other, closing(Autosaver(home)) as autosaver:
        other.execute("BEGIN EXCLUSIVE")
        autosaver.listen(told.append)
        game_id = started(autosaver).game.header.id
        assert not autosaver.flush()
        assert not autosaver.flush()
        other.execute("ROLLBACK")
        assert autosaver.flush()
        other.execute("BEGIN EXCLUSIVE")
        autosaver.save_settings(Settings(theme="light"))
        assert not autosaver.flush()
        other.execute("ROLLBACK")
    assert list(map(describe, told)) == 2 * [
        "Games and settings are not being saved: the database is locked by another program.",
        "Saving works again, and nothing was lost.",
    ]
    with closing(Autosaver(home)) as autosaver:
        assert resume_latest(autosaver).id == game_id


def test_no_error_ends_the_autosave(home, monkeypatch):
    monkeypatch.setattr("minewise.storage.autosaver.RETRY_S", 0.01)
    told = SimpleQueue()
    with closing(Autosaver(home)) as autosaver:
        autosaver.listen(told.put)
        with monkeypatch.context() as broken:
            broken.setattr("minewise.storage.games.pack", None)
            started(autosaver)
            assert "errors.log" in describe(told.get(timeout=30))
        assert "works again" in describe(told.get(timeout=30))
        assert len(run("stats", "--json").objects[0]["recent"]) == 1
    assert "TypeError" in take_error_log(home)


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:9000], lambda data: data[:8192], lambda data: b"my notes" * 99]
)
def test_a_damaged_database_is_set_aside(home, spoil):
    play_plain()
    path = home / "minewise.db"
    path.write_bytes(damaged := spoil(path.read_bytes()))
    (message,) = play_plain()
    (kept,) = home.glob("minewise-damaged-*.db")
    assert kept.read_bytes() == damaged
    assert kept.name in message
    assert run("stats", "--json").objects[0]["won"] == 1


def change(home, statement):
    with closing(sqlite3.connect(home / "minewise.db", isolation_level=None)) as db:
        db.execute(statement)


def test_a_newer_database_is_left_untouched(home):
    play_plain()
    change(home, "PRAGMA user_version = 99")
    before = (home / "minewise.db").read_bytes()
    message, _ = play_plain(code=1)
    assert "newer version" in message
    assert run("stats").code == 1
    assert (home / "minewise.db").read_bytes() == before


def test_one_damaged_game_among_good_ones(home):
    play_plain()
    with closing(Autosaver(home)) as autosaver:
        started(autosaver)
    change(home, "UPDATE records SET data = x'00' WHERE number = 2")
    told = []
    for _ in range(2):
        with closing(Autosaver(home)) as autosaver:
            autosaver.listen(told.append)
            assert resume_latest(autosaver) is None
    result = run("export", "-")
    assert len(told) == 1
    assert result.code == 1
    assert len(result.objects) == 2
    assert "is damaged" in result.err


def test_a_setting_out_of_range_is_told_once(home):
    play_plain()
    change(home, """INSERT INTO settings VALUES ('board', '[900, 9, 1]'), ('theme', '"light"')""")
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


def test_a_guest_s_full_quota_stops_saving_and_deletes_nothing(home):
    told = []
    with closing(Autosaver(home, guest_quota_bytes=120_000)) as autosaver:
        autosaver.listen(told.append)
        for number in range(1000):
            game = game_on(WALL, "1 1", "1 5", id=f"game{number}")
            autosaver.save(LazySummary(game), game.record, on_screen=False)
            if not autosaver.flush():
                break
        assert 10 < autosaver.store.count() == number
    assert "no more room" in describe(told[0])
    assert (home / "minewise.db").stat().st_size <= 120_000
    assert not list(home.glob("*.jsonl"))
