"""The settings dialog in the running app."""

from tests.support.player import playing


async def test_changed_settings_apply_after_a_restart():
    async with playing() as player:
        await player.press(", right" + " down" * 9 + " right escape")
    async with playing() as player:
        await player.click(1, 1)
        await player.click(2, 3)
        await player.sees("You lost")
        assert player.app.theme == "light"
        assert player.app.game_screen.jobs.is_running("verdict") is False
        assert "could be seen" not in player.text


async def test_vim_keys_move_between_the_settings_and_quit():
    async with playing() as player:
        await player.press(", j j j j l escape")
        assert player.app.session.settings.key_set == "vim"
        await player.press("colon q")
        player.post_key("enter")
        await player.sees(lambda: player.app.player_quit)
