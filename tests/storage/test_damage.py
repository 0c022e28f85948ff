"""A damaged database loses only the data in its damaged part."""

import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from minewise.engine.board import LEVELS
from minewise.engine.gestures import Click
from minewise.engine.record import Action
from minewise.formats.export import Entry
from minewise.session.active_game import ActiveGame
from minewise.storage.autosaver import Autosaver
from minewise.storage.changes import Changes
from minewise.storage.drills import Drill
from minewise.storage.events import DatabaseReplaced
from minewise.storage.instance_lock import InstanceLock
from minewise.storage.pages import Pages
from minewise.storage.store import Store
from tests.support.command import run
from tests.support.games import WALL, bot_game, game_on
from tests.support.storage import resume_latest
from tests.support.system import unix_only

PAGE = 4096
GAMES = 120


@pytest.fixture
def database(home):
    """Return the path of a filled database, whose last game is so long that it spans several pages."""
    records = [bot_game(LEVELS["beginner"], seed).record for seed in range(6)]
    games = [replace(records[n % 6], id=f"game{n}", date=n + 1) for n in range(GAMES - 1)]
    long = game_on(WALL, "1 1", *["1 3 F"] * 4000, "1 5", pace=997, id="long", date=GAMES).record
    with closing(Store(home, print)) as store:
        store.add(map(Entry, [*games, long]))
        store.write(Changes(settings={"theme": "light"}))
        store.add_drills("game0", [Drill(game_on(WALL, "1 1").view, "mine count")])
    return home / "minewise.db"


def exported():
    """Export the history. Return the games by id, and the command's error output."""
    result = run("export", "-")
    return {game["id"]: game for game in result.objects[1:]}, result.err


