import subprocess
import sys

import pytest

from minewise import api
from tests.support.command import run


def test_what_is_public():
    assert api.__all__ == ["Cell", "Game", "Hint", "MinewiseError", "Odds", "View", "hint", "odds"]


def test_importing_it_does_not_import_textual():
    check = "import sys, minewise.api; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_seed_means_the_same_as_on_the_command_line():
    (board,) = run("generate", "--seed", 3, "--json").objects
    seeded = api.Game(seed=3)
    supplied = api.Game.from_rows(board["rows"])
    assert seeded.open(*board["start"]) == supplied.open(*board["start"])
    assert seeded.view == supplied.view


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: api.Game("hard"),
        lambda: api.Game((3, 3, 9)),
        lambda: api.Game(first_click="safe", no_guess=True),
        lambda: api.Game().open(0, 1),
        lambda: api.odds(api.View(["3."], 1)),
        lambda: api.odds(api.View(["1.", "."], 1)),
    ],
)
def test_mistakes_raise_our_error(mistake):
    with pytest.raises(api.MinewiseError):
        mistake()
