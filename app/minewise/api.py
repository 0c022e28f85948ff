"""The public Python interface, for writing bots. A cell is a (row, column) pair, counted from 1."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass

from minewise.coach import referee
from minewise.coach.hint import find_hint
from minewise.dealing.deal import deal, run_seed
from minewise.engine import game, view
from minewise.engine.board import LEVELS, Board
from minewise.engine.errors import BoardError, MinewiseError
from minewise.engine.layout import Layout
from minewise.engine.record import Action, Event, FirstClick, Guessing, Logic, Record
from minewise.solver.odds import find_odds

__all__ = ["Cell", "Game", "Hint", "MinewiseError", "Odds", "View", "hint", "odds"]

Cell = tuple[int, int]


@dataclass(frozen=True)
class View:
    """What the player sees: rows of `0`-`8`, `.` (covered) and `F` (flag), and the total number of mines."""

    rows: Sequence[str]
    mines: int


@dataclass(frozen=True)
class Odds:
    """The probability of a mine in each covered cell, and the cells that are proved safe or mined."""

    probabilities: dict[Cell, float]
    """The chance of a mine in each covered cell."""
    exact: bool
    """False if the solver reached its work limit.

    The probabilities are then estimates, but `safe` and `mines` are still proved.
    """
    safe: list[Cell]
    mines: list[Cell]


@dataclass(frozen=True)
class Hint:
    """A suggested move: the easiest safe cell with its explanation, or else the best guess."""

    cell: Cell
    risk: float
    """The probability that the cell is a mine, which is 0 if it is proved safe."""
    clues: list[Cell]
    """The numbered cells that the proof uses."""
    text: str


class Game:
    """A game under the standard rules. It has no clock and is not saved."""

    def __init__(
        self,
        board: str | tuple[int, int, int] = "beginner",
        *,
        seed: int | None = None,
        first_click: str = "opening",
        no_guess: bool = False,
        guessing: str = "classic",
    ) -> None:
        """Create a game. `board` is a level's name or a (width, height, mines) tuple.

        The other arguments mean the same as the command-line options of the same names. Raise MinewiseError
        if one is invalid.
        """
        if isinstance(board, str) and board not in LEVELS:
            raise BoardError(f"the level must be one of {', '.join(LEVELS)}, not {board!r}")
        allowed = [FirstClick.OPENING] if no_guess else list(FirstClick)
        if first_click not in allowed:
            raise BoardError(f"first_click must be {' or '.join(allowed)} here, not {first_click!r}")
        if guessing not in list(Guessing):
            raise BoardError(f"guessing must be one of {', '.join(Guessing)}, not {guessing!r}")
        record = Record(
            LEVELS[board] if isinstance(board, str) else Board.playable(*board),
            first_click=FirstClick(first_click),
            logic=Logic.ANY if no_guess else None,
            seed=os.urandom(16).hex() if seed is None else run_seed(seed, 0),
            guessing=Guessing(guessing),
        )
        self._game = game.Game(record)

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> Game:
        """Create a game on a given layout, written as rows of `*` (mine) and `.` (safe)."""
        layout = Layout.from_rows(rows.split() if isinstance(rows, str) else rows)
        new = cls((layout.board.width, layout.board.height, layout.board.mines))
        new._game = game.Game(Record(layout.board, layout=layout))
        return new

    @property
    def outcome(self) -> str:
        """The state of the game: `unfinished`, `won` or `lost`."""
        return self._game.outcome.value

    @property
    def view(self) -> View:
        """What the player can see now."""
        return View(self._game.view.rows, self._game.board.mines)

    def open(self, row: int, column: int) -> list[Cell]:
        """Open a cell, and return the cells that changed."""
        return self._play(Action.OPEN, row, column)

    def flag(self, row: int, column: int) -> list[Cell]:
        """Place or remove a flag, and return the cells that changed."""
        return self._play(Action.FLAG, row, column)

    def chord(self, row: int, column: int) -> list[Cell]:
        """Open the unflagged neighbours of a number whose flags are all placed. Return the changed cells."""
        return self._play(Action.CHORD, row, column)

    def _play(self, action: Action, row: int, column: int) -> list[Cell]:
        engine_game = self._game
        cell = engine_game.board.cell_at(row, column)
        if engine_game.layout is None and engine_game.targets(action, cell):
            engine_game.lay(deal(engine_game.header, cell))
        changed = referee.play(engine_game, Event(0, action, cell))
        return list(map(engine_game.board.place, sorted(changed)))


def odds(seen: View) -> Odds:
    """Return the probability of a mine in each covered cell. Raise MinewiseError for an invalid view."""
    found = find_odds(view.View.from_rows(seen.rows, seen.mines))
    place = found.view.board.place
    chances = {place(cell): chance for cell, chance in enumerate(found.chances) if chance is not None}
    return Odds(chances, found.exact, list(map(place, found.safe)), list(map(place, found.mines)))


def hint(seen: View) -> Hint | None:
    """Return the easiest safe cell, or else the best guess. Return None if only mines are left."""
    position = view.View.from_rows(seen.rows, seen.mines)
    found = find_hint(find_odds(position))
    place = position.board.place
    if found is None:
        return None
    clues = list(map(place, found.proof.clues)) if found.proof else []
    return Hint(place(found.cell), found.risk, clues, found.text)
