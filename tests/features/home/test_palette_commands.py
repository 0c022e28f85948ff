"""The commands that the command palette lists and runs."""

from tests.support.player import playing


async def test_the_palette_lists_and_runs_the_commands_and_omits_screenshots():
    async with playing() as player:
        await player.press("ctrl+p")
        titles = [command.title for command in player.app.screen.commands]
        assert len(titles) > 25
        assert not any("creenshot" in title for title in titles)
        await player.press("pagedown s t a t i s")
        await player.sees(lambda: "Progress" in player.text and "History" not in player.text)
        await player.press("enter")
        await player.sees("No statistics yet")
