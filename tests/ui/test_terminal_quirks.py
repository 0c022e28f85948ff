"""The installed command on a real pty, with the input and the circumstances that terminals really bring."""

import shlex
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from minewise.engine.board import Board
from minewise.formats import files
from tests.support.command import last_events, last_game, run
from tests.support.terminal import ESCAPE, MINEWISE, WALL_OPTIONS, Terminal, click, down, on_the_wall, up

COMMAND = shlex.join([MINEWISE, *WALL_OPTIONS])
SHIFT = "\x1b[57441;2u"
SHIFT_R = "\x1b[114:82;2;82u"


def events_after(sent):
    """Send input to a started game, and return the result. `sent` gives the input for the place of a mine."""
    with on_the_wall(*WALL_OPTIONS) as terminal:
        data = sent(*terminal.at(7))
        terminal.send(click(*terminal.at(0)))
        terminal.send(data)
        terminal.send("q")
        assert terminal.exit_code() == 0
        assert b"?1016h" not in terminal.output
    first, *events, last = last_events()
    assert first == ["open", 1, 1]
    assert last == ["pause"]
    return events


def test_stray_input_makes_no_move_and_ends_nothing():
    def stray(x, y):
        text = click(x, y, 128) + click(x, y, 129) + "\x1b[?2048;2$y\x1b[48;0;0;0;0t\x1b[48;24;80;0;0t"
        text += f"\x1b[<35;{x + 1};{y + 1}M\x1bP>|a terminal\x1b\\\x1b "
        return text.encode() + b"\x1b[MC\x8f+\xff\xfe"

    assert events_after(stray) == []


@pytest.mark.parametrize("release", [up(-9, -9), ""])
def test_a_press_dragged_out_of_the_window_opens_nothing(release):
    assert events_after(lambda x, y: down(x, y) + release + down(x, y, 35)) == [["open"]]


def test_a_legacy_click_works_and_the_better_protocol_is_asked_for_again():
    with on_the_wall(*WALL_OPTIONS) as terminal:
        asked = terminal.output.count(b"?1006h")
        place = bytes(part + 33 for part in terminal.at(0))
        terminal.send(b"\x1b[M " + place + b"\x1b[M#" + place)
        terminal.wait_for(lambda: terminal.glyph(6) == "3")
        assert terminal.output.count(b"?1006h") > asked


@pytest.mark.parametrize("key", ["F", "\u0430", "\u0410", "\x1b[102;65;70u", "\x1b[966::102;;966u"])
def test_f_flags_under_caps_lock_and_other_layouts(key):
    assert events_after(lambda x, y: f"ll{key}") == [["flag", 1, 3]]


def test_a_letter_that_is_not_a_command_is_explained():
    with on_the_wall(*WALL_OPTIONS) as terminal:
        terminal.send("φ")
        assert terminal.wait_for("That key typed φ").process.isalive()


def test_shift_does_not_cancel_a_question():
    with on_the_wall(*WALL_OPTIONS) as terminal:
        terminal.send(click(*terminal.at(0)) + SHIFT + SHIFT_R)
        terminal.wait_for("Press R again").send(SHIFT + SHIFT_R)
        assert terminal.wait_for("marked ◎").glyph(6) == " "


@pytest.mark.parametrize("redirection", ["2>log", "2>&-"])
def test_stderr_may_go_elsewhere(redirection):
    with on_the_wall("-c", f"{COMMAND} {redirection}", command="sh") as terminal:
        terminal.send("q")
        assert terminal.exit_code() == 0
    assert not any(log.read_text("utf-8") for log in Path().glob("log"))


@pytest.mark.parametrize(
    ("rest", "code", "message"),
    [
        ("<&-", 1, "minewise: standard input is closed\n"),
        (">&-", 1, "minewise: standard output is closed\n"),
        ("stats >&-", 1, "minewise: standard output is closed\n"),
        ("drill <&- >&-", 2, "minewise: this command needs a terminal\n"),
        ("convert 5x3n3:u2108 board.mbf <&- >&- 2>&-", 0, ""),
    ],
)
def test_closed_streams(rest, code, message):
    result = subprocess.run(f"{MINEWISE} {rest}", shell=True, input="", capture_output=True, text=True)
    assert result.returncode == code
    assert result.stderr == message


@pytest.mark.parametrize("module", ["click", "minewise.cli.play", "textual", "textual.drivers.linux_driver"])
def test_ctrl_c_during_the_launch(module):
    Path("sitecustomize.py").write_text(
        "import signal, sys\n"
        f"sys.addaudithook(lambda name, details: name == 'import' and details[0] == {module!r} "
        "and signal.raise_signal(signal.SIGINT))"
    )
    with Terminal(variables={"PYTHONPATH": str(Path.cwd())}) as terminal:
        assert terminal.exit_code() == 130
        assert terminal.text.strip() == ""


