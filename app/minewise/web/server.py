"""Running the web server until a signal stops it."""

from __future__ import annotations

import asyncio
import errno
import os
import signal
import socket
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from minewise.engine.errors import MinewiseError
from minewise.web.site import Site
from minewise.web.tab import CloseCode

_SHUTDOWN_TIMEOUT_S = 2.4
"""Seconds to wait for the games to exit. A slower one still saves, and exits once the server is gone."""
_CLEANUP_INTERVAL_S = 3600


async def serve(site: Site, port: int, on_listening: Callable[[], None]) -> int:
    """Serve the site until a signal arrives, then stop all games and return the signal's number."""
    loop = asyncio.get_running_loop()
    signals: asyncio.Queue[int] = asyncio.Queue()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(
                getattr(signal, name), lambda number, _: loop.call_soon_threadsafe(signals.put_nowait, number)
            )
    runner = web.AppRunner(site.application(), access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    cleanup = asyncio.create_task(_clean_up_periodically(site))
    try:
        listener = await _listen(runner, site.access.host, port)
        site.port = runner.addresses[0][1]
        on_listening()
        number = await signals.get()
        await listener.stop()
        await _end_games(site)
        return number
    finally:
        cleanup.cancel()
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int) -> web.TCPSite:
    """Start listening. Raise MinewiseError with a readable message on failure."""
    listener = web.TCPSite(runner, host, port)
    try:
        await listener.start()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise MinewiseError(f"port {port} is in use: choose another with --port") from None
        unknown = isinstance(error, socket.gaierror) or not error.errno
        cause = "there is no such address" if unknown else os.strerror(error.errno or 0).lower()
        raise MinewiseError(f"cannot listen on {host}, port {port}: {cause}") from None
    return listener


async def _end_games(site: Site) -> None:
    """Ask every tab's game to exit, and wait briefly for them to do so."""
    for tab in site.tabs:
        tab.end(CloseCode.STOPPED)
    with suppress(TimeoutError):
        async with asyncio.timeout(_SHUTDOWN_TIMEOUT_S):
            await asyncio.gather(*(tab.ended.wait() for tab in site.tabs))


async def _clean_up_periodically(site: Site) -> None:
    """Periodically delete the guest folders that have expired."""
    while site.guests:
        in_use = {tab.folder for tab in site.tabs}
        site.guests.measure(await asyncio.to_thread(site.guests.delete_unused, in_use))
        await asyncio.sleep(_CLEANUP_INTERVAL_S)
