"""Delivers input strictly in order.

Every widget has its own message queue, and a key binding runs only after the key has bubbled up to the app.
So when many events arrive in one read, a click can overtake the key before it, or a key can be meant for a
dialog that has not opened yet. Here each event waits until the previous one has been fully handled.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

from textual import events
from textual.app import App
from textual.message import Message
from textual.widget import Widget

from minewise.ui.runtime.double_click import DoubleClickGuard

SETTLE_TIMEOUT_S = 1.0
"""The longest wait for the widgets to become idle, so that a busy one cannot block input for ever."""
_HEAD_START_S = 0.03
"""The longest that background work waits for an input to be painted."""
_MAX_FRAME_S = 0.016


def real_time() -> float:
    """Return the current time, on the clock that Textual uses for input events."""
    return Message().time


class InputQueue:
    """Delivers input one event at a time, and paints what arrived together in one frame."""

    def __init__(self, app: App[Any], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app = app
        self._deliver = deliver
        self._waiting: asyncio.Queue[events.Event] = asyncio.Queue()
        self._current: events.Event | None = None
        self._latest: events.Event | None = None
        self._double_clicks = DoubleClickGuard()
        self._busy_until = 0.0
        self.is_held: Callable[[], bool] = lambda: False
        """Set by a screen. It returns True while input must wait for data to load, for at most a second."""

    @property
    def input_time(self) -> float:
        """Return when the current input was read, or the time now if no input is being handled.

        A forwarded mouse event's own time would not do: Textual resets it, so it is late after a stall.
        """
        return (self._current or Message()).time

    @property
    def release_is_next(self) -> bool:
        """Return True if the only waiting event is a mouse release."""
        return self._waiting.qsize() == 1 and isinstance(self._latest, events.MouseUp)

    def put(self, event: events.Event) -> None:
        self._latest = event
        self._waiting.put_nowait(event)

    def yield_to_input(self) -> None:
        """Block a background thread until the current input has been painted.

        While a long job runs, this saves 15% of a click.
        """
        while time.monotonic() < self._busy_until:
            time.sleep(0.002)

    def _on_painted(self) -> None:
        if self._current is None:
            self._busy_until = 0.0

    def ignore_double_click(self) -> None:
        """Drop the second click, if the current click turns out to be the first of a double click."""
        self._double_clicks.arm()

    async def run(self) -> None:
        """Deliver queued events until the app exits."""
        await self._wait_for(self._is_idle)
        while True:
            event = await self._waiting.get()
            if self.is_held():
                await self._wait_for(lambda: not self.is_held() and self._is_idle())
            # What arrived together is painted together: that halves the time of a click.
            with self._app.batch_update():
                delivered = await self._deliver_batch(event)
            self._wake_screens()
            self._app.call_after_refresh(self._on_painted)
            for _ in range(delivered):
                self._waiting.task_done()

    async def _deliver_batch(self, event: events.Event) -> int:
        """Deliver this event and those queued behind it, for at most one frame. Return their number."""
        frame_due = time.monotonic() + _MAX_FRAME_S
        delivered = 0
        while True:
            self._current = event
            delivered = delivered + 1
            if not isinstance(event, events.MouseMove):
                self._busy_until = time.monotonic() + _HEAD_START_S
            if self._app.screen_stack and self._double_clicks.accepts(event, self._app.screen):
                await self._deliver(event)
                await self._wait_for(self._is_idle)
            if self._waiting.empty() or self.is_held() or time.monotonic() > frame_due:
                break
            event = self._waiting.get_nowait()
        self._current = None
        return delivered

    def _wake_screens(self) -> None:
        """Have the visible screens repaint, which Textual does not do at the end of a batch."""
        stack = self._app.screen_stack
        for screen in stack[-2:] if stack and stack[-1].is_modal else stack[-1:]:
            screen.check_idle()

    async def drained(self) -> None:
        """Wait until every queued event has been delivered."""
        await self._waiting.join()

    async def _wait_for(self, ready: Callable[[], bool]) -> None:
        began = time.monotonic()
        while not ready() and (waited := time.monotonic() - began) < SETTLE_TIMEOUT_S:
            await asyncio.sleep(0.001 if waited > 0.005 else 0)

    def _is_idle(self) -> bool:
        """Return True if the app and its screens are laid out and have no message waiting."""
        app = self._app
        for screen in app.screen_stack:
            # A screen is laid out once it has a size. Until then a click could not find its widget.
            if screen.message_queue_size or not (screen.is_mounted and screen.outer_size):
                return False
        return not app.message_queue_size and not (app.screen_stack and _has_messages(app.screen))


def _has_messages(widget: Widget) -> bool:
    return any(child.message_queue_size or _has_messages(child) for child in widget.children)
