"""The entry point. It imports next to nothing, so that Ctrl-C is answered quietly from the start."""

import os
import signal


def main() -> None:
    signal.signal(signal.SIGINT, exit_at_once)
    from minewise.cli.process import run_command
    from minewise.cli.root import command

    run_command(command)


def exit_at_once(number: int, frame: object) -> None:
    """Answer a signal while there is nothing to save. An exception could break an import, and be printed."""
    os._exit(128 + number)
