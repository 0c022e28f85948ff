"""The input loop and the process events that our drivers share."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual import events
from textual.driver import Driver
from textual.message import Message

from minewise.suspend import SuspendDetector
from minewise.ui.runtime.first_frame import FirstFrameFilter
from minewise.ui.runtime.input_parser import InputParser

_SGR_MOUSE_ON = "\x1b[?1006h"


class ProcessEvent(events.Event):
    """An event about the process or its connection. It is queued in order with keys and clicks."""


class WasStopped(ProcessEvent):
    """The process has resumed after being suspended from outside. Its time is when the suspension began."""


class StopRequested(ProcessEvent):
    """The process received SIGTSTP."""


class InputEnded(ProcessEvent):
    """No more input will come: the tab or the terminal is gone."""


class PageConnected(ProcessEvent):
    """The web page of a served game has sent its URL, its kind of pointer and any share code in its link."""

    def __init__(self, address: str, touch: bool, code: str) -> None:
        super().__init__()
        self.address = address
        self.touch = touch
        self.code = code


class PictureUploaded(ProcessEvent):
    """The web page of a served game has sent a screenshot to read."""

    def __init__(self, data: bytes) -> None:
        super().__init__()
        self.data = data


class RelayingDriver(Driver):
    """A driver that uses `InputParser`, and passes the events of each read to the app as one batch."""

    def __init__(self, app: Any, **options: Any) -> None:
        super().__init__(app, **options)
        self.relay: Callable[[Sequence[Message]], object]
        self.relay = partial(asyncio.get_running_loop().call_soon_threadsafe, app.receive)
        self._output = FirstFrameFilter(super().write)  # type: ignore[safe-super]

    def write(self, data: str) -> None:
        self._output.write(data)

    def relay_input(self, read: Callable[[], bytes | None], encoding: str, stops: SuspendDetector) -> None:
        """Pass input to the app until `read` returns None. `read` returns no bytes when it times out."""
        # A legacy mouse report means that the terminal has lost SGR mode, as after a tmux reattach.
        parser = InputParser(encoding, lambda: self.write(_SGR_MOUSE_ON))
        while (data := read()) is not None:
            if (stopped_at := stops.poll()) is not None:
                event = WasStopped()
                event.time = stopped_at
                self.relay([event])
            if messages := parser.feed(data, time.monotonic()):
                self.relay(messages)
