"""The app's base class, which handles drivers, input order, signals and unexpected errors."""

import asyncio
import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rich.console import Console
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.drivers.web_driver import WebDriver
from textual.filter import LineFilter
from textual.message import Message

from minewise.ui.runtime import keyboard
from minewise.ui.runtime.browser_driver import BrowserDriver
from minewise.ui.runtime.button_router import ButtonRouter
from minewise.ui.runtime.drivers import ProcessEvent
from minewise.ui.runtime.filters import AsciiFilter, NoBoldFilter
from minewise.ui.runtime.input_parser import FocusLost
from minewise.ui.runtime.input_queue import InputQueue

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver

    from minewise.ui.runtime.windows_driver import ConsoleDriver
else:
    from textual.drivers.linux_driver import LinuxDriver

    from minewise.ui.runtime.terminal_driver import TerminalDriver, stop_process

_INPUT = events.InputEvent, events.Paste, ProcessEvent, FocusLost


class RuntimeApp(App[None]):
    """A Textual app that handles its input in order, and saves before the process is suspended or ends."""

    ALLOW_SELECT = False

    def __init__(self, *, ascii_only: bool) -> None:
        if os.environ.get("NO_COLOR") == "":  # The convention ignores an empty value, but Textual does not.
            del os.environ["NO_COLOR"]
        # Under NO_COLOR, `ansi_color` makes Textual use no colours at all. By default it would use greys.
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.inputs = InputQueue(self, self._deliver)
        self._buttons = ButtonRouter()
        self.player_quit = False
        self.send_to_page: Callable[[dict[str, object]], None] = lambda state: None
        """Sends state to the web page of a served game. `BrowserDriver` sets it."""
        self.error_report = io.StringIO()
        """What Textual would have printed about an unexpected error."""
        self.error_console = Console(file=self.error_report, width=120, force_terminal=False)
        self._own_filters: list[LineFilter] = [AsciiFilter()] if ascii_only else []
        if self.console.color_system in ("standard", "windows") and not self.no_color:
            self._own_filters.append(NoBoldFilter())
        self.animation_level = "none"

    def begin_press(self) -> None:
        """Called just before a key or a mouse press is delivered. Subclasses may override it."""

    def pause_game(self) -> None:
        """Pause the game's clock, as of the time of the current input."""
        raise NotImplementedError

    def save_now(self, *, last: bool = False) -> None:
        """Write all unsaved changes, and with `last` close the database. Any thread may call this."""
        raise NotImplementedError

    def get_driver_class(self) -> type[Driver]:
        stock = super().get_driver_class()
        if issubclass(stock, WebDriver):
            return BrowserDriver
        if sys.platform == "win32":
            return ConsoleDriver if issubclass(stock, WindowsDriver) else stock
        return TerminalDriver if issubclass(stock, LinuxDriver) else stock

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._own_filters]

    def on_mount(self) -> None:
        self.run_worker(self.inputs.run(), "input")
        if not gc.isenabled():
            self.set_timer(0.3, self._resume_collecting)

    def _resume_collecting(self) -> None:
        """Turn on the garbage collector, which `run_app` turned off for the launch.

        The objects made so far are exempted, since scanning them all would delay some later click.
        """
        gc.freeze()
        gc.enable()

    # Input

    def receive(self, messages: Sequence[Message]) -> None:
        """Queue the events that a driver has read. Those from one read are painted in one frame."""
        for message in messages:
            if isinstance(message, _INPUT):
                self.inputs.put(message)
            else:
                self.post_message(message)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, _INPUT) and not event.is_forwarded:
            self.inputs.put(event)
        elif not isinstance(event, events.AppBlur):
            # Textual would remove the focus on AppBlur, and restyle on return, which delays the next click.
            await super().on_event(event)

    async def _deliver(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown):
            self.begin_press()
        if isinstance(event, events.Key) and len(event.key) == 1:
            # Text fields use the character, which is unchanged. An unbound capital is taken for Caps Lock.
            key = keyboard.latin_twin(event.key)
            event.key = key if key in self.active_bindings or key.islower() else key.lower()
        if not self._buttons.route(event, self.screen):
            await super().on_event(event)

    def on_key(self, event: events.Key) -> None:
        typed = event.character or ""
        if typed.isalpha() and not typed.isascii() and event.key not in self.active_bindings:
            self.clear_notifications()
            self.notify(f"That key typed {typed}, which is not a command. Try a Latin layout.", markup=False)

    # Stopping and ending

    async def action_quit(self) -> None:
        self.player_quit = True
        self.exit()

    def action_suspend_process(self) -> None:
        if sys.platform != "win32" and not (self.is_web or self.is_headless):
            self._stop_process(whole_job=True)

    def on_stop_requested(self) -> None:
        self._stop_process(whole_job=False)

    def _stop_process(self, *, whole_job: bool) -> None:
        self.pause_game()
        self.save_now()
        with self.suspend():
            stop_process(whole_job=whole_job)
        self.screen.refresh()

    def on_was_stopped(self) -> None:
        self.pause_game()
        if not self.is_web:
            with self.suspend():  # The shell has had the terminal meanwhile, so set it up again.
                pass
            self.screen.refresh()

    async def on_input_ended(self) -> None:
        while any(worker.name == "deal" and not worker.is_finished for worker in self.workers):
            await asyncio.sleep(0.01)  # Queued moves are made once the board has been dealt.
        self.call_later(self.screen.call_later, self.exit)

    def on_unmount(self) -> None:
        self.pause_game()

    def hang_up(self) -> None:
        """Save and exit at once, when an orderly exit would block for ever. Any thread may call this."""
        try:
            self.save_now(last=True)
        finally:
            os._exit(129)

    # The process

    async def run_async(self, *, headless: bool = False, **options: Any) -> None:
        if not headless:
            self._take_over_process()
        return await super().run_async(headless=headless, **options)

    def _take_over_process(self) -> None:
        """Install signal handlers, and make an exception in any thread or callback end the app."""
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(lambda _, context: self._fail(context.get("exception")))
        threading.excepthook = lambda failure: self._fail(failure.exc_value)
        # A background job then gives up the interpreter within half a millisecond, not five.
        # While a long review is being computed, stepping through it is then three times as fast.
        sys.setswitchinterval(0.0005)
        if sys.platform != "win32":
            loop.add_signal_handler(signal.SIGHUP, self._on_hang_up)
            loop.add_signal_handler(signal.SIGTERM, self.exit)
            loop.add_signal_handler(signal.SIGINT, partial(self.exit, return_code=130))

    def _on_hang_up(self) -> None:
        self.pause_game()
        self.hang_up()

    def _fail(self, error: BaseException | None) -> None:
        def raise_it() -> None:
            if isinstance(error, Exception):
                raise error

        self.call_later(raise_it)
