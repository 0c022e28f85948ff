"""Running a command as the whole process: its standard streams, its errors and its exit code."""

from __future__ import annotations

import errno
import io
import os
import signal
import sys
import traceback
from typing import NoReturn

import click

from minewise.cli.output import print_error, with_advice
from minewise.display.storage_messages import describe_unsaved
from minewise.engine.errors import MinewiseError
from minewise.storage.error_log import log_error
from minewise.storage.events import GamesUnsaved


class AppCrashed(Exception):
    """The app ended on an unexpected error. The message is Textual's whole report of it."""


class _ClosedStream(io.RawIOBase):
    """Stands for a standard stream that was closed before the launch, and says so if it is used."""

    def __init__(self, name: str) -> None:
        self._name = name

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, data: object) -> int:
        raise OSError(errno.EBADF, f"{self._name} is closed")

    write = readinto


def run_command(command: click.Command) -> NoReturn:
    _prepare_streams()
    try:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        code = command.main(prog_name="minewise", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        print_error(" ".join(error.format_message().split()))
        code = error.exit_code
    except MinewiseError as error:
        print_error(with_advice(error))
        code = 1
    except GamesUnsaved as unsaved:
        if isinstance(unsaved.__context__, AppCrashed):
            _report(unsaved.__context__)
        print_error(describe_unsaved(unsaved))
        code = 1
    except (click.Abort, KeyboardInterrupt):
        code = 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print_error((error.strerror or str(error)).lower())
        # Python flushes once more on its way out, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        code = 1
    except Exception as error:
        _report(error)
        code = 1
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(code)


def _prepare_streams() -> None:
    for number, (name, title) in enumerate(
        (("stdin", "standard input"), ("stdout", "standard output"), ("stderr", ""))
    ):
        if getattr(sys, name) is None:
            # Its number is filled, or the next file to be opened would get it.
            os.dup2(os.open(os.devnull, os.O_RDWR), number)
            real = open(number, "w" if number else "r", closefd=False)  # noqa: SIM115
            setattr(sys, f"__{name}__", real)
            setattr(sys, name, io.TextIOWrapper(_ClosedStream(title), write_through=True) if title else real)
        # A byte or a name that the terminal's encoding lacks is no reason to crash.
        if hasattr(stream := getattr(sys, name), "reconfigure"):
            stream.reconfigure(errors="replace")


def _report(error: Exception) -> None:
    details = str(error) if isinstance(error, AppCrashed) else "".join(traceback.format_exception(error))
    print_error(" ".join(["stopped on an unexpected error.", *getattr(error, "__notes__", ())]))
    path = log_error(details)
    print_error(
        f"the details are in {path}" if path else f"the details could not be written to a file:\n{details}"
    )
