"""Large boards and long games, beside the same thing on Expert."""

import subprocess
from collections import deque
from contextlib import closing
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median

from minewise.engine.board import Board
from minewise.engine.record import Action, Event
from minewise.formats import export
from minewise.session.active_game import ActiveGame
from minewise.session.post_game_message import post_game_message
from minewise.storage.autosaver import Autosaver
from minewise.storage.settings import Settings
from tests.benchmarks.interface import HOME, PAGE_UP, by_turns, corner_clicks, new_game_clicks, playing, reply
from tests.benchmarks.report import QUICK, new_home, timed, under, within
from tests.support.games import EXPERT, dealt, is_safe_and_covered
from tests.support.terminal import MINEWISE, Terminal, click

LARGE = Board(70, 70, 1000)
HUGE = Board(255, 255, 13_000)
DENSE = Board(255, 255, 20_000)
LONG_GAME_MOVES = 25_000
ROUNDS = 1 if QUICK else 5
LEFT_ARROW = "\x1b[D"
RIGHT_ARROW = "\x1b[C"
END = "\x1b[F"


def clairvoyant_game(board, cells, moves=None):
    """Open the safe cells among these in order, whether or not they can be proved safe."""
    game = dealt(board, 1)
    for cell in (board.centre, *cells):
        if len(game.events) != moves and is_safe_and_covered(game, cell):
            game.apply(Event(300 * len(game.events), Action.OPEN, cell))
    return game


def spreading_game(board, seed):
    """Open the safe cells in the order in which they are reached, whether or not they can be proved safe."""
    game = dealt(board, seed)
    reached = deque([board.centre])
    while not game.over:
        cell = (
            reached.popleft()
            if reached
            else next(filter(partial(is_safe_and_covered, game), range(board.cells)))
        )
        if not game.started or is_safe_and_covered(game, cell):
            for opened in game.apply(Event(300 * len(game.events), Action.OPEN, cell)):
                reached += board.neighbours(opened)
    return game


def exported(path, games):
    entries = [export.Entry(replace(game.record, id=str(n))) for n, game in enumerate(games)]
    path.write_text(export.write(entries))
    return path


def review_time(path):
    return timed(lambda: subprocess.run([MINEWISE, "review", path], check=True, capture_output=True))


def steps(terminal, key):
    while True:
        before = terminal.screen.display[0]
        yield reply(terminal, key, lambda before=before: terminal.screen.display[0] != before)


def step_times(path):
    """Time steps back and forward alternately, near the end of a game."""
    with Terminal("watch", path).wait_for("exit") as terminal:
        terminal.send(END + LEFT_ARROW)
        terminal.read(0.3)
        return by_turns(steps(terminal, LEFT_ARROW), steps(terminal, RIGHT_ARROW))


def long_game_clicks(game):
    """Time clicks in a resumed game, with saving on."""
    with new_game_clicks(EXPERT) as expert, new_home() as home:
        with closing(Autosaver(home)) as autosaver:
            ActiveGame(game.record, autosaver).save()
        with Terminal(board=game.board).wait_for("quit") as terminal:
            terminal.send(HOME + PAGE_UP)
            terminal.read(0.3)
            return by_turns(corner_clicks(game, terminal), expert)


def losing_clicks():
    for seed in range(2 + ROUNDS):
        game = dealt(DENSE, seed)
        with new_home(), playing(game) as terminal:
            yield reply(terminal, click(*terminal.at(game.layout.mines[0])), "You lost")


def flood():
    with Terminal("--width", 255, "--height", 255, "--mines", 1, "--seed", 1).wait_for("quit") as terminal:
        terminal.read(0.3)
        return reply(terminal, click(40, 10), "You won", 0.2)


def rows():
    long_game = clairvoyant_game(HUGE, reversed(range(HUGE.cells)), LONG_GAME_MOVES)
    with new_home() as home:
        one = exported(home / "one.jsonl", [spreading_game(LARGE, 1)])
        ten = exported(home / "ten.jsonl", [spreading_game(EXPERT, seed) for seed in range(10)])
        times = map(median, zip(*((review_time(one), review_time(ten)) for _ in range(ROUNDS)), strict=True))
        yield within(
            "Text `review` of a 70x70/1000 win with lucky guesses", *times, "ten such Expert games", 2.5, 1.2
        )
        times = step_times(exported(home / "long.jsonl", [long_game]))
        yield within("A step back in a review of 25,000 moves", *times, "a step forward", 2, 1.2)
    late, expert = long_game_clicks(long_game)
    yield within("Click to paint after 25,000 moves on 255x255", late, expert, "a click on Expert", 2, 1.2)
    with new_game_clicks(EXPERT) as clicks:
        times = by_turns(losing_clicks(), clicks)
    yield within("The losing click on 255x255/20000", *times, "a click on Expert", 4, 2)
    if QUICK:
        return
    with new_game_clicks(HUGE) as huge, new_game_clicks(EXPERT) as small:
        yield within("Click to paint early on 255x255", *by_turns(huge, small), "a click on Expert", 2, 1.2)
    yield under("Flood of 255x255 with one mine", median(flood() for _ in range(3)), 0.3)
    guessed = clairvoyant_game(LARGE, Random(1).sample(range(LARGE.cells), LARGE.cells))
    yield under(
        "Verdict of a 70x70 win by guesses alone", timed(post_game_message, guessed.record, Settings()), 5
    )
