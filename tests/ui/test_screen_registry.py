"""Adding a screen takes one folder and one line, as docs/architecture.md shows."""

import pkgutil
import re
import textwrap

import pytest

import minewise.features
from minewise.ui.screen_registry import SCREENS, ScreenEntry
from tests.support.games import ROOT
from tests.support.player import playing


@pytest.mark.parametrize("name", SCREENS)
def test_every_registered_factory_exists(name):
    assert callable(pkgutil.resolve_name(f"minewise.{SCREENS[name].factory}"))


async def test_the_documented_example_opens_from_the_palette_and_closes(tmp_path, monkeypatch):
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    module, line = map(textwrap.dedent, re.findall(r"```python\n(.*?) *```", page, re.DOTALL))
    (tmp_path / "about").mkdir()
    (tmp_path / "about/__init__.py").touch()
    (tmp_path / "about/about_screen.py").write_text(module)
    monkeypatch.setattr(minewise.features, "__path__", [*minewise.features.__path__, str(tmp_path)])
    for name, entry in eval(f"{{{line}}}", {"ScreenEntry": ScreenEntry}).items():
        monkeypatch.setitem(SCREENS, name, entry)
    async with playing() as player:
        await player.press("ctrl+p a b o u t")
        await player.sees(lambda: "About this session" in player.text and "New game" not in player.text)
        await player.press("enter")
        await player.sees("Games finished: 0")
        await player.press("escape")
        assert player.app.screen is player.app.game_screen
