"""Background jobs: work that could take longer than a frame runs in a thread, and can be cancelled."""

from collections.abc import Callable
from traceback import format_exc
from typing import TypeVar, cast

from textual.widget import Widget
from textual.worker import Worker, get_current_worker

from minewise.coach.words import sentence
from minewise.engine.errors import MinewiseError
from minewise.solver.budget import Checkpoint
from minewise.storage.error_log import log_error
from minewise.ui.runtime.runtime_app import RuntimeApp

T = TypeVar("T")


class _Cancelled(Exception):
    """Raised at a checkpoint of a job that is no longer wanted."""


class JobFailed(MinewiseError):
    """A job ended with an unexpected exception."""


class Jobs:
    """A widget's named background jobs. Starting a job cancels any running job of the same name.

    Textual's `@work` can neither stop a thread nor discard a result that has already been posted.
    """

    def __init__(self, owner: Widget) -> None:
        self._owner = owner
        self.inputs = cast(RuntimeApp, owner.app).inputs
        self._running: dict[str, object] = {}
        owner.disable_messages(Worker.StateChanged)

    def start(
        self,
        name: str,
        work: Callable[[Checkpoint], T],
        done: Callable[[T], object],
        failed: Callable[[MinewiseError], object] | None = None,
    ) -> None:
        """Run `work` in a thread, then call `done` with its result on the event loop.

        `work` is given a checkpoint to call regularly, which raises if the job has been cancelled. If `work`
        raises a `MinewiseError`, `failed` is called with it; by default the player sees its message.
        """
        ticket = self._running[name] = object()

        def checkpoint() -> None:
            if self._running.get(name) is not ticket or get_current_worker().is_cancelled:
                raise _Cancelled
            self.inputs.yield_to_input()

        def finish(report: Callable[[], object]) -> None:
            if self._running.get(name) is ticket:
                del self._running[name]
                report()

        def run() -> None:
            try:
                checkpoint()
                result = work(checkpoint)
            except _Cancelled:
                return
            except MinewiseError as error:
                cause = error
                self._owner.call_later(finish, lambda: (failed or self._warn)(cause))
            except Exception:
                kept = log_error(format_exc())
                where = "are in errors.log, in the data folder" if kept else "could not be kept"
                fault = JobFailed(f"met an unexpected error in a background job ({name}); details {where}")
                self._owner.call_later(finish, lambda: self._fail(fault, failed))
            else:
                self._owner.call_later(finish, lambda: done(result))

        self._owner.run_worker(run, name, thread=True)

    def is_running(self, name: str) -> bool:
        return name in self._running

    def cancel(self, *names: str) -> None:
        """Stop these jobs at their next checkpoint, and discard their results."""
        for name in names:
            self._running.pop(name, None)

    def _fail(self, fault: JobFailed, failed: Callable[[MinewiseError], object] | None) -> None:
        self._owner.notify(f"Minewise {fault}.", severity="error", markup=False, timeout=10)
        if failed:
            failed(fault)

    def _warn(self, error: MinewiseError) -> None:
        self._owner.notify(sentence(str(error)), severity="warning", markup=False)
