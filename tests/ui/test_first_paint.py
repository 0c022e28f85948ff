"""A screen's styles and size classes are in place when it first appears."""

import pytest

from minewise.features.home.home_screen import HomeScreen
from tests.support.player import playing


async def test_a_screen_has_its_stylesheet_on_the_first_visit():
    async with playing() as player:
        await player.click(1, 1)
        await player.run_command("History")
        await player.sees("games 1 to 1")
        assert player.app.screen.query_one("BoardPreview").display is False
        assert "Origin" in " ".join(player.lines[:5])


@pytest.mark.parametrize(("size", "name"), [((50, 20), "narrow"), ((80, 24), "wide")])
async def test_a_screen_has_its_width_class_before_its_first_paint(size, name):
    async with playing(size=size) as player:
        assert HomeScreen(player.app.session).has_class(name)
