"""The command palette: our actions alone. Textual's own would write a screenshot to the server's disk."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from minewise.storage.settings import THEMES, Settings
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen
from minewise.ui.messages import SettingsRequested

_KEY_COLUMN = 48


class Palette(CommandPalette):
    """A search among the commands of the screen behind it, and the themes."""

    def __init__(self, screen: BaseScreen, settings: Settings) -> None:
        super().__init__([_Actions])
        self.actions: list[tuple[str, str, Callable[[], object]]] = [
            (
                one.description,
                " ".join(keymap.key_names(one)),
                partial(screen.call_later, screen.run_confirmed, one),
            )
            for one in keymap.described(screen.BINDINGS)
            if one not in keymap.CURSOR
        ]
        for theme in THEMES:
            request = SettingsRequested(replace(settings, theme=theme))
            self.actions.append((f"Theme: {theme}", "", partial(screen.post_message, request)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Refuse to page the list: Textual raises if that is done while it is being filled."""
        return parameters not in (("page_up",), ("page_down",))


class _Actions(Provider):
    async def discover(self) -> Hits:
        for title, key, run in self._actions():
            yield DiscoveryHit(_entry(Content(title), key), run, title)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for title, key, run in self._actions():
            if score := matcher.match(title):
                yield Hit(score, _entry(matcher.highlight(title), key), run, title)

    def _actions(self) -> list[tuple[str, str, Callable[[], object]]]:
        return next((screen.actions for screen in self.app.screen_stack if isinstance(screen, Palette)), [])


def _entry(title: Content, key: str) -> Content:
    return Content.assemble(title, " " * max(2, _KEY_COLUMN - len(title)), (key, "dim"))
