"""What Ctrl-C does while there is nothing to save, and while saving."""

import os
import signal


def exit_at_once(signal_number: int, frame: object) -> None:
    """End the process immediately, with the conventional exit code for the signal.

    Raising an exception instead could interrupt an import and print a traceback.
    """
    os._exit(128 + signal_number)


def ignore_interrupts() -> None:
    """Ignore Ctrl-C and, on Windows, Ctrl-Break."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(getattr(signal, "SIGBREAK", signal.SIGINT), signal.SIG_IGN)
