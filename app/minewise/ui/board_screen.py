"""The base class of the screens on which keys move a cursor over a board."""

from textual import events
from textual.content import Content

from minewise.display import motions
from minewise.engine.board import MAX_SIDE
from minewise.engine.view import View
from minewise.ui.base_screen import BaseScreen
from minewise.ui.widgets.board_view import BoardView
from minewise.ui.widgets.notice_panel import Notice

_DIGITS = frozenset("0123456789")


class BoardScreen(BaseScreen):
    """A screen with the motions of `keymap.CURSOR`, and the counts that may come before them.

    A count lasts for exactly one more key or click, so it cannot reach a later command.
    """

    board: BoardView

    def __init__(self) -> None:
        super().__init__()
        self._count = 0
        """The count that was typed before the current key, or 0."""
        self._first_half = ""
        """The letter that was typed before the current key, if a motion takes it twice."""
        self._for_next_key = 0, ""
        self._frontier_walk = motions.FrontierWalk()

    # What subclasses supply

    @property
    def position(self) -> View | None:
        """The cells that the cursor can reach, or None while it cannot move."""
        return View.of(self.board.grid.board, self.board.grid.faces)

    @property
    def cursor(self) -> int:
        """The current cell of `position`."""
        return self.board.current_cell

    def move_cursor(self, cell: int) -> None:
        """Put the cursor on a cell of `position`."""
        self.board.move_cursor(cell)

    def move_and_play(self, cell: int, action: str) -> None:
        """Put the cursor on a cell of `position`, and then "open" or "flag" it."""
        raise NotImplementedError

    def type_key(self, event: events.Key) -> bool:
        """Return True if the key was used up as text, so that it is neither a count nor a command."""
        return False

    def note_travel(self) -> None:
        """Called for each key that is part of a motion."""

    # Counts

    def begin_press(self) -> None:
        super().begin_press()
        self._count, self._first_half = self._for_next_key
        self._for_next_key = 0, ""
        self.board.show_reach(0)

    async def on_key(self, event: events.Key) -> None:
        key = event.key
        is_free = key not in self.active_bindings
        if (self._count or self._first_half) and key in ("escape", "backspace"):
            pass
        elif self._count and key in _DIGITS:
            self._wait_for_motion(min(10 * self._count + int(key), MAX_SIDE))
        elif is_free and (doubled := self.active_bindings.get(2 * key)):
            if self._first_half == key:
                await self.run_action(doubled.binding.action)
            else:
                self._wait_for_motion(self._count, key)
        elif self.type_key(event):
            pass
        elif is_free and key in _DIGITS - {"0"}:
            self._wait_for_motion(int(key))
        else:
            return
        event.stop().prevent_default()

    def _wait_for_motion(self, count: int, first_half: str = "") -> None:
        """Keep what has been typed for the next key, and show it with the cells that it reaches."""
        if self.position is None:
            return
        self._for_next_key = count, first_half
        self.note_travel()
        typed = (f"{count or ''}{first_half}", "bold $accent")
        self.notices.show(
            Notice.QUESTION, Content.assemble(typed, ("  then a direction" * bool(count), "$faint"))
        )
        self.board.show_reach(count)

    # Motions

    def action_step(self, down: int, right: int, action: str = "") -> None:
        """Move the cursor, and with an `action` play the cell that it reaches.

        A plain step stops at the edge. One that would play a cell beyond the edge does nothing.
        """
        if (view := self.position) is None:
            return
        count = self._count or 1
        cell = view.board.step(self.cursor, count * down, count * right)
        if not action:
            self._travel_to(cell)
        elif view.board.distance(self.cursor, cell) == count**2 * (down**2 + right**2):
            self.move_and_play(cell, action)
        else:
            self.show_notice("That is off the board.")

    def action_edge(self, down: int, right: int) -> None:
        if view := self.position:
            self._travel_to(motions.edge(view.board, self.cursor, down, right, self._count))

    def action_word(self, direction: int) -> None:
        if view := self.position:
            self._travel_to(motions.word(view, self.cursor, direction, self._count or 1))

    def action_next_cell(self, direction: int) -> None:
        if view := self.position:
            self._travel_to(self._frontier_walk.step(view, self.cursor, direction, self._count or 1))

    def _travel_to(self, cell: int) -> None:
        self.note_travel()
        self.move_cursor(cell)
