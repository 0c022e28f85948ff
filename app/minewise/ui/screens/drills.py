"""Drills on the player's own mistakes, and the beginner's course."""

from functools import partial

from textual.app import ComposeResult

from minewise.display import manual, notices
from minewise.engine.gestures import MouseButton
from minewise.engine.view import FLAG
from minewise.session.drill_run import DrillRun, Puzzle
from minewise.storage.autosaver import Autosaver
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, sheet
from minewise.ui.widgets.board_view import BoardView
from minewise.ui.widgets.empty_state import EmptyState
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.title_bar import TitleBar


class DrillScreen(BaseScreen):
    """A run of drills, one position at a time."""

    CSS_PATH = sheet("parts")
    BINDINGS = keymap.DRILLS
    ABOUT = {"Drills": manual.DRILLS}

    def __init__(self, autosaver: Autosaver, *, monochrome: bool, course: bool) -> None:
        super().__init__()
        self._autosaver, self._inputs = autosaver, self.jobs.inputs
        self.run = DrillRun(autosaver, course=course)
        self._title, self._key_bar = TitleBar(), KeyBar()
        self.grid: BoardGrid = BoardGrid(monochrome=monochrome)
        self.board = BoardView(self._title, self.grid, self.notices)
        self._empty = EmptyState()
        self._posed_at = 0.0

    def compose(self) -> ComposeResult:
        yield from (self.board, self._empty, self._key_bar)

    def on_mount(self) -> None:
        self.action_next()
        self._show()

    def _posed(self, puzzle: Puzzle | None) -> None:
        self._posed_at = self._inputs.input_time
        if puzzle:
            self.board.show_board(puzzle.view.board, self.run.faces, puzzle.first_cell)
        self._show()

    def _show(self) -> None:
        run, puzzle, answered = self.run, self.run.puzzle, self.run.last_answer is not None
        mines = f"⚑ {puzzle.view.board.mines - run.faces.count(FLAG)} left" if puzzle else ""
        score = f"{run.solved} of {run.answered} right" if run.answered else ""
        self._title.parts = "Course" if run.course else "Drills", mines, score
        self.board.display, self._empty.display = bool(puzzle), not puzzle
        if not puzzle:
            title, text = notices.on_no_drill(run, busy=self.jobs.is_running("drill"))
            self._empty.show(title, f"{score and f'You got {score}. '}{text}")
            self._key_bar.keys = keymap.footer(course="course", help="help", back="exit")
            return
        headline, remark = notices.on_drills(run)
        self.board.show_remark(self.controls.markup(headline), remark)
        self.grid.rulers = answered
        next_label = "next" if answered else "skip"
        self._key_bar.keys = keymap.footer(next_drill=next_label, course="course", help="help", back="exit")

    def on_board_grid_button_pressed(self, message: BoardGrid.ButtonPressed) -> None:
        if message.cell is not None and (message.button is MouseButton.RIGHT or message.ctrl):
            self.action_play("flag")
        elif message.cell is not None and message.button is MouseButton.LEFT:
            self._inputs.ignore_double_click()
            self.action_play("open")

    def action_step(self, down: int, right: int) -> None:
        if self.run.puzzle:
            self.board.step(down, right)

    def action_next_cell(self, way: int) -> None:
        if self.run.puzzle:
            self.board.next_cell(way)

    def action_play(self, action: str) -> None:
        run, cell = self.run, self.board.cursor
        if self.jobs.is_running("drill") or run.puzzle is None:
            return
        if action == "flag":
            run.toggle_flag(cell)
            self.grid.show_faces(run.faces)
            self._show()
        elif run.last_answer:
            self.action_next()
        elif run.can_answer(cell):
            time_ms = round((self._inputs.input_time - self._posed_at) * 1000)
            self.jobs.start("drill", partial(run.answer, cell, time_ms), lambda _: self._show())

    def action_next(self) -> None:
        if not self.jobs.is_running("drill"):
            self.jobs.start("drill", self.run.pose_next, self._posed, self._show_failure)

    def _show_failure(self, error: Exception) -> None:
        self.board.display, self._empty.display = False, True
        self._empty.show("No position", "The next position could not be made.")

    def action_course(self) -> None:
        self.jobs.cancel("drill")
        self.run = DrillRun(self._autosaver, course=True, afresh=True)
        self.action_next()
