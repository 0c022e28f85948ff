"""The names that players give to deductions."""

from __future__ import annotations

from typing import NamedTuple

from minewise.engine.view import View
from minewise.solver.bits import cells_of
from minewise.solver.clues import Clue
from minewise.solver.position import Position
from minewise.solver.proof import Proof, Reason, Step

TOPICS = {
    Reason.SINGLE: "single number",
    Reason.PAIR: "two numbers",
    Reason.GROUP: "larger group",
    Reason.COUNT: "mine count",
}
_NAMES = {(1, 1): "1-1", (1, 2): "1-2", (1, 2, 1): "1-2-1", (1, 2, 2, 1): "1-2-2-1"}


class Pattern(NamedTuple):
    """A pattern that players know by name, as found in a position."""

    name: str
    places: list[int]
    reduced: bool
    """It shows only once the known mines are taken off the numbers."""


class Patterns:
    """Recognises the named patterns of one position."""

    def __init__(self, view: View) -> None:
        position = Position.of(view)
        position.use_singles()
        self._view = view
        self.clues = {clue.place: clue for clue in position.clues()}
        self.known_mines = frozenset(cells_of(position.mines))
        """Those that single numbers prove, which a reduced pattern takes off."""

    def of_pair(self, more: Clue, fewer: Clue) -> Pattern | None:
        board = self._view.board
        if board.distance(more.place, fewer.place) != 1:
            return None
        line = [fewer, more]
        while len(line) < 4:
            following = self.clues.get(2 * line[-1].place - line[-2].place)
            if not following or board.distance(following.place, line[-1].place) != 1:
                break
            line.append(following)
        for clues in (line, line[:3], line[:2]):
            name = _NAMES.get(tuple(clue.mines for clue in clues))
            if name and (len(clues) == 2 or self._along_one_wall(clues)):
                reduced = any(self._view.faces[clue.place] != clue.mines for clue in clues)
                return Pattern(name, [clue.place for clue in clues], reduced)
        return None

    def of_link(self, step: Step) -> Pattern | None:
        return self.of_pair(*step.clues) if step.reason is Reason.PAIR else None

    def topic(self, proof: Proof) -> str:
        """The name of a proof's hardest step."""
        step = max(reversed(proof.steps), key=lambda step: step.reason)
        pattern = self.of_link(step)
        return pattern.name if pattern else TOPICS[step.reason]

    def _along_one_wall(self, clues: list[Clue]) -> bool:
        place = self._view.board.place
        across = 0 if place(clues[0].place)[0] == place(clues[1].place)[0] else 1
        return len({place(cell)[across] for clue in clues for cell in clue.cells}) == 1
