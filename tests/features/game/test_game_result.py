import asyncio
from dataclasses import replace

from minewise.dealing.deal import daily
from minewise.engine.board import LEVELS
from minewise.engine.record import Action
from minewise.features.game.game_result import GameResult
from minewise.session.active_game import ActiveGame
from minewise.session.new_game import today
from minewise.session.player_session import NEXT_GAME_GUARD_S
from minewise.storage.statistics import Best, BestComparison
from tests.support.games import EXPERT, WALL, bot_game, game_on, is_safe_and_covered, openings
from tests.support.player import playing


def ending(best_comparison, *moves):
    found = GameResult(ActiveGame(game_on(WALL, *moves, pace=5000).record))
    found.best_comparison = best_comparison
    return found


def test_a_win_is_compared_and_a_record_never_takes_its_place():
    best = ending(BestComparison([Best.IOE], 4000, 7500, False, 0), "1 1", "1 5")
    assert "You won" in best.headline
    assert "Best\xa0IOE" in best.headline
    assert best.comparison == "That is 1.00 s over your best of 4.00, and 2.50 s under your median of 7.50."
    helped = ending(BestComparison([], None, None, False, 0), "1 1", Action.HINT, "1 5")
    assert helped.comparison == "With help, it sets no record."


def test_a_newcomer_gets_no_unexplained_figure():
    first = ending(BestComparison([Best.IOE], 4000, 4000, True, 0), "1 1", "1 5")
    assert first.figures == []
    assert "IOE" not in first.headline
    assert len(ending(BestComparison([], None, None, False, 0), "1 1", "2 3").figures) == 4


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
        await player.press("C")
        assert "once the game is over" in player.text
        await player.press("space")
        for cell in range(player.game.board.cells):
            if is_safe_and_covered(player.game, cell):
                await player.click(*player.game.board.place(cell))
        await player.sees(f"Daily of {today()}. Streak: 1.")
        await player.click_on("copy result")
        seconds = player.game.time / 1000
        assert player.app.clipboard == f"Minewise daily {today()}, Starter: won in {seconds:.2f} s, streak 1"


async def test_the_odds_have_figures_on_the_frontier_alone():
    game = bot_game(EXPERT, 3, lucky=True)
    view, _ = list(openings(game))[8]
    record = replace(game.record, events=game.record.events[:9])
    async with playing(record, size=(160, 48)) as player:
        await player.press("o o")
        await player.sees("Chances of a mine: ")
        frontier = sum(
            face == 9 and near > 0 for face, near in zip(view.faces, view.numbers_around, strict=True)
        )
        assert 0 < "".join(player.lines).count("%") <= frontier + 2 < 100
