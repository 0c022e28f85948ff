"""Where the keys that jump take the cursor. They use only what the player can see."""

from minewise.engine.board import MAX_SIDE, Board
from minewise.engine.view import View


def edge(board: Board, cell: int, down: int, right: int, count: int) -> int:
    """Return the cell at the edge in a direction or, given a count, in the row or column with that number."""
    if not count:
        return board.step(cell, down * MAX_SIDE, right * MAX_SIDE)
    row, column = board.place(cell)
    return board.step(cell, count - row, 0) if down else board.step(cell, 0, count - column)


def word(view: View, cell: int, direction: int, count: int) -> int:
    """Return the start of a later or an earlier run of frontier cells in a row, as vim does for words."""
    frontier = set(view.frontier)
    width = view.board.width
    starts = sorted(one for one in frontier if one % width == 0 or one - 1 not in frontier)
    ahead = [start for start in starts[::direction] if (start - cell) * direction > 0]
    return ahead[:count][-1] if ahead else cell


class FrontierWalk:
    """A walk along the frontier, which always continues to the nearest cell that it has not visited.

    A step in the other direction retraces it. It starts afresh once something else has moved the cursor.
    """

    def __init__(self) -> None:
        self._trail: list[int] = []
        self._direction = 1

    def step(self, view: View, cell: int, direction: int, count: int = 1) -> int:
        """Return the cell that `count` steps from `cell` lead to. `direction` is 1 or -1."""
        frontier = set(view.frontier)
        if self._trail[-1:] != [cell]:
            self._start(cell, direction)
        for _ in range(min(count, len(frontier))):
            self._step_once(view.board, frontier, direction)
        return self._trail[-1]

    def _start(self, cell: int, direction: int) -> None:
        self._trail = [cell]
        self._direction = direction

    def _step_once(self, board: Board, frontier: set[int], direction: int) -> None:
        cell = self._trail[-1]
        if direction != self._direction:
            if earlier := [one for one in self._trail[:-1] if one in frontier]:
                self._trail = earlier
                return
            self._start(cell, direction)
        if frontier.issubset(self._trail):
            self._start(cell, direction)
        if unvisited := frontier.difference(self._trail):
            self._trail.append(min(unvisited, key=lambda one: (board.distance(cell, one), -direction * one)))
