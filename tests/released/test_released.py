"""Everything that a player stored with one release must open in every later one.

Each folder beside this file holds what one version stored. Add new folders, but never change an existing one.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from minewise.engine.board import Board
from minewise.engine.game import Game
from minewise.features.analysis import documents
from minewise.formats import files
from minewise.storage.autosaver import Autosaver
from minewise.storage.settings import Settings
from tests.support.command import run
from tests.support.storage import resume_latest

V1 = Path(__file__).with_name("v1")


def includes(found, released):
    """Return True if `found` equals `released`, apart from any keys that later versions have added."""
    if isinstance(released, dict):
        return all(includes(found[key], value) for key, value in released.items())
    if isinstance(released, list):
        return len(found) == len(released) and all(map(includes, found, released))
    return found == released


@pytest.fixture
def released_home(home):
    home.mkdir()
    shutil.copy(V1 / "minewise.db", home)
    return home


def released_games():
    return [json.loads(line) for line in (V1 / "export.jsonl").read_text("utf-8").splitlines()[1:]]


def test_database_1_keeps_its_games_settings_and_drills(released_home):
    assert includes(run("export", "-").objects[1:], released_games())
    assert includes(run("stats", "--json").objects[0], json.loads((V1 / "stats.json").read_text("utf-8")))
    with closing(Autosaver(released_home)) as autosaver:
        assert Game(resume_latest(autosaver)).view.rows == ["02F..", "03...", "02..."]
        assert autosaver.settings == Settings(
            theme="classic",
            board=Board(12, 7, 20),
            rules="tournament",
            first_click="safe",
            logic="pairs",
            left_chords=False,
            question_marks=True,
            verdicts=False,
        )
        (drill,) = autosaver.flushed_store().due_drills(2 * 10**12)
        assert drill.topic == "mine count"
        assert drill.streak == 1
        assert drill.view.rows[0] == "02..."


def test_export_1_can_be_imported():
    assert run("import", V1 / "export.jsonl").code == 0
    assert includes(run("export", "-").objects[1:], released_games())


def test_the_first_share_codes_give_the_same_boards():
    for released in json.loads((V1 / "codes.json").read_text("utf-8")):
        record = files.supplied_board(released["code"])
        start = list(record.board.place(record.start)) if record.start else record.start
        assert record.layout.rows == released["rows"]
        assert start == released["start"]


def test_database_2_keeps_its_games_and_lessons(home):
    home.mkdir()
    shutil.copy(V1.with_name("v2") / "minewise.db", home)
    assert includes(run("export", "-").objects[1:], released_games())
    with closing(Autosaver(home)) as autosaver:
        solved = autosaver.flushed_store().solved_lessons()
        assert "1-1" in solved
        assert "1-2" not in solved


@pytest.mark.parametrize("source", ["minewise.db", "export.jsonl"])
def test_database_3_and_export_2_keep_their_games_and_statistics(home, source):
    v3 = V1.with_name("v3")
    home.mkdir()
    shutil.copy(v3 / source, home)
    if source == "export.jsonl":
        run("import", home / source)
    games = [json.loads(line) for line in (v3 / "export.jsonl").read_text("utf-8").splitlines()[1:]]
    assert includes(run("export", "-").objects[1:], games)
    assert includes(
        run("stats", "--json").objects[0]["boards"], json.loads((v3 / "boards.json").read_text("utf-8"))
    )


def test_games_of_the_first_release_are_classic_even_after_a_rescue(released_home):
    assert {board["guessing"] for board in run("stats", "--json").objects[0]["boards"]} == {"classic"}
    path = released_home / "minewise.db"
    path.write_bytes(bytes(100) + path.read_bytes()[100:])
    assert includes(run("export", "-").objects[1:], released_games())


def test_database_4_keeps_its_games_rush_score_and_answers(home):
    home.mkdir()
    shutil.copy(V1.with_name("v4") / "minewise.db", home)
    found = run(
        "progress", "--json", "--width", 5, "--height", 2, "--mines", 1, "--guessing", "strict"
    ).objects[0]
    assert found["games"] == 1
    assert found["losses"]["needless"] == 1
    with closing(Autosaver(home)) as autosaver:
        autosaver.load_settings()
        assert autosaver.store.best_rush() == 23
        assert autosaver.settings.imported_as == "Ada"
        assert [(row.topic, row.last_date > 0) for row in autosaver.store.drilled_topics()] == [
            ("hole", True)
        ]


def test_puzzle_share_codes_give_the_same_positions():
    for released in json.loads((V1.with_name("v4") / "codes.json").read_text("utf-8")):
        game = Game(files.supplied_board(released["code"]))
        assert game.layout.rows == released["rows"]
        assert game.view.rows == released["shown"]


def test_database_4_keeps_its_analysis_document(home):
    home.mkdir()
    shutil.copy(V1.with_name("v4") / "minewise.db", home)
    document = documents.blank(Board(3, 2, 1)).to_text()
    with closing(sqlite3.connect(home / "minewise.db", isolation_level=None)) as db:
        db.execute("REPLACE INTO settings VALUES ('draft', ?)", (json.dumps(document),))
    assert run("export", "-").objects[0]["documents"] == [document]


@pytest.mark.parametrize("source", ["minewise.db", "export.jsonl"])
def test_database_5_and_export_3_keep_their_games_and_profile(home, source):
    v5 = V1.with_name("v5")
    home.mkdir()
    shutil.copy(v5 / source, home)
    if source == "export.jsonl":
        run("import", home / source)
    header, *games = map(json.loads, (v5 / "export.jsonl").read_text("utf-8").splitlines())
    del header["version"]
    assert includes(run("export", "-").objects, [header, *games])
    assert [game["result"] for game in run("stats", "--json").objects[0]["recent"]] == [
        "unfinished",
        "lost",
        "won",
    ]


@pytest.mark.parametrize("source", ["minewise.db", "export.jsonl"])
def test_database_6_keeps_its_races_target_and_keyboard_moves(home, source):
    v6 = V1.with_name("v6")
    home.mkdir()
    shutil.copy(v6 / source, home)
    if source == "export.jsonl":
        run("import", home / source)
    header, *games = map(json.loads, (v6 / "export.jsonl").read_text("utf-8").splitlines())
    del header["version"]
    assert includes(run("export", "-").objects, [header, *games])
    assert run("stats", "--json").objects[0]["rivals"] == [{"name": "Zoë", "won": 1, "lost": 0, "drawn": 0}]


def test_a_rescue_keeps_the_races(home):
    home.mkdir()
    (home / "minewise.db").write_bytes(bytes(100) + (V1.with_name("v6") / "minewise.db").read_bytes()[100:])
    assert run("stats", "--json").objects[0]["rivals"][0]["won"] == 1


def test_challenge_codes_give_the_same_races():
    for released in json.loads((V1.with_name("v6") / "codes.json").read_text("utf-8")):
        record = files.supplied_board(released["code"])
        assert record.layout.rows == released["rows"]
        assert record.start == released["start"]
        assert record.rival == (released["name"], released["time"], tuple(released["splits"]))
