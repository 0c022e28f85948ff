"""Which quick second taps are dropped, and which count."""

from minewise.engine.record import Action
from tests.support.games import game_on
from tests.support.phone import on_phone, show, tap


async def test_quick_taps_on_neighbouring_cells_both_count():
    async with on_phone(game_on("*..* .... *..*").record) as player:
        await tap(player, player.at(1, 2), player.at(2, 2))
        assert [event.action for event in player.game.events] == [Action.OPEN, Action.OPEN]


async def test_quick_taps_on_a_button_that_stays_both_count():
    async with on_phone() as player:
        await show(player, "pattern", "Drilling", topic="1-2")
        await tap(player, player.find("hint"), player.find("hint"))
        assert player.app.screen.sequence.steps_shown == 2


async def test_a_button_with_a_new_label_is_another_button():
    async with on_phone(size=(80, 24)) as player:
        await show(player, "pattern", "Drilling", topic="1-2")
        bar = player.app.screen.query_one("KeyBar")
        x, y = player.find("skip")
        before = bar.identify_button(x, y - bar.region.y)
        bar.keys = tuple(key._replace(label=key.label.upper()) for key in bar.keys)
        assert bar.identify_button(x, y - bar.region.y) != before


async def test_quick_taps_on_an_arrow_step_through_the_choices():
    async with on_phone() as player:
        await show(player, "statistics", "Overview")
        place = player.find("◂ Overview")
        await tap(player, place, place)
        assert "◂ Imported" in player.text


async def test_an_inexact_double_tap_does_not_fall_through_a_dialog():
    async with on_phone() as player:
        await show(player, "pattern", "Drilling", topic="1-2")
        screen = player.app.screen
        await tap(player, player.find("train"))
        x, y = player.find("close")
        screen.sequence.answer([min(screen.sequence.puzzle.right)], 0)
        await tap(player, (x, y), (x + 3, y - 2))
        assert player.app.screen is screen
        assert screen.sequence.last_answer is not None
