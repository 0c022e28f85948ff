"""The rules of play. A game's state is computed by applying the events of its record in order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from minewise.engine.changes import BulkChanges, Changes
from minewise.engine.chord import chord_targets
from minewise.engine.errors import MoveError
from minewise.engine.layout import Layout
from minewise.engine.record import CLICKS, HELP, Action, Event, Guessing, Outcome, Record, Rules
from minewise.engine.view import COVERED, FLAG, HIT, MINE, OPENABLE, QUESTION, WRONG_FLAG, View, is_open

_MINED = 128
"""Added to the face of a cell that holds a mine, so that one table lookup covers both facts."""


def _face_after_a_loss(face: int, mined: bool) -> int:
    if mined:
        return MINE if face in OPENABLE else face
    return WRONG_FLAG if face == FLAG else face


_ON_LOSS = bytes(_face_after_a_loss(code % _MINED, code >= _MINED) for code in range(256))
_ON_WIN = bytes(FLAG if code >= _MINED else code for code in range(256))


@dataclass
class Clicks:
    """The counts of a game's clicks, by kind."""

    left: int = 0
    right: int = 0
    chord: int = 0

    @property
    def total(self) -> int:
        return self.left + self.right + self.chord


class Game:
    """The state of a game: the faces of its cells, its click counts and its outcome."""

    def __init__(self, record: Record) -> None:
        self.header = replace(record, events=())
        """The record without its events."""
        self.board = record.board
        self.question_marks = record.question_marks
        self.faces = bytearray([COVERED]) * self.board.cells
        self.events: list[Event] = []
        self.clicks = Clicks()
        self.outcome = Outcome.UNFINISHED
        self.first_cell: int | None = None
        """The first cell that was opened, or None before the game starts."""
        self.first_loss: int | None = None
        """The number of events up to and including the first losing move, even if it was undone."""
        self.opening_undone: int | None = None
        """The index of the first undo that covered an opened cell again."""
        self.actions_used: set[Action] = set()
        self._safe_cells_left = self.board.cells - self.board.mines
        self.no_flag = True
        """True if the player has placed no flag in the whole game."""
        self._undo_stack: list[Changes] = []
        for event in record.events:
            self.apply(event)

    @property
    def layout(self) -> Layout | None:
        return self.header.layout

    @property
    def record(self) -> Record:
        return replace(self.header, events=tuple(self.events))

    @property
    def view(self) -> View:
        return View.of(self.board, self.faces)

    @property
    def started(self) -> bool:
        return self.first_cell is not None

    @property
    def over(self) -> bool:
        return self.outcome is not Outcome.UNFINISHED

    @property
    def assisted(self) -> bool:
        """Return True if the player has used an undo, a hint or the odds."""
        return not self.actions_used.isdisjoint(HELP)

    @property
    def time(self) -> int:
        """Return the game clock at the last event, in milliseconds."""
        return self.events[-1].time if self.events else 0

    @property
    def flags_left(self) -> int:
        return self.board.mines - self.faces.count(FLAG) - self.faces.count(WRONG_FLAG)

    @property
    def out_of_flags(self) -> bool:
        """Return True if no more flags may be placed. Only the standard rules limit them."""
        return self.header.rules is Rules.STANDARD and self.flags_left <= 0

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_stack) and self.outcome is not Outcome.WON

    @property
    def guessing(self) -> Guessing:
        """Return the guessing rule that is in effect now.

        Once an opened cell has been covered by an undo, the player has seen numbers that the view no longer
        holds. Moving mines could contradict those numbers, so the classic rule applies from then on.
        """
        return self.header.guessing if self.opening_undone is None else Guessing.CLASSIC

    def lay(self, layout: Layout) -> None:
        """Set the positions of the mines."""
        self.header = replace(self.header, layout=layout)

    def move_mines(self, layout: Layout, *, forgiving: bool) -> None:
        """Replace the layout, and record that the next event is forgiven or punished by the change.

        The new layout must be consistent with the current view.
        """
        self.lay(layout)
        header = self.header
        index = len(self.events)
        if forgiving:
            self.header = replace(header, forgiven=(*header.forgiven, index))
        else:
            self.header = replace(header, punished=(*header.punished, index))

    def targets(self, action: Action, cell: int | None) -> list[int]:
        """Return the cells that a click would open directly, not counting any flood from them."""
        if cell is None or self.over:
            return []
        if action is Action.OPEN and self.faces[cell] in OPENABLE:
            return [cell]
        if action is Action.CHORD:
            return chord_targets(self.board, self.faces, cell)
        return []

    def targets_needing_ruling(self, action: Action, cell: int | None) -> list[int]:
        """Return a click's targets if the guessing rule may move mines first, else an empty list."""
        return self.targets(action, cell) if self.guessing is not Guessing.CLASSIC and self.started else []

    def apply(self, event: Event) -> Changes:
        """Play an event, append it to the log, and return the cells that it changed.

        A finished game ignores every event except an undo of the losing move. An undo is also ignored if
        there is nothing to undo.
        """
        action = event.action
        allowed = self.can_undo if action is Action.UNDO else not self.over
        if not allowed:
            return {}
        changes: Changes = {}
        if action in CLICKS:
            changes = self._click(action, event.cell)
        elif action is Action.UNDO:
            changes = self._undo()
        elif action is Action.MARKS:
            self.question_marks = not self.question_marks
        self.events.append(event)
        self.actions_used.add(action)
        return changes

    def _click(self, action: Action, cell: int | None) -> Changes:
        if action is not Action.FLAG:
            changes = self._open(self.targets(action, cell))
        else:
            changes = {} if cell is None else self._cycle_mark(cell)
        if len(self.events) < self.header.given:
            # The events that set up a puzzle are not counted and cannot be undone.
            return changes
        if changes:
            self._undo_stack.append(changes)
        self._count_click(action, changes)
        return changes

    def _count_click(self, action: Action, changes: Changes) -> None:
        if not self.started:
            # Before the start, counting begins with a flag and is reset when the last one is removed.
            removed = any(
                old_face == FLAG and self.faces[cell] == COVERED for cell, old_face in changes.items()
            )
            if FLAG not in self.faces and (removed or not self.clicks.total):
                self.clicks = Clicks()
                self.no_flag = True
                return
        clicks = self.clicks
        if action is Action.OPEN:
            clicks.left += 1
        elif action is Action.CHORD:
            clicks.chord += 1
        else:
            clicks.right += 1
            self.no_flag = self.no_flag and all(self.faces[cell] != FLAG for cell in changes)

    def _cycle_mark(self, cell: int) -> Changes:
        old_face = self.faces[cell]
        if old_face == FLAG:
            self.faces[cell] = QUESTION if self.question_marks else COVERED
        elif old_face == QUESTION:
            self.faces[cell] = COVERED
        elif old_face == COVERED and not self.out_of_flags:
            self.faces[cell] = FLAG
        else:
            return {}
        return {cell: old_face}

    def _open(self, cells: list[int]) -> Changes:
        if not cells:
            return {}
        layout = self.layout
        if layout is None:
            raise MoveError("a cell cannot be opened before the mines are laid")
        if self.first_cell is None:
            self.first_cell = cells[0]
        changes = self._flood(layout, [cell for cell in cells if not layout.is_mine[cell]])
        self._safe_cells_left -= len(changes)
        if hit := [cell for cell in cells if layout.is_mine[cell]]:
            self.outcome = Outcome.LOST
            self.first_loss = self.first_loss or len(self.events) + 1
        elif not self._safe_cells_left:
            self.outcome = Outcome.WON
        else:
            return changes
        before = bytes(self.faces)
        self._show_mines(layout, hit)
        return BulkChanges(changes, before, bytes(self.faces))

    def _flood(self, layout: Layout, cells: list[int]) -> dict[int, int]:
        """Open safe cells and spread from every zero. Return the previous face of each opened cell."""
        faces = self.faces
        numbers = layout.numbers
        steps = self.board.steps
        floodable = OPENABLE if self.header.rules is Rules.TOURNAMENT else (*OPENABLE, FLAG)
        changes = {cell: faces[cell] for cell in cells}
        for cell in cells:
            faces[cell] = numbers[cell]
        zeros = [cell for cell in cells if not numbers[cell]]
        while zeros:
            zero = zeros.pop()
            for step in steps[zero]:
                cell = zero + step
                if faces[cell] >= COVERED and faces[cell] in floodable:
                    changes[cell] = faces[cell]
                    faces[cell] = number = numbers[cell]
                    if not number:
                        zeros.append(cell)
        return changes

    def _show_mines(self, layout: Layout, hit: list[int]) -> None:
        """Show the mines after a loss, or flag them after a win.

        All cells are translated in one operation, because there may be tens of thousands of mines.
        """
        codes = int.from_bytes(self.faces) + _MINED * int.from_bytes(layout.is_mine)
        self.faces[:] = codes.to_bytes(self.board.cells).translate(_ON_LOSS if hit else _ON_WIN)
        for cell in hit:
            self.faces[cell] = HIT

    def _undo(self) -> Changes:
        changes = {}
        for cell, old_face in self._undo_stack.pop().items():
            if self.opening_undone is None and self.faces[cell] not in (COVERED, FLAG, QUESTION):
                self.opening_undone = len(self.events)
            if is_open(self.faces[cell]):
                self._safe_cells_left += 1
            changes[cell] = self.faces[cell]
            self.faces[cell] = old_face
        self.outcome = Outcome.UNFINISHED
        return changes


def game_before(record: Record, index: int) -> Game:
    """Return the game as it was just before the event at `index`."""
    return Game(replace(record, events=record.events[:index]))


def games_before(record: Record, indexes: Iterable[int]) -> Iterator[Game]:
    """Yield the game as it was just before each of `indexes`, which must be in ascending order.

    The same Game object is yielded every time, and is advanced between yields.
    """
    game = game_before(record, 0)
    played = 0
    for index in indexes:
        for event in record.events[played:index]:
            game.apply(event)
        played = index
        yield game
