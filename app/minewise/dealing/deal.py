"""Placing the mines of a new game."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from minewise.dealing.no_guess import deal_no_guess
from minewise.dealing.seeded_random import SeededRandom, allowed_cells
from minewise.engine.board import Board
from minewise.engine.layout import Layout
from minewise.engine.record import FirstClick, Guessing, Logic, Origin, Record
from minewise.solver.budget import Checkpoint


def run_seed(seed: int, index: int) -> str:
    """Return the seed of board number `index`, counted from 0, in the series for `seed`."""
    return f"{seed}/{index}"


def first_click_of(record: Record) -> FirstClick:
    """Return the first-click rule in effect. The first click can lose only under classic guessing."""
    spared = record.first_click is FirstClick.ANY and record.guessing is not Guessing.CLASSIC
    return FirstClick.SAFE if spared else record.first_click


def deal(record: Record, start: int, checkpoint: Checkpoint | None = None) -> Layout:
    """Return the layout for a game whose first opened cell is `start`.

    Raise DealingFailed if a no-guess board is requested and none is found.
    """
    board = record.board
    rng = SeededRandom(f"{record.seed} {board.width}x{board.height}/{board.mines}")
    if record.logic is None:
        mines = rng.pick(allowed_cells(board, start, first_click_of(record)), board.mines)
    else:
        mines = deal_no_guess(board, start, record.logic, rng, checkpoint)
    return Layout.of(board.width, board.height, mines)


def daily(board: Board, day: date) -> Record:
    """Return the daily game for a level and a date. It is the same for every player."""
    seed = day.isoformat()
    start = SeededRandom(f"start {seed} {board.cells}").pick(range(board.cells), 1)[0]
    record = Record(
        board, origin=Origin.DAILY, first_click=FirstClick.OPENING, logic=Logic.ANY, seed=seed, start=start
    )
    return replace(record, layout=deal(record, start))
