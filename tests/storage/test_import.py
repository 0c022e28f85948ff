"""Importing games: which of several copies is kept, and which game counts as the last one."""

import subprocess
from contextlib import closing
from itertools import permutations
from unittest.mock import patch

import pytest

from minewise.engine.record import Action
from minewise.formats import export, rawvf
from minewise.session.player_session import PlayerSession
from minewise.storage.autosaver import Autosaver
from tests.support.command import last_events, run
from tests.support.games import game_on, needs_toollib
from tests.support.terminal import MINEWISE, WALL_OPTIONS


def export_of(*moves, abandoned=False, game_id="same"):
    record = game_on("..*.. ..*.. ..*..", *moves, id=game_id).record
    return f"{export.header()}\n{export.to_line(export.Entry(record, abandoned))}\n"


WON = export_of("1 1", "1 5")
COPIES = [
    export_of("1 1", "1 3 F", "2 3"),
    export_of("1 1", "1 3 F", "2 3 F", Action.PAUSE, abandoned=True),
    WON,
]


def results():
    return [game["result"] for game in run("stats", "--json").objects[0]["recent"]]


@pytest.mark.parametrize("order", permutations(range(3)), ids=str)
@pytest.mark.parametrize("together", [True, False])
def test_the_copy_that_was_played_furthest_is_kept(order, together):
    texts = [COPIES[index] for index in order]
    for text in ["".join(texts)] if together else texts:
        assert run("import", "-", stdin=text).code == 0
    assert results() == ["won"]
    assert run("export", "-").out == WON


def test_a_win_imported_over_the_game_on_screen_survives_a_new_board(home):
    with closing(Autosaver(home)) as autosaver:
        session = PlayerSession(autosaver)
        session.start(export.from_line(export_of("1 1").splitlines()[1]).record, 0)
        autosaver.flush()
        run("import", "-", stdin=WON)
        session.new_board(1, confirmed=True)
    assert results() == ["won"]


def test_the_last_game_is_the_one_played_last_whatever_the_clock():
    run(*WALL_OPTIONS, stdin="1 1\n1 5\n")
    with patch("time.time_ns", lambda: 10**18):
        run(*WALL_OPTIONS, stdin="1 1\n2 3\n")
    run("import", "-", stdin=WON)
    assert last_events() == [["open", 1, 1], ["open", 2, 3]]


def test_a_missing_file_or_a_closed_pipe_is_not_blamed_on_the_data_folder():
    assert run("import", "missing").err == "minewise: missing: no such file or directory\n"
    run("import", "-", stdin="".join(export_of("1 1", game_id=f"game{n}") for n in range(900)))
    with subprocess.Popen(
        [MINEWISE, "export", "-"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_importing_a_data_folder_adds_only_the_games_of_its_owner(home, monkeypatch):
    for folder, moves in ((home / "guests/one", "1 1\n2 3\n"), (home, "1 1\n1 5\n")):
        monkeypatch.setenv("MINEWISE_HOME", str(folder))
        run(*WALL_OPTIONS, stdin=moves)
    (home / "keys.toml").write_text('flag = "x"')
    (home / "minewise-unsaved-1.jsonl").write_text(WON)
    monkeypatch.setenv("MINEWISE_HOME", "other")
    assert run("import", home).code == 0
    assert results() == ["won", "won"]


@pytest.mark.parametrize("form", ["rawvf", pytest.param("evf", marks=needs_toollib)])
@pytest.mark.parametrize("moves", ["1 1\n1 3 F\n1 4 F\n1 5\n", "1 1\n2 3\n", "1 1\n"])
def test_a_replay_of_a_game_played_here_is_not_added_again(monkeypatch, form, moves):
    run(*WALL_OPTIONS, stdin=moves)
    run("export", "--game", "last", f"game.{form}")
    run("export", "history.jsonl")
    before = results()
    assert run("import", f"game.{form}").out.startswith("Imported 0 games; skipped 1")
    assert results() == before
    monkeypatch.setenv("MINEWISE_HOME", "other")
    run("import", f"game.{form}", "history.jsonl")
    assert results() == before


def test_a_different_game_on_the_same_board_is_added():
    run("import", "-", stdin=WON)
    for moves, player in ((("1 5", "1 1"), ""), (("1 1", "1 5"), "Ada")):
        text, _ = rawvf.write(game_on("..*.. ..*.. ..*..", *moves, player=player).record)
        assert run("import", "-", stdin=text).out.startswith("Imported 1 game")
