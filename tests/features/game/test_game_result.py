"""The result of a game, and starting the next one."""

import asyncio

from minewise.dealing.deal import daily
from minewise.engine.board import LEVELS
from minewise.engine.record import Action
from minewise.features.game.game_result import GameResult
from minewise.session.active_game import ActiveGame
from minewise.session.new_game import today
from minewise.session.player_session import NEXT_GAME_GUARD_S
from minewise.storage.statistics import Best, HistoryComparison
from tests.support.games import WALL, game_on, is_safe_and_covered
from tests.support.player import playing


def result_of(history_comparison, *moves):
    result = GameResult(ActiveGame(game_on(WALL, *moves, pace=5000).record))
    result.history_comparison = history_comparison
    return result


def test_a_win_is_compared_with_earlier_wins_and_a_record_does_not_replace_the_headline():
    best = result_of(HistoryComparison([Best.IOE], 4000, 7500, False, 0), "1 1", "1 5")
    assert "You won" in best.headline
    assert "Best\xa0IOE" in best.headline
    assert best.comparison == "That is 1.00 s over your best of 4.00, and 2.50 s under your median of 7.50."
    helped = result_of(HistoryComparison([], None, None, False, 0), "1 1", Action.HINT, "1 5")
    assert helped.comparison == "Assisted games set no record."


def test_a_newcomer_is_shown_no_statistics():
    first = result_of(HistoryComparison([Best.IOE], 4000, 4000, True, 0), "1 1", "1 5")
    assert first.statistics == []
    assert "IOE" not in first.headline
    assert len(result_of(HistoryComparison([], None, None, False, 0), "1 1", "2 3").statistics) == 4


async def test_space_starts_the_next_game_but_not_at_once():
    async with playing() as player:
        game = player.game
        await player.press("home space right right space space enter")
        assert player.game is game
        assert game.over is True
        await asyncio.sleep(NEXT_GAME_GUARD_S)
        await player.press("enter")
        assert player.game is not game
        assert player.game.started is False


async def test_a_daily_win_shows_its_streak_and_offers_a_result():
    async with playing(daily(LEVELS["starter"], today())) as player:
        await player.run_command("Copy the result")
        assert "once the game is over" in player.text
        await player.press("space")
        for cell in range(player.game.board.cells):
            if is_safe_and_covered(player.game, cell):
                await player.click(*player.game.board.place(cell))
        await player.sees(f"Daily of {today()}. Streak: 1.")
        await player.click_on("c share")
        await player.click_on("Copy the result")
        seconds = player.game.time / 1000
        assert player.app.clipboard == f"Minewise daily {today()}, Starter: won in {seconds:.2f} s, streak 1"
