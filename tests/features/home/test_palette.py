"""Finding commands in the palette."""

from minewise.engine.board import LEVELS
from minewise.engine.record import Logic
from minewise.features.home.palette import Palette
from tests.support.player import playing


async def test_the_palette_finds_commands_by_title_or_synonym():
    wanted = {
        "daily": "Daily Beginner",
        "no-guess": "No-guess Beginner",
        "ng": "No-guess",
        "course": "Course",
    }
    wanted |= {
        "tutorial": "Course",
        "hard": "Expert: a new game",
        "custom": "New game",
        "3bv": "Help on 3BV",
    }
    wanted |= {
        "stats": "Progress",
        "statistics": "Progress",
        "light": "Theme: light",
        "noguess expert": "No-guess Expert",
    }
    async with playing() as player:
        await player.run_command("Progress")
        await player.press("ctrl+p")
        field = player.app.screen.query_one("Input")
        options = player.app.screen.query_one("OptionList")
        for query, title in wanted.items():
            field.value = query
            await player.sees(lambda: options.options and str(options.options[0].prompt).startswith(title))  # noqa: B023
        await player.press("enter")
        await player.sees(lambda: player.game.header.logic is Logic.ANY)
        assert player.game.board == LEVELS["expert"]
        assert not isinstance(player.app.screen, Palette)
