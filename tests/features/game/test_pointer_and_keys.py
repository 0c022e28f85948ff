"""Playing with one hand on the mouse."""

from dataclasses import replace

import pytest
from textual import events

from tests.support.games import game_on
from tests.support.player import RIGHT, playing


async def test_keys_open_flag_and_chord_the_cell_under_the_pointer():
    async with playing(game_on("*.... ..... ....*").record) as player:
        for place, key in (((1, 2), "space"), ((1, 1), "f"), ((1, 2), "space")):
            await player.mouse(events.MouseMove, player.at(*place), 0)
            await player.press(key)
        assert player.game.view.rows[0] == "F1000"


@pytest.mark.parametrize(("is_on", "row"), [(False, "02..."), (True, "02F..")])
async def test_a_flag_on_a_number_flags_its_mines_only_by_the_setting(is_on, row):
    async with playing() as player:
        session = player.app.session
        session.change_settings(replace(session.settings, flag_chords=is_on), 0)
        await player.click(1, 1)
        await player.click(1, 2, RIGHT)
        assert player.game.view.rows[:2] == [row, row.replace("2", "3")]
        assert player.game.assisted == is_on


async def test_a_flag_on_a_number_with_more_covered_cells_than_mines_does_nothing():
    async with playing() as player:
        session = player.app.session
        session.change_settings(replace(session.settings, flag_chords=True), 0)
        await player.click(1, 2)
        await player.press("f")
        assert player.game.flags_left == 3
        assert not player.game.assisted
