"""The screen for Rush, the training mode that is played against the clock."""

from collections.abc import Callable

from minewise.features.training.course import TrainingProgress
from minewise.features.training.rush import Phase, Rush
from minewise.features.training.training_screen import TrainingScreen, progress_loader
from minewise.features.training.training_text import RushText
from minewise.session.player_session import PlayerSession
from minewise.session.policy import Question
from minewise.ui.keymap import KeyHint, footer
from minewise.ui.messages import BoardRequested, ConfirmationNeeded, ScreenRequested
from minewise.ui.runtime.input_queue import real_time


class RushScreen(TrainingScreen):
    """A training screen that waits for the player to start, runs a countdown, and then shows the misses."""

    sequence: Rush

    def __init__(self, rush: Rush, load_progress: Callable[[], TrainingProgress]) -> None:
        super().__init__(rush, RushText(rush), load_progress)

    def _tick(self) -> None:
        self.sequence.check_time_limit(real_time())
        super()._tick()

    def _show(self) -> None:
        super()._show()
        self._prepare_puzzles()

    def _prepare_puzzles(self) -> None:
        """Generate puzzles in the background, one job after another, until enough are ready."""
        if self.sequence.needs_puzzles and not self.jobs.is_running("prepare"):
            self.jobs.start("prepare", self.sequence.prepare_puzzle, lambda _: self._prepare_puzzles())

    def _key_hints(self) -> tuple[KeyHint, ...]:
        if self.sequence.phase is Phase.READY:
            return footer(open="start")
        if self.sequence.phase is Phase.RUNNING:
            return ()
        misses = footer(next_drill="misses") if self.sequence.misses else ()
        return misses + footer(rush="again", train="train")

    @property
    def _awaits_tap(self) -> bool:
        return self.sequence.phase is Phase.READY or super()._awaits_tap

    @property
    def _is_running_rush(self) -> bool:
        return self.sequence.phase is Phase.RUNNING

    def action_back(self) -> None:
        if self._is_running_rush:
            self._ask_to_end()
        else:
            super().action_back()

    def action_map(self, screen_name: str) -> None:
        if self._is_running_rush:
            self._ask_to_end()
        else:
            super().action_map(screen_name)

    def on_screen_requested(self, message: ScreenRequested | BoardRequested) -> None:
        """Ask before another screen or a game, chosen in the palette, hides or replaces a running rush."""
        if self._is_running_rush:
            message.stop()
            self._ask_to_end()

    on_board_requested = on_screen_requested

    def _ask_to_end(self) -> None:
        """End the rush once the player confirms. Its result is shown, so the command is not repeated."""
        self.post_message(ConfirmationNeeded(Question.END_RUSH, self._end))

    def _end(self) -> None:
        self.sequence.end_early()
        self._show()

    def _open(self, cell: int, now: float) -> None:
        if self.sequence.phase is Phase.READY:
            self.sequence.start(now)
            self._show()
        else:
            super()._open(cell, now)

    def _answer(self, targets: list[int], now: float) -> None:
        """Score the answer without a background job. Misses are explained only after the rush."""
        self.sequence.answer(targets, now)
        self._show()

    def action_next(self) -> None:
        """Advance even when there is no puzzle, since that leads from the result to the first miss."""
        self._start_job(self.sequence.advance)


def open_rush(session: PlayerSession) -> RushScreen:
    """Return a screen with a new rush, ready to start."""
    rush = Rush(session.autosaver.flushed_store, session.autosaver.save_rush_score)
    return RushScreen(rush, progress_loader(session))
