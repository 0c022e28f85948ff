"""The database is a single private file that can be backed up by copying, and its loss is reported."""

import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from minewise.formats.export import Entry
from minewise.storage.autosaver import Autosaver
from minewise.storage.games import LazySummary
from minewise.storage.store import Store
from tests.support.command import run
from tests.support.games import ROOT, WALL, game_on
from tests.support.terminal import WALL_OPTIONS

needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="it needs Unix permissions")


def win():
    return run(*WALL_OPTIONS, stdin="1 1\n1 5\n")


def wins():
    return run("stats", "--json").objects[0]["won"]


def fill(folder, count, moves=("1 1", "1 5")):
    """Store `count` copies of a game in a data folder, and return the path of its database."""
    record = game_on(WALL, *moves, pace=997).record
    with closing(Store(folder, print)) as store:
        store.add(Entry(replace(record, id=f"game{number}")) for number in range(count))
    return folder / "minewise.db"


def run_sql_and_crash(path, script):
    """Run SQL in a process that exits without closing the database, which leaves its journal behind."""
    code = "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.executescript(sys.argv[2])"
    subprocess.run([sys.executable, "-c", f"{code}; os._exit(0)", path, script], check=True)


UNFINISHED_TRANSACTION = (
    "PRAGMA cache_size = 1; BEGIN; PRAGMA user_version = 5; DELETE FROM records; DELETE FROM games"
)


def test_a_running_game_keeps_no_second_file(home):
    game = game_on(WALL, "1 1", id="running")
    with closing(Autosaver(home)) as autosaver:
        autosaver.save(LazySummary(game), game.record, on_screen=True)
        autosaver.flush()
        assert [path.name for path in home.glob("minewise.db*")] == ["minewise.db"]


@pytest.mark.parametrize("script", [UNFINISHED_TRANSACTION, "PRAGMA journal_mode = WAL; DELETE FROM games"])
def test_a_backup_restored_after_a_crash_is_not_corrupted_by_the_leftover_journal(home, script):
    for _ in range(3):
        win()
    backup = fill(Path("backup"), 500)
    run_sql_and_crash(fill(home, 200), script)
    assert list(home.glob("minewise.db-*"))
    shutil.copy(backup, home)
    assert wins() == 500
    assert not list(home.glob("minewise-damaged*"))


def test_a_journal_that_belongs_to_the_database_is_applied(home):
    run_sql_and_crash(fill(home, 200), UNFINISHED_TRANSACTION)
    assert wins() == 200


def test_the_write_ahead_log_of_an_earlier_release_is_applied_and_then_turned_off(home):
    home.mkdir()
    path = shutil.copy(ROOT / "tests/released/v4/minewise.db", home)
    run_sql_and_crash(path, "REPLACE INTO settings VALUES ('theme', '\"light\"')")
    assert run("export", "-").objects[0]["settings"]["theme"] == "light"
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_an_old_backup_is_copied_before_a_doubtful_log_is_applied(home):
    home.mkdir()
    released = ROOT / "tests/released/v1/minewise.db"
    run_sql_and_crash(shutil.copy(released, home), "DELETE FROM records; DELETE FROM games")
    os.utime(home / "minewise.db-wal", (0, 0))
    shutil.copy(released, home)
    assert "minewise-before-upgrade.db" in run("stats").err
    assert run("import", home / "minewise-before-upgrade.db").out.startswith("Imported 7 games")


def test_a_game_saves_while_an_export_is_under_way(home):
    fill(home, 500)
    game = game_on(WALL, "1 1", id="running")
    with closing(Store(home, print, read_only=True)) as exporter, closing(Autosaver(home)) as autosaver:
        entries = exporter.entries(print)
        next(entries)
        autosaver.save(LazySummary(game), game.record, on_screen=True)
        assert autosaver.flush()
        assert len(list(entries)) == 499


@pytest.mark.parametrize(
    ("damage", "state"), [(Path.unlink, "missing"), (lambda path: os.truncate(path, 0), "empty")]
)
def test_a_lost_database_is_reported_until_a_new_one_is_created(home, damage, state):
    damage(fill(home, 3))
    Path("backup.jsonl").write_text("precious")
    assert f"minewise.db, is {state}" in run("stats").err
    assert run("export", "backup.jsonl", "--force").code == 1
    assert Path("backup.jsonl").read_text("utf-8") == "precious"
    assert win().err.count(f"minewise.db, is {state}") == 1
    assert win().err == ""
    assert wins() == 2


def test_a_new_install_reports_nothing_and_reading_creates_nothing(home):
    assert run("stats").err == ""
    assert not home.exists()
    assert win().err == ""


def test_a_rescue_that_was_killed_between_its_renames_is_finished(home):
    path = fill(home, 30)
    path.write_bytes(bytes(100) + path.read_bytes()[100:])
    code = (
        "import os, pathlib, minewise.cli.main as m; pathlib.Path.replace = lambda *_: os._exit(9); m.main()"
    )
    assert subprocess.run([sys.executable, "-c", code, "stats"]).returncode == 9
    assert not path.exists()
    assert wins() == 30


@pytest.mark.parametrize(("page_size", "reserved"), [(4096, 12), (512, 32), (65536, 0)])
def test_import_reads_any_page_layout(page_size, reserved):
    source = fill(Path("other"), 5, ("1 1", *["1 3 F"] * 4000, "1 5"))
    with closing(sqlite3.connect("copy.db")) as copy:
        copy.executescript(f"PRAGMA page_size = {page_size}; VACUUM")
    # An empty database takes its reserved bytes from the header, and its only page must agree.
    data = bytearray(Path("copy.db").read_bytes())
    data[20] = reserved
    data[105:107] = ((page_size - reserved) % 65536).to_bytes(2)
    Path("copy.db").write_bytes(data)
    with closing(sqlite3.connect(source)) as db, closing(sqlite3.connect("copy.db")) as copy:
        copy.executescript("\n".join(db.iterdump()))
        assert copy.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    assert Path("copy.db").read_bytes()[20] == reserved
    assert run("import", "copy.db").code == 0
    assert wins() == 5


@needs_unix
@pytest.mark.parametrize("existing", [False, True])
def test_the_data_folder_is_private(home, existing):
    if existing:
        fill(home, 1).chmod(0o644)
        home.chmod(0o755)
    win()
    assert stat.S_IMODE(home.stat().st_mode) == 0o700
    assert stat.S_IMODE((home / "minewise.db").stat().st_mode) == 0o600


@needs_unix
def test_a_folder_with_the_sticky_bit_keeps_its_permissions(home):
    home.mkdir()
    home.chmod(0o1777)
    win()
    assert stat.S_IMODE(home.stat().st_mode) == 0o1777


def test_a_too_old_sqlite_is_reported_and_the_game_can_still_be_played(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 7, 17))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.7.17")
    cause = "this Python has SQLite 3.7.17, and 3.24 or newer is needed"
    assert run("stats") == (1, "", f"minewise: {cause}\n")
    played = win()
    assert cause in played.err
    assert "You won" in played.out
