"""The number fields and checkboxes of the dialogs, by keyboard, mouse and touch."""

import pytest
from textual import events

from minewise.engine.board import Board
from minewise.engine.record import Record
from minewise.ui.widgets.form_fields import NumberField
from tests.support.player import playing

CUSTOM = Record(Board(12, 7, 20))


def sizes(player):
    return [field.value for field in player.app.screen.query(NumberField)]


@pytest.mark.parametrize(
    ("keys", "width"),
    [
        ("2 5", 25),
        ("x 2 x 5", 25),
        ("right right left", 13),
        ("right 9", 9),
        ("2 5 backspace", 2),
        ("1 left", 1),
        ("9 9 9 9 9 9 right", 99999),
    ],
)
async def test_keys_edit_a_number(keys, width):
    async with playing(CUSTOM) as player:
        await player.press(f"n down {keys}")
        assert sizes(player) == [width, 7, 20]


async def test_plus_and_minus_step_a_number():
    async with playing(CUSTOM) as player:
        await player.press("n down")
        for key, character in [("plus", "+"), ("plus", "+"), ("minus", "-")]:
            player.app.post_message(events.Key(key, character))
        await player.settle()
        assert sizes(player) == [13, 7, 20]


async def test_an_empty_number_is_reported():
    async with playing(CUSTOM) as player:
        await player.press("n down backspace enter")
        assert "type the width" in player.text


async def test_typing_replaces_a_clicked_number():
    async with playing(CUSTOM) as player:
        await player.press("n")
        await player.click_on("Width")
        await player.press("2 5")
        await player.click_on("25")
        assert player.app.focused.KEYBOARD == "numeric"
        await player.press("8")
        assert sizes(player) == [8, 7, 20]


async def test_quick_taps_on_a_step_button_all_count_and_raise_no_keyboard():
    async with playing(CUSTOM, size=(40, 24)) as player:
        player.app.controls.touch = True
        await player.press("n")
        for _ in range(3):
            await player.click_on("+10")
        assert sizes(player) == [12, 7, 50]
        assert not hasattr(player.app.focused, "KEYBOARD")


@pytest.mark.parametrize(("pasted", "width", "source"), [("30", 30, ""), ("MW1-A", 12, "MW1-A")])
async def test_a_number_field_takes_only_a_pasted_number(pasted, width, source):
    async with playing(CUSTOM) as player:
        await player.press("n down")
        player.app.post_message(events.Paste(pasted))
        await player.settle()
        assert sizes(player) == [width, 7, 20]
        assert player.app.screen.query_one("SourceField").text == source


async def test_a_checkbox_shows_its_state_as_text_and_enter_does_not_toggle_it():
    async with playing() as player:
        await player.press(",")
        assert "Fade numbers [ ] off" in player.text
        y = player.find("Fade numbers")[1]
        for kind in (events.MouseDown, events.MouseUp):
            await player.mouse(kind, (player.lines[y].index("[ ]"), y))
        assert "Fade numbers [x] on" in player.text
        await player.press("enter")
        assert player.app.screen is player.app.game_screen
        assert player.app.session.settings.fade_numbers


@pytest.mark.parametrize("pasted", ["25", " 25 ", "25\n", "\uff12\uff15"])
async def test_a_pasted_number_replaces_the_focused_one(pasted):
    async with playing(CUSTOM) as player:
        await player.press("n down")
        player.app.post_message(events.Paste(pasted))
        await player.settle()
        assert sizes(player) == [25, 7, 20]


async def test_retyping_the_same_mine_total_makes_it_known():
    async with playing() as player:
        await player.press("m e n down down down 5 enter")
        await player.run_command("Walls")
        await player.sees("edges unknown")
        await player.press("n down down down 5 enter")
        await player.sees("5 mines, walls")
