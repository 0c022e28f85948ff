"""The screen for the course, and for drills on the player's own mistakes or on one pattern."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from minewise.display import help_text
from minewise.engine.gestures import MouseButton
from minewise.engine.view import FLAG, View
from minewise.features.training.course import Course, TrainingProgress, load_training_progress
from minewise.features.training.daily_training import DailyTraining
from minewise.features.training.drill_sequences import DueDrills, PatternDrills
from minewise.features.training.pattern_map import PatternMap
from minewise.features.training.puzzle_sequence import Puzzle, PuzzleSequence
from minewise.features.training.training_text import (
    CourseText,
    DailyTrainingText,
    DueDrillsText,
    PatternDrillsText,
    SequenceText,
)
from minewise.session.player_session import PlayerSession
from minewise.solver.budget import Checkpoint
from minewise.ui import keymap
from minewise.ui.base_screen import stylesheet_path
from minewise.ui.board_screen import BoardScreen
from minewise.ui.keymap import KeyHint, footer
from minewise.ui.runtime.input_queue import real_time
from minewise.ui.widgets.board_view import BoardView
from minewise.ui.widgets.empty_state import EmptyState
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.span_bar import is_tap
from minewise.ui.widgets.title_bar import TitleBar

_COMMON_KEYS = footer(help="help", back="exit")
_OTHER_TRAINING_KEYS = footer(course="lessons", train="train")
_SEQUENCE_JOB = "drill"


class TrainingScreen(BoardScreen):
    """A screen that shows a puzzle sequence, one position at a time.

    The sequence's slow methods run in a background job, and input is held until that job finishes.
    """

    CSS_PATH = stylesheet_path("parts")
    BINDINGS = keymap.DRILLS
    ABOUT = {"Drills": help_text.DRILLS}

    def __init__(
        self,
        sequence: PuzzleSequence,
        text: SequenceText[PuzzleSequence],
        load_progress: Callable[[], TrainingProgress],
    ) -> None:
        """`text` describes `sequence`. `load_progress` supplies the lists of lessons and patterns."""
        super().__init__()
        self.sequence = sequence
        self._text = text
        self._load_progress = load_progress
        self._inputs = self.jobs.inputs
        self._title = TitleBar()
        self._key_bar = KeyBar()
        self._placeholder = EmptyState()
        self.grid: BoardGrid = BoardGrid()
        self.board = BoardView(self._title, self.grid, self.notices, takes_counts=True)
        self._shown_puzzle: Puzzle | None = None
        self._shown_steps = 0

    def replaces(self, other: Screen[object]) -> bool:
        """Replace a training screen of any kind, so that switching between them does not stack them up."""
        return isinstance(other, TrainingScreen)

    def compose(self) -> ComposeResult:
        yield from (self.board, self._placeholder, self._key_bar)

    def on_mount(self) -> None:
        self.board.display = False
        self._placeholder.show("One moment", "Finding a position...")
        self.set_interval(0.1, self._tick)
        self._start_job(self.sequence.advance)

    def on_screen_resume(self) -> None:
        self._inputs.is_held = lambda: self.is_attached and self.is_active and self._is_busy

    @property
    def _is_busy(self) -> bool:
        return self.jobs.is_running(_SEQUENCE_JOB)

    def _start_job(self, job: Callable[[Checkpoint], None]) -> None:
        """Run a method of the sequence in a thread and then redraw, unless one is already running."""
        if not self._is_busy:
            self.jobs.start(_SEQUENCE_JOB, job, lambda _: self._show(), self._show_failure)

    def _show_failure(self, error: Exception) -> None:
        self.board.display = False
        self._placeholder.display = True
        self._placeholder.show("No position", "The next position could not be generated.")

    def _tick(self) -> None:
        """Update the clock, or the whole screen if the puzzle has changed."""
        if self._is_busy:
            return
        if self.sequence.puzzle is self._shown_puzzle:
            self._show_title()
        else:
            self._show()

    def _show(self) -> None:
        """Update the whole screen from the sequence."""
        sequence = self.sequence
        puzzle = sequence.puzzle
        if puzzle and puzzle is not self._shown_puzzle:
            sequence.shown_at = real_time()
            self.board.show_board(puzzle.view.board, sequence.faces, puzzle.first_cell)
            if puzzle.trip and not self.controls.touch:
                self.move_cursor(puzzle.first_cell)  # Even if the pointer rests on another cell.
        self._shown_puzzle = puzzle
        self._key_bar.keys = self._key_hints() + _COMMON_KEYS
        self.board.display = puzzle is not None
        self._placeholder.display = puzzle is None
        if puzzle:
            self._show_puzzle(puzzle)
        else:
            title, text = self._text.placeholder()
            self._placeholder.show(title, self.controls.plain(text))
        self._show_title()

    def _show_puzzle(self, puzzle: Puzzle) -> None:
        """Show the flags and the caption. When the last hint appears, move the cursor to its answer."""
        sequence = self.sequence
        headline, annotation = self._text.caption(puzzle)
        self.board.show_faces(sequence.faces)
        is_last_hint = sequence.awaits_answer and 0 < sequence.steps_shown == len(sequence.steps)
        is_new_step = sequence.steps_shown != self._shown_steps
        if is_last_hint and is_new_step and annotation.focus is not None:
            self.board.move_cursor(annotation.focus)
        self._shown_steps = sequence.steps_shown
        content = annotation.phrase.map_words(self.controls.plain)
        self.board.show_annotation(self.controls.markup(headline), replace(annotation, content=content))

    def _show_title(self) -> None:
        puzzle = self.sequence.puzzle
        mines_left = ""
        if puzzle and not puzzle.excerpt_solution:
            mines_left = f"⚑ {puzzle.view.board.mines - self.sequence.faces.count(FLAG)} left"
        self._title.parts = self._text.TITLE, mines_left, self._text.score(real_time())

    def _key_hints(self) -> tuple[KeyHint, ...]:
        """Return the keys to list in the footer, apart from help and exit."""
        if not self.sequence.puzzle:
            return _OTHER_TRAINING_KEYS
        if self.sequence.awaits_answer:
            return footer(hint="hint", next_drill="skip") + _OTHER_TRAINING_KEYS
        return footer(next_drill="next") + _OTHER_TRAINING_KEYS

    @property
    def _awaits_tap(self) -> bool:
        """True while the screen says that a click or a tap continues."""
        return self.sequence.puzzle is not None and not self.sequence.awaits_answer

    def on_click(self, event: events.Click) -> None:
        """Continue after a click anywhere but on the footer, where it was meant for a button."""
        if self._awaits_tap and is_tap(event, self) and event.widget is not self._key_bar:
            self._continue_by_tap()

    def on_board_grid_button_pressed(self, message: BoardGrid.ButtonPressed) -> None:
        is_flag = message.button is MouseButton.RIGHT or message.ctrl
        if self._awaits_tap:
            if self.controls.touch or not is_flag:
                self._continue_by_tap()
        elif message.cell is not None:
            self._play("flag" if is_flag else "open")

    def _continue_by_tap(self) -> None:
        """Continue, and keep a double tap from answering the next puzzle."""
        if not self.sequence.has_next_step:
            self._inputs.ignore_double_click()
        self._play("open")

    @property
    def position(self) -> View | None:
        return super().position if self._shown_puzzle else None

    def move_and_play(self, cell: int, action: str) -> None:
        """Answer with a cell. Where there is nothing to answer, only move."""
        if self.board.confirm_current_cell():
            self.move_cursor(cell)
            if self.sequence.awaits_answer:
                self._play(action)

    def note_travel(self) -> None:
        self.sequence.travel_keys += 1

    def action_play(self, action: str) -> None:
        needs_a_cell = self._shown_puzzle is not None and self.sequence.awaits_answer
        if not needs_a_cell or self.board.confirm_current_cell():
            self._play(action)

    def _play(self, action: str) -> None:
        """Flag or open the current cell."""
        if self._is_busy:
            return
        cell = self.board.current_cell
        if action == "flag":
            self.sequence.toggle_flag(cell)
            self._show()
        else:
            self._open(cell, self._inputs.input_time)

    def _open(self, cell: int, now: float) -> None:
        """Answer the puzzle with a cell or, if it needs no answer, continue to the next step."""
        if self.sequence.puzzle and not self.sequence.awaits_answer:
            self._start_job(self.sequence.advance)
            return
        targets = []
        with self.attempt():
            targets = self.sequence.targets(cell)
        if targets:
            self._inputs.ignore_double_click()
            self._answer(targets, now)
        else:
            self._show()

    def _answer(self, targets: list[int], now: float) -> None:
        self._start_job(partial(self.sequence.answer, targets, now))

    def action_next(self) -> None:
        if self.sequence.puzzle:
            self._start_job(self.sequence.advance)

    def action_hint(self) -> None:
        with self.attempt():
            self.sequence.check_may_hint()
            self._start_job(self.sequence.hint)

    def action_map(self, screen_name: str) -> None:
        self.app.push_screen(PatternMap(screen_name, self._load_progress))

    def action_rush(self) -> None:
        self.action_show("rush")


def progress_loader(session: PlayerSession) -> Callable[[], TrainingProgress]:
    """Return a blocking function that reads the player's current training progress."""
    return lambda: load_training_progress(session.autosaver.flushed_store())


