"""The installed command on a real pty. A time ends when the output that shows the result has arrived."""

import sys
import time
from pathlib import Path
from statistics import median

import psutil

from minewise.dealing.deal import deal, run_seed
from minewise.engine.board import Board
from minewise.engine.game import Game
from minewise.engine.record import Action, Event, Record
from tests.benchmarks.report import Row, percentile, under, within
from tests.support.games import EXPERT, bot_game, dealt, is_safe_and_covered
from tests.support.terminal import F2, Terminal, click

LAUNCHES = 21
HUGE = Board(255, 255, 13_000)
SMALL, WIDE = (80, 24), (160, 48)
HOME, PAGE_UP = "\x1b[H", "\x1b[5~"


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
            first, last = game.char(0).bg, game.char(EXPERT.cells - 1).bg
            return (
                "quit" in game.text and "Expert" in game.text and first == last != game.screen.buffer[9][0].bg
            )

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
    floor = "1a2130"
    return reply(
        terminal,
        click(*terminal.at(cell)),
        lambda: terminal.glyph(cell) == number and terminal.char(cell).bg == floor,
    )


def click_times(board, peer):
    """Clicks on the corner's covered cells, each followed by a key press in the peer."""
    game, clicks, presses = dealt(board, 1), [], []
    with playing(game, peer.size) as terminal:
        game.apply(Event(0, Action.OPEN, board.centre))
        for cell in (board.cell_at(row, column) for row in range(1, 15) for column in range(1, 31)):
            if is_safe_and_covered(game, cell) and len(clicks) < 120:
                clicks.append(opening_time(terminal, game, cell))
                before = peer.screen.display[0]
                presses.append(reply(peer, "x", lambda before=before: peer.screen.display[0] != before))
    return median(clicks), median(presses)


def clicks_with_odds(seed):
    played = bot_game(EXPERT, seed, lucky=True)
    game, times = Game(played.header), []
    with playing(game) as terminal:
        game.apply(played.events[0])
        terminal.send("oo")
        terminal.wait_for("Odds")
        for event in played.events[1:]:
            if event.action is Action.OPEN:
                times.append(opening_time(terminal, game, event.cell))
        terminal.wait_for("You won")
        return times, psutil.Process(terminal.process.pid).memory_info().rss / 1e6


def idle_share():
    with playing(dealt(EXPERT, 1)) as terminal:
        process = psutil.Process(terminal.process.pid)
        terminal.read(0.6)
        before = sum(process.cpu_times()[:2])
        time.sleep(20)
        return (sum(process.cpu_times()[:2]) - before) / 20


def flood():
    with Terminal("--width", 255, "--height", 255, "--mines", 1, "--seed", 1).wait_for("quit") as terminal:
        terminal.read(0.3)
        return reply(terminal, click(40, 10), "You won", 0.2)


def memory_over_games():
    """Each game is an opening, ten more cells, a mine and its verdict."""
    sizes = {}
    with Terminal("--level", "expert", "--seed", 1, board=EXPERT).wait_for("quit") as terminal:
        for games in range(1, 501):
            layout = deal(Record(EXPERT, seed=run_seed(1, games)), EXPERT.centre)
            safe = [cell for cell in range(0, EXPERT.cells, 31) if not layout.is_mine[cell]][:10]
            cells, terminal.output = [EXPERT.centre, *safe, layout.mines[0]], b""
            terminal.send(F2 + "".join(click(*terminal.at(cell)) for cell in cells))
            while b"You lost" not in terminal.output:
                assert terminal.process.isalive()
                terminal.chunks(0.03)
            if games in (100, 500):
                terminal.chunks(0.5)
                sizes[games] = psutil.Process(terminal.process.pid).memory_info().rss / 1e6
    return sizes


def rows():
    launch_expert(), launch_empty()
    for size, where in ((WIDE, ", with the side panel"), (SMALL, "")):
        ours, empty = zip(*((launch_expert(size), launch_empty(size)) for _ in range(LAUNCHES)), strict=True)
        yield within(
            f"Launch to a drawn Expert board{where}", median(ours), median(empty), "an empty Textual app", 1.3
        )
        with empty_app(size).wait_for("presses") as peer:
            expert, press = click_times(EXPERT, peer)
        yield within(f"Click to paint, median{where}", expert, press, "a key press in that app", 2)
    with empty_app().wait_for("presses") as peer:
        huge, _ = click_times(HUGE, peer)
    yield within("Click to paint on 255x255", huge, expert, "Expert", 2)
    games = [clicks_with_odds(seed) for seed in (1, 2, 3)]
    times = [one for times, _ in games for one in times]
    yield under(
        f"Click to paint with odds shown, 99th percentile of {len(times)}", percentile(times, 0.99), 0.016
    )
    memory = max(size for _, size in games)
    yield Row("Memory after an Expert game with odds", f"{memory:.0f} MB", "", "60 MB", memory < 60)
    yield under("Flood of 255x255 with one mine", median(flood() for _ in range(3)), 0.3)
    share = idle_share()
    yield Row("CPU while the clock runs", f"{share:.2%}", "", "1%", share <= 0.01)
    sizes = memory_over_games()
    flat = sizes[500] < 1.05 * sizes[100]
    yield Row(
        "Memory after 500 games", f"{sizes[500]:.0f} MB", f"after 100, {sizes[100]:.0f} MB", "flat", flat
    )
