"""Training: drills on the player's own mistakes or on one pattern, the course, and the rush."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from minewise.display import help_text
from minewise.engine.gestures import MouseButton
from minewise.engine.view import FLAG
from minewise.features.training import training_text
from minewise.features.training.course import Course
from minewise.features.training.drill_sequences import DueDrills, PatternDrills
from minewise.features.training.pattern_map import PatternMap
from minewise.features.training.puzzle_sequence import Puzzle, PuzzleSequence
from minewise.features.training.rush import Phase, Rush
from minewise.session.player_session import PlayerSession
from minewise.solver.budget import Checkpoint
from minewise.storage.autosaver import Autosaver
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.keymap import KeyHint, footer
from minewise.ui.runtime.input_queue import real_time
from minewise.ui.widgets.board_view import BoardView
from minewise.ui.widgets.empty_state import EmptyState
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.title_bar import TitleBar

_LAST = footer(help="help", back="exit")
_OTHERS = footer(course="course", pattern="pattern", rush="rush")


class TrainingScreen(BaseScreen):
    """A run of puzzles, one position at a time. Input waits while the run is at work."""

    CSS_PATH = stylesheet_path("parts")
    BINDINGS = keymap.DRILLS
    ABOUT = {"Drills": help_text.DRILLS}

    def __init__(self, autosaver: Autosaver, run: PuzzleSequence) -> None:
        super().__init__()
        self._autosaver = autosaver
        self._inputs = self.jobs.inputs
        self.run = run
        self._title = TitleBar()
        self._key_bar = KeyBar()
        self._empty = EmptyState()
        self.grid: BoardGrid = BoardGrid()
        self.board = BoardView(self._title, self.grid, self.notices)
        self._in_view: Puzzle | None = None
        self._step = 0

    def compose(self) -> ComposeResult:
        yield from (self.board, self._empty, self._key_bar)

    def on_mount(self) -> None:
        self.board.display = False
        self._empty.show("One moment", "Finding a position...")
        self.set_interval(0.1, self._tick)
        self._work(self.run.advance)

    def on_screen_resume(self) -> None:
        self._inputs.is_held = lambda: self.is_attached and self.is_active and self.jobs.is_running("drill")

    def _work(self, job: Callable[[Checkpoint], None]) -> None:
        if not self.jobs.is_running("drill"):
            self.jobs.start("drill", job, lambda _: self._show(), self._show_failure)

    def _show_failure(self, error: Exception) -> None:
        self.board.display = False
        self._empty.display = True
        self._empty.show("No position", "The next position could not be made.")

    def _tick(self) -> None:
        if isinstance(self.run, Rush):
            self.run.check_time_limit(real_time())
        if not self.jobs.is_running("drill"):
            (self._show_title if self.run.puzzle is self._in_view else self._show)()

    def _show(self) -> None:
        run = self.run
        puzzle = self.run.puzzle
        if puzzle and puzzle is not self._in_view:
            run.posed_at = real_time()
            self.board.show_board(puzzle.view.board, run.faces, puzzle.first_cell)
        self._in_view, self._key_bar.keys = puzzle, self._keys() + _LAST
        self.board.display = bool(puzzle)
        self._empty.display = not puzzle
        if puzzle:
            headline, annotation = training_text.caption(run, puzzle)
            self.board.show_faces(run.faces)
            if (
                run.is_asking
                and 0 < run.step == len(run.steps)
                and run.step != self._step
                and annotation.focus is not None
            ):
                self.board.move_cursor(annotation.focus)
            self._step = run.step
            self.board.show_annotation(self.controls.markup(headline), annotation)
        else:
            title, text = training_text.without_a_position(run)
            self._empty.show(title, self.controls.plain(text))
        self._show_title()
        self._prepare_puzzles()

    def _show_title(self) -> None:
        run = self.run
        puzzle = self.run.puzzle
        mines = (
            f"⚑ {puzzle.view.board.mines - run.faces.count(FLAG)} left" if puzzle and not puzzle.part else ""
        )
        self._title.parts = training_text.title(run), mines, training_text.score(run, real_time())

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

    def _prepare_puzzles(self) -> None:
        if isinstance(self.run, Rush) and self.run.needs_puzzles and not self.jobs.is_running("stock"):
            self.jobs.start("stock", self.run.prepare_puzzles, lambda _: self._prepare_puzzles())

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
        run = self.run
        cell = self.board.current_cell
        now = self._inputs.input_time
        if self.jobs.is_running("drill"):
            return
        if action == "flag":
            run.toggle_flag(cell)
        elif isinstance(run, Rush) and run.phase is Phase.READY:
            run.start(now)
        elif run.puzzle and not run.is_asking:
            self._work(run.advance)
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
            self._work(self.run.advance)

    def action_hint(self) -> None:
        with self.attempt():
            self.run.check_may_hint()
            self._work(self.run.hint)

    def action_map(self, name: str) -> None:
        with self.attempt():
            self.run.check_may_leave()
            self.app.push_screen(PatternMap(self._autosaver, name))

    def action_rush(self) -> None:
        with self.attempt():
            self.run.check_may_leave()
            self.action_show("rush")


def open_drills(session: PlayerSession) -> TrainingScreen:
    return TrainingScreen(session.autosaver, DueDrills(session.autosaver))


def open_course(session: PlayerSession, topic: str = "") -> TrainingScreen:
    return TrainingScreen(session.autosaver, Course(session.autosaver, topic))


def open_pattern(session: PlayerSession, topic: str) -> TrainingScreen:
    return TrainingScreen(session.autosaver, PatternDrills(session.autosaver, topic))


def open_rush(session: PlayerSession) -> TrainingScreen:
    return TrainingScreen(session.autosaver, Rush(session.autosaver))
