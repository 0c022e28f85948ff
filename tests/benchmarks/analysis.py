"""Benchmarks of the analysis board: edits compared with clicks, and memory on the largest board."""

from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from minewise.engine.layout import Layout
from minewise.formats import mine
from tests.benchmarks.interface import HOME, PAGE_UP, click_times, colour, megabytes, reply
from tests.benchmarks.large import HUGE, clairvoyant_game
from tests.benchmarks.report import Row, new_home, within
from tests.support.games import EXPERT, bot_game, openings
from tests.support.terminal import Terminal


def edit_time(folder):
    """Typing the numbers of a game's second half into its first, each with the analysis that follows."""
    game = bot_game(EXPERT, 3, lucky=True)
    views = [view for view, _ in openings(game)]
    view = views[len(views) // 2]
    times = []
    (path := folder / "half.mine").write_text(mine.write(view))
    with Terminal("edit", path, board=EXPERT).wait_for("certain") as terminal:
        for cell, face in enumerate(view.faces):
            number = game.layout.numbers[cell]
            if face == 9 and number and not game.layout.is_mine[cell]:
                typed = str(number)
                times.append(
                    reply(
                        terminal,
                        typed,
                        lambda c=cell, t=typed: (
                            terminal.glyph(c) == t and terminal.char(c).bg != colour("cursor")
                        ),
                    )
                )
            else:
                terminal.send("l" if (cell + 1) % EXPERT.width else "\r")
            terminal.read(0.03)
    return median(times)


def sparse_partial_position(folder):
    """Return the peak memory while thousands of lone numbers are analysed."""
    layout = Layout.of(255, 255, Random(1).sample(range(255 * 255), 13_000))
    shown = (not layout.is_mine[n] and n % 255 % 3 == 1 and n // 255 % 3 == 1 for n in range(255 * 255))
    rows = layout.board.rows(
        "".join(str(n) if is_open else "H" for n, is_open in zip(layout.numbers, shown, strict=True))
    )
    (path := folder / "sparse.mine").write_text("\n".join(["255x255x13000", *rows]))
    with Terminal("edit", path).wait_for("exit") as terminal:
        process = psutil.Process(terminal.process.pid)
        most = 0
        while "oo large" not in terminal.text and "certain" not in terminal.text:
            most = max(most, process.memory_info().rss)
            terminal.read(0.02)
        return max(most, process.memory_info().rss) / 1e6


def editing_memory(folder):
    """Return the peak memory while 100 numbers are typed into a half-played game on the largest board."""
    game = clairvoyant_game(HUGE, reversed(range(HUGE.cells)), 15_000)
    (path := folder / "huge.mine").write_text(mine.write(game.view))
    with Terminal("edit", path).wait_for("exit") as terminal:
        terminal.send(HOME + PAGE_UP)
        most = 0
        for number in game.layout.numbers[:100]:
            terminal.send(str(number))
            terminal.read(0.3)
            most = max(most, megabytes(terminal))
        return most


def rows():
    with TemporaryDirectory() as folder, new_home():
        memory = editing_memory(Path(folder))
    yield Row(
        "Memory while editing 255x255, after 100 keys",
        f"{memory:.0f} MB",
        "",
        "200 MB",
        memory < 200,
        "120 MB",
        memory < 120,
    )
    with TemporaryDirectory() as folder:
        click, _ = click_times()
        yield within("An edit to paint, median", edit_time(Path(folder)), click, "a click in the game", 1.5)
        with new_home():
            memory = sparse_partial_position(Path(folder))
    yield Row(
        "Memory while analysing sparse clues on 255x255", f"{memory:.0f} MB", "", "200 MB", memory < 200
    )
