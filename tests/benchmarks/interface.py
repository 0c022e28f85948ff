"""The installed command on a real pty. A time ends when the output that shows the result has arrived."""

import sys
import time
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from statistics import median

import psutil

from minewise.display.colours import COLOURS
from minewise.engine.game import Game
from minewise.engine.record import Action, Event
from tests.benchmarks.report import QUICK, Row, new_home, percentile, within
from tests.support.games import EXPERT, bot_game, dealt, is_safe_and_covered
from tests.support.terminal import ESCAPE, Terminal, click

LAUNCHES = 7 if QUICK else 61
CLICKS = 50 if QUICK else 120
GAMES_WITH_ODDS = (1,) if QUICK else (1, 2, 3)
SMALL = (80, 24)
WIDE = (160, 48)
HOME = "\x1b[H"
PAGE_UP = "\x1b[5~"


def colour(name):
    return COLOURS["truecolor"]["dark"][name].removeprefix("#")


def time_until(terminal, wanted, began, quiet=0.02):
    """The emulator is slow, so it reads the output only once that has stopped."""
    ended = None
    while ended is None:
        assert time.perf_counter() - began < 30, f"never saw {wanted!r} on:\n{terminal.text}"
        for moment, data in terminal.chunks(quiet):
            terminal.feed(data)
            ended = ended or (moment if terminal.shows(wanted) else None)
    return ended - began


def reply(terminal, keys, wanted, quiet=0.02):
    began = time.perf_counter()
    terminal.send(keys)
    return time_until(terminal, wanted, began, quiet)


def empty_app(size=SMALL):
    script = Path(__file__).with_name("empty_app.py")
    return Terminal(script, command=sys.executable, size=size, variables={"TEXTUAL_FPS": "240"})


def launch_expert(size=SMALL, **variables):
    with Terminal("--level", "expert", board=EXPERT, size=size, variables=variables) as game:

        def drawn():
            last = game.char(EXPERT.cells - 1).bg
            return "quit" in game.text and "Expert" in game.text and last == colour("tile")

        return time_until(game, drawn, game.began, 0.15)


def launch_empty(size=SMALL):
    with empty_app(size) as app:
        return time_until(app, "presses: 0", app.began, 0.15)


def playing(game, window=SMALL, options=()):
    """A terminal on the board of this game, scrolled to its first corner."""
    board = game.board
    size = "--width", board.width, "--height", board.height, "--mines", board.mines
    terminal = Terminal(
        *size, *options, "--seed", game.header.seed.split("/")[0], board=board, size=window
    ).wait_for("quit")
    terminal.send(" " + HOME + PAGE_UP)
    terminal.read(0.3)
    return terminal


def opening_time(terminal, game, cell):
    game.apply(Event(0, Action.OPEN, cell))
    number = str(game.faces[cell] or " ")
    floor = colour("open-area")  # An open cell under the pointer.
    return reply(
        terminal,
        click(*terminal.at(cell)),
        lambda: terminal.glyph(cell) == number and terminal.char(cell).bg == floor,
    )


def corner_clicks(game, terminal):
    """The times of clicks on the covered cells of the first corner. Each is made as its time is asked for."""
    for cell in (game.board.cell_at(row, column) for row in range(1, 15) for column in range(1, 31)):
        if is_safe_and_covered(game, cell):
            yield opening_time(terminal, game, cell)


def key_presses(peer):
    while True:
        before = peer.screen.display[0]
        yield reply(peer, "x", lambda before=before: peer.screen.display[0] != before)


def by_turns(ours, theirs):
    """Return the medians of two series of times, measured alternately so that both meet the same noise."""
    return tuple(map(median, zip(*islice(zip(ours, theirs, strict=False), CLICKS), strict=True)))


@contextmanager
def new_game_clicks(board, size=SMALL):
    game = dealt(board, 1)
    with new_home(), playing(game, size) as terminal:
        game.apply(Event(0, Action.OPEN, board.centre))
        yield corner_clicks(game, terminal)


def click_times(size=SMALL):
    """The median click on Expert, and the median key press in the empty app."""
    with empty_app(size).wait_for("presses") as peer, new_game_clicks(EXPERT, size) as clicks:
        return by_turns(clicks, key_presses(peer))


def clicks_with_odds(seed):
    """Return the click times of a whole game, the peer's key press times, and the final memory in MB."""
    played = bot_game(EXPERT, seed, lucky=True)
    game = Game(played.header)
    cells = [one.cell for one in played.events if one.action is Action.OPEN]
    with empty_app().wait_for("presses") as peer, playing(game) as terminal:
        game.apply(played.events[0])
        terminal.send("oo")
        terminal.wait_for("Odds")
        times = zip(
            (opening_time(terminal, game, cell) for cell in cells[1:]), key_presses(peer), strict=False
        )
        clicks, presses = zip(*times, strict=True)
        terminal.wait_for("You won")
        return clicks, presses, megabytes(terminal)


def megabytes(terminal):
    return psutil.Process(terminal.process.pid).memory_info().rss / 1e6


def launch_output():
    """Compare what a launch writes with the one full frame that closing a dialog repaints."""
    with Terminal("--level", "expert").wait_for("quit") as terminal:
        terminal.read(1)
        launch = len(terminal.output)
        terminal.send("?")
        terminal.wait_for("close").read(1)
        before = len(terminal.output)
        terminal.send(ESCAPE)
        terminal.read(1)
        frame = max(terminal.output[before:].split(b"\x1b[1;1H"), key=len)
    ratio = launch / len(frame)
    beside = f"one full frame, {len(frame) / 1000:.1f} kB"
    result = f"{ratio:.2f}x ({launch / 1000:.1f} kB)"
    return Row(
        "Output until the launch is at rest", result, beside, "1.5x", ratio <= 1.5, "1.1x", ratio <= 1.1
    )


def rows():
    launch_expert(), launch_empty()
    for size, where in ((SMALL, ""), (WIDE, ", at 160x48"))[: 1 if QUICK else 2]:
        ours, empty = zip(*((launch_expert(size), launch_empty(size)) for _ in range(LAUNCHES)), strict=True)
        measure = f"Launch to a drawn Expert board{where}"
        yield within(measure, median(ours), median(empty), "an empty Textual app", 1.5, 1.25)
        clicks = click_times(size)
        yield within(f"Click to paint, median{where}", *clicks, "a key press in that app", 2.5, 1.7)
    yield launch_output()
    clicks, presses, sizes = zip(*map(clicks_with_odds, GAMES_WITH_ODDS), strict=True)
    clicks = [*chain(*clicks)]
    presses = [*chain(*presses)]
    measure = f"Click to paint with odds shown, 95th percentile of {len(clicks)}"
    yield within(measure, percentile(clicks, 0.95), median(presses), "that key press", 4, 2.5)
    yield Row("Memory after an Expert game with odds", f"{max(sizes):.0f} MB", "", "60 MB", max(sizes) < 60)
