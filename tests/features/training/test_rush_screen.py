"""Rush in the running app."""

from minewise.engine.view import COVERED
from minewise.features.training.rush import Phase
from tests.support.player import playing


async def test_a_rush_ends_when_time_is_up_and_shows_its_misses(monkeypatch):
    monkeypatch.setattr("minewise.features.training.rush.SECONDS", 20)
    async with playing() as player:
        await player.run_command("Rush")
        await player.sees("Space starts")
        await player.press("space")
        rush = player.app.screen.sequence
        for right in (True, False, False):
            cells = (
                cell
                for cell, face in enumerate(rush.faces)
                if face == COVERED and (cell in rush.puzzle.right) == right
            )
            player.app.screen.board.move_cursor(next(cells))
            await player.press("space")
        await player.sees("A new best: 1")
        await player.press("n")
        await player.sees("Miss 1 of")


async def test_a_click_on_the_instructions_starts_the_rush():
    async with playing() as player:
        await player.run_command("Rush")
        await player.sees("Space starts")
        await player.pilot.click("EmptyState")
        await player.sees("Go!")
        assert player.app.screen.sequence.phase is Phase.RUNNING


async def test_rush_and_the_other_training_screens_replace_each_other():
    async with playing() as player:
        await player.press("t enter")
        await player.sees("Lesson 1")
        depth = len(player.app.screen_stack)
        await player.run_command("Rush")
        await player.sees("Space starts")
        assert len(player.app.screen_stack) == depth
        await player.press("t down down enter")
        await player.sees("Drill a pattern")
        await player.press("enter")
        await player.sees("Drilling")
        assert len(player.app.screen_stack) == depth
