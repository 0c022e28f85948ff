"""Rush in the running app."""

import math

import pytest

from minewise.engine.view import COVERED
from minewise.features.training.rush import Phase
from tests.support.phone import on_phone, show, tap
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
        await player.press("t down down down enter")
        await player.sees("Drill a pattern")
        await player.press("enter")
        await player.sees("Drilling")
        assert len(player.app.screen_stack) == depth


async def start_and_score_one(player):
    await show(player, "rush", "starts")
    await tap(player, (1, 1))
    rush = player.app.screen.sequence
    await tap(player, player.at(*rush.puzzle.view.board.place(min(rush.puzzle.right))))
    return rush


@pytest.mark.parametrize("key", ["escape", "t"])
async def test_leaving_a_running_rush_asks_and_then_shows_the_result(key):
    async with playing() as player:
        rush = await start_and_score_one(player)
        await player.press(key)
        assert rush.phase is Phase.RUNNING
        await player.click_on(" Yes ")
        assert "A new best: 1" in player.text
        assert player.app.session.autosaver.flushed_store().best_rush() == 1


async def test_on_a_phone_a_dialog_asks_before_a_rush_ends():
    async with on_phone() as player:
        await show(player, "rush", "starts")
        await tap(player, (1, 1))
        rush = player.app.screen.sequence
        await tap(player, player.find("exit"))
        await tap(player, player.find(" No "))
        assert rush.phase is Phase.RUNNING
        await tap(player, player.find("exit"))
        await tap(player, player.find(" Yes "))
        assert "Rush ended: 0 right" in player.text
        await tap(player, player.find("exit"))
        assert player.app.screen is player.app.game_screen


async def test_the_result_is_shown_if_the_time_runs_out_during_the_question():
    async with on_phone() as player:
        rush = await start_and_score_one(player)
        await tap(player, player.find("exit"))
        rush.check_time_limit(math.inf)
        await tap(player, player.find(" Yes "))
        assert "A new best: 1" in player.text


@pytest.mark.parametrize(
    ("typed", "title"), [("one pattern", "Drill one pattern"), ("no-guess ex", "No-guess Expert")]
)
async def test_a_command_in_the_palette_asks_before_it_replaces_a_rush(typed, title):
    async with playing() as player:
        await start_and_score_one(player)
        await player.press("ctrl+p")
        await player.press(" ".join("space" if char == " " else char for char in typed))
        await player.sees(title)
        await player.press("enter")
        await player.click_on(" Yes ")
        await player.sees("A new best: 1")
