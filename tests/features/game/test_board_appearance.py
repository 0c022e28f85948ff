import pytest

from minewise.display.cell_appearance import Tone
from minewise.engine.board import LEVELS, Board
from minewise.engine.record import Record
from minewise.engine.view import HIT
from tests.support.games import WALL, game_on
from tests.support.player import RIGHT, playing


def tones(player):
    return {cell: button.tone for cell, button in player.grid.buttons.items() if button.tone}


async def win(player):
    await player.click(1, 1)
    await player.click(1, 5)


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (160, 48), (200, 56), (35, 33)])
async def test_every_character_of_the_board_belongs_to_the_cell_drawn_there(size):
    async with playing(launch=True, size=size) as player:
        grid = player.grid
        regions = [grid.region_of(cell) for cell in range(grid.board.cells)]
        first, last = regions[0], regions[-1]
        assert sum(region.area for region in regions) == first.union(last).area
        for cell, region in enumerate(regions):
            assert {grid.cell_at(x, y) for x in region.column_range for y in region.line_range} == {cell}


async def test_the_coach_does_not_move_the_board():
    async with playing(size=(120, 30)) as player:
        await player.click(1, 1)
        before = player.at(1, 1)
        await player.press("i i i i")
        await player.sees("Hint")
        assert player.at(1, 1) == before


async def test_a_win_colours_the_mines_and_the_next_board_is_plain_again():
    async with playing() as player:
        await win(player)
        await player.sees(lambda: tones(player) == dict.fromkeys((2, 7, 12), Tone.WON))
        await player.press("r")
        assert tones(player) == {}


async def test_without_animation_a_win_is_coloured_at_once(monkeypatch):
    monkeypatch.setattr("minewise.ui.widgets.win_wave.DURATION_S", 1000)
    monkeypatch.setattr("minewise.app.TEXTUAL_ANIMATIONS", "none")
    async with playing() as player:
        await win(player)
        assert tones(player) == dict.fromkeys((2, 7, 12), Tone.WON)


async def test_input_is_handled_while_the_wave_runs(monkeypatch):
    monkeypatch.setattr("minewise.ui.widgets.win_wave.DURATION_S", 1000)
    async with playing() as player:
        await win(player)
        await player.press("r")
        assert not player.game.started


async def test_a_loss_scrolls_to_the_mine_that_was_hit():
    rows = ["." * 100] * 50 + ["." * 99 + "*", "*" * 100, "." * 100]
    async with playing(game_on(" ".join(rows), "1 1").record) as player:
        assert player.game.board == Board(100, 53, 101)
        await player.press("colon 5 1 space 1 0 0 enter")
        await player.sees("You lost")
        assert player.game.faces.index(HIT) in player.grid.buttons


async def test_a_verdict_that_names_a_far_safe_cell_leaves_the_hit_in_view():
    rows = ["." * 100] * 50 + ["*" * 100, ".*" * 50, "." * 100]
    rows[0] = ".*" + "." * 98
    async with playing(game_on(" ".join(rows), "10 10").record) as player:
        await player.press("colon 5 2 space 1 0 0 enter")
        await player.sees("was a guess")
        assert player.game.faces.index(HIT) in player.grid.buttons


@pytest.mark.parametrize(("size", "has_shades"), [((80, 24), True), ((160, 48), False)])
async def test_the_odds_legend_explains_the_shades_where_they_stand_for_percentages(size, has_shades):
    async with playing(Record(LEVELS["expert"], seed="7"), size=size, ascii_only=True) as player:
        await player.press("space o o")
        await player.sees("Chances of a mine")
        assert ("under 35%" in player.text) == has_shades
        assert ("in percent" in player.text) != has_shades


async def test_the_settings_choose_the_cell_size_and_fade_finished_numbers():
    async with playing(game_on(WALL, "1 1").record, size=(160, 48)) as player:
        assert player.grid.region_of(0).height > 2
        await player.press(", down left down right escape")
        assert player.grid.region_of(0).size == (2, 1)
        await player.click(1, 3, RIGHT)
        assert tones(player) == {}
        await player.click(2, 3, RIGHT)
        assert tones(player) == {1: Tone.FADED}
