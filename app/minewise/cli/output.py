"""Results go to stdout; messages and progress bars to stderr."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from minewise.display.troubles import describe
from minewise.engine.errors import MinewiseError
from minewise.storage.trouble import Trouble

if TYPE_CHECKING:
    from rich.console import Console

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
ascii_option = click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII characters only.")
force_option = click.option("--force", is_flag=True, help="Write over an existing file.")


def say(message: str) -> None:
    print(message, file=sys.stderr)


def complain(message: str) -> None:
    say(f"minewise: {message}")


def with_advice(error: MinewiseError) -> str:
    """An error's cause, and what to do about it on the command line."""
    from minewise.formats.files import AlreadyExists
    from minewise.formats.portable import HasUndo

    advice: dict[type, str] = {
        AlreadyExists: ": add --force to write over it",
        HasUndo: ": write it as .jsonl instead",
    }
    return f"{error}{advice.get(type(error), '')}"


def report_trouble(trouble: Trouble) -> None:
    say(describe(trouble))


def print_json(value: object) -> None:
    print(json.dumps(value))


def console() -> Console:
    """It reads no markup, so a name from a file stays text."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 120)


def for_each_file(sources: Iterable[str], job: Callable[[str], None]) -> None:
    """A bad file gets its message, the others are still done, and the exit code is 1."""
    from minewise.formats.files import naming

    failed = False
    for source in sources:
        try:
            with naming(source):
                job(source)
        except MinewiseError as error:
            complain(with_advice(error))
            failed = True
    if failed:
        raise click.exceptions.Exit(1)


@contextmanager
def progress(task: str, total: int | None, *, shown: bool = True) -> Iterator[Callable[[], None]]:
    """Yields a function to call for each item done. The bar shows on a terminal only."""
    if not (shown and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        item = bar.add_task(task, total=total)
        yield lambda: bar.advance(item)
