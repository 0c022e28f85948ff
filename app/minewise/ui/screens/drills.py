"""Training: drills on the player's own mistakes or on one pattern, the course, and the rush."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from minewise.display import manual, training
from minewise.engine.gestures import MouseButton
from minewise.engine.view import FLAG
from minewise.session.course_run import CourseRun
from minewise.session.drill_run import DueDrills, PatternDrills
from minewise.session.run import Puzzle, Run
from minewise.session.rush import Phase, Rush
from minewise.solver.budget import Checkpoint
from minewise.storage.autosaver import Autosaver
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, sheet
from minewise.ui.dialogs.pattern_map import PatternMap
from minewise.ui.keymap import KeyHint, footer
from minewise.ui.messages import ScreenName
from minewise.ui.runtime.input_queue import real_time
from minewise.ui.widgets.board_view import BoardView
from minewise.ui.widgets.empty_state import EmptyState
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.title_bar import TitleBar

_LAST = footer(help="help", back="exit")
_OTHERS = footer(course="course", pattern="pattern", rush="rush")


class DrillScreen(BaseScreen):
    """A run of puzzles, one position at a time. Input waits while the run is at work."""

    CSS_PATH = sheet("parts")
    BINDINGS = keymap.DRILLS
    ABOUT = {"Drills": manual.DRILLS}

    def __init__(self, autosaver: Autosaver, name: ScreenName, topic: str, *, monochrome: bool) -> None:
        super().__init__()
        self._autosaver, self._inputs = autosaver, self.jobs.inputs
        self.run = _run_for(autosaver, name, topic)
        self._title, self._key_bar, self._empty = TitleBar(), KeyBar(), EmptyState()
        self.grid: BoardGrid = BoardGrid(monochrome=monochrome)
        self.board = BoardView(self._title, self.grid, self.notices)
        self._in_view: Puzzle | None = None
        self._step = 0

    def compose(self) -> ComposeResult:
        yield from (self.board, self._empty, self._key_bar)

    def on_mount(self) -> None:
        self.board.display = False
        self._empty.show("One moment", "Finding a position...")
        self.set_interval(0.1, self._tick)
        self._work(self.run.go_on)

    def on_screen_resume(self) -> None:
        self._inputs.is_held = lambda: self.is_attached and self.is_active and self.jobs.is_running("drill")

    def _work(self, job: Callable[[Checkpoint], None]) -> None:
        if not self.jobs.is_running("drill"):
            self.jobs.start("drill", job, lambda _: self._show(), self._show_failure)

    def _show_failure(self, error: Exception) -> None:
        self.board.display, self._empty.display = False, True
        self._empty.show("No position", "The next position could not be made.")

    def _tick(self) -> None:
        if isinstance(self.run, Rush):
            self.run.look_at_clock(real_time())
        if not self.jobs.is_running("drill"):
            (self._show_title if self.run.puzzle is self._in_view else self._show)()

    def _show(self) -> None:
        run, puzzle = self.run, self.run.puzzle
        if puzzle and puzzle is not self._in_view:
            run.posed_at = real_time()
            self.board.show_board(puzzle.view.board, run.faces, puzzle.first_cell)
        self._in_view, self._key_bar.keys = puzzle, self._keys() + _LAST
        self.board.display, self._empty.display = bool(puzzle), not puzzle
        if puzzle:
            headline, remark = training.caption(run, puzzle)
            self.board.show_faces(run.faces)
            if (
                run.is_asking
                and 0 < run.step == len(run.steps)
                and run.step != self._step
                and remark.focus is not None
            ):
                self.board.move_cursor(remark.focus)
            self._step = run.step
            self.board.show_remark(self.controls.markup(headline), remark)
        else:
            title, text = training.without_a_position(run)
            self._empty.show(title, self.controls.plain(text))
        self._show_title()
        self._stock_up()

    def _show_title(self) -> None:
        run, puzzle = self.run, self.run.puzzle
        mines = (
            f"⚑ {puzzle.view.board.mines - run.faces.count(FLAG)} left" if puzzle and not puzzle.part else ""
        )
        self._title.parts = training.title(run), mines, training.score(run, real_time())

    def _keys(self) -> tuple[KeyHint, ...]:
        run = self.run
        if not isinstance(run, Rush):
            own = footer(hint="hint", next_drill="skip") if run.is_asking else footer(next_drill="next")
            return own + _OTHERS if run.puzzle else _OTHERS
        if run.phase is Phase.OVER:
            return (footer(next_drill="misses") if run.misses else ()) + footer(
                rush="again", pattern="pattern"
            )
        return footer(open="start") if run.phase is Phase.READY else ()

    def _stock_up(self) -> None:
        if isinstance(self.run, Rush) and self.run.needs_stock and not self.jobs.is_running("stock"):
            self.jobs.start("stock", self.run.stock_up, lambda _: self._stock_up())

    def on_board_grid_button_pressed(self, message: BoardGrid.ButtonPressed) -> None:
        if message.cell is not None and (message.button is MouseButton.RIGHT or message.ctrl):
            self._play("flag")
        elif message.cell is not None:
            self._inputs.ignore_double_click()
            self._play("open")

    def on_click(self) -> None:
        if isinstance(self.run, Rush) and self.run.phase is Phase.READY and self._empty.is_mouse_over:
            self._inputs.ignore_double_click()
            self.action_play("open")

    def action_step(self, down: int, right: int) -> None:
        if self._in_view:
            self.board.step(down, right)

    def action_next_cell(self, way: int) -> None:
        if self._in_view:
            self.board.next_cell(way)

    def action_play(self, action: str) -> None:
        if not (self._in_view and self.run.is_asking) or self.board.confirm_current_cell():
            self._play(action)

    def _play(self, action: str) -> None:
        run, cell, now = self.run, self.board.current_cell, self._inputs.input_time
        if self.jobs.is_running("drill"):
            return
        if action == "flag":
            run.toggle_flag(cell)
        elif isinstance(run, Rush) and run.phase is Phase.READY:
            run.start(now)
        elif run.puzzle and not run.is_asking:
            self._work(run.go_on)
            return
        else:
            with self.attempt():
                if (targets := run.targets(cell)) and not isinstance(run, Rush):
                    self._work(partial(run.answer, targets, now))
                    return
                if targets:
                    run.answer(targets, now)
        self._show()

    def action_next(self) -> None:
        if self.run.puzzle or isinstance(self.run, Rush):
            self._work(self.run.go_on)

    def action_hint(self) -> None:
        with self.attempt():
            self.run.check_may_hint()
            self._work(self.run.hint)

    def action_map(self, name: ScreenName) -> None:
        with self.attempt():
            self.run.check_may_leave()
            self.app.push_screen(PatternMap(self._autosaver, name))

    def action_rush(self) -> None:
        with self.attempt():
            self.run.check_may_leave()
            self.action_show("rush")


def _run_for(autosaver: Autosaver, name: ScreenName, topic: str) -> Run:
    match name:
        case "course":
            return CourseRun(autosaver, topic)
        case "pattern":
            return PatternDrills(autosaver, topic)
        case "rush":
            return Rush(autosaver)
    return DueDrills(autosaver)
