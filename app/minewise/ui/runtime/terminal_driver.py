"""The driver for a Unix terminal."""

import asyncio
import os
import select
import signal
import sys
import termios
from contextlib import suppress

from textual import constants
from textual.drivers.linux_driver import LinuxDriver

from minewise.suspend import POLL_INTERVAL_S, SuspendDetector
from minewise.ui.runtime.drivers import RelayingDriver, StopRequested

_KITTY_BASE_KEYS_ON = "\x1b[=4;2u"
"""Asks for the Latin key behind a letter of any other layout."""
_ALT_SENDS_ESCAPE = "\x1b[?1036s\x1b[?1036h"
"""Saves and sets a mode without which xterm sends Alt with a letter as an accented letter."""
_RESTORE_ALT = "\x1b[?1036r"


class TerminalDriver(RelayingDriver, LinuxDriver):
    """Textual's Unix driver with our input loop and our handling of suspend and resume.

    It never turns on pixel mouse reports. Textual's own SIGCONT handler starts a second input thread, and
    loses the settings needed to restore the terminal.
    """

    def start_application_mode(self) -> None:
        self._stops = SuspendDetector()
        with suppress(termios.error):
            # In the background, as after `bg`, this stops the whole job until `fg`.
            termios.tcdrain(self.fileno)
        self._stops.poll()
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGTSTP, lambda: self.relay([StopRequested()]))
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if not constants.DISABLE_KITTY_KEY:
            self.write(_KITTY_BASE_KEYS_ON)
        if "XTERM_VERSION" in os.environ:
            self.write(_ALT_SENDS_ESCAPE)

    def stop_application_mode(self) -> None:
        if "XTERM_VERSION" in os.environ:
            self.write(_RESTORE_ALT)
        super().stop_application_mode()

    def run_input_thread(self) -> None:
        self.relay_input(self._read, sys.__stdin__.encoding if sys.__stdin__ else "utf-8", self._stops)
        if not self.exit_event.is_set():
            # The terminal is gone, perhaps without a signal. Textual would loop at full CPU.
            os.kill(os.getpid(), signal.SIGHUP)

    def _read(self) -> bytes | None:
        with suppress(OSError):
            ready, _, _ = select.select([self.fileno], [], [], POLL_INTERVAL_S)
            if not self.exit_event.is_set():
                return os.read(self.fileno, 1 << 16) or None if ready else b""
        return None


def stop_process(*, whole_job: bool) -> None:
    """Suspend the process until it receives SIGCONT.

    With `whole_job`, suspend its process group as Ctrl-Z does, so that the shell gets its prompt back even
    when the game was started by `make`.
    """
    with suppress(OSError):
        if whole_job and os.tcgetpgrp(0) == os.getpgrp():
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.killpg(os.getpgrp(), signal.SIGTSTP)
            return
    os.kill(os.getpid(), signal.SIGSTOP)
