"""The progress bar of commands that take long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress


@contextmanager
def progress_bar(task: str, total: int | None, *, shown: bool = True) -> Iterator[Callable[[], None]]:
    """Yields a function to call for each item done. The bar shows on a terminal only."""
    if not (shown and sys.stderr.isatty()):
        yield lambda: None
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        item = bar.add_task(task, total=total)
        yield lambda: bar.advance(item)
