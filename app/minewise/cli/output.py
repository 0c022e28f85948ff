"""Output helpers and shared options. Results go to stdout; messages and progress bars go to stderr."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable

import click
from rich.console import Console

from minewise.display.storage_messages import describe
from minewise.engine.errors import MinewiseError
from minewise.formats.files import AlreadyExists, prefix_errors
from minewise.formats.portable import UndoNotSupported
from minewise.storage.events import StorageEvent

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object per line.")
ascii_option = click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII characters only.")
force_option = click.option("--force", is_flag=True, help="Overwrite an existing file.")


def print_message(message: str) -> None:
    """Print a message to stderr."""
    print(message, file=sys.stderr)


def print_error(message: str) -> None:
    """Print an error to stderr, prefixed with the program's name."""
    print_message(f"minewise: {message}")


def with_advice(error: MinewiseError) -> str:
    """Return an error's message, followed by how to fix it on the command line if there is a known fix."""
    advice: dict[type, str] = {
        AlreadyExists: ": add --force to overwrite it",
        UndoNotSupported: ": write it as .jsonl instead",
    }
    return f"{error}{advice.get(type(error), '')}"


def report_storage_event(event: StorageEvent) -> None:
    print_message(describe(event))


def print_json(value: object) -> None:
    print(json.dumps(value))


def console() -> Console:
    """Return a Rich console for stdout. Markup is off, so that names from files are printed literally."""
    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 120)


def for_each_file(sources: Iterable[str], job: Callable[[str], None]) -> None:
    """Run a job on each file. If any fail, report them, continue with the rest, and exit with code 1."""
    failed = False
    for source in sources:
        try:
            with prefix_errors(source):
                job(source)
        except MinewiseError as error:
            print_error(with_advice(error))
            failed = True
    if failed:
        raise click.exceptions.Exit(1)
