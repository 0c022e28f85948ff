"""What the terminal's driver and the browser's share: our input loop, and what it tells the app."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual import events
from textual.driver import Driver
from textual.message import Message

from minewise.suspend import StopDetector
from minewise.ui.runtime.input_parser import InputParser

_SGR_MOUSE_ON = "\x1b[?1006h"


class ProcessEvent(events.Event):
    """Something that befell the process, which takes its turn among the input."""


class WasStopped(ProcessEvent):
    """The process goes on after a stop from outside. The event's time is when the stop began."""


class StopRequested(ProcessEvent):
    """SIGTSTP came from outside."""


class InputEnded(ProcessEvent):
    """No more input will come: the tab or the terminal is gone."""


class PageGreeted(ProcessEvent):
    """A served game's page has said where it is, whether it is touched, and what its link holds."""

    def __init__(self, address: str, touch: bool, code: str) -> None:
        super().__init__()
        self.address = address
        self.touch = touch
        self.code = code


class RelayingDriver(Driver):
    """A driver that reads with our parser, and hands the app what was read together in one piece."""

    def __init__(self, app: Any, **options: Any) -> None:
        super().__init__(app, **options)
        self.relay: Callable[[Sequence[Message]], object]
        self.relay = partial(asyncio.get_running_loop().call_soon_threadsafe, app.receive)

    def relay_input(self, read: Callable[[], bytes | None], encoding: str, stops: StopDetector) -> None:
        """Send the app its input, until `read` gives None. An empty read means that nothing came."""
        # A legacy report means that the terminal has forgotten its mode, as after a reattach.
        parser = InputParser(encoding, lambda: self.write(_SGR_MOUSE_ON))
        while (data := read()) is not None:
            if (stopped_at := stops.poll()) is not None:
                event = WasStopped()
                event.time = stopped_at
                self.relay([event])
            if messages := parser.feed(data, time.monotonic()):
                self.relay(messages)
