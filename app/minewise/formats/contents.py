"""The result of reading a file or a code, with accessors that explain what is missing for a given use."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from minewise.engine.errors import BoardError
from minewise.engine.game import Game
from minewise.engine.layout import Layout
from minewise.engine.pace import Pace
from minewise.engine.partial_position import PartialPosition
from minewise.engine.puzzle import given_cells, puzzle
from minewise.engine.record import Action, Event, Record
from minewise.engine.view import View, is_open
from minewise.formats.errors import FormatError

if TYPE_CHECKING:
    from minewise.formats.screenshot.reader import Screenshot


@dataclass(frozen=True)
class Contents:
    """The data in a file: a layout, a position, a replay, or several of these."""

    kind: str
    """The name of the format as it appears in messages, such as "an MBF board"."""
    layout: Layout | None = None
    start: int | None = None
    view: View | None = None
    record: Record | None = None
    no_layout: str = "does not say where the mines are"
    """The reason that there is no layout, worded to follow "this is <kind> that"."""
    note: str = ""
    """A message for the user about how the file was interpreted or what was ignored."""
    partial_position: PartialPosition | None = None
    """A typed position, whose mine total may be unknown."""
    earlier_games: tuple[Record, ...] = ()
    """For a file with several replays, the games that precede `record`."""
    program: str = ""
    """The name of the program in which a replay was played, if the file states it."""
    rival: Pace | None = None
    """The pace to beat, if this is a challenge."""
    screenshot: Screenshot | None = None
    """The picture that the position was read from."""

    @classmethod
    def of_replay(cls, kind: str, record: Record, program: str = "") -> Contents:
        """Return the contents of a replay, including its layout, starting cell and final position."""
        game = Game(record)
        start = game.first_cell if record.start is None else record.start
        return cls(kind, record.layout, start, game.view, record, program=program)

    def require_layout(self) -> Layout:
        """Return the mine layout. Raise FormatError if there is none."""
        if self.layout is None:
            raise FormatError(f"this is {self.kind} that {self.no_layout}")
        return self.layout

    @property
    def safe_start(self) -> int | None:
        """Return the starting cell, or None if there is none or a replay hit a mine on it."""
        return None if self.start is None or self.require_layout().is_mine[self.start] else self.start

    @property
    def opened(self) -> frozenset[int]:
        """Return the cells that are open from the start if the board is a puzzle.

        Cells opened by a replay's moves do not count, and a fully solved board is not a puzzle.
        """
        if self.record:
            return given_cells(self.record)
        cells = frozenset(
            cell for cell, face in enumerate(self.view.faces if self.view else b"") if is_open(face)
        )
        with suppress(BoardError):
            return cells if cells and puzzle(self.require_layout(), cells) else frozenset()
        return frozenset()

    def as_game(self) -> Record:
        """Return a new game on this board, with its starting cell or its pre-opened cells."""
        return replace(puzzle(self.require_layout(), self.opened, self.safe_start), rival=self.rival)

    def require_position(self) -> PartialPosition:
        """Return the position to analyze. Raise FormatError if there is none."""
        return self.partial_position or PartialPosition.of(self.require_view())

    def require_view(self) -> View:
        """Return the player's view, opening the starting cell if the file has only a layout.

        Raise FormatError if there is neither a view nor a safe starting cell.
        """
        if self.view is not None:
            return self.view
        layout = self.require_layout()
        if self.safe_start is None:
            raise FormatError(
                f"this is {self.kind} with no open cell and no starting cell, so it has no position"
            )
        return Game(Record(layout.board, layout=layout, events=(Event(0, Action.OPEN, self.start),))).view

    def require_record(self, wanted: str = "replay") -> Record:
        """Return the recorded game. Raise FormatError, naming the `wanted` item, if there is none."""
        if self.record is None:
            raise FormatError(f"this is {self.kind} with no moves in it, so there is no {wanted}")
        return self.record
