"""The rules: a game is its record, played out."""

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
"""Added to a cell's face where it holds a mine, so that one table can look both up."""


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
    """A record played out under the rules: the faces of its cells, its clicks and its outcome."""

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
        self.first_loss: int | None = None
        """How many events it took to lose, even if that was undone."""
        self.opening_undone: int | None = None
        """The index of the first event that took an opening back."""
        self.actions_used: set[Action] = set()
        self._to_open = self.board.cells - self.board.mines
        self.no_flag = True
        """Whether the player has set no flag in the whole game."""
        self._undoable: list[Changes] = []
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
        return not self.actions_used.isdisjoint(HELP)

    @property
    def time(self) -> int:
        """The clock at the last event, in milliseconds."""
        return self.events[-1].time if self.events else 0

    @property
    def flags_left(self) -> int:
        return self.board.mines - self.faces.count(FLAG) - self.faces.count(WRONG_FLAG)

    @property
    def out_of_flags(self) -> bool:
        return self.header.rules is Rules.STANDARD and self.flags_left <= 0

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable) and self.outcome is not Outcome.WON

    @property
    def guessing(self) -> Guessing:
        """What a guess does now. A view lacks the numbers that an undo hid, so after one the mines stay."""
        return self.header.guessing if self.opening_undone is None else Guessing.CLASSIC

    def lay(self, layout: Layout) -> None:
        self.header = replace(self.header, layout=layout)

    def move_mines(self, layout: Layout, *, forgiving: bool) -> None:
        """Lay the mines again, to forgive or punish the next event. The layout must fit the view."""
        self.lay(layout)
        header = self.header
        index = len(self.events)
        if forgiving:
            self.header = replace(header, forgiven=(*header.forgiven, index))
        else:
            self.header = replace(header, punished=(*header.punished, index))

    def targets(self, action: Action, cell: int | None) -> list[int]:
        """The cells that a click would open directly, before any flood."""
        if cell is None or self.over:
            return []
        if action is Action.OPEN and self.faces[cell] in OPENABLE:
            return [cell]
        if action is Action.CHORD:
            return chord_targets(self.board, self.faces, cell)
        return []

    def targets_needing_ruling(self, action: Action, cell: int | None) -> list[int]:
        """A click's targets, if mines may have to move before they are opened."""
        return self.targets(action, cell) if self.guessing is not Guessing.CLASSIC and self.started else []

    def apply(self, event: Event) -> Changes:
        """Play and log an event. A finished game ignores everything but an undo of the losing move."""
        action = event.action
        if not (self.can_undo if action is Action.UNDO else not self.over):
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
            changes = {} if cell is None else self._flag(cell)
        if len(self.events) < self.header.given:
            return changes
        if changes:
            self._undoable.append(changes)
        self._count(action, changes)
        return changes

    def _count(self, action: Action, changes: Changes) -> None:
        if not self.started:
            # Before the start, counting begins with a flag and is reset when the last one is removed.
            removed = any(was == FLAG and self.faces[cell] == COVERED for cell, was in changes.items())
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

    def _flag(self, cell: int) -> Changes:
        was = self.faces[cell]
        if was == FLAG:
            self.faces[cell] = QUESTION if self.question_marks else COVERED
        elif was == QUESTION:
            self.faces[cell] = COVERED
        elif was == COVERED and not self.out_of_flags:
            self.faces[cell] = FLAG
        else:
            return {}
        return {cell: was}

    def _open(self, cells: list[int]) -> Changes:
        if not cells:
            return {}
        layout = self.layout
        if layout is None:
            raise MoveError("a cell cannot be opened before the mines are laid")
        if self.first_cell is None:
            self.first_cell = cells[0]
        changes = self._flood(layout, [cell for cell in cells if not layout.is_mine[cell]])
        self._to_open -= len(changes)
        if hit := [cell for cell in cells if layout.is_mine[cell]]:
            self.outcome = Outcome.LOST
            self.first_loss = self.first_loss or len(self.events) + 1
        elif not self._to_open:
            self.outcome = Outcome.WON
        else:
            return changes
        before = bytes(self.faces)
        self._show_mines(layout, hit)
        return BulkChanges(changes, before, bytes(self.faces))

    def _flood(self, layout: Layout, cells: list[int]) -> dict[int, int]:
        faces = self.faces
        numbers = layout.numbers
        steps = self.board.steps
        floods = OPENABLE if self.header.rules is Rules.TOURNAMENT else (*OPENABLE, FLAG)
        changes = {cell: faces[cell] for cell in cells}
        for cell in cells:
            faces[cell] = numbers[cell]
        zeros = [cell for cell in cells if not numbers[cell]]
        while zeros:
            zero = zeros.pop()
            for step in steps[zero]:
                cell = zero + step
                if faces[cell] >= COVERED and faces[cell] in floods:
                    changes[cell] = faces[cell]
                    faces[cell] = number = numbers[cell]
                    if not number:
                        zeros.append(cell)
        return changes

    def _show_mines(self, layout: Layout, hit: list[int]) -> None:
        """Turn the mines at the end of a game, all at once, as there may be tens of thousands."""
        codes = int.from_bytes(self.faces) + _MINED * int.from_bytes(layout.is_mine)
        self.faces[:] = codes.to_bytes(self.board.cells).translate(_ON_LOSS if hit else _ON_WIN)
        for cell in hit:
            self.faces[cell] = HIT

    def _undo(self) -> Changes:
        changes = {}
        for cell, was in self._undoable.pop().items():
            if self.opening_undone is None and self.faces[cell] not in (COVERED, FLAG, QUESTION):
                self.opening_undone = len(self.events)
            self._to_open += is_open(self.faces[cell])
            changes[cell] = self.faces[cell]
            self.faces[cell] = was
        self.outcome = Outcome.UNFINISHED
        return changes


def game_before(record: Record, index: int) -> Game:
    """The game as it stood before the event with this index."""
    return Game(replace(record, events=record.events[:index]))


def games_before(record: Record, indexes: Iterable[int]) -> Iterator[Game]:
    """The same for each of some rising indexes. It is one game, which is played on after each."""
    game = game_before(record, 0)
    played = 0
    for index in indexes:
        for event in record.events[played:index]:
            game.apply(event)
        played = index
        yield game
