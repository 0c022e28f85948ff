"""The palette, the history and the footers on a phone."""

import pytest

from minewise.features.home.palette import Palette
from minewise.ui.runtime.drivers import PageConnected
from minewise.ui.widgets.key_bar import KeyBar
from tests.support.games import WALL, game_on
from tests.support.player import playing

PHONE = (35, 30)


async def use_touch(player):
    player.app.post_message(PageConnected(address="http://host/", touch=True, code=""))
    await player.settle()


async def test_the_palette_asks_for_the_keyboard_and_closes_on_a_tap(monkeypatch):
    async with playing(size=PHONE) as player:
        await use_touch(player)
        await player.press("ctrl+p")
        sent = []
        with monkeypatch.context() as patch:
            patch.setattr(type(player.app), "is_web", True)
            patch.setattr(player.app, "send_to_page", sent.append)
            player.app.on_idle()
        assert sent[-1]["keyboard"] == "text"
        await player.click_on("close")
        assert not isinstance(player.app.screen, Palette)


async def test_the_history_names_its_order_when_that_column_is_dropped():
    async with playing(game_on(WALL, "1 1", "1 5").record, size=PHONE) as player:
        await use_touch(player)
        await player.run_command("History")
        await player.sees("Games by Date ▼")
        await player.press("s s s s s s")
        await player.sees("Games by IOE ▼")
        await player.click_on("reverse")
        await player.sees("Games by IOE ▲")


@pytest.mark.parametrize("command", ["Review", "History", "Analyze", "Share", "Train"])
async def test_no_footer_label_is_cut_off(command):
    async with playing(game_on(WALL, "1 1", "1 5").record, size=PHONE) as player:
        await use_touch(player)
        await player.run_command(command)
        bar = player.app.screen.query_one(KeyBar)
        await player.sees(
            lambda: len(bar.keys) > 1 and all(one.name == "input" for one in player.app.workers)
        )
        shown = " ".join(player.lines[bar.region.y : bar.region.bottom]).split()
        assert [key.label for key in bar.keys if key.id != "palette" and key.label not in shown] == []
