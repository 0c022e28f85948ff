"""The entry point. It imports next to nothing, so that Ctrl-C is answered quietly from the start."""

import gc
import signal

from minewise.cli.interrupts import exit_at_once


def main() -> None:
    signal.signal(signal.SIGINT, exit_at_once)
    gc.disable()  # For the game's launch, as `run_app` explains. Whatever else runs turns it on again.
    from minewise.cli.process import run_command  # noqa: PLC0415
    from minewise.cli.root import command  # noqa: PLC0415

    run_command(command)
