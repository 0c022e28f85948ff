"""Ctrl-C before there is anything to save."""

import os


def exit_at_once(number: int, frame: object) -> None:
    """Answer a signal while there is nothing to save. An exception could break an import, and be printed."""
    os._exit(128 + number)
