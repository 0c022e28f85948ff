from contextlib import closing
from pathlib import Path

import pytest
from textual.events import MouseDown, MouseUp, Paste

from minewise.engine.board import LEVELS, Board
from minewise.engine.record import FirstClick, Logic, Origin, Rules
from minewise.features.home.home_screen import HomeScreen
from minewise.formats import files, share
from minewise.formats.export import Entry
from minewise.storage import database
from minewise.ui.messages import GameRequested, ScreenRequested
from tests.support.command import run
from tests.support.games import WALL, game_on
from tests.support.player import playing


async def lose(player):
    await player.click(1, 1)
    await player.click(2, 3)


async def test_a_new_game_by_keyboard_in_one_burst():
    async with playing() as player:
        await player.press("n down 1 2 down 7 down 2 0 down down down down enter down right down right enter")
        header = player.game.header
        assert header.board == Board(12, 7, 20)
        assert header.first_click == FirstClick.SAFE
        assert header.rules == Rules.TOURNAMENT
    async with playing() as player:
        assert player.app.session.settings.board == Board(12, 7, 20)


async def test_a_new_game_by_mouse():
    async with playing() as player:
        for words in ("new", "Expert", "no-guess", "More choices", "pairs", " Play "):
            await player.click_on(words)
        await player.sees(lambda: player.game.header.logic is Logic.PAIRS)
        assert player.game.board == LEVELS["expert"]


async def test_errors_show_as_you_type():
    async with playing() as player:
        game = player.game
        await player.press("n")
        assert "20.0% of the cells" in player.text
        await player.press("down down down 1 5 enter")
        assert "takes from 1 to 14 mines" in player.text
        await player.press("escape")
        assert player.game is game


async def test_the_dialog_takes_a_code_and_refuses_a_mistyped_one():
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


async def test_asking_for_the_daily_board_again_keeps_the_try():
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


async def test_settings_take_effect_and_are_kept():
    async with playing() as player:
        await player.press(", right down down right escape")
    async with playing() as player:
        await lose(player)
        await player.sees("You lost")
        assert player.app.theme == "light"
        assert player.app.game_screen.jobs.is_running("verdict") is False
        assert "could be seen" not in player.text


async def test_the_palette_has_every_action_and_no_screenshot():
    async with playing() as player:
        await player.press("ctrl+p")
        titles = [command.title for command in player.app.screen.commands]
        assert len(titles) > 25
        assert not any("creenshot" in title for title in titles)
        await player.press("pagedown s t a t i s")
        await player.sees(lambda: "Progress" in player.text and "History" not in player.text)
        await player.press("enter")
        await player.sees("No statistics yet")


async def test_review_then_try_again():
    async with playing() as player:
        await lose(player)
        await player.press("v")
        await player.sees("blunder risk 100%")
        await player.sees("B was provably a mine, while C was safe")
        await player.press("left")
        assert player.glyph(2, 2) == " "
        await player.press("right a")
        assert player.game.over is False
        assert player.game.assisted is True
        assert player.game.view.rows[0] == "02..."
        assert player.app.screen is player.app.game_screen


async def test_a_replay_plays_to_its_end():
    async with playing() as player:
        player.app.post_message(
            ScreenRequested("review", record=game_on(WALL, "1 1", "1 5", pace=200).record)
        )
        await player.sees("Won after")
        await player.press("home")
        await player.sees("Wasted clicks")
        await player.press("z")
        await player.sees("ZiNi 2 of 2 clicks")
        await player.press("escape space")
        await player.sees("A clean win")
        await player.press("home W")
        (saved,) = Path().glob("*.mine")
        assert files.read(str(saved)).view.rows[0] == "....."


async def test_a_personal_best_and_its_plots():
    async with playing() as player:
        for headline in ("★ Best time", "your median"):
            await player.click(1, 1)
            await player.click(1, 5)
            await player.sees(headline)
            player.app.post_message(GameRequested(game_on(WALL).record))
            await player.settle()
        await player.press("s")
        await player.sees("Too few games")
        await player.press("t")
        await player.sees("win by win")
        await player.press("t")
        await player.sees("5x3/3 2 2 100%")


