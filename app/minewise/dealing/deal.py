"""Laying the mines of a game."""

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
    """The seed of the board with this index, from 0, in a run."""
    return f"{seed}/{index}"


def first_click_of(record: Record) -> FirstClick:
    """The rule that holds for a game. Only under classic guessing can the first click lose."""
    spared = record.first_click is FirstClick.ANY and record.guessing is not Guessing.CLASSIC
    return FirstClick.SAFE if spared else record.first_click


def deal(record: Record, start: int, checkpoint: Checkpoint | None = None) -> Layout:
    """The layout for a game whose first opening is at `start`."""
    board = record.board
    rng = SeededRandom(f"{record.seed} {board.width}x{board.height}/{board.mines}")
    if record.logic is None:
        mines = rng.pick(allowed_cells(board, start, first_click_of(record)), board.mines)
    else:
        mines = deal_no_guess(board, start, record.logic, rng, checkpoint)
    return Layout.of(board.width, board.height, mines)


def daily(board: Board, day: date) -> Record:
    """The day's board for a level: the same for everyone."""
    seed = day.isoformat()
    start = SeededRandom(f"start {seed} {board.cells}").pick(range(board.cells), 1)[0]
    record = Record(
        board, origin=Origin.DAILY, first_click=FirstClick.OPENING, logic=Logic.ANY, seed=seed, start=start
    )
    return replace(record, layout=deal(record, start))