@pytest.mark.parametrize(
    "variables", [{"LC_ALL": "C"}, {"PYTHONIOENCODING": "ascii"}, {"PYTHONIOENCODING": "latin-1"}], ids=str
)
def test_a_terminal_without_unicode_gets_ascii(variables):
    with on_the_wall(*WALL_OPTIONS, variables=variables) as terminal:
        assert terminal.output.isascii() is True
        assert terminal.glyph(0) == "#"
        assert "??" not in terminal.text


@pytest.mark.parametrize(("term", "true_colour"), [("xterm", True), ("tmux-256color", False)])
def test_xterm_gets_all_its_colours(term, true_colour):
    variables = {"TERM": term, "XTERM_VERSION": "XTerm(379)"}
    with on_the_wall(
        "-u", "COLORTERM", MINEWISE, *WALL_OPTIONS, command="env", variables=variables
    ) as terminal:
        assert (b"48;2;" in terminal.output) is true_colour


def stop_for_a_while(terminal, stop):
    """Returns how long the process has been away, at the least, in milliseconds."""
    process = psutil.Process(terminal.process.pid)
    process.send_signal(stop)
    terminal.wait_for(lambda: process.status() == psutil.STATUS_STOPPED)
    began = time.monotonic()
    time.sleep(1)
    away = time.monotonic() - began
    process.resume()
    return away * 1000


@pytest.mark.parametrize("stop", [signal.SIGTSTP, signal.SIGSTOP])
def test_time_suspended_is_not_on_the_clock(stop):
    with on_the_wall(*WALL_OPTIONS) as terminal:
        began = time.monotonic()
        terminal.send(click(*terminal.at(0)))
        away = stop_for_a_while(terminal.wait_for(lambda: terminal.glyph(6) == "3"), stop)
        terminal.wait_for("Paused").send("p" + click(*terminal.at(4)))
        terminal.wait_for("You won").send("q")
        passed = (time.monotonic() - began) * 1000
        assert terminal.exit_code() == 0
        assert terminal.process.getecho()
    assert last_game()["events"][-1][0] <= passed - away


def test_time_suspended_is_not_on_the_clock_in_plain_mode():
    with Terminal("--plain", *WALL_OPTIONS).wait_for("Your move") as terminal:
        began = time.monotonic()
        terminal.send("1 1\n")
        away = stop_for_a_while(terminal.wait_for("0 3"), signal.SIGSTOP)
        terminal.send("1 5\n")
        terminal.wait_for("You won")
        passed = (time.monotonic() - began) * 1000
        terminal.exit_code()
    assert last_game()["events"][-1][0] <= passed - away


def test_ctrl_z_under_a_parent_then_bg_and_fg():
    with Terminal("--norc", "-i", command="bash", board=Board(5, 3, 3)) as shell:
        shell.send(f"sh -c '{COMMAND}; true'\n")
        shell.wait_for("quit").send(click(*shell.at(0)) + "\x1a")
        shell.wait_for("Stopped").screen.reset()
        shell.send("bg; sleep 0.3; fg\n")
        shell.wait_for("Paused").send("p")
        assert shell.wait_for(lambda: shell.glyph(6) == "3").process.isalive()


def test_a_long_share_code_is_shown_whole_and_can_be_saved():
    Path("board.txt").write_text(run("generate", "--width", 60, "--height", 40, "--mines", 900).out)
    rows = files.read("board.txt").layout.rows
    with Terminal("--board", "board.txt").wait_for("quit") as terminal:
        terminal.send("c\x03")
        shown = terminal.wait_for("offered to the clipboard").text.partition("MW1")[2].partition("It was")[0]
        assert len(shown) > 300
        assert "copied" not in terminal.text
        assert files.read(f"MW1{shown}".strip()).layout.rows == rows
        terminal.send("k\r")
        (saved,) = terminal.wait_for("Saved as") and Path().glob("minewise-*.txt")
        assert files.read(str(saved)).layout.rows == rows
        terminal.send(ESCAPE)
        terminal.wait_for(lambda: "Copy the code" not in terminal.text).send("n" + "\t" * 6 + "\x16")
        assert "MW1" not in terminal.wait_for("Paste with").text


def test_with_16_colours_nothing_is_bold():
    with on_the_wall(*WALL_OPTIONS, variables={"TERM": "xterm", "COLORTERM": ""}) as terminal:
        terminal.send("\x1b[H ")
        terminal.wait_for(lambda: terminal.glyph(1) == "2")
        assert not any(char.bold for line in terminal.screen.buffer.values() for char in line.values())
