"""Benchmarks of a long session: CPU use while the clock runs, and memory over many games."""

import time

import psutil

from minewise.dealing.deal import deal, run_seed
from minewise.engine.record import Record
from tests.benchmarks.interface import megabytes, playing
from tests.benchmarks.report import Row
from tests.support.games import EXPERT, dealt
from tests.support.terminal import F2, Terminal, click


def idle_share():
    with playing(dealt(EXPERT, 1)) as terminal:
        process = psutil.Process(terminal.process.pid)
        terminal.read(0.6)
        before = sum(process.cpu_times()[:2])
        time.sleep(20)
        return (sum(process.cpu_times()[:2]) - before) / 20


def memory_over_games():
    """Each game is an opening, ten more cells, a mine and its verdict."""
    sizes = {}
    with Terminal("--level", "expert", "--seed", 1, board=EXPERT).wait_for("quit") as terminal:
        for games in range(1, 501):
            layout = deal(Record(EXPERT, seed=run_seed(1, games)), EXPERT.centre)
            safe = [cell for cell in range(0, EXPERT.cells, 31) if not layout.is_mine[cell]][:10]
            cells = [EXPERT.centre, *safe, layout.mines[0]]
            terminal.output = b""
            terminal.send(F2 + "".join(click(*terminal.at(cell)) for cell in cells))
            while b"You lost" not in terminal.output:
                assert terminal.process.isalive()
                terminal.chunks(0.03)
            if games in (100, 500):
                terminal.chunks(0.5)
                sizes[games] = megabytes(terminal)
    return sizes


def rows():
    share = idle_share()
    yield Row("CPU while the clock runs", f"{share:.2%}", "", "1%", share <= 0.01, "0.5%", share <= 0.005)
    sizes = memory_over_games()
    flat = sizes[500] < 1.05 * sizes[100]
    yield Row(
        "Memory after 500 games", f"{sizes[500]:.0f} MB", f"after 100, {sizes[100]:.0f} MB", "flat", flat
    )
