"""The analysis board, driven through the app with keys, the mouse and pastes."""

import pytest
from textual import events

from minewise.engine.partial_position import Side
from minewise.formats import files
from minewise.session.new_game import Limits
from tests.support.games import game_on
from tests.support.player import RIGHT, playing

POSITION = ".....", "11211", "00000"
CROP = "##12#1\n#####1\n#####1"


def shown_content(player):
    """Return the position or custom board that is on the analysis board."""
    return player.app.screen.editor.document.content


def rows(player):
    """Return the position's own rows, without the unseen cells beyond its edges."""
    return tuple(shown_content(player).with_cut(frozenset()).view().rows)


async def paste(player, text, expected):
    player.app.post_message(events.Paste(text))
    await player.sees(expected)


async def enter_position(player):
    """Open the analysis board, give it a total of two mines, and type POSITION."""
    await player.press("e n down down down 2 enter")
    await player.press("enter 1 1 2 1 1 enter z")


async def test_a_typed_position_can_be_explained_and_played():
    async with playing() as player:
        await enter_position(player)
        assert rows(player) == POSITION
        await player.sees("3 cells are safe, and 2 mines are certain")
        await player.press("pageup right")
        await player.sees("is a mine. A 1-2-1 pattern")
        await player.press("p")
        await player.sees("practice")
        assert tuple(player.game.view.rows) == POSITION
        assert player.game.layout.rows[0] == ".*.*."


async def test_a_contradiction_is_highlighted_and_can_be_undone_and_the_result_is_saved():
    async with playing() as player:
        await enter_position(player)
        await player.press("up 2")
        await player.sees("Impossible")
        assert 5 in player.grid.highlights
        await player.press("u")
        await player.sees("3 cells are safe")
        await player.press("U u escape")
    async with playing() as player:
        await player.press("m e")
        assert rows(player) == POSITION


async def test_painting_by_dragging_is_one_step_to_undo():
    async with playing() as player:
        await player.press("e")
        for kind in (events.MouseDown, events.MouseUp):
            await player.mouse(kind, player.find("1  2  3"))
        await player.mouse(events.MouseDown, player.at(2, 1))
        await player.mouse(events.MouseMove, player.at(2, 3))
        await player.mouse(events.MouseUp, player.at(2, 3))
        assert rows(player)[1] == "111.."
        await player.click(2, 2, RIGHT)
        assert rows(player)[1] == "1.1.."
        await player.press("u u")
        assert rows(player)[1] == "....."


async def test_a_fragment_with_a_cut_side_shows_example_layouts_but_cannot_be_played():
    async with playing() as player:
        await player.press("e")
        player.app.post_message(events.Paste("###\r11#"))
        await player.sees("Read a 3x2 position")
        await player.press("n down down down down down down down left enter")
        await player.run_command("Walls")
        assert shown_content(player).cut == {Side.LEFT}
        await player.press("end")
        await player.sees("could be either")
        await player.press("i")
        await player.sees("with a mine there")
        await player.press("p")
        await player.sees("needs its mine total and walls all round")


async def test_analysing_a_running_game_needs_confirmation_and_counts_as_help():
    async with playing() as player:
        await player.click(1, 1)
        await player.press("e")
        assert "again to analyze" in player.text
        assert player.game.assisted is False
        await player.press("e")
        assert rows(player)[0] == "02..."
        assert player.game.assisted is True


async def test_a_custom_board_is_checked_for_guesses_and_can_be_shared_as_a_puzzle():
    async with playing() as player:
        await player.press("e")
        await player.run_command("Mines")
        await player.press("space f space f pagedown")
        await player.run_command("Start")
        await player.sees("2 mines, 3BV 4. No guess is needed from its start: it needs two numbers")
        await player.press("0 c")
        await player.sees("MW2-")
        await player.press("enter")
        assert files.supplied_board(player.app.clipboard).given


async def test_a_guest_cannot_open_a_file_or_exceed_the_size_limit(tmp_path):
    (tmp_path / "secret.txt").write_text("#1")
    async with playing(game_on("*. ..").record) as player:
        player.app.session.limits = Limits(10, files=False)
        await player.press("e n down 1 1 enter")
        await player.sees("from 1 to 10")
        player.app.post_message(events.Paste("secret.txt"))
        await player.press("enter")
        await player.sees("that text: ")


async def test_cells_that_are_safe_only_with_walls_show_a_question_mark_until_walls_are_set():
    async with playing() as player:
        await player.press("e")
        await paste(player, CROP, "If the edges are walls (marked ?), 2 more cells are safe")
        x, y = player.at(1, 5)
        assert player.lines[y][x : x + 2] == "✓?"
        assert player.glyph(1, 0) == "?"
        await player.run_command("Walls")
        await player.sees("All four edges are walls")
        x, y = player.at(1, 5)
        assert player.lines[y][x : x + 2] == "✓ "


