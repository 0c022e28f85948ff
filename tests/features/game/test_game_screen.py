"""Playing on the game screen with the mouse and the keyboard."""

import asyncio
from dataclasses import replace

import pytest
from textual.events import MouseDown, MouseMove, MouseUp

from minewise.engine.board import Board
from minewise.engine.record import Action, Logic, Outcome, Record
from minewise.engine.view import FLAG
from minewise.session.state import State
from minewise.ui.widgets.cell_button import CellButton
from tests.support.games import EXPERT, bot_game, dealt, game_on, openings
from tests.support.player import MIDDLE, RIGHT, playing

CORNER = "*.. ... ..*"


async def test_a_click_and_the_odds_are_painted_by_the_buttons_watchers(monkeypatch):
    watched = []
    repaint = CellButton.watch_face
    monkeypatch.setattr(
        CellButton, "watch_face", lambda button: watched.append(button.cell) or repaint(button)
    )
    async with playing() as player:
        await player.click(1, 1)
        assert sorted(watched) == [0, 1, 5, 6, 10, 11]
        assert player.glyph(2, 2) == "3"
        await player.press("o o")
        await player.sees(lambda: player.glyph(1, 5) == "✓")


@pytest.mark.parametrize(("watcher", "place"), [("watch_face", (2, 2)), ("watch_odds", (1, 5))])
async def test_nothing_is_painted_without_the_buttons_watcher(monkeypatch, watcher, place):
    monkeypatch.setattr(CellButton, watcher, lambda button: None)
    async with playing() as player:
        await player.click(1, 1)
        await player.press("o o")
        await player.sees("✓ safe")
        assert player.grid.buttons[6].look.face == (9 if watcher == "watch_face" else 3)
        assert player.glyph(*place) == " "


async def test_a_cell_looks_pressed_and_the_one_under_the_release_opens():
    async with playing() as player:
        await player.mouse(MouseDown, player.at(2, 3))
        assert player.grid.buttons[7].pressed is True
        assert "•o•" in player.text
        await player.mouse(MouseUp, (40, 23))
        assert not player.game.started
        await player.mouse(MouseDown, player.at(2, 3))
        await player.mouse(MouseMove, player.at(1, 1))
        assert player.grid.buttons[7].pressed is False
        assert player.grid.buttons[0].pressed is True
        await player.mouse(MouseUp, player.at(1, 1))
        assert player.game.view.rows[0] == "02..."
        assert player.glyph(2, 2) == "3"


async def test_right_click_ctrl_click_and_flag_mode_all_set_a_flag():
    async with playing() as player:
        await player.mouse(MouseDown, player.at(1, 3), RIGHT)
        assert player.glyph(1, 3) == "⚑"
        await player.mouse(MouseUp, player.at(1, 3), RIGHT)
        await player.click(2, 3, ctrl=True)
        await player.click_on("click:")
        await player.click(1, 1)  # Even in flag mode, a board's first click opens.
        await player.click(3, 3)
        assert [row[2] for row in player.game.view.rows] == ["F"] * 3
        await player.click(1, 5)
        assert "flags are used up" in player.text


@pytest.mark.parametrize("presses", ["1 -1", "2 -2", "1 3 -1 -3", "3 1 -3 -1"])
async def test_left_middle_and_both_buttons_all_chord(presses):
    async with playing(game_on(CORNER, "1 2", "1 1 F").record) as player:
        for press in map(int, presses.split()):
            await player.mouse(MouseDown if press > 0 else MouseUp, player.at(1, 2), abs(press))
        assert player.game.view.rows[1] == "121"
        assert player.game.clicks.chord == 1
        assert player.game.clicks.total == 3


async def test_a_game_can_be_won_by_keyboard_and_later_input_keeps_the_result():
    async with playing() as player:
        await player.press("home pageup k h space")
        await asyncio.sleep(0.01)
        await player.press("tab f colon 1 space 5 enter")
        await player.sees(lambda: "A clean win" in player.text and "Best time" in player.text)
        assert [event.cell for event in player.game.events] == [0, 2, 4]
        await player.press("f left")
        await player.click(1, 1, MIDDLE)
        assert all(words in player.text for words in ("You won", "Best time", "■‿■", "A clean win"))
        await player.press("r")
        assert not player.game.started


async def test_a_wrong_typed_move_keeps_the_prompt():
    async with playing() as player:
        await player.press("colon 9 space 9 enter")
        assert "rows go from 1 to 3" in player.text
        assert "1 2 3 4 5" in player.text
        await player.press("escape f")
        assert player.game.faces[player.game.board.centre] == FLAG


@pytest.mark.parametrize("key", ["r", "R", "i", "o", "u"])
async def test_one_accidental_key_press_only_asks_for_confirmation(key):
    async with playing() as player:
        await player.click(1, 1)
        game = player.game
        await player.press(f"{key} l {key}")
        assert player.game is game
        assert game.assisted is False
        assert f"Press {key} again" in player.text
        await player.press(key)
        assert game.assisted if key in "iou" else player.game is not game


async def test_f2_and_the_face_restart_without_confirmation():
    async with playing(Record(EXPERT)) as player:
        await player.press("space f2")
        assert not player.game.started
        await player.press("space")
        await player.click_on("•‿•")
        assert not player.game.started


