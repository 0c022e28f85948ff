"""A game's worth to the bot, measured without the luck of its guesses.

Where a guess is a mine, the mines are drawn again without one there, and the game is scored by the product
of its guesses' safeties. The mean is still the win rate, at a quarter of the variance.
"""

from dataclasses import replace

from minewise.dealing.deal import deal, run_seed
from minewise.dealing.redraw import redrawn_mines
from minewise.dealing.seeded_random import SeededRandom
from minewise.engine.game import Game
from minewise.engine.layout import Layout
from minewise.engine.record import Action, Event
from minewise.solver.bits import cells_of
from minewise.solver.bot import Bot, first_move
from minewise.solver.guess import best_guess_with_win_chance

_FEW_OPEN = 8
_early_guesses = {}
"""Guesses are cached, because the same few positions recur at the start of most games."""


class _Solved(Exception):
    """The endgame search has given the exact chance of the rest."""


def worth(record, seed, index):
    """Return the bot's chance of winning the board that `autoplay` deals for this seed and index."""
    board = record.board
    score = 1.0
    record, start = replace(record, seed=run_seed(seed, index)), first_move(board, record.first_click)
    game = Game(replace(record, layout=deal(record, start)))

    def guess(odds):
        nonlocal score
        cell, winning = _choice(odds)
        if winning is not None:
            raise _Solved(score * winning)
        score *= 1 - odds.risk(cell)
        if game.layout.is_mine[cell]:
            mines = spared(odds, set(game.layout.mines), cell, f"{record.seed} {len(game.events)}")
            game.lay(Layout.of(board.width, board.height, mines))
        return cell

    bot = Bot(board, guess)
    game.apply(Event(0, Action.OPEN, start))
    try:
        while not game.over:
            for cell in bot.moves(game.view):
                game.apply(Event(0, Action.OPEN, cell))
    except _Solved as solved:
        return solved.args[0]
    assert game.first_loss is None
    return score


def _choice(odds):
    if odds.position.open.bit_count() > _FEW_OPEN:
        return best_guess_with_win_chance(odds)
    if odds.view not in _early_guesses:
        _early_guesses[odds.view] = best_guess_with_win_chance(odds)
    return _early_guesses[odds.view]


def spared(odds, old, cell, seed):
    """A uniform draw of mines that spares a cell, and is as like the old as it can be.

    Two bots then go on to meet the same board. Given how many mines a component or the interior holds, its
    old ones are as good a draw as any.
    """
    new = set(redrawn_mines(odds, {cell: False}, seed))
    rng = SeededRandom(f"{seed} interior")
    for part in odds.counts.parts:
        if cell not in part.cells and len(new & part.cells) == len(old & part.cells):
            new = new - part.cells | old & part.cells
    interior = set(cells_of(odds.position.unknown)).difference([cell], *(p.cells for p in odds.counts.parts))
    kept = interior & old
    lacking = len(interior & new) - len(kept)
    moved = rng.pick(sorted(interior - old if lacking > 0 else kept), abs(lacking))
    return new - interior | kept.symmetric_difference(moved)
