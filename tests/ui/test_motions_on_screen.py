"""Counts, the keys that move and play, and the sets of keys."""

from contextlib import closing
from dataclasses import replace

import pytest

from minewise.engine.board import LEVELS
from minewise.engine.record import Record
from minewise.features.training.lessons import LESSONS
from minewise.storage.autosaver import Autosaver
from minewise.storage.settings import KEY_SETS
from minewise.ui import key_file, keymap
from minewise.ui.messages import ScreenRequested, SettingsRequested
from tests.support.games import EXPERT, game_on
from tests.support.player import playing
from tests.support.terminal import Terminal
from tests.support.typist import STANDARD, VIM, winning_keys

STRIPES = "*.*.*.*.* ......... *.*.*.*.*"


async def change(player, **settings):
    player.app.post_message(SettingsRequested(replace(player.app.session.settings, **settings)))
    await player.settle()
    await player.settle()


def cursor(player):
    return player.grid.board.place(player.grid.cursor)


@pytest.mark.parametrize(
    ("key_set", "keys", "place"),
    [
        ("standard", "5 j", (14, 16)),
        ("standard", "1 2 left", (9, 4)),
        ("standard", "9 9 9 9 9 up", (1, 16)),
        ("standard", "3 end", (9, 3)),
        ("standard", "0 l", (9, 17)),
        ("standard", "5 escape l", (9, 17)),
        ("standard", "5 f l", (9, 17)),
        ("standard", "5 ? escape l", (9, 17)),
        ("standard", "5 L", (9, 21)),
        ("vim", "0", (9, 1)),
        ("vim", "1 0 l", (9, 26)),
        ("vim", "dollar_sign", (9, 30)),
        ("vim", "g g", (1, 16)),
        ("vim", "g l", (9, 17)),
        ("vim", "g l g", (9, 17)),
        ("vim", "5 g g", (5, 16)),
        ("vim", "G", (16, 16)),
        ("vim", "1 2 G", (12, 16)),
        ("wasd", "2 w 3 a s d", (8, 14)),
    ],
)
async def test_a_motion_moves_the_cursor_and_opens_nothing(key_set, keys, place):
    async with playing(Record(EXPERT)) as player:
        await change(player, key_set=key_set)
        await player.press(keys)
        assert cursor(player) == place
        assert not player.game.started


@pytest.mark.parametrize(
    ("key_set", "keys", "row"),
    [
        ("standard", "shift+right", ".....4..."),
        ("standard", "2 shift+left", "..2......"),
        ("standard", "2 ctrl+left alt+right", "..FF....."),
        ("standard", "5 shift+right", "........."),
        ("standard", "end shift+right ctrl+right", "........."),
        ("vim", "2 L H", ".....42.."),
        ("vim", "alt+h", "...F....."),
        ("wasd", "A shift+left", "..24....."),
    ],
)
async def test_a_key_moves_and_then_plays_only_the_cell_that_it_reaches(key_set, keys, row):
    async with playing(game_on(STRIPES).record) as player:
        await change(player, key_set=key_set)
        await player.press(keys)
        assert player.game.view.rows == ["." * 9, row, "." * 9]


async def test_moving_and_opening_only_ends_a_pause_and_starts_no_new_game():
    async with playing(game_on(STRIPES).record) as player:
        await player.press("space p shift+up")
        assert cursor(player) == (2, 5)
        assert not player.game.over
        await player.press("shift+up")
        player.active_game.ended_at -= 10
        await player.press("shift+right")
        assert player.game.over


async def test_a_count_is_shown_with_the_cells_that_it_reaches():
    async with playing(Record(EXPERT)) as player:
        await player.press("1 2")
        assert "12 then a direction" in player.text
        assert {EXPERT.place(cell) for cell in player.grid.reach} == {(9, 4), (9, 28)}
        await player.press("l")
        assert "direction" not in player.text
        assert not player.grid.reach


async def test_rulers_count_from_the_cursor_except_for_a_typed_move():
    async with playing(Record(LEVELS["beginner"]), size=(80, 30)) as player:
        await change(player, count_rulers=True)
        await player.press("l")
        assert "5 4 3 2 1 0 1 2 3" in player.text
        await player.press("colon")
        await player.sees("1 2 3 4 5 6 7 8 9")


async def test_the_set_of_keys_can_be_changed_back_and_keys_toml_stays_on_top(home):
    home.mkdir()
    (home / "keys.toml").write_text('up_left = "w"')
    async with playing(Record(EXPERT)) as player:
        await change(player, key_set="vim")
        await player.press("2 w")
        assert cursor(player) == (7, 14)
        await change(player, key_set="standard")
        await player.press("L")
        assert not player.game.started


@pytest.mark.parametrize("key_set", KEY_SETS)
def test_no_set_gives_a_key_two_meanings(key_set):
    for table in keymap.ACTIVE_TOGETHER:
        keys = [key for binding in table for key in keymap.default_keys(binding.id, key_set)]
        assert len(keys) == len(set(keys))


def test_only_a_motion_takes_a_doubled_letter(tmp_path):
    (tmp_path / "keys.toml").write_text('top_edge = "zz"\nhint = "ii"')
    changed, (message,) = key_file.read(tmp_path / "keys.toml")
    assert changed == {"top_edge": "zz"}
    assert "hint keeps its default" in message


async def test_on_the_analysis_board_digits_are_cells_until_mines_are_laid():
    async with playing() as player:
        await change(player, key_set="vim")
        await player.press("e 0 9 1 G g g")
        assert player.app.screen.editor.document.faces[:2] == bytes([0, 1])
        assert player.app.screen.cursor == 2
        await player.run_command("Clear")
        await player.run_command("Mines")
        await player.press("home 3 l")
        assert player.app.screen.cursor == 3


async def test_the_keyboard_lesson_wants_a_count_and_one_key():
    async with playing() as player:
        player.app.post_message(ScreenRequested("course", topic=LESSONS[-1].topic))
        await player.sees("most presses only move")
        await player.press("space")
        await player.sees("Shift-→ moves one cell and opens it")
        await player.press("space space space")
        await player.sees("Open the marked cell")
        trip = player.app.screen.sequence.puzzle.trip
        await player.press(f"{trip.direction} " * trip.distance + "space")
        await player.sees(f"It is {trip.distance} cells away")
        assert "Not this time" in player.text
        await player.press("space")
        await player.sees("Open the marked cell")
        trip = player.app.screen.sequence.puzzle.trip
        await player.press(f"{trip.distance} shift+{trip.direction}")
        await player.sees("Right!")


@pytest.mark.parametrize(("key_set", "keys"), [("standard", STANDARD), ("vim", VIM)])
def test_a_whole_game_of_keys_in_one_burst_is_won_in_a_terminal(home, key_set, keys):
    with closing(Autosaver(home)) as autosaver:
        autosaver.set_settings({"key_set": key_set})
    with Terminal("--level", "intermediate", "--no-guess", "--seed", 1).wait_for("quit") as terminal:
        terminal.send("".join(winning_keys(LEVELS["intermediate"], 1, keys)))
        terminal.wait_for("You won")
