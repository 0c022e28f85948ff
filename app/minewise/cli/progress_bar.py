"""The progress bar for long-running commands."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress


@contextmanager
def progress_bar(task: str, total: int | None, *, shown: bool = True) -> Iterator[Callable[[], None]]:
    """Show a progress bar if stderr is a terminal, and yield a function that advances it by one item."""
    if not (shown and sys.stderr.isatty()):
        yield lambda: None
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task_id = bar.add_task(task, total=total)
        yield lambda: bar.advance(task_id)
