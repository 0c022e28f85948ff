"""Plain mode, played through stdin and stdout."""

from pathlib import Path

import pytest

from minewise.plain import INSTRUCTIONS
from tests.support.command import run
from tests.support.terminal import Terminal


def play(*moves, rows="..*..\n..*..\n..*..\n"):
    """Play moves on a board, check that the run is clean and all ASCII, and return its output."""
    Path("board.txt").write_text(rows)
    result = run("--board", "board.txt", stdin="".join(f"{move}\n" for move in moves))
    assert result.code == 0
    assert result.err == ""
    assert result.out.isascii() is True
    return result.out


def test_plain_mode_is_used_without_a_terminal_and_exits_quietly_at_the_end_of_input():
    result = run()
    assert result.code == 0
    assert result.err == ""
    assert "8x8 with 8 mines" in result.out


def test_a_win_and_a_loss_are_announced_and_recorded():
    *_, row, _, move, _, verdict, last = play("1 1", "1,5").splitlines()
    assert row == "3  0 2 M 2 0"
    assert move.startswith("Opened 6 cells: row 1, column 4 is 2;")
    assert verdict.startswith("A clean win")
    assert last == "You won!"
    *_, verdict, last = play("1\t1", "2 3").splitlines()
    assert verdict.startswith("The mine at (2,3) could be seen.")
    assert last == "You lost."
    assert run("stats", "--json").objects[0].items() >= {"games": 2, "won": 1}.items()


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (["1 1 f"], "Flag set at row 1, column 1"),
        (["1 1 F", "1 1 F"], "already set"),
        (["1 1 F", "1 1 u"], "Flag removed"),
        (["1 1", "1 1 F"], "cannot go on an open cell"),
        (["1 1 F", "1 2 F", "1 3 F", "1 4 F"], "flags are used up"),
        (["1 1 F", "1 1"], "1  0 2 . . ."),
        (["1 1", "hint"], "is safe. Open ("),
    ],
)
def test_each_move_reports_its_effect(moves, expected):
    assert expected in play(*moves, "q")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("", "a row and a column"),
        ("4 1", "rows go from 1 to 3"),
        ("1 \xb2", "whole number"),
        ("1 1 X", "F, U or C"),
    ],
)
def test_invalid_input_is_explained_and_does_not_count_as_a_click(line, reason):
    out = play(line, "1 1", "1 5")
    assert reason in out
    assert out.count(INSTRUCTIONS) == 2
    assert "Clicks 2" in out


def test_a_chord_opens_the_remaining_neighbours():
    assert play("1 2", "1 1 F", "1 2 C", rows="*..\n...\n").endswith("You won!\n")


def test_a_large_board_is_aligned():
    lines = run("--width", 120, "--height", 12, "--mines", 5).out.splitlines()
    assert len({len(line) for line in lines if len(line) > 100}) == 1


def test_an_ordinary_board_is_offered_when_dealing_fails():
    out = run("--width", 3, "--height", 3, "--mines", 4, "--no-guess", stdin="2 2\ny\n").out
    assert "ordinary board" in out
    assert "2  . 4 ." in out


@pytest.mark.parametrize(("flags", "clears"), [([], True), (["--no-clear"], False)])
def test_a_terminal_is_cleared_between_moves_unless_no_clear_is_given(flags, clears):
    with Terminal("--plain", *flags).wait_for("Your move") as terminal:
        terminal.send("1 1 F\n")
        terminal.wait_for("Flag set").send("\x03")
        assert terminal.exit_code() == 130
        assert (b"\x1b[2J" in terminal.output) == clears


def test_a_hint_marks_the_game_as_assisted_unless_it_comes_before_the_first_move():
    play("hint", "1 1", "1 5")
    play("1 1", "hint", "1 5")
    assert [game["result"] for game in run("stats", "--json").objects[0]["recent"]] == ["assisted", "won"]
