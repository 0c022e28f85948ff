"""The program's entry point.

It imports almost nothing, so that Ctrl-C exits without a traceback from the very start.
"""

import gc
import signal

from minewise.cli.interrupts import exit_at_once


def main() -> None:
    signal.signal(signal.SIGINT, exit_at_once)
    # This speeds up the app's launch, as `run_app` explains. Every other command turns collection back on.
    gc.disable()
    from minewise.cli.process import run_command  # noqa: PLC0415
    from minewise.cli.root import command  # noqa: PLC0415

    run_command(command)
