"""What a file turned out to hold, and what it lacks for a given use."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from minewise.engine.errors import BoardError
from minewise.engine.game import Game
from minewise.engine.layout import Layout
from minewise.engine.partial_position import PartialPosition
from minewise.engine.puzzle import given_cells, puzzle
from minewise.engine.record import Action, Event, Record
from minewise.engine.view import View, is_open
from minewise.formats.errors import FormatError


@dataclass(frozen=True)
class Contents:
    """What a file holds: a layout, a position, a replay or several of those."""

    kind: str
    """For messages, such as "an MBF board"."""
    layout: Layout | None = None
    start: int | None = None
    view: View | None = None
    record: Record | None = None
    no_layout: str = "does not say where the mines are"
    note: str = ""
    """What was left out of the file, or how it was read."""
    partial_position: PartialPosition | None = None
    """A typed position, which may lack its total."""
    earlier_games: tuple[Record, ...] = ()
    """In a set of replays, those before `record`."""
    program: str = ""
    """The program that a replay was played in, if the file says."""

    @classmethod
    def of_replay(cls, kind: str, record: Record, program: str = "") -> Contents:
        game = Game(record)
        start = game.first_cell if record.start is None else record.start
        return cls(kind, record.layout, start, game.view, record, program=program)

    def require_layout(self) -> Layout:
        if self.layout is None:
            raise FormatError(f"this is {self.kind} that {self.no_layout}")
        return self.layout

    @property
    def safe_start(self) -> int | None:
        """The starting cell, unless the replay that it comes from lost on it."""
        return None if self.start is None or self.require_layout().is_mine[self.start] else self.start

    @property
    def opened(self) -> frozenset[int]:
        """The cells that make the board a puzzle. A replay's moves do not, nor does a solved board."""
        if self.record:
            return given_cells(self.record)
        cells = frozenset(
            cell for cell, face in enumerate(self.view.faces if self.view else b"") if is_open(face)
        )
        with suppress(BoardError):
            return cells if cells and puzzle(self.require_layout(), cells) else frozenset()
        return frozenset()

    def as_game(self) -> Record:
        """Return a new game on this board, with its start or its open cells."""
        return puzzle(self.require_layout(), self.opened, self.safe_start)

    def require_position(self) -> PartialPosition:
        return self.partial_position or PartialPosition.of(self.need_view())

    def need_view(self) -> View:
        if self.view is not None:
            return self.view
        layout = self.require_layout()
        if self.safe_start is None:
            raise FormatError(f"this is {self.kind} with no open cell and no starting cell, so no position")
        return Game(Record(layout.board, layout=layout, events=(Event(0, Action.OPEN, self.start),))).view

    def require_record(self, wanted: str = "replay") -> Record:
        if self.record is None:
            raise FormatError(f"this is {self.kind} with no moves in it, so no {wanted}")
        return self.record
