"""The home screen, and the screens that it leads to."""

from textual.events import MouseDown, MouseUp

from minewise.engine.record import Origin
from minewise.session.state import State
from tests.support.games import EXPERT, WALL, dealt, game_on
from tests.support.player import playing


async def test_the_home_screen_shows_each_status_and_pauses_the_game():
    async with playing() as player:
        await player.click(1, 1)
        await player.click_on("menu")
        for words in (
            "Continue",
            "5x3/3, 0:0",
            "not played yet, streak 0",
            "lesson 1 of 16",
            "1 game",
        ):
            await player.sees(words)
        assert player.active_game.state is State.PAUSED
        await player.press("enter")
        assert player.active_game.state is State.RUNNING
        await player.click(2, 3)
        await player.press("m")
        for words in ("lost at", "0 won of your last 1 game", "this session 0 of 1 won"):
            await player.sees(words)


async def test_every_entry_opens_its_screen():
    places = {
        "New game": "Or play",
        "Train": "three minutes of patterns",
        "Progress": "No statistics yet",
    }
    places |= {"History": "No game here yet", "Settings": "Cell size", "Help": "Open every cell"}
    async with playing() as player:
        await player.press("m")
        for entry, words in places.items():
            await player.click_on(entry)
            await player.sees(words)
            await player.press("escape")
        await player.press("down right")
        await player.click_on("All commands")
        await player.sees("Set or remove a flag")
        await player.press("escape")
        assert player.app.screen is player.app.game_screen


async def test_the_daily_asks_before_it_abandons_a_game():
    async with playing(game_on(WALL, "1 1").record) as player:
        game = player.game
        await player.press("m down down enter enter")
        assert player.game is game
        assert "Your games" in player.text
        await player.press("enter right enter")
        await player.sees(lambda: "daily" in player.text and "Your games" not in player.text)
        assert player.game.header.origin is Origin.DAILY


async def test_the_help_has_topics_for_marks_statistics_and_touch():
    async with playing() as player:
        await player.press("?")
        for topic, words in (
            ("Marks", "The mine that was hit"),
            ("Statistics", "3BV is the"),
            ("Touch", "long press"),
        ):
            assert words not in player.text or topic == "Touch"
            for kind in (MouseDown, MouseUp):
                await player.mouse(kind, (player.lines[1].index(topic), 1))
            await player.sees(words)


async def test_the_new_game_dialog_shows_size_fields_only_for_custom_and_collapses_rare_options():
    async with playing(dealt(EXPERT, 1).record) as player:
        await player.press("n")
        assert "99 mines" in player.text
        assert "Width" not in player.text
        assert "First click" not in player.text
        await player.press("right")
        assert "Width 30" in player.text


async def test_a_wide_window_shows_the_session_the_key_moments_and_the_selected_board():
    async with playing(size=(160, 48)) as player:
        await player.click(1, 1)
        assert "This session" not in player.text
        assert "3BV" not in player.text
        await player.click(2, 3)
        await player.sees("0 of 1 won")
        await player.press("v home")
        await player.click_on("blunder, lost")
        await player.sees("Moment 1 of 1")
        await player.press("escape R space")
        await player.run_command("History")
        await player.sees("hidden until it is over")
        await player.press("down")
        await player.sees("✹!")


async def test_the_history_filters_custom_boards_and_saves_a_replay(tmp_path):
    async with playing(dealt(EXPERT, 1).record) as player:
        await player.press("space")
        player.app.session.start(game_on(WALL, "1 1", "2 3").record, 0)
        await player.run_command("History")
        await player.sees("games 1 to 2")
        await player.press("b")
        await player.sees("No game matches")
        await player.press("b b b b")
        await player.sees(lambda: "games 1 to 1" in player.text and "5x3/3" in player.text)
        await player.run_command("Save the replay")
        await player.sees("Saved as")
        assert len(list(tmp_path.glob("*.rawvf"))) == 1


async def test_a_narrow_table_lists_its_dropped_columns_below():
    async with playing(game_on(WALL, "1 1", "1 5").record, size=(35, 26)) as player:
        await player.run_command("Progress")
        await player.press("tab tab tab")
        for words in ("Most wins in 100 1 so far", "Daily streak 0", "Streak now/best 1/1", "Best IOE 1.00"):
            await player.sees(words)


async def test_play_on_the_home_screen_leads_to_the_board_from_anywhere():
    async with playing() as player:
        await player.run_command("History")
        await player.press("ctrl+p h o m e")
        await player.sees(lambda: "Menu:" in player.text and "Settings" not in player.text)
        await player.press("enter")
        await player.sees("Your games")
        await player.press("enter")
        await player.sees(lambda: player.app.screen is player.app.game_screen)
