"""Pausing and resuming a game on a phone."""

import pytest

from minewise.session.state import State
from tests.support.games import WALL, game_on
from tests.support.phone import on_phone, tap


async def pause(player):
    await player.press("home pageup f p")
    await player.sees("a tap continues")


@pytest.mark.parametrize("words", ["Paused", "a tap continues", ""])
async def test_a_tap_beside_the_board_resumes(words):
    async with on_phone(game_on(WALL, "1 5").record) as player:
        await pause(player)
        await tap(player, player.find(words) if words else (0, 23))
        assert player.app.session.active_game.state is State.RUNNING


async def test_the_tap_that_pauses_does_not_also_resume():
    async with on_phone(game_on(WALL, "1 5").record) as player:
        await player.press("home pageup f")
        await tap(player, player.find("0:0"))
        assert player.app.session.active_game.state is State.PAUSED
