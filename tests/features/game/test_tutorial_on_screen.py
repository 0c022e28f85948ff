import pytest

from minewise.engine.board import LEVELS
from tests.support.games import dealt, game_on
from tests.support.player import RIGHT, playing

BOARD = "....... ....... ....... ..*.... ....... ..*...* .*...*."


def first_game(**options):
    return playing(game_on(BOARD).record, tutorial=True, **options)


async def test_the_first_game_teaches_the_goal_a_number_a_flag_and_a_chord():
    async with first_game() as player:
        await player.sees("Open every other cell to win")
        await player.click(1, 1)
        await player.sees("counts the mines around it")
        while "2/3" in player.text:
            await player.click(*player.game.board.place(min(player.grid.letters)), RIGHT)
        await player.sees("That is a chord")
        [number] = [cell for cell, role in player.grid.highlights.items() if role == "clue"]
        await player.click(*player.game.board.place(number))
        await player.sees("That is the whole game")
        assert not player.game.assisted
        assert player.app.session.settings.tutorial_ended


@pytest.mark.parametrize("seed", range(6))
async def test_each_step_fits_a_small_phone(seed):
    async with playing(dealt(LEVELS["beginner"], seed).record, size=(35, 26), tutorial=True) as player:
        player.app.controls.touch = True
        await player.click(5, 5)
        while "2/3" in player.text and player.grid.letters:
            assert "to flag." in " ".join(player.text.split())
            await player.click(*player.game.board.place(min(player.grid.letters)), RIGHT)
        assert "a chord." in " ".join(player.text.split())


async def test_one_key_ends_the_tutorial_and_it_does_not_come_back():
    async with first_game() as player:
        await player.sees("Esc end tutorial")
        await player.press("escape")
        assert "The goal" not in player.text
    async with playing(launch=True, tutorial=True) as player:
        await player.sees("for a short course")
        assert "The goal" not in player.text


async def test_the_tutorial_continues_after_a_restart_and_a_pause_hides_it():
    async with first_game() as player:
        await player.click(1, 1)
    async with playing(launch=True, tutorial=True) as player:
        await player.sees("counts the mines")
        await player.press("p")
        assert "counts the mines" not in player.text
        assert not player.grid.highlights


async def test_a_player_with_a_history_gets_no_tutorial():
    async with first_game() as player:
        await player.click(1, 1)
        await player.click(4, 3)
        await player.sees("You lost")
    async with first_game() as player:
        await player.sees("for a short course")
        assert "The goal" not in player.text
