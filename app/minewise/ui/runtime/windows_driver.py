"""The driver for a Windows console."""

import codecs
import ctypes
from ctypes import wintypes
from threading import Thread

from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver
from textual.events import Resize
from textual.geometry import Size

from minewise.suspend import POLL_INTERVAL_S, SuspendDetector
from minewise.ui.runtime.drivers import InputEnded, RelayingDriver

_KEY_EVENT = 1
_SIZE_EVENT = 4
_MAX_RECORDS = 1024


class ConsoleDriver(RelayingDriver, WindowsDriver):
    """Textual's Windows driver with our input loop, so that input is checked as it is on Unix."""

    def start_application_mode(self) -> None:
        self._console = wintypes.HANDLE(win32.GetStdHandle(win32.STD_INPUT_HANDLE))
        self._records = (win32.INPUT_RECORD * _MAX_RECORDS)()
        self._decode = codecs.getincrementaldecoder("utf-16-le")("ignore").decode
        # This driver has no method to override for its input thread, so the thread's class is replaced.
        stock = win32.EventMonitor
        win32.EventMonitor = lambda *_: Thread(  # type: ignore[misc, assignment]
            target=self.relay_input, args=(self._read, "utf-8", SuspendDetector()), name="input"
        )
        try:
            super().start_application_mode()
        finally:
            win32.EventMonitor = stock  # type: ignore[misc]

    def _read(self) -> bytes | None:
        """Return the text and escape codes that the console has received, and report any new size."""
        is_ready = win32.wait_for_handles([self._console], int(1000 * POLL_INTERVAL_S)) is not None
        if self.exit_event.is_set():
            return None
        count = wintypes.DWORD()
        if is_ready and not win32.KERNEL32.ReadConsoleInputW(
            self._console, ctypes.byref(self._records), _MAX_RECORDS, ctypes.byref(count)
        ):
            self.relay([InputEnded()])
            return None
        text = ""
        for record in self._records[: count.value]:
            if record.EventType == _KEY_EVENT and record.Event.KeyEvent.bKeyDown:
                text += record.Event.KeyEvent.uChar.UnicodeChar
            elif record.EventType == _SIZE_EVENT:
                buffer = record.Event.WindowBufferSizeEvent.dwSize
                self.relay([Resize(Size(buffer.X, buffer.Y), Size(buffer.X, buffer.Y))])
        # A modifier key arrives as NUL, and an emoji as two halves.
        return self._decode(text.replace("\0", "").encode("utf-16-le", "surrogatepass")).encode()
