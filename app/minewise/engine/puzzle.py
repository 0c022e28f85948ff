"""Puzzles: supplied boards on which some cells are open from the start."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from minewise.engine.board import Board
from minewise.engine.errors import BoardError
from minewise.engine.game import Game, game_before
from minewise.engine.layout import Layout
from minewise.engine.record import Action, Event, Origin, Record
from minewise.engine.view import is_open


def puzzle(layout: Layout, opened: Collection[int], start: int | None = None) -> Record:
    """Return a new game on `layout` with the safe cells in `opened` already open.

    If `opened` is empty, the game is an ordinary one whose start cell is `start`. Raise BoardError if there
    is nothing to play.
    """
    board = Board.playable(layout.board.width, layout.board.height, layout.board.mines)
    game = Game(Record(board, origin=Origin.SUPPLIED, layout=layout, start=None if opened else start))
    for cell in sorted(opened, key=lambda cell: (layout.numbers[cell], cell)):
        if not is_open(game.faces[cell]):
            game.apply(Event(0, Action.OPEN, cell))
    if game.over:
        raise BoardError("every safe cell is open, so nothing is left to play")
    return replace(game.record, given=len(game.events))


def given_cells(record: Record) -> frozenset[int]:
    """Return the cells that are open before the player's first move."""
    return frozenset(
        cell for cell, face in enumerate(game_before(record, record.given).faces) if is_open(face)
    )
