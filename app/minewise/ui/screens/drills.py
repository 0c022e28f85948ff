"""Drills on the player's own mistakes, and the beginner's course."""

from __future__ import annotations

import random
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content

from minewise.coach.course import LESSONS, Lesson, lesson_position
from minewise.coach.drills import Drill, drills_from, mark_answer, other_ways_round
from minewise.coach.remark import Remark
from minewise.coach.review import review
from minewise.engine.board import Board
from minewise.engine.gestures import MouseButton
from minewise.engine.view import COVERED, FLAG, View, is_open
from minewise.solver.budget import Checkpoint
from minewise.storage import practice
from minewise.storage.database import StorageError
from minewise.storage.keeper import Keeper, now
from minewise.ui.screens.board_page import MOVE_COMMANDS, BoardPage
from minewise.ui.screens.page import BACK, HELP, QUIT, command
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.key_bar import Key
from minewise.ui.widgets.title_bar import TitleBar

if TYPE_CHECKING:
    from minewise.ui.app import MinewiseApp

_GAMES_SEARCHED = 20
_SITTING = 20
_RETURNS_AFTER = 3
"""A missed drill comes back in the same sitting, after so many others."""
_TASK = "Open a cell that can be proved safe. Any such cell is right; a lucky guess is not."
_BLANK = View(Board(7, 5, 0), bytes([COVERED]) * 35)


class _Posed(NamedTuple):
    task: Drill | Lesson
    drill: Drill
    view: View


