from textual import events

from minewise.engine.sketch import Side
from minewise.formats import files
from minewise.session.new_game import Limits
from tests.support.games import game_on
from tests.support.player import RIGHT, playing

P = ".....", "11211", "00000"


def rows(player):
    return tuple(player.app.screen.editor.draft.view().rows)


async def enter_p(player):
    await player.press("e n down down down 2 enter")
    await player.press("enter 1 1 2 1 1 enter z")


async def test_typing_asking_why_and_playing_on():
    async with playing() as player:
        await enter_p(player)
        assert rows(player) == P
        await player.sees("3 cells are safe, and 2 mines are certain")
        await player.press("pageup right")
        await player.sees("is a mine. A 1-2-1 pattern")
        await player.press("p")
        await player.sees("practice")
        assert (tuple(player.game.view.rows), player.game.layout.rows[0]) == (P, ".*.*.")


async def test_a_contradiction_is_lit_and_editing_goes_on_and_the_last_draft_is_kept():
    async with playing() as player:
        await enter_p(player)
        await player.press("up 2")
        await player.sees("Impossible")
        assert 5 in player.grid.highlights
        await player.press("u")
        await player.sees("3 cells are safe")
        await player.press("U u escape")
    async with playing() as player:
        await player.press("m e")
        assert rows(player) == P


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


async def test_a_pasted_fragment_its_cut_and_its_examples():
    async with playing() as player:
        await player.press("e")
        player.app.post_message(events.Paste("###\r11#"))
        await player.sees("Read a 3x2 position")
        await player.press("n down down down down down down down right enter")
        assert player.app.screen.editor.draft.cut == {Side.LEFT}
        await player.press("end")
        await player.sees("could be either")
        await player.press("i")
        await player.sees("with a mine there")
        await player.press("p")
        await player.sees("needs its mine total and no cut side")


async def test_from_a_running_game_it_asks_and_counts_as_help():
    async with playing() as player:
        await player.click(1, 1)
        await player.press("e")
        assert ("again to analyze" in player.text, player.game.assisted) == (True, False)
        await player.press("e")
        assert (rows(player)[0], player.game.assisted) == ("02...", True)


async def test_laying_mines_and_sharing_a_puzzle():
    async with playing() as player:
        await player.press("e b space f space f pagedown s")
        await player.sees("2 mines, 3BV 4. No guess is needed from its start: it needs two numbers")
        await player.press("0 c")
        await player.sees("MW2-")
        assert files.supplied_board(player.app.clipboard).given


async def test_a_visitor_opens_no_path_and_no_huge_board(tmp_path):
    (tmp_path / "secret.txt").write_text("#1")
    async with playing(game_on("*. ..").record) as player:
        player.app.sitting.limits = Limits(10, files=False)
        await player.press("e n down 1 1 enter")
        await player.sees("from 1 to 10")
        player.app.post_message(events.Paste("secret.txt"))
        await player.press("enter")
        await player.sees("that text: ")
