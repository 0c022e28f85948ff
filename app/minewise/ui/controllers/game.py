"""From the player's input to the session, and from the session's state to messages."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from minewise.engine.errors import MinewiseError
from minewise.engine.gestures import Click, Gestures, MouseButton
from minewise.engine.layout import Layout
from minewise.engine.record import Action
from minewise.engine.view import is_open
from minewise.session.session import Session
from minewise.session.sitting import Sitting
from minewise.session.state import State
from minewise.session.time_limit import time_limit
from minewise.solver.budget import OutOfTime
from minewise.ui.messages import BoardChanged, GameEnded, GameStarted, Post
from minewise.ui.runtime.input_queue import real_time
from minewise.ui.runtime.jobs import Jobs

if TYPE_CHECKING:
    from minewise.coach.referee import Decision, Ruling

_INLINE_S = 0.008
"""How long a ruling may hold up the frame. Nearly all take far less, and a thread would cost them a frame."""


class GameController:
    """Gives the sitting's session its commands, deals its slow boards, and posts what has changed."""

    def __init__(self, sitting: Sitting, jobs: Jobs, post: Post) -> None:
        self._sitting, self._inputs, self._jobs, self._post = sitting, jobs.inputs, jobs, post
        self._gestures = Gestures(sitting.session.game, left_chords=True)
        self._pointer: int | None = None
        self._reported: tuple[Session, State] | None = None
        self._decision: Decision | None = None
        """The one that a job is working on."""
        self.flag_mode = False

    @contextmanager
    def command(self) -> Iterator[tuple[Session, float]]:
        """Yield the session and the time of the input in hand, and report afterwards."""
        try:
            self._sitting.renew_daily(self._inputs.input_time)
            yield self._sitting.session, self._inputs.input_time
        finally:
            self.report()

    def press(self, button: MouseButton, cell: int | None, *, ctrl: bool) -> None:
        session, self._pointer = self._sitting.session, cell
        if session.resume(self._inputs.input_time):
            self._inputs.ignore_double_click()
            self.report()
            return
        covered = cell is not None and not is_open(session.game.faces[cell])
        flags = self.flag_mode and covered and session.state not in (State.READY, State.DEAL_FAILED)
        means = MouseButton.RIGHT if ctrl or flags else None
        self._gestures.left_chords = self._sitting.settings.left_chords
        if click := self._gestures.press(button, cell, means=means):
            with self.command() as (session, now):
                session.play(click, now)
        elif not self._inputs.release_is_next:  # To sink and rise in one frame adds 15% to a click.
            self.report()

    def release(self, button: MouseButton, cell: int | None) -> None:
        with self.command() as (session, now):
            self._pointer = cell
            if click := self._gestures.release(button, cell):
                waits = session.state is State.DECIDING  # By its turn, the cell may be open.
                session.play(click, now, may_chord=waits and self._gestures.left_chords)

    def point_at(self, cell: int | None) -> None:
        """Let the cells that a held button sinks follow the pointer."""
        before, self._pointer = self._pointer, cell
        if self._gestures.sunk(before) != self._gestures.sunk(cell):
            self.report()

    def play_key(self, action: Action, cell: int) -> None:
        with self.command() as (session, now):
            if session.state is State.OVER and action is Action.OPEN:
                self._sitting.next_game(now)
                return
            session.play(Click(action, cell), now, may_chord=True)

    def cover(self) -> None:
        """Let another screen come in front, where any button that is down will be released."""
        self._gestures.cancel()
        with self.command() as (session, now):
            session.cover(now)

    def report(self) -> None:
        """Post how the game stands, and start or stop the solver's work to match."""
        session = self._sitting.session
        self._decide(session)
        reported, state_before = self._reported or (None, None)
        self._reported = session, session.state
        if session is not reported:
            self._gestures, state_before = Gestures(session.game, left_chords=True), session.state
            self._post(GameStarted(session))
        if session.state is State.PAUSED:
            self._gestures.cancel()
        if session.state is not State.DEALING:
            self._jobs.cancel("deal")
        elif state_before is not State.DEALING:
            done, failed = partial(self._dealt, session), partial(self._fail, session)
            self._jobs.start("deal", session.dealer(), done, failed)
        self._post(BoardChanged(session.snapshot(real_time()), self._gestures.sunk(self._pointer)))
        if session.state is State.OVER and state_before is not State.OVER:
            self._post(GameEnded(session))

    def _decide(self, session: Session) -> None:
        """Rule on the openings that wait, for as long as that is quick, and leave the rest to a job."""
        if session.decision is self._decision:
            return
        self._jobs.cancel("decide")
        self._decision, began, checkpoint = None, real_time(), time_limit(_INLINE_S)
        while decision := session.decision:
            try:
                ruling = decision(checkpoint)
            except OutOfTime:
                self._decide_later(session, decision)
                return
            session.finish_deciding(decision, ruling, self._inputs.input_time + real_time() - began)

    def _decide_later(self, session: Session, decision: Decision) -> None:
        def done(ruling: Ruling | None) -> None:
            session.finish_deciding(decision, ruling, real_time())
            self.report()

        self._decision = decision
        self._jobs.start("decide", decision, done, lambda error: done(None))

    def _dealt(self, session: Session, layout: Layout) -> None:
        session.finish_dealing(layout, real_time())
        self.report()

    def _fail(self, session: Session, error: MinewiseError) -> None:
        session.fail_dealing(error)
        self.report()
