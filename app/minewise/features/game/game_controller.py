"""The controller that passes the player's input to the session, and posts the resulting changes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from minewise.coach.referee import Decision, Ruling
from minewise.engine.errors import MinewiseError
from minewise.engine.gestures import Click, Gestures, MouseButton
from minewise.engine.layout import Layout
from minewise.engine.record import Action
from minewise.engine.view import is_open
from minewise.features.game.game_messages import BoardChanged, GameStarted
from minewise.session.active_game import ActiveGame
from minewise.session.player_session import PlayerSession
from minewise.session.state import State
from minewise.session.time_limit import time_limit
from minewise.solver.budget import OutOfTime
from minewise.ui.messages import GameEnded, Post
from minewise.ui.runtime.input_queue import real_time
from minewise.ui.runtime.jobs import Jobs

_INLINE_RULING_S = 0.008
"""How many seconds a ruling may block the event loop before it is moved to a thread.

Nearly all rulings take far less, and a thread would delay them by a frame.
"""


class GameController:
    """Sends commands to the active game, runs its slow deals and rulings, and posts what has changed."""

    def __init__(self, session: PlayerSession, jobs: Jobs, post: Post) -> None:
        self._session = session
        self._inputs = jobs.inputs
        self._jobs = jobs
        self._post = post
        self._gestures = Gestures(session.active_game.game, left_chords=True)
        self._pointer: int | None = None
        self._reported: tuple[ActiveGame, State] | None = None
        self._decision: Decision | None = None
        """The decision that a background job is computing, if any."""
        self.flag_mode = False

    @contextmanager
    def command(self) -> Iterator[tuple[ActiveGame, float]]:
        """Yield the active game and the time of the current input, then report the game's state."""
        try:
            self._session.renew_daily(self._inputs.input_time)
            yield self._session.active_game, self._inputs.input_time
        finally:
            self.report()

    def press(self, button: MouseButton, cell: int | None, *, ctrl: bool) -> None:
        """Handle a mouse button press. If the game is paused, only resume it."""
        active_game = self._session.active_game
        self._pointer = cell
        active_game.travel.clear()
        if self.resume_by_click():
            return
        covered = cell is not None and not is_open(active_game.game.faces[cell])
        is_first_click = active_game.state in (State.READY, State.DEAL_FAILED)
        should_flag = self.flag_mode and covered and not is_first_click
        means = MouseButton.RIGHT if ctrl or should_flag else None
        self._gestures.left_chords = self._session.settings.left_chords
        if click := self._gestures.press(button, cell, means=means):
            with self.command() as (active_game, now):
                active_game.play(click, now)
        elif not self._inputs.release_is_next:
            # If the release is already queued, painting the pressed cell would only slow the click by 15%.
            self.report()

    def resume_by_click(self) -> bool:
        """Resume the game and return True if it is paused. The second half of a double click is ignored."""
        if not self._session.active_game.resume(self._inputs.input_time):
            return False
        self._inputs.ignore_double_click()
        self.report()
        return True

    def release(self, button: MouseButton, cell: int | None) -> None:
        """Handle a mouse button release, and play the click that it completes."""
        with self.command() as (active_game, now):
            self._pointer = cell
            if click := self._gestures.release(button, cell):
                # A queued click may find its cell open by the time it is played, and should then chord.
                is_queued = active_game.state is State.DECIDING
                active_game.play(click, now, may_chord=is_queued and self._gestures.left_chords)

    def point_at(self, cell: int | None) -> None:
        """Track the pointer, so that the cells pressed by a held button follow it."""
        before = self._pointer
        self._pointer = cell
        if self._gestures.pressed_cells(before) != self._gestures.pressed_cells(cell):
            self.report()

    def play_key(self, action: Action, cell: int) -> None:
        """Play a keyboard move. After the game has ended, the open key starts the next one."""
        with self.command() as (active_game, now):
            if active_game.state is State.OVER and action is Action.OPEN:
                self._session.next_game(now)
                return
            active_game.note_key(now)
            active_game.play(Click(action, cell), now, may_chord=True)

    def auto_pause(self) -> None:
        """Pause because another screen is opening. Forget any held button, whose release will go there."""
        self._gestures.cancel()
        with self.command() as (active_game, now):
            active_game.auto_pause(now)

    def report(self) -> None:
        """Post the game's current state, and start or cancel the solver's jobs to match it."""
        active_game = self._session.active_game
        self._decide(active_game)
        reported, state_before = self._reported or (None, None)
        self._reported = active_game, active_game.state
        if active_game is not reported:
            self._gestures = Gestures(active_game.game, left_chords=True)
            state_before = active_game.state
            self._post(GameStarted(active_game))
        if active_game.state is State.PAUSED:
            self._gestures.cancel()
        if active_game.state is not State.DEALING:
            self._jobs.cancel("deal")
        elif state_before is not State.DEALING:
            done = partial(self._finish_dealing, active_game)
            failed = partial(self._fail_dealing, active_game)
            self._jobs.start("deal", active_game.dealer(), done, failed)
        self._post(
            BoardChanged(active_game.snapshot(real_time()), self._gestures.pressed_cells(self._pointer))
        )
        if active_game.state is State.OVER and state_before is not State.OVER:
            self._post(GameEnded(active_game))

    def _decide(self, active_game: ActiveGame) -> None:
        """Rule on the waiting openings inline while that is quick, and leave the rest to a background job."""
        if active_game.decision is self._decision:
            return
        self._jobs.cancel("decide")
        self._decision = None
        began = real_time()
        checkpoint = time_limit(_INLINE_RULING_S)
        while decision := active_game.decision:
            try:
                ruling = decision(checkpoint)
            except OutOfTime:
                self._decide_later(active_game, decision)
                return
            active_game.finish_deciding(decision, ruling, self._inputs.input_time + real_time() - began)

    def _decide_later(self, active_game: ActiveGame, decision: Decision) -> None:
        def done(ruling: Ruling | None) -> None:
            active_game.finish_deciding(decision, ruling, real_time())
            self.report()

        self._decision = decision
        self._jobs.start("decide", decision, done, lambda error: done(None))

    def _finish_dealing(self, active_game: ActiveGame, layout: Layout) -> None:
        active_game.finish_dealing(layout, real_time())
        self.report()

    def _fail_dealing(self, active_game: ActiveGame, error: MinewiseError) -> None:
        active_game.fail_dealing(error)
        self.report()