async def test_the_history():
    async with playing() as player:
        await player.click(1, 1)
        await player.press("f2 H")
        await player.sees("abandoned")
        await player.press("c")
        await player.sees("offered to the clipboard")
        assert files.read(player.app.clipboard).layout.rows == WALL.split()
        await player.press("escape p")
        await player.sees("practice")
        assert player.game.view.rows[0] == "02..."
        await player.press("H")
        await player.sees("games 1 to 2")
        await player.press("down x")
        assert "again to delete" in player.text
        await player.press("x")
        await player.sees("games 1 to 1")


async def test_clicks_on_a_table_that_is_empty_or_still_loading():
    async with playing() as player:
        player.post_key("H")
        for y in range(2, 6):
            player.post_mouse(MouseDown, 30, y)
            player.post_mouse(MouseUp, 30, y)
        await player.sees("No game here yet")


async def answer(player, *, right):
    await player.sees("Open a cell that")
    await player.settle()
    puzzle = player.app.screen.run.puzzle
    cells = [
        cell for cell, face in enumerate(puzzle.view.faces) if face == 9 and (cell in puzzle.right) == right
    ]
    await player.click(*puzzle.view.board.place(cells[0]))
    await player.sees("Right!" if right else "Not this time")
    await player.press("space")


async def test_the_course_then_drills_from_a_mistake():
    async with playing() as player:
        await player.press("d")
        await player.sees("Lesson 1 of 15: the rules example 1/4")
        await player.press("space space space space")
        for right in (False, True, True, True):
            await answer(player, right=right)
        await player.sees("Lesson 2 of 15")
        await player.press("c")
        await player.sees("✓ 1 the rules 3/4")
        await player.press("down enter")
        await player.sees("Lesson 3 of 15")
        await player.press("escape")
        await lose(player)
        await player.press("d")
        await player.sees("From your games")
        await answer(player, right=True)
    drills = run("stats", "--json").objects[0]["drills"]
    assert [(one["pattern"], one["tries"], one["right"]) for one in drills] == [
        ("the rules", 4, 3),
        ("mine count", 1, 1),
    ]


async def test_a_finding_is_drilled_with_one_key():
    async with playing() as player:
        games = (game_on(WALL, "1 1", "2 3", id=f"g{n}").record for n in range(10))
        player.app.session.autosaver.flushed_store().add(map(Entry, games))
        await player.press("s")
        await player.sees("10 of your last 10 losses were mines that could be seen")
        await player.press("1")
        await player.sees("Drilling single number")
        await player.press("i")
        await player.sees("Hint 1 of")


async def test_a_rush_ends_by_the_clock_and_shows_its_misses(monkeypatch):
    monkeypatch.setattr("minewise.features.training.rush.SECONDS", 20)
    async with playing() as player:
        await player.press("d r")
        await player.sees("Space starts")
        await player.press("space")
        rush = player.app.screen.run
        for right in (True, False, False):
            cells = (
                n for n, face in enumerate(rush.faces) if face == 9 and (n in rush.puzzle.right) == right
            )
            player.app.screen.board.move_cursor(next(cells))
            await player.press("space")
        await player.sees("A new best: 1")
        await player.press("n")
        await player.sees("Miss 1 of")


async def test_trouble_with_saving_shows_for_as_long_as_it_lasts(home, monkeypatch):
    monkeypatch.setattr("minewise.storage.autosaver.RETRY_S", 0.05)
    async with playing() as player:
        with closing(database.connect(home)) as other:
            for _ in range(2):
                other.execute("BEGIN EXCLUSIVE")
                await player.press("f2 space")
                await player.sees("not being saved")
                await player.press("escape f2")
                assert "not being saved" in player.text
                assert "not saved" in player.text
                other.execute("ROLLBACK")
                await player.sees(lambda: "saved" not in player.text)


async def test_a_screen_has_its_own_styles_on_the_first_visit():
    async with playing() as player:
        await player.click(1, 1)
        await player.press("H")
        await player.sees("games 1 to 1")
        assert player.app.screen.query_one("BoardPreview").display is False
        assert "Origin" in " ".join(player.lines[:5])


@pytest.mark.parametrize(("size", "name"), [((50, 20), "narrow"), ((80, 24), "wide")])
async def test_a_screen_knows_its_width_before_its_first_paint(size, name):
    async with playing(size=size) as player:
        assert HomeScreen(player.app.session).has_class(name)
