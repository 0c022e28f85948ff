"""The installed command on a real pty."""

import signal
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from minewise.engine.board import Board
from minewise.engine.record import Action
from tests.support.command import last_events, run
from tests.support.games import EXPERT, bot_game
from tests.support.terminal import (
    CTRL,
    ESCAPE,
    LEFT,
    MINEWISE,
    RIGHT,
    WALL_OPTIONS,
    Terminal,
    click,
    on_the_wall,
)


def test_a_whole_expert_game_in_one_write():
    played = bot_game(EXPERT, 1, lucky=True)
    with Terminal("--level", "expert", "--seed", 1, board=EXPERT).wait_for("quit") as terminal:
        buttons = {Action.OPEN: LEFT, Action.FLAG: RIGHT}
        terminal.send(
            "".join(click(*terminal.at(cell), buttons[action]) for _, action, cell, *_ in played.events)
        )
        terminal.wait_for("You won").send("q")
        assert terminal.exit_code() == 0
    assert last_events() == [[action, *EXPERT.place(cell)] for _, action, cell, *_ in played.events]


@pytest.mark.slow
def test_keys_and_clicks_keep_their_order():
    random = Random(1)
    burst = " "
    expected = [["open", 9, 16]]
    with Terminal("--level", "expert", "--seed", 1, board=EXPERT).wait_for("quit") as terminal:
        for cell in random.sample(range(30, 59), 25):
            burst += click(*terminal.at(cell), random.choice([RIGHT, CTRL])) + "lfk?\rf"
            row, column = EXPERT.place(cell)
            expected += [
                ["flag", row, column],
                ["flag", row, column + 1],
                ["pause"],
                ["flag", row - 1, column + 1],
            ]
        terminal.send(burst + "q")
        assert terminal.exit_code() == 0
    assert last_events() == [*expected, ["pause"]]


def saved_clicks(home):
    with closing(sqlite3.connect(home / "minewise.db")) as db:
        return db.execute("SELECT sum(clicks) FROM games").fetchone()[0]


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGTERM, signal.SIGHUP, signal.SIGKILL], ids=repr)
def test_the_game_is_resumed(home, ending):
    with on_the_wall(*WALL_OPTIONS) as terminal:
        terminal.send(click(*terminal.at(0)) + click(*terminal.at(2), RIGHT))
        terminal.wait_for(lambda: terminal.glyph(2) == "⚑")
        if ending is signal.SIGKILL:
            terminal.wait_for(lambda: saved_clicks(home) == 2)
        (terminal.send if isinstance(ending, str) else terminal.process.kill)(ending)
        terminal.exit_code()
        if ending not in (signal.SIGHUP, signal.SIGKILL):
            assert terminal.process.getecho()
            assert all(mode in terminal.output for mode in (b"\x1b[?1049l", b"\x1b[?1000l", b"\x1b[?25h"))
    with on_the_wall() as terminal:
        terminal.wait_for(terminal.shows_started_game)
        assert terminal.glyph(6) == "3"
        assert terminal.glyph(2) == "⚑"


def test_another_level_leaves_the_saved_game_waiting_on_the_home_screen():
    with on_the_wall(*WALL_OPTIONS) as terminal:
        terminal.send(click(*terminal.at(0)) + "q")
        terminal.exit_code()
    with Terminal("--level", "expert").wait_for("5x3/3 game is waiting") as terminal:
        terminal.send(" m")
        terminal.wait_for("Resume 5x3/3").send(click(*terminal.find("Resume 5x3/3")))
        terminal.wait_for(terminal.shows_started_game).send("q")
        assert "5x3/3" in terminal.text
        terminal.exit_code()
    with Terminal("--level", "expert") as terminal:
        terminal.wait_for(terminal.shows_started_game)
        assert "Expert" in terminal.text
    assert [game["result"] for game in run("stats", "--json").objects[0]["recent"]] == ["unfinished"] * 2


def test_a_failure_to_save_is_reported_and_the_game_continues(home):
    home.write_text("a file is in the way")
    with on_the_wall(*WALL_OPTIONS).wait_for("not being saved") as terminal:
        terminal.send(click(*terminal.at(0)) + click(*terminal.at(4)))
        terminal.wait_for("You won").send("Hsd")
        terminal.read(0.5)
        assert terminal.process.isalive()


def test_ctrl_z_pauses_and_the_screen_comes_back():
    with Terminal("--norc", "-i", command="bash", board=Board(5, 3, 3)) as shell:
        shell.send(f"{MINEWISE} {' '.join(WALL_OPTIONS)}\n")
        shell.wait_for("quit").send(click(*shell.at(0)) + "\x1a")
        shell.wait_for("Stopped").screen.reset()
        shell.send("fg\n")
        shell.wait_for("Paused").wait_for("quit")
        assert shell.glyph(6) == " "
        shell.send("p")
        shell.wait_for(lambda: shell.glyph(6) == "3").send("q")


def test_an_empty_no_color_is_ignored():
    with on_the_wall(*WALL_OPTIONS, variables={"NO_COLOR": ""}) as terminal:
        colour = terminal.char(0).bg
    with on_the_wall(*WALL_OPTIONS) as terminal:
        assert terminal.char(0).bg == colour


def test_without_colour():
    with on_the_wall(*WALL_OPTIONS, variables={"NO_COLOR": "1"}) as terminal:
        terminal.send(click(*terminal.at(0)) + "\t")
        terminal.wait_for(lambda: "[ A^]" in terminal.text)
        assert terminal.glyph(0) == "·"
        assert terminal.glyph(4) == "■"
        terminal.send("\x10")
        x, y = terminal.wait_for("Menu: every").find("Menu: every")
        terminal.wait_for(lambda: terminal.screen.buffer[y][x].underscore).send("custom")
        terminal.wait_for(lambda: "New game: choose" in terminal.screen.display[y]).send("\r")
        terminal.wait_for("Level").send(ESCAPE)
        assert b"38;2;" not in terminal.output
        assert b"38;5;" not in terminal.output


def test_watch_and_drill():
    run(*WALL_OPTIONS, stdin="1 1\n2 3\n")
    run("export", "--game", "last", "game.rawvf")
    for arguments, words in (
        (["watch", Path("game.rawvf")], "could be seen"),
        (["drill"], "From your games"),
    ):
        with Terminal(*arguments).wait_for(words) as terminal:
            terminal.send(ESCAPE)
            assert terminal.exit_code() == 0
