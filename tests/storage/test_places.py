"""Old versions of SQLite, and folders on a network."""

import sqlite3
from contextlib import closing

from minewise.storage import database, journal
from tests.support.command import run
from tests.support.terminal import WALL_OPTIONS


def journal_mode(home):
    with closing(sqlite3.connect(home / database.FILE_NAME)) as db:
        return db.execute("PRAGMA journal_mode").fetchone()[0]


def test_a_folder_moved_to_a_network_leaves_the_write_ahead_log(home, tmp_path, monkeypatch):
    run(*WALL_OPTIONS, stdin="1 1\n1 5\n")
    assert journal_mode(home) == "wal"
    table = tmp_path / "mounts"
    table.write_text(f"/dev/a / ext4 rw 0 0\nhost:/x {tmp_path} nfs4 rw 0 0\n/dev/b {home}2 ext4 rw 0 0\n")
    monkeypatch.setattr(journal, "MOUNT_TABLE", table)
    (home / "minewise.db-shm").mkdir()  # Nothing can be shared through it.
    assert run(*WALL_OPTIONS, stdin="1 1\n1 5\n").err == ""
    assert (run("stats", "--json").objects[0]["won"], journal_mode(home)) == (2, "delete")
    assert not journal.on_network(home.with_name("home2") / "below")


def test_an_old_sqlite_is_named_and_the_game_goes_on(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 7, 17))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.7.17")
    cause = "this Python has SQLite 3.7.17, and 3.24 or newer is needed"
    assert run("stats") == (1, "", f"minewise: {cause}\n")
    played = run(*WALL_OPTIONS, stdin="1 1\n1 5\n")
    assert (cause in played.err, "You won" in played.out) == (True, True)