async def test_pasting_keeps_the_cut_sides_but_not_the_walls():
    async with playing() as player:
        await player.press("e n down down down down down left enter")
        await player.run_command("Walls")
        assert shown_content(player).cut == {Side.TOP}
        await paste(player, CROP, "Read a 6x3")
        assert shown_content(player).cut == set(Side)
        assert shown_content(player).maybe_walls == set(Side) - {Side.TOP}


async def test_the_sides_chosen_in_the_dialog_apply_to_the_position_that_it_opens():
    async with playing() as player:
        await player.press("e n down down down down down right down left")
        await paste(player, CROP, "#####1")
        await player.press("enter")
        await player.sees("Read a 6x3")
        assert Side.TOP not in shown_content(player).cut
        assert shown_content(player).maybe_walls == {Side.LEFT, Side.RIGHT}


@pytest.mark.parametrize("keys", ["e", "e n"])
async def test_an_ambiguous_paste_offers_its_possible_readings(keys):
    async with playing() as player:
        await player.press(keys)
        player.app.post_message(events.Paste("1 1 2 1 1\n2 # # # #"))
        await player.press("enter" if "n" in keys else "")
        await player.sees("without row labels")
        await player.press("down enter")
        await player.sees("Read a 4x2")


async def test_the_new_game_dialog_also_offers_the_readings_of_an_ambiguous_board():
    async with playing() as player:
        await player.press("n")
        await paste(player, "Board\n-----\n*----\n----*", "----*")
        await player.press("enter")
        await player.sees("without line 2")
        await player.press("enter")
        await player.sees("5x3/2")


async def test_a_corrected_paste_replaces_the_error():
    async with playing() as player:
        await player.press("e")
        await paste(player, "####\n11211\n00000", "That did not work")
        await paste(player, "#####\n11211\n00000", "3 cells are safe")
        assert "did not work" not in player.text


async def test_a_dropped_file_is_opened(tmp_path):
    (tmp_path / "my crop.txt").write_text(CROP)
    async with playing() as player:
        await player.press("e")
        await paste(player, f'"{tmp_path / "my crop.txt"}" ', "Read a 6x3")


async def test_a_custom_board_survives_switching_views_and_analysing_a_game():
    async with playing() as player:
        await player.press("e")
        await player.run_command("Mines")
        await player.press("space f space f pagedown")
        await player.run_command("Start")
        custom_board = shown_content(player)
        await player.run_command("Mines")
        await player.sees(lambda: shown_content(player) != custom_board)
        await player.run_command("Mines")
        assert shown_content(player) == custom_board
        await player.run_command("Mines")
        await player.press("escape")
        await player.click(1, 1)
        await player.press("e e")
        assert rows(player)[0] == "02..."
        await player.press("escape m e")
        assert shown_content(player) == custom_board


async def test_a_cleared_position_can_be_reopened_after_a_restart():
    async with playing() as player:
        await enter_position(player)
        await player.run_command("Clear")
        await player.press("escape")
    async with playing() as player:
        await player.press("e")
        await player.run_command("Recent")
        await player.sees("Position, 5x3 with 10 open cells: 1 1 2 1 1")
        await player.press("enter")
        assert rows(player) == POSITION


async def test_every_common_mark_can_be_typed_and_typing_resumes_after_enlarging():
    async with playing(game_on("*... ....").record) as player:
        await player.press("e 1 F _ # 2 H M f 3")
        await player.sees("That was the last cell")
        assert rows(player) == ("1F..", "2.FF")
        await player.press("n down down 3 enter 4")
        assert "4" in "".join(rows(player))
        await player.press("g")
        await player.sees("g is not a cell")


async def test_after_tapping_why_the_next_tap_explains_a_cell_instead_of_painting_it():
    async with playing() as player:
        player.app.controls.touch = True
        await enter_position(player)
        await player.click_on("fill")
        for kind in (events.MouseDown, events.MouseUp):
            await player.mouse(kind, (player.lines[-1].index("why"), 23))
        await player.click(1, 2)
        await player.sees("is a mine")
        assert rows(player) == POSITION


async def test_playing_from_here_asks_before_it_abandons_a_game():
    async with playing() as player:
        await player.click(1, 1)
        running = player.active_game
        await player.press("e e p")
        assert "Press p again to give up" in player.text
        await player.press("p")
        await player.sees(lambda: player.active_game is not running)
