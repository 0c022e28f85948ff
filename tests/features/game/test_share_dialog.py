"""The Share dialog, and a code pasted on the game screen."""

from pathlib import Path

import pytest
from textual.events import Paste

from minewise.engine.board import LEVELS
from minewise.engine.record import Origin, Record
from minewise.formats import files
from minewise.session.sharing import share_code
from minewise.ui.runtime.drivers import PageConnected
from tests.support.games import WALL, game_on
from tests.support.player import playing

OTHER = game_on("*... ....").record


async def win(player):
    await player.click(1, 1)
    await player.click(1, 5)
    await player.sees("You won")


async def test_a_running_game_offers_only_its_position_and_says_why():
    async with playing() as player:
        await player.click(1, 1)
        await player.press("c")
        assert "Copy the" not in player.text
        assert "Save the replay" not in player.text
        assert "would give the mines away" in player.text
        assert "result once the game is over" in player.text
        await player.press("enter")
        await player.sees("Saved as")
        assert len(list(Path().glob("*.mine"))) == 1


async def test_ctrl_c_copies_in_the_dialog_and_quits_outside_it():
    async with playing() as player:
        await win(player)
        await player.press("c down down ctrl+c")
        assert player.app.clipboard.startswith("Minewise 5x3/3: won in")
        await player.press("down ctrl+c")
        assert files.read(player.app.clipboard).layout.rows == WALL.split()
        await player.press("down ctrl+c")
        assert "That is a file" in player.text
        assert not player.app.player_quit
        await player.press("escape")
        player.post_key("ctrl+c")
        await player.sees(lambda: player.app.player_quit)


async def test_a_served_game_offers_a_link():
    async with playing() as player:
        await win(player)
        player.app.post_message(PageConnected(address="http://host/", touch=False, code=""))
        await player.press("c")
        await player.click_on("Copy a link")
        assert player.app.clipboard == f"http://host/#{share_code(player.game.record)}"


async def test_the_game_that_just_ended_can_be_shared_after_a_restart_and_from_the_history():
    async with playing() as player:
        await win(player)
    async with playing(launch=True) as player:
        assert "c share" in player.lines[-1]
        await player.press("c down down enter")
        assert "Share your last game" in player.text
        line = player.app.clipboard
        assert "5x3/3: won in" in line
        await player.press("escape")
        await player.run_command("History")
        await player.sees("games 1 to 1")
        await player.press("c down down")
        await player.sees(line)


async def test_a_first_untouched_board_has_no_code():
    async with playing(Record(LEVELS["beginner"])) as player:
        await player.press("c")
        assert "no board to share yet" in player.text


@pytest.mark.parametrize("template", ["{}", " http://host/#{}\n", "Try this one:\n{}"])
async def test_a_pasted_code_or_link_opens_its_board(template):
    async with playing() as player:
        player.app.post_message(Paste(template.format(share_code(OTHER))))
        await player.sees(lambda: player.game.layout == OTHER.layout)
        assert player.game.header.origin is Origin.SUPPLIED


async def test_a_pasted_code_asks_before_it_abandons_a_game():
    async with playing() as player:
        await player.click(1, 1)
        game = player.game
        player.app.post_message(Paste(share_code(OTHER)))
        await player.sees("Are you sure")
        assert player.game is game
        await player.press("right enter")
        await player.sees(lambda: player.game.layout == OTHER.layout)


@pytest.mark.parametrize(
    ("text", "reply"), [("f q r r", "not a share code"), ("MW1-AAAA", "cannot be played")]
)
async def test_other_pasted_text_gets_a_reply_and_makes_no_move(text, reply):
    async with playing() as player:
        game = player.game
        player.app.post_message(Paste(text))
        await player.sees(reply)
        assert player.game is game
        assert not game.events
