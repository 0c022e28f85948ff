"""The review screen in the running app."""

from pathlib import Path

from minewise.formats import files
from minewise.ui.messages import ScreenRequested
from tests.support.games import WALL, game_on
from tests.support.player import playing


async def lose(player):
    """Lose the default board by opening a provable mine."""
    await player.click(1, 1)
    await player.click(2, 3)


async def test_a_lost_game_opens_at_its_blunder_and_can_be_tried_again_from_there():
    async with playing() as player:
        await lose(player)
        await player.press("v")
        await player.sees("blunder risk 100%")
        await player.sees("B was provably a mine, while C was safe")
        await player.press("left")
        assert player.glyph(2, 2) == " "
        await player.press("right R")
        assert player.game.over is False
        assert player.game.assisted is True
        assert player.game.view.rows[0] == "02..."
        assert player.app.screen is player.app.game_screen


async def test_a_won_game_shows_its_summary_and_zini_plays_to_the_end_and_saves_a_position():
    async with playing() as player:
        player.app.post_message(
            ScreenRequested("review", record=game_on(WALL, "1 1", "1 5", pace=200).record)
        )
        await player.sees("Won after")
        await player.press("home")
        await player.sees("Wasted clicks")
        await player.run_command("ZiNi")
        await player.sees("ZiNi 2 of 2 clicks")
        await player.press("escape space")
        await player.sees("A clean win")
        await player.press("home")
        await player.run_command("Save the position")
        (saved,) = Path().glob("*.mine")
        assert files.read(str(saved)).view.rows[0] == "....."