def open_drills(session: PlayerSession) -> TrainingScreen:
    """Return a screen with the due drills from the player's own games."""
    drills = DueDrills(session.autosaver.flushed_store, session.settings.imported_as)
    return TrainingScreen(drills, DueDrillsText(drills), progress_loader(session))


def open_daily_training(
    session: PlayerSession, find_topics: Callable[[Checkpoint | None], list[str]]
) -> TrainingScreen:
    """Return a screen with today's training. `find_topics` gives the patterns for the player's findings."""
    training = DailyTraining(
        session.autosaver.flushed_store, session.settings.imported_as, find_topics, session.finish_training
    )
    return TrainingScreen(training, DailyTrainingText(training), progress_loader(session))


def open_course(session: PlayerSession, topic: str = "") -> TrainingScreen:
    """Return a screen with the course, at the lesson on `topic` or else the first incomplete one."""
    course = Course(session.autosaver.flushed_store, topic)
    return TrainingScreen(course, CourseText(course), progress_loader(session))


def open_pattern(session: PlayerSession, topic: str) -> TrainingScreen:
    """Return a screen with endless drills on one pattern."""
    drills = PatternDrills(session.autosaver.flushed_store, topic)
    return TrainingScreen(drills, PatternDrillsText(drills), progress_loader(session))


def open_pattern_map(session: PlayerSession) -> PatternMap:
    """Return the list from which the player chooses a pattern to drill."""
    return PatternMap("pattern", progress_loader(session))
