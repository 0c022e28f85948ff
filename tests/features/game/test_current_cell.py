"""Keys act on the cell that is shown as current, whether the pointer or the cursor put it there."""

from textual import events

from minewise.engine.board import Board
from minewise.engine.record import Record
from minewise.engine.view import FLAG
from tests.support.player import playing


def flags(player):
    return [player.game.board.place(cell) for cell, face in enumerate(player.game.faces) if face == FLAG]


async def point_at(player, place):
    await player.mouse(events.MouseMove, place, 0)


async def test_space_opens_the_cell_under_the_pointer():
    async with playing() as player:  # The cursor starts on a mine.
        await point_at(player, player.at(1, 1))
        await player.press("space")
        assert player.game.view.rows == ["02...", "03...", "02..."]


async def test_an_arrow_moves_on_from_the_pointer():
    async with playing() as player:
        await point_at(player, player.at(3, 1))
        await player.press("right f")
        assert flags(player) == [(3, 2)]
        assert player.grid.hovered is None


async def test_the_cursor_comes_back_when_the_pointer_leaves():
    async with playing() as player:
        await point_at(player, player.at(1, 1))
        await point_at(player, (0, 0))
        assert player.grid.cursor == player.game.board.cell_at(2, 3)
        await player.press("f")
        assert flags(player) == [(2, 3)]


async def test_the_pointer_stays_current_on_the_next_board():
    async with playing() as player:
        await player.click(1, 3)
        await player.press("f2 f")
        assert flags(player) == [(1, 3)]


async def test_the_pointer_shows_without_colour_and_on_an_open_cell():
    async with playing(ascii_only=True) as player:
        await player.click(1, 1)
        await point_at(player, player.at(2, 2))
        assert "[ 3 ]" in player.text


async def test_a_key_first_brings_back_a_cursor_that_was_scrolled_away():
    async with playing(Record(Board(20, 100, 100))) as player:
        player.grid.scroll_to(y=0, animate=False, immediate=True)
        await player.press("f")
        assert flags(player) == []
        await player.press("f")
        assert flags(player) == [(51, 11)]
