"""Running a command as the whole process, with its standard streams, error reporting and exit code."""

from __future__ import annotations

import errno
import io
import os
import signal
import stat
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
    """The app ended with an unexpected error. The message is Textual's full report."""


class _ClosedStream(io.RawIOBase):
    """A substitute for a standard stream that was closed before the launch. Using it raises OSError."""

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
    """Run a command and exit. Errors are printed as short messages, never as tracebacks if they can be
    logged.
    """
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
            _report_crash(unsaved.__context__)
        print_error(describe_unsaved(unsaved))
        code = 1
    except (click.Abort, KeyboardInterrupt):
        code = 130
    except OSError as error:
        if not _is_closed_pipe(error):
            print_error((error.strerror or str(error)).lower())
        # Python flushes stdout again at exit, which would fail in the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        code = 1
    except Exception as error:
        _report_crash(error)
        code = 1
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(code)


def _prepare_streams() -> None:
    """Replace any closed standard stream, and make all three tolerate encoding errors."""
    # Using a closed stdin or stdout is an error that names it. Writes to a closed stderr are discarded.
    titles = {"stdin": "standard input", "stdout": "standard output", "stderr": ""}
    for descriptor, (name, title) in enumerate(titles.items()):
        if getattr(sys, name) is None:
            # Occupy the file descriptor, or the next file to be opened would get it.
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
            null_stream = open(descriptor, "w" if descriptor else "r", closefd=False)  # noqa: SIM115
            setattr(sys, f"__{name}__", null_stream)
            setattr(
                sys,
                name,
                io.TextIOWrapper(_ClosedStream(title), write_through=True) if title else null_stream,
            )
        # Text that is invalid in the terminal's encoding must not cause a crash.
        stream = getattr(sys, name)
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
            # On Windows a pipe or a file would get the local code page, which lacks most characters.
            if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ:
                stream.reconfigure(encoding="utf-8", errors="replace")


def _is_closed_pipe(error: OSError) -> bool:
    """Return True if the reader of our output has gone. Windows reports that as an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(1).st_mode)
    return isinstance(error, BrokenPipeError)


def _report_crash(error: Exception) -> None:
    """Report an unexpected error. Its details go to the error log, or to stderr if that fails."""
    details = str(error) if isinstance(error, AppCrashed) else "".join(traceback.format_exception(error))
    print_error(" ".join(["stopped on an unexpected error.", *getattr(error, "__notes__", ())]))
    path = log_error(details)
    print_error(
        f"the details are in {path}" if path else f"the details could not be written to a file:\n{details}"
    )
