"""The command palette: our actions alone. Textual's own would write a screenshot to the server's disk."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from minewise.storage.settings import THEMES
from minewise.ui.screens.page import Page

_KEY_COLUMN = 48


class Actions(Provider):
    def _actions(self) -> Iterator[tuple[str, str, Callable[[], object]]]:
        page = self.screen
        if not isinstance(page, Page):
            return
        for binding in page.commands():
            if not binding.action.startswith("step"):
                run = partial(page.call_later, page.run_command, binding.action)
                yield binding.description, binding.key_display or "", run
        app = page.minewise
        for theme in THEMES:
            yield (
                f"Theme: {theme}",
                "",
                partial(app.change_settings, replace(app.keeper.settings, theme=theme)),
            )

    async def discover(self) -> Hits:
        for title, key, run in self._actions():
            yield DiscoveryHit(_entry(Content(title), key), run, title)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for title, key, run in self._actions():
            if score := matcher.match(title):
                yield Hit(score, _entry(matcher.highlight(title), key), run, title)


class Palette(CommandPalette):
    def __init__(self) -> None:
        super().__init__([Actions])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual raises if its list is paged while it is being filled."""
        return parameters not in (("page_up",), ("page_down",))


def _entry(title: Content, key: str) -> Content:
    return Content.assemble(title, " " * max(2, _KEY_COLUMN - len(title)), (key, "dim"))
