"""Reaching the progress screen from played games, and starting drills from it."""

from minewise.formats.export import Entry
from minewise.ui.messages import GameRequested
from tests.support.games import WALL, game_on
from tests.support.player import playing


async def test_wins_are_compared_with_the_best_time_and_appear_in_the_plots():
    async with playing() as player:
        for headline in ("★ Best time", "your median"):
            await player.click(1, 1)
            await player.click(1, 5)
            await player.sees(headline)
            player.app.post_message(GameRequested(game_on(WALL).record))
            await player.settle()
        await player.run_command("Progress")
        await player.sees("Too few games")
        await player.press("tab")
        await player.sees("Median time (s) by day")
        await player.press("tab tab")
        await player.sees("5x3/3 2 2 100%")


async def test_one_key_starts_drills_for_a_finding():
    async with playing() as player:
        games = (game_on(WALL, "1 1", "2 3", id=f"g{n}").record for n in range(10))
        player.app.session.autosaver.flushed_store().add(map(Entry, games))
        await player.run_command("Progress")
        await player.sees("10 of your last 10 losses were mines that could be seen")
        await player.press("1")
        await player.sees("Drilling single number")
        await player.press("i")
        await player.sees("Hint 1 of")
