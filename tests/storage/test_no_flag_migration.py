"""Wins stored before database version 4 get their `no_flag` value when migrated, rescued or imported."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from minewise.engine.board import Board
from minewise.engine.game import Game
from minewise.engine.record import Guessing
from minewise.storage import database, games
from minewise.storage.game_list import GameFilter
from minewise.storage.games import Kind
from minewise.storage.statistics import Records
from minewise.storage.store import Store
from tests.support.command import run
from tests.support.games import ROOT, WALL, game_on

WON_WITHOUT_FLAGS = ("1 1", "1 5")
WON_WITH_A_FLAG = ("1 1", "1 3 F", "1 5")
LOST = ("1 1", "2 3")
KIND = Kind(Board(5, 3, 3), False, Guessing.CLASSIC)
RECORDS = Records(best_hundred=20, games=126, no_flag_time=5000, no_flag_speed=0.4)


def write_old_database(folder, version=3):
    """Write 126 games as version 3 stored them, and migrate them as far as `version`.

    Only the slowest game is a win without flags.
    """
    moves_of_games = [WON_WITH_A_FLAG] * 10 + [LOST] * 95 + [WON_WITH_A_FLAG] * 20
    played = [
        game_on(WALL, *moves, pace=100, id=f"g{n}", date=n) for n, moves in enumerate(moves_of_games, 1)
    ]
    played.append(game_on(WALL, *WON_WITHOUT_FLAGS, pace=5000, id="no-flag", date=1))
    folder.mkdir()
    path = folder / "minewise.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as db, database.transaction(db):
        apply_migrations(db, database.MIGRATIONS[:3])
        for number, game in enumerate(played, 1):
            row = {"number": number, **games.summarise(game)._asdict()}
            del row["no_flag"]
            placeholders = ", ".join(f":{name}" for name in row)
            db.execute(f"INSERT INTO games ({', '.join(row)}) VALUES ({placeholders})", row)
            db.execute("INSERT INTO records VALUES (?, ?)", (number, games.pack(game.record)))
        apply_migrations(db, database.MIGRATIONS[3:version])
        db.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {version}")
    return path


def apply_migrations(db, migrations):
    for statements in migrations:
        for statement in statements:
            db.execute(statement)


@pytest.fixture
def events():
    return []


@pytest.fixture
def store(home, events):
    """Yield a store, which does not open the database until it is first used."""
    with closing(Store(home, events.append)) as store:
        yield store


@pytest.mark.parametrize("version", [3, 4])
def test_old_wins_count_for_the_records_after_the_migration(home, store, version):
    write_old_database(home, version)
    assert store.records(KIND) == RECORDS
    assert {win.no_flag for win in store.page(GameFilter(result="won"), 200)} == {0, 1}


def test_the_win_in_the_released_database_of_version_4_is_filled_in(home, store):
    home.mkdir()
    shutil.copy(ROOT / "tests/released/v4/minewise.db", home)
    (win,) = store.page(GameFilter(result="won"), 10)
    assert win.no_flag == Game(store.load(win.id)).no_flag


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE records SET data = x'00' WHERE number = 1",
        "UPDATE records SET data = 'text' WHERE number = 1",
        "DELETE FROM records WHERE number = 1",
    ],
)
def test_a_damaged_win_sets_no_record_and_does_not_stop_the_migration(home, store, events, damage):
    with closing(sqlite3.connect(write_old_database(home), isolation_level=None)) as db:
        db.execute(damage)
    assert store.records(KIND) == RECORDS
    assert store.summary("g1").no_flag == 0
    assert events == []


def test_old_wins_count_for_the_records_after_a_rescue(home, store, events):
    path = write_old_database(home)
    path.write_bytes(bytes(100) + path.read_bytes()[100:])
    assert store.records(KIND) == RECORDS
    assert [event.games for event in events] == [126]


def test_old_wins_count_for_the_records_after_an_import(store):
    assert run("import", write_old_database(Path("other"))).code == 0
    assert store.records(KIND) == RECORDS
