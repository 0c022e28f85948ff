"""The history screen in the running app."""

from textual.events import MouseDown, MouseUp

from minewise.formats import files
from minewise.ui.messages import ScreenRequested
from tests.support.games import WALL
from tests.support.player import playing


async def test_an_abandoned_game_can_be_shared_continued_as_practice_and_deleted():
    async with playing() as player:
        await player.click(1, 1)
        await player.press("f2")
        await player.run_command("History")
        await player.sees("abandoned")
        await player.run_command("Copy the code")
        await player.sees("offered to the clipboard")
        assert files.read(player.app.clipboard).layout.rows == WALL.split()
        await player.press("escape p")
        await player.sees("practice")
        assert player.game.view.rows[0] == "02..."
        await player.run_command("History")
        await player.sees("games 1 to 2")
        await player.press("down x")
        assert "again to delete" in player.text
        await player.press("x")
        await player.sees("games 1 to 1")


async def test_clicks_on_an_empty_or_loading_table_are_harmless():
    async with playing() as player:
        player.app.post_message(ScreenRequested("history"))
        for y in range(2, 6):
            player.post_mouse(MouseDown, 30, y)
            player.post_mouse(MouseUp, 30, y)
        await player.sees("No game here yet")
