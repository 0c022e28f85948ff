"""The public Python interface."""

import subprocess
import sys

import pytest

from minewise import api
from tests.support.command import run


def test_the_public_names_are_unchanged():
    assert api.__all__ == ["Cell", "Game", "Hint", "MinewiseError", "Odds", "View", "hint", "odds"]


def test_importing_the_api_does_not_import_textual():
    check = "import sys, minewise.api; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_seed_gives_the_same_board_as_on_the_command_line():
    (board,) = run("generate", "--seed", 3, "--json").objects
    seeded = api.Game(seed=3)
    supplied = api.Game.from_rows(board["rows"])
    assert seeded.open(*board["start"]) == supplied.open(*board["start"])
    assert seeded.view == supplied.view


@pytest.mark.parametrize(
    "invalid_call",
    [
        lambda: api.Game("hard"),
        lambda: api.Game((3, 3, 9)),
        lambda: api.Game(first_click="safe", no_guess=True),
        lambda: api.Game().open(0, 1),
        lambda: api.odds(api.View(["3."], 1)),
        lambda: api.odds(api.View(["1.", "."], 1)),
    ],
)
def test_invalid_arguments_raise_minewise_error(invalid_call):
    with pytest.raises(api.MinewiseError):
        invalid_call()
