"""The handler for Ctrl-C during the launch, when there is nothing to save yet."""

import os


def exit_at_once(signal_number: int, frame: object) -> None:
    """End the process immediately, with the conventional exit code for the signal.

    Raising an exception instead could interrupt an import and print a traceback.
    """
    os._exit(128 + signal_number)