class DrillScreen(BoardPage[None]):
    BINDINGS = [
        *MOVE_COMMANDS,
        command("n", "next", "Next position"),
        command("c", "course", "Take the course from its beginning"),
        HELP,
        BACK,
        QUIT,
    ]
    ABOUT = f"""\
[b $accent]Drills[/]
{_TASK} The positions come from your own mistakes and slowest deductions, turned and mirrored. A missed one \
comes back soon, and a solved one later and later. Flags are only your notes."""

    def __init__(self, app: MinewiseApp) -> None:
        self._title = TitleBar()
        super().__init__(self._title, monochrome=app.monochrome)
        self._tasks: list[Drill | Lesson] = []
        self._posed: _Posed | None = None
        self._faces = bytearray(_BLANK.faces)
        self._remark = Remark("Looking through your games...")
        self._right: bool | None = None
        self._began = 0.0
        self._solved = self._answered = 0

    @property
    def view(self) -> View:
        return View(self.grid.board, bytes(self._faces))

    def on_mount(self) -> None:
        self.show_board(_BLANK.board, self._faces, _BLANK.board.centre)
        keeper = self.minewise.keeper
        self.jobs.start(
            "pose",
            lambda checkpoint: _tasks(keeper, checkpoint),
            self._begin,
            lambda _: self.action_course(),
        )
        self.update()

    def _begin(self, tasks: list[Drill | Lesson]) -> None:
        self._tasks, self._right = tasks, None
        self._pose_next()

    def _pose_next(self) -> None:
        self._posed = self._right = None
        if self._tasks:
            task = self._tasks.pop(0)
            self.jobs.start("pose", lambda checkpoint: _pose(task, checkpoint), self._show)
        else:
            self._remark = Remark("Nothing is due now. Play some games, and your mistakes will show up here.")
            self.update()

    def _show(self, posed: _Posed) -> None:
        self._posed, self._faces = posed, bytearray(posed.view.faces)
        self._remark = Remark(posed.task.text if isinstance(posed.task, Lesson) else _TASK)
        self._began, board = self.minewise.inputs.input_time, posed.view.board
        self.show_board(
            board, self._faces, min(_open_cells(posed.view), key=partial(board.distance, board.centre))
        )
        self.update()

    def show_state(self) -> None:
        posed, answered = self._posed, self._right is not None
        score = f"{self._solved} of {self._answered} right" if self._answered else ""
        mines = f"⚑ {posed.view.board.mines - self._faces.count(FLAG)} left" if posed else ""
        self._title.parts = "Drills", mines, score
        self.grid.highlights, self.grid.rulers = self._remark.highlights, answered
        self.panel.text = self._remark.text
        if answered:
            verdict = ("Right!", "bold $success") if self._right else ("Not this time", "bold $error")
            self.panel.headline = Content.assemble(verdict, ("   Space or a click goes on", "$faint"))
        elif posed and isinstance(posed.task, Lesson):
            lesson = f"Lesson {LESSONS.index(posed.task) + 1} of {len(LESSONS)}: {posed.task.topic}"
            self.panel.headline = Content.assemble(
                (lesson, "bold $accent"), ("   open a safe cell", "$faint")
            )
        else:
            waiting = sum(isinstance(task, Drill) for task in self._tasks)
            title = f"From your games, {waiting + 1} to go" if posed else ""
            self.panel.headline = Content.styled(title, "bold $accent")
        self.key_bar.keys = (
            Key("n", "next" if answered else "skip", "next"),
            Key("c", "course", "course"),
            Key("?", "help", "help"),
            Key("Esc", "exit", "back"),
        )

    def on_board_grid_button_pressed(self, message: BoardGrid.ButtonPressed) -> None:
        if message.cell is not None:
            self.move_cursor(message.cell, by_mouse=True)
            if message.button is MouseButton.RIGHT or message.ctrl:
                self.action_flag()
            elif message.button is MouseButton.LEFT:
                self.action_open()

    def action_flag(self) -> None:
        if self._posed and self._posed.view.faces[self.cursor] == COVERED:
            self._faces[self.cursor] = COVERED + FLAG - self._faces[self.cursor]
            self.grid.show_faces(self._faces, [self.cursor])
            self.update()

    def action_open(self) -> None:
        posed, cell, keeper = self._posed, self.cursor, self.minewise.keeper
        if self._right is not None:
            self._pose_next()
        elif posed and self._faces[cell] == COVERED and not self.jobs.is_running("pose"):
            spent = round((self.minewise.inputs.input_time - self._began) * 1000)

            def mark(checkpoint: Checkpoint) -> tuple[bool, Remark]:
                right, remark = mark_answer(posed.view, cell, checkpoint)
                drill = posed.drill.answered(right, now())
                with suppress(StorageError):
                    keeper.use(lambda db: practice.note_answer(db, drill, right, spent))
                return right, remark

            self.jobs.start("pose", mark, lambda marked: self._marked(posed, *marked))

    def _marked(self, posed: _Posed, right: bool, remark: Remark) -> None:
        self._right, self._remark = right, remark
        self._answered += 1
        self._solved += right
        if not right and isinstance(posed.task, Lesson):
            self._tasks.insert(0, posed.task)
        elif not right:
            self._tasks.insert(_RETURNS_AFTER, posed.drill.answered(False, now()))
        self.grid.follow(self.cursor if remark.focus is None else remark.focus)
        self.update()

    def action_next(self) -> None:
        if not self.jobs.is_running("pose"):
            self._pose_next()

    def action_course(self) -> None:
        self._begin(list(LESSONS))


def _tasks(keeper: Keeper, checkpoint: Checkpoint) -> list[Drill | Lesson]:
    """The drills that are due, then the lessons that were never solved."""
    try:
        for record in keeper.use(lambda db: practice.undrilled_games(db, _GAMES_SEARCHED)):
            keeper.use(
                partial(
                    practice.add,
                    game_id=record.id,
                    drills=drills_from(review(record, checkpoint), checkpoint),
                )
            )
        due, solved = keeper.use(lambda db: (practice.due(db, now(), _SITTING), practice.solved_topics(db)))
    except StorageError:
        due, solved = [], set()
    return [*due, *(lesson for lesson in LESSONS if lesson.topic not in solved)]


def _pose(task: Drill | Lesson, checkpoint: Checkpoint) -> _Posed:
    seed = str(random.random())
    drill = task if isinstance(task, Drill) else Drill(lesson_position(task, seed, checkpoint), task.topic)
    return _Posed(task, drill, random.choice(other_ways_round(drill.view)))


def _open_cells(view: View) -> list[int]:
    """The cursor starts on one of these, where it cannot give an answer away."""
    return [cell for cell, face in enumerate(view.faces) if is_open(face)]
