"""Scripted players who play correctly and steadily, except for one chosen weakness."""

from dataclasses import replace
from random import Random

from minewise.coach.patterns import Patterns
from minewise.engine.record import Action, Event
from minewise.engine.view import COVERED
from minewise.solver.bits import cells_of
from minewise.solver.guess import safest_cell
from minewise.solver.odds import find_odds
from minewise.solver.position import Position
from minewise.solver.proof import prove
from tests.support.games import dealt


def student_game(board, seed, weakness=None):
    """A weakness is needless, slip, flags, or the name of a pattern that takes long."""
    game = dealt(board, seed)
    random = Random(seed)
    known = Position(board)
    game.header = replace(game.header, id=f"student{seed}", date=1_700_000_000_000 + seed * 60_000)
    game.apply(Event(0, Action.OPEN, last := board.centre))

    def click(cell, action=Action.OPEN, pause=None):
        game.apply(Event(game.time + (pause or round(300 * random.lognormvariate(0, 0.5))), action, cell))
        return cell

    while not game.over:
        known.see(game.view)
        known.use_singles()
        if safe := cells_of(known.safe):
            cell = min(safe, key=lambda one: board.distance(one, last))
            mines = [one for one in cells_of(known.mines) if game.faces[one] == COVERED]
            beside = [one for one in mines if board.distance(one, cell) == 1]
            if weakness == "slip" and beside and random.random() < 0.01:
                click(beside[0], pause=120)
            elif weakness == "flags" and mines:
                click(mines[0], Action.FLAG)
            else:
                last = click(cell)
            continue
        odds = find_odds(game.view)
        if not odds.safe:
            last = click(safest_cell(odds))
        elif weakness == "needless" and odds.position.unknown and random.random() < 0.5:
            last = click(random.choice(cells_of(odds.position.unknown)))
        else:
            proof = prove(odds, odds.safe, last)
            last = click(proof.cell, pause=3000 if Patterns(odds.view).topic(proof) == weakness else None)
    return game
