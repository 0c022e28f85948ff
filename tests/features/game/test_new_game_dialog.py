"""The new-game dialog, driven by keyboard and mouse."""

from textual.events import Paste

from minewise.engine.board import LEVELS, Board
from minewise.engine.record import FirstClick, Guessing, Logic, Origin, Rules
from minewise.formats import share
from tests.support.games import game_on
from tests.support.player import playing


async def test_a_custom_game_typed_in_one_burst_starts_and_its_board_is_remembered():
    async with playing() as player:
        await player.press("n down 1 2 down 7 down 2 0 down down down down enter down right down right enter")
        header = player.game.header
        assert header.board == Board(12, 7, 20)
        assert header.first_click == FirstClick.SAFE
        assert header.rules == Rules.TOURNAMENT
    async with playing() as player:
        assert player.app.session.settings.board == Board(12, 7, 20)


async def test_a_game_can_be_chosen_with_the_mouse_alone():
    async with playing() as player:
        for words in ("new", "Expert", "no-guess", "More choices", "pairs", " Play "):
            await player.click_on(words)
        await player.sees(lambda: player.game.header.logic is Logic.PAIRS)
        assert player.game.board == LEVELS["expert"]


async def test_an_invalid_mine_count_shows_an_error_and_starts_no_game():
    async with playing() as player:
        game = player.game
        await player.press("n")
        assert "20.0% of the cells" in player.text
        await player.press("down down down 1 5 enter")
        assert "takes from 1 to 14 mines" in player.text
        await player.press("escape")
        assert player.game is game


async def test_a_pasted_share_code_is_accepted_and_a_mistyped_one_is_refused():
    layout = game_on("*.. ...").layout
    async with playing() as player:
        await player.press("n")
        code = share.write(layout, 2)
        player.app.post_message(Paste(f"{code[:8]}\r\n{code[8:]}\n"))
        await player.press("A enter")
        await player.sees("mistyped")
        player.app.post_message(Paste(f"{code[:8]}\r{code[8:]}"))
        await player.press("enter")
        await player.sees(lambda: player.game.layout == layout)
        assert "marked ◎" in player.text


async def test_choosing_the_daily_board_again_resumes_the_same_game():
    async with playing() as player:
        games = []
        for _ in range(2):
            for words in ("new", "Expert", "daily", " Play "):
                await player.click_on(words)
            await player.sees("Expert daily")
            await player.press("space")
            games.append(player.game)
        assert games[0] is games[1]
        assert games[0].header.origin == Origin.DAILY
        assert games[0].over is False


async def test_luck_is_asked_once_and_folded_choices_are_named_on_reopening():
    async with playing(size=(80, 40)) as player:
        await player.press("n")
        assert "Strict" not in player.text
        for words in ("Expert", "no-guess", "More choices", "pairs", "Strict"):
            await player.click_on(words)
        await player.press("space enter")
        assert player.game.header.guessing is Guessing.STRICT
        await player.press("n")
        assert "More choices: strict, pairs" in player.text
        assert "You never have to guess" in player.text
