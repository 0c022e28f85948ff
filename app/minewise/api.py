"""The public interface, for people who write bots. A cell is (row, column), counted from 1."""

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
    """What the player sees: rows of `0`-`8`, `.` (covered) and `F`, and the board's total of mines."""

    rows: Sequence[str]
    mines: int


@dataclass(frozen=True)
class Odds:
    """The chance of a mine in each covered cell, and the cells that are proved."""

    probabilities: dict[Cell, float]
    """The chance of a mine in each covered cell."""
    exact: bool
    """False past the solver's bound: the chances are then estimates, but `safe` and `mines` stay proved."""
    safe: list[Cell]
    mines: list[Cell]


@dataclass(frozen=True)
class Hint:
    """The easiest safe move with its reasons, or else the best guess."""

    cell: Cell
    risk: float
    """0 if the cell is proved safe."""
    clues: list[Cell]
    """The numbers that the proof rests on."""
    text: str


class Game:
    """A game under the standard rules. It has no clock, and nothing of it is stored."""

    def __init__(
        self,
        board: str | tuple[int, int, int] = "beginner",
        *,
        seed: int | None = None,
        first_click: str = "opening",
        no_guess: bool = False,
        guessing: str = "classic",
    ) -> None:
        """`board` is a level's name, or (width, height, mines)."""
        if isinstance(board, str) and board not in LEVELS:
            raise BoardError(f"the level must be one of {', '.join(LEVELS)}, not {board!r}")
        rules = [FirstClick.OPENING] if no_guess else list(FirstClick)
        if first_click not in rules:
            raise BoardError(f"first_click must be {' or '.join(rules)} here, not {first_click!r}")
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
        """A game on a given layout: rows of `*` and `.`."""
        layout = Layout.from_rows(rows.split() if isinstance(rows, str) else rows)
        new = cls((layout.board.width, layout.board.height, layout.board.mines))
        new._game = game.Game(Record(layout.board, layout=layout))
        return new

    @property
    def outcome(self) -> str:
        """`unfinished`, `won` or `lost`."""
        return self._game.outcome.value

    @property
    def view(self) -> View:
        return View(self._game.view.rows, self._game.board.mines)

    def open(self, row: int, column: int) -> list[Cell]:
        """Returns the cells that changed, as do `flag` and `chord`."""
        return self._play(Action.OPEN, row, column)

    def flag(self, row: int, column: int) -> list[Cell]:
        """Sets a flag, or removes the one that is there."""
        return self._play(Action.FLAG, row, column)

    def chord(self, row: int, column: int) -> list[Cell]:
        return self._play(Action.CHORD, row, column)

    def _play(self, action: Action, row: int, column: int) -> list[Cell]:
        played = self._game
        cell = played.board.cell_at(row, column)
        if played.layout is None and played.targets(action, cell):
            played.lay(deal(played.header, cell))
        return list(map(played.board.place, sorted(referee.play(played, Event(0, action, cell)))))


def odds(seen: View) -> Odds:
    found = find_odds(view.View.from_rows(seen.rows, seen.mines))
    place = found.view.board.place
    chances = {place(cell): chance for cell, chance in enumerate(found.chances) if chance is not None}
    return Odds(chances, found.exact, list(map(place, found.safe)), list(map(place, found.mines)))


def hint(seen: View) -> Hint | None:
    """The easiest safe cell, or else the best guess. None if only mines are left."""
    position = view.View.from_rows(seen.rows, seen.mines)
    found = find_hint(find_odds(position))
    place = position.board.place
    if found is None:
        return None
    return Hint(
        place(found.cell), found.risk, list(map(place, found.proof.clues if found.proof else [])), found.text
    )
