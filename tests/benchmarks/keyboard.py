"""The key presses that a scripted player needs to win no-guess Expert boards, in a real terminal."""

from contextlib import closing
from statistics import median

from minewise.storage.autosaver import Autosaver
from tests.benchmarks.report import QUICK, Row, new_home
from tests.support.games import EXPERT
from tests.support.terminal import Terminal
from tests.support.typist import STANDARD, VIM, winning_keys

GAMES = 3 if QUICK else 15
LIMIT = 300
TARGET = 255


def presses_to_win(seed, key_set, keys):
    """Send a whole game in one burst, which is won only if no key is dropped or reordered."""
    presses = winning_keys(EXPERT, seed, keys)
    with new_home() as home:
        with closing(Autosaver(home)) as autosaver:
            autosaver.set_settings({"key_set": key_set})
        with Terminal("--level", "expert", "--no-guess", "--seed", seed).wait_for("quit") as terminal:
            terminal.send("".join(presses))
            terminal.wait_for("You won")
    return len(presses)


def rows():
    for key_set, keys in (("standard", STANDARD), ("vim", VIM)):
        presses = median(presses_to_win(seed, key_set, keys) for seed in range(GAMES))
        measure = f"Presses for a no-guess Expert win, {key_set} keys, median of {GAMES}"
        yield Row(measure, f"{presses:g}", "", str(LIMIT), presses <= LIMIT, str(TARGET), presses <= TARGET)
