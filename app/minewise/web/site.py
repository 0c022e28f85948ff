"""The HTTP routes: the page, its static files, the WebSocket and downloads."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import Server

from minewise.web import guests
from minewise.web.access_policy import AccessPolicy
from minewise.web.guests import Guests
from minewise.web.owner import OwnerSecret
from minewise.web.tab import CloseCode, Tab

Command = Callable[[Path, str, int | None], list[str]]
"""A function that builds a tab's command line from its data folder, name and guest quota in bytes."""

_PAGE = files("minewise.web.page")
_TYPES = {
    "page.css": "text/css",
    **dict.fromkeys(("page.js", "colours.js", "touch.js", "pictures.js", "clipboard.js"), "text/javascript"),
    "icon.svg": "image/svg+xml",
    "marks.ttf": "font/ttf",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
}
_COOKIE_SECONDS = 400 * 86_400
"""The longest cookie lifetime that browsers allow. Each visit renews it."""
_MAX_MESSAGE_BYTES = 8 << 20
_MAX_CLOSING_TABS = 20
"""The most closing tabs at once. They do not count as players, but each still has a process."""
_HANDOVER_TIMEOUT_S = 0.5
"""How long a tab in the owner's other browser waits for a closing tab to release its game."""


class Site:
    """The web application: its routes and the currently connected tabs."""

    def __init__(
        self, access: AccessPolicy, home: Path, command: Command, *, guests: Guests | None, max_players: int
    ) -> None:
        """Create the site. If `guests` is None, only the owner can play."""
        self.access = access
        self.home = home
        self.guests = guests
        self.secret = OwnerSecret.load(home)
        self.port = 0
        self.tabs: list[Tab] = []
        self._command = command
        self._max_players = max_players
        # textual-serve's own server is used only for the terminal's static files and for downloads.
        self._textual_server = Server("")

    def application(self) -> web.Application:
        """Build the aiohttp application."""

        @web.middleware
        async def check_host(request: web.Request, handler: Handler) -> web.StreamResponse:
            if not self.access.admits_host(request.host):
                raise web.HTTPForbidden(text="This server does not accept that host name. See --public-url.")
            return await handler(request)

        application = web.Application(middlewares=[check_host])
        application.add_routes(
            [
                web.get("/", self._page),
                web.get("/ws", self._socket),
                web.get("/download/{key}", self._textual_server.handle_download),
                web.static("/static", self._textual_server.statics_path),
                *(web.get(f"/{name}", _page_file) for name in _TYPES),
            ]
        )
        return application

    def _is_full(self, leaving: list[Tab]) -> bool:
        """Return True if the player limit is reached, not counting `leaving` or tabs that are closing."""
        return sum(not tab.ending and tab not in leaving for tab in self.tabs) >= self._max_players

    def _is_owner(self, request: web.Request) -> bool:
        offered = request.query.get("token"), request.cookies.get(self.secret.cookie_name)
        return any(map(self.secret.matches, offered))

    def _set_cookies(self, request: web.Request, response: web.StreamResponse) -> str:
        """Set the visitor id cookie, and the owner's cookie if the request had the secret. Return the id."""
        visitor = guests.visitor_of(request.cookies.get(guests.COOKIE))
        cookies = {guests.COOKIE: visitor}
        if self._is_owner(request):
            cookies[self.secret.cookie_name] = self.secret.token
        secure = request.headers.get("X-Forwarded-Proto") == "https"
        for name, value in cookies.items():
            response.set_cookie(
                name, value, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure
            )
        return visitor

    async def _page(self, request: web.Request) -> web.Response:
        response = web.Response(content_type="text/html", headers=_HEADERS)
        if not (self.guests or self._is_owner(request)):
            response.set_status(403)
            response.text = (_PAGE / "locked.html").read_text("utf-8")
            return response
        visitor = self._set_cookies(request, response)
        # On a reload, the page is requested while the old socket is still open.
        full = self._is_full([tab for tab in self.tabs if tab.visitor == visitor])
        response.set_status(503 if full else 200)
        response.text = (_PAGE / ("full.html" if full else "index.html")).read_text("utf-8")
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        if not self.access.admits_origin(request.headers.get("Origin"), request.host, self.port):
            raise web.HTTPForbidden(text="Connections from other websites are not allowed.")
        as_guest = None if self._is_owner(request) else self.guests
        if not (as_guest or self._is_owner(request)):
            raise web.HTTPForbidden(text="Open the link that minewise serve printed.")
        socket = web.WebSocketResponse(heartbeat=10, timeout=0.5, max_msg_size=_MAX_MESSAGE_BYTES)
        visitor = self._set_cookies(request, socket)
        await socket.prepare(request)
        name = re.sub("[^0-9a-z]", "", request.query.get("tab", ""))[:32]
        tab = Tab(socket, visitor, name, as_guest.folder_of(visitor) if as_guest else self.home)
        for old in self.tabs:
            if name and (old.folder, old.name) == (tab.folder, name):
                old.end(CloseCode.REPLACED)
        if self._is_full([]):
            tab.end(CloseCode.FULL)
        else:
            await self._run_tab(tab, (request.query.get("width"), request.query.get("height")), as_guest)
        await tab.close()
        return socket

    async def _run_tab(self, tab: Tab, size: tuple[object, object], as_guest: Guests | None) -> None:
        """Register the tab, run its game until it ends, and then unregister it."""
        leaving = [old for old in self.tabs if old.ending]
        self.tabs.append(tab)
        listening = asyncio.create_task(tab.listen())
        try:
            await self._wait_for_turn(tab, leaving)
            quota = None
            if as_guest:
                as_guest.measure(other.folder for other in self.tabs if other.folder != self.home)
                quota = as_guest.quota_for(tab.folder)
            await tab.play(
                self._command(tab.folder, tab.name, quota), size, self._textual_server.download_manager
            )
        finally:
            listening.cancel()
            if as_guest:
                as_guest.mark_used(tab.folder)
            self.tabs.remove(tab)
            tab.ended.set()

    async def _wait_for_turn(self, tab: Tab, leaving: list[Tab]) -> None:
        """Wait for closing tabs that may have this tab's game locked, and for the process count to drop."""
        for old in leaving[:-_MAX_CLOSING_TABS]:
            await old.ended.wait()
        for old in leaving:
            if old.folder == tab.folder and (old.visitor == tab.visitor or old.name == tab.name != ""):
                await old.ended.wait()
        with suppress(TimeoutError):
            async with asyncio.timeout(_HANDOVER_TIMEOUT_S):
                await asyncio.gather(*(old.ended.wait() for old in leaving if old.folder == tab.folder))


async def _page_file(request: web.Request) -> web.Response:
    name = request.path.lstrip("/")
    return web.Response(body=(_PAGE / name).read_bytes(), content_type=_TYPES[name])