def with_page_zeroed(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


@pytest.mark.slow
def test_zeroing_any_page_loses_only_the_rows_on_it(home, database):
    intact = exported()[0]
    data = database.read_bytes()
    losses = []
    light_themes = 0
    with_drills = 0
    for page in range(len(data) // PAGE):
        shutil.rmtree(home)
        home.mkdir()
        database.write_bytes(with_page_zeroed(data, page))
        found, stderr = exported()
        assert all(intact[name] == game for name, game in found.items())
        losses.append(intact.keys() - found.keys())
        if kept := next(home.glob("minewise-damaged-*.db"), None):
            assert kept.read_bytes() == with_page_zeroed(data, page)
            assert kept.name in stderr
            assert f"Rescued: {len(found)} games" in stderr
            assert f"Not rescued: {len(losses[-1])} game" in stderr
        else:  # SQLite finds nothing wrong with the last page of a long row. The row's checksum does.
            assert losses[-1] == {"long"}
            assert "long is damaged" in stderr
        assert run("stats").err == ""
        with closing(Store(home, print)) as store:
            light_themes += store.load_settings()[0].theme == "light"
            with_drills += len(store.profile().drills)
    # Every game except the long one is stored on exactly one page.
    assert sorted(name for lost in losses for name in lost - {"long"}) == sorted(intact.keys() - {"long"})
    assert light_themes == len(losses) - 1
    assert with_drills == len(losses) - 1


def test_import_reads_a_damaged_file_without_changing_it(home, database):
    data = database.read_bytes()
    shutil.rmtree(home)
    Path("first-page.db").write_bytes(with_page_zeroed(data, 0))
    Path("cut").write_bytes(data[: len(data) * 2 // 3])
    result = run("import", "cut")
    assert result.code == 1
    assert "cut: it is damaged" in result.err
    assert 0 < len(exported()[0]) < GAMES
    assert run("import", "first-page.db").code == 0
    assert len(exported()[0]) == GAMES
    assert Path("first-page.db").read_bytes() == with_page_zeroed(data, 0)


def test_the_page_reader_applies_the_log_and_skips_deleted_rows_as_sqlite_does(database):
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")  # Earlier releases used this mode.
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("DELETE FROM records WHERE number BETWEEN 10 AND 100")
        shutil.copy(database, "copy.db")
        shutil.copy(f"{database}-wal", "copy.db-wal")
        seen = db.execute("SELECT * FROM records").fetchall()
    rows = [(number, values[1]) for number, values in Pages(Path("copy.db")).rows() if values[:1] == (None,)]
    assert sorted(row for row in rows if isinstance(row[1], bytes)) == seen


def test_an_intact_file_with_trailing_bytes_is_not_rescued(database):
    database.write_bytes(database.read_bytes() + bytes(100))
    found, stderr = exported()
    assert len(found) == GAMES
    assert stderr == ""


@pytest.mark.parametrize("value", ["'word'", "x'ff'", "-1", "9e999", "CAST(x'ff' AS TEXT)", "1 << 62"])
def test_an_invalid_value_in_any_column_causes_no_traceback(home, value):
    run("--board", "5x3n3:u2108", stdin="1 1\n1 5\n")
    with closing(Store(home, print)) as store:
        store.add([Entry(game_on(WALL, "1 1", "1 5", id="dealt").record)])
        drill = Drill(game_on(WALL, "1 1").view, "1-1")
        store.add_drills("dealt", [drill])
        store.add_answer(drill, solved=True, time_ms=1, lesson=False)
    path = home / "minewise.db"
    data = path.read_bytes()
    with closing(sqlite3.connect(path)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        columns = [(table, info[1]) for table in tables for info in db.execute(f"PRAGMA table_info({table})")]
    for table, column in columns:
        if column == "number":
            continue
        path.write_bytes(data)
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.execute(
                f"UPDATE {table} SET {column} = {value} WHERE rowid = (SELECT max(rowid) FROM {table})"
            )
        with closing(Autosaver(home)) as autosaver:
            resume_latest(autosaver)
            for drill in autosaver.store.due_drills(2**63 - 1):
                drill.answered(True, 0)
        for command in (["stats"], ["stats", "--json"], ["export", "-"], ["export", "--game", "last", "-"]):
            result = run(*command)
            assert result.code == 0 or "damaged" in result.err, (table, column, result.err)


@unix_only("renaming an open file")
def test_a_running_game_is_saved_to_the_new_database_after_another_process_rescues_it(home, database):
    events = []
    with closing(Autosaver(home)) as autosaver:
        autosaver.listen(events.append)
        active_game = ActiveGame(game_on(WALL).record, autosaver)
        active_game.play(Click(Action.OPEN, 0), 0)
        autosaver.flush()
        damage = (
            "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript('UPDATE games SET time = -1')"
        )
        subprocess.run([sys.executable, "-c", damage, database], check=True)
        stats = subprocess.run([sys.executable, "-m", "minewise", "stats"], capture_output=True, text=True)
        assert "Rescued" in stats.stderr
        active_game.play(Click(Action.OPEN, 4), 1)
    assert [type(event) for event in events] == [DatabaseReplaced]
    found = exported()[0]
    assert len(found) == GAMES + 1
    assert len(found[active_game.game.header.id]["events"]) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="it needs Unix limits")
@pytest.mark.parametrize("page", [None, 1])
def test_stats_and_export_work_where_nothing_can_be_written(home, database, page):
    if page:
        database.write_bytes(with_page_zeroed(database.read_bytes(), page))
    before = database.read_bytes()
    script = "import resource as r, minewise.cli.main as m; r.setrlimit(r.RLIMIT_FSIZE, (0, 0)); m.main()"
    stats, export = (
        subprocess.run([sys.executable, "-c", script, *command], capture_output=True, text=True)
        for command in (["stats"], ["export", "-"])
    )
    assert stats.returncode == 0, stats.stderr
    assert stats.stdout.split()[0] == str(GAMES), stats.stderr
    assert export.returncode == 0
    assert len(export.stdout.splitlines()) == GAMES + 1
    assert database.read_bytes() == before


@unix_only("renaming an open file")
def test_a_move_made_during_a_rescue_by_another_instance_is_kept(home, database):
    with closing(Autosaver(home)) as autosaver:
        active_game = ActiveGame(game_on(WALL).record, autosaver)
        active_game.play(Click(Action.OPEN, 0), 0)
        autosaver.flush()
        with closing(InstanceLock.for_rescue(home)), closing(sqlite3.connect(database)) as old:
            with closing(sqlite3.connect(home / "new")) as new:
                old.backup(new)
            active_game.play(Click(Action.OPEN, 4), 1)
            while not old.execute("SELECT 1 FROM games WHERE saved AND result = 'won'").fetchall():
                time.sleep(0.02)
            for path in list(home.glob("minewise.db*")):
                path.rename(f"{path}.old")
            (home / "new").rename(database)
    assert len(exported()[0][active_game.game.header.id]["events"]) == 2


@pytest.mark.parametrize("target", [47, 60, b"data BLOB"], ids=str)
def test_one_wrong_byte_on_the_first_page_loses_no_game(database, target):
    data = bytearray(database.read_bytes())
    offset = target if isinstance(target, int) else data.index(target)
    data[offset] ^= 0x15
    database.write_bytes(data)
    assert len(exported()[0]) == GAMES


def test_an_index_that_disagrees_with_its_table_triggers_a_rescue(database):
    with closing(sqlite3.connect(database)) as db:
        ((page,),) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games_by_play_order'")
    data = bytearray(database.read_bytes())
    data[page * PAGE - 20] ^= 2
    database.write_bytes(data)
    found, stderr = exported()
    assert len(found) == GAMES
    assert "Rescued" in stderr
