"""What the terminal's driver and the browser's share: our input loop, and what it tells the app."""

import time
from collections.abc import Callable

from textual import events
from textual.driver import Driver

from minewise.stops import StopDetector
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
        self.address, self.touch, self.code = address, touch, code


def relay_input(driver: Driver, read: Callable[[], bytes | None], encoding: str, stops: StopDetector) -> None:
    """Send the app its input, until `read` gives None. An empty read means that nothing came for a while."""
    # A legacy report means that the terminal has forgotten its mode, as after a reattach.
    parser = InputParser(encoding, lambda: driver.write(_SGR_MOUSE_ON))
    while (data := read()) is not None:
        if (stopped_at := stops.poll()) is not None:
            event = WasStopped()
            event.time = stopped_at
            driver.send_message(event)
        for message in parser.feed(data, time.monotonic()):
            driver.send_message(message)