@pytest.mark.parametrize(
    ("away", "back"), [("p", "p"), ("?", "escape"), ("n", "escape"), ("ctrl+p", "escape")]
)
async def test_a_pause_or_a_dialog_stops_the_clock_and_hides_the_board(away, back):
    async with playing() as player:
        await player.click(1, 1)
        game = player.game
        grid = player.grid
        active_game = player.app.session.active_game
        await player.press(away)
        assert active_game.state == State.PAUSED
        assert {button.face for button in grid.buttons.values()} == {9}
        await player.press(back)
        await player.sees(lambda: active_game.state is State.RUNNING)
        assert player.game is game
        assert player.glyph(2, 2) == "3"


async def test_hints_and_odds_are_shown_and_mark_the_game_as_assisted():
    async with playing(game_on("... *.. ..*", "1 1", "1 2").record) as player:
        await player.press("i i i i")
        await player.sees("A 1-1 pattern")
        await player.press("i space")
        assert player.game.view.rows[0] == "110"
        await player.press("u o home down")
        await player.sees("(2,1) has a risk of 50%")
        assert player.glyph(1, 3) == "✓"
        assert "assisted" in player.text


async def test_undoing_the_losing_move_continues_the_game_and_clears_the_verdict():
    async with playing() as player:
        await player.click(1, 1)
        await player.click(2, 3)
        await player.sees("could be seen")
        await player.press("u")
        assert player.game.over is False
        assert "could be seen" not in player.text


async def test_input_during_dealing_is_played_afterwards():
    async with playing(Record(Board(100, 100, 2000), logic=Logic.ANY)) as player:
        await player.press("space home f")
        await player.sees(lambda: len(player.game.events) == 2)
        assert [event.action for event in player.game.events] == [Action.OPEN, Action.FLAG]


async def test_failed_dealing_offers_an_ordinary_board():
    async with playing(Record(Board(3, 3, 4), logic=Logic.ANY)) as player:
        await player.press("space")
        await player.sees("found no 3x3/4 no-guess board")
        await player.press("y")
        assert player.game.started is True
        assert player.game.header.logic is None


async def test_expert_fits_the_screen_and_notices_do_not_move_it():
    game = dealt(EXPERT, 1)
    async with playing(game.record) as player:
        assert len(player.grid.buttons) == EXPERT.cells
        place = player.at(16, 30)
        await player.press("space i i")
        await player.click(*EXPERT.place(game.layout.mines[0]))
        await player.sees("You lost")
        assert player.game.outcome == Outcome.LOST
        assert player.at(16, 30) == place
        assert place.y < 19


async def test_a_large_board_follows_the_cursor_and_survives_shrinking():
    async with playing(Record(Board(200, 100, 4000))) as player:
        assert player.at(51, 101) == (40, 9)
        await player.press("end pagedown")
        await player.click(99, 198, RIGHT)
        await player.press("end pagedown")
        before = player.lines
        await player.pilot.resize_terminal(10, 3)
        await player.pilot.resize_terminal(80, 24)
        await player.press("end pagedown")
        assert player.glyph(99, 198) == "⚑"
        assert player.lines == before
        assert player.game.faces[player.game.board.cell_at(99, 198)] == FLAG


@pytest.mark.parametrize("size", [(80, 24), (30, 10)])
async def test_in_ascii_every_state_has_its_own_characters(size):
    game = game_on("..*.* ..*.. ..*..", "1 1", "1 3 F", "1 4 F", "2 4 F", "2 4 F", "2 3", question_marks=True)
    async with playing(game.record, size, ascii_only=True) as player:
        places = [(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (2, 4), (2, 5), (2, 3)]
        await player.press("home pagedown")
        looks = [player.lines[y][x : x + 2] for x, y in (player.at(*place) for place in places)]
        assert looks == [". ", "2 ", "F ", "X ", "* ", "? ", "# ", "*!"]
        assert "".join(player.lines).isascii()


async def test_a_change_of_very_many_cells_is_painted_like_a_small_one():
    rows = " ".join(["." * 30] * 15 + ["." * 28 + "*.", "." * 28 + "*."])
    async with playing(game_on(rows).record, size=(80, 26)) as player:
        await player.click(1, 1)
        assert player.glyph(17, 28) == "2"
        assert player.glyph(15, 29) == "1"
        assert all(
            button.face == button.look.face == player.game.faces[n]
            for n, button in player.grid.buttons.items()
        )


async def test_a_press_on_the_board_that_ends_on_the_footer_does_nothing():
    async with playing() as player:
        await player.click_on("hint")
        await player.mouse(MouseDown, player.at(1, 1))
        await player.mouse(MouseMove, player.find("menu"))
        await player.mouse(MouseUp, player.find("menu"))
        assert player.game.started is False
        assert player.app.screen == player.app.game_screen
        await player.click_on("menu")
        assert player.app.screen is not player.app.game_screen


async def test_the_odds_show_percentages_only_on_the_frontier():
    game = bot_game(EXPERT, 3, lucky=True)
    view, _ = list(openings(game))[8]
    record = replace(game.record, events=game.record.events[:9])
    async with playing(record, size=(160, 48)) as player:
        await player.press("o o")
        await player.sees("Chances of a mine in percent: ")
        frontier = sum(
            face == 9 and near > 0 for face, near in zip(view.faces, view.numbers_around, strict=True)
        )
        assert 0 < "".join(player.lines).count("%") <= frontier + 2 < 100
