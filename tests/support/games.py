"""Games for tests and benchmarks."""

import json
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from random import Random

import pytest

from minewise.coach import referee
from minewise.dealing.deal import deal, run_seed
from minewise.engine.board import LEVELS
from minewise.engine.game import Game
from minewise.engine.layout import Layout
from minewise.engine.record import Action, Event, Record
from minewise.engine.view import COVERED
from minewise.solver.bits import cells_of
from minewise.solver.bot import Bot
from minewise.solver.odds import find_odds
from minewise.solver.position import Position

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
EXPERT = LEVELS["expert"]
WALL = "..*.. ..*.. ..*.."
"""Five columns and three rows, with mines down the middle."""

_ACTIONS = {"": Action.OPEN, "F": Action.FLAG, "C": Action.CHORD}


def game_on(rows, *moves, pace=1000, **rules):
    """Play moves on space-separated `rows`. A move is "2 3", "2 3 F", "2 3 C" or an Action."""
    layout = Layout.from_rows(rows.split())
    game = Game(Record(layout.board, layout=layout, **rules))
    for move in moves:
        time = game.time + pace * game.started
        if isinstance(move, Action):
            game.apply(Event(time, move))
        else:
            row, column, *letter = move.split()
            referee.play(
                game, Event(time, _ACTIONS["".join(letter)], game.board.cell_at(int(row), int(column)))
            )
    return game


def dealt(board, seed, **rules):
    """Return a game with its mines laid as for a first click in the centre."""
    record = Record(board, seed=run_seed(seed, 0), **rules)
    return Game(replace(record, layout=deal(record, board.centre)))


def bot_game(board, seed, *, lucky=False, **rules):
    """Return a game that the bot has finished. With `lucky`, it flags each mine that it would have hit."""
    game = dealt(board, seed, **rules)
    bot = Bot(board)
    game.apply(Event(0, Action.OPEN, board.centre))
    while not game.over:
        for cell in bot.moves(game.view):
            if lucky and game.layout.is_mine[cell]:
                game.apply(Event(game.time + 300, Action.FLAG, cell))
                cell = next(one for one in range(board.cells) if is_safe_and_covered(game, one))
            if game.faces[cell] == COVERED:
                game.apply(Event(game.time + 150 + cell * 37 % 400, Action.OPEN, cell))
    return game


def is_safe_and_covered(game, cell):
    return game.faces[cell] == COVERED and not game.layout.is_mine[cell]


def openings(game):
    """Yield the view before each opening but the first, with that event."""
    again = Game(game.header)
    for event in game.events:
        if again.started and again.targets(event.action, event.cell):
            yield again.view, event
        again.apply(event)


def shared_positions(name):
    return [json.loads(line) for line in (SHARED / "positions" / name).read_text("utf-8").splitlines()]


def for_toollib(view):
    width = view.board.width
    faces = [face if face < COVERED else 10 for face in view.faces]
    return [faces[start : start + width] for start in range(0, len(faces), width)]


needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the reference data in ../shared is missing")
needs_toollib = pytest.mark.skipif(
    not find_spec("ms_toollib"), reason="ms-toollib has no wheel for this platform"
)


def guesser_game(board, seed, guessing, **rules):
    """Finish a game by opening provably safe cells, or else a random cell that could be safe."""
    game = dealt(board, seed, guessing=guessing, **rules)
    random = Random(seed)
    known = Position(board)
    game.apply(Event(0, Action.OPEN, board.centre))
    while not game.over:
        known.see(game.view)
        known.use_singles()
        if not (cells := cells_of(known.safe)):
            odds = find_odds(game.view)
            cells = odds.safe or [random.choice(cells_of(odds.position.unknown))]
        for cell in cells:
            if game.faces[cell] == COVERED:
                referee.play(game, Event(game.time + 150 + cell * 37 % 400, Action.OPEN, cell))
    return game
