"""Fair and strict guessing on the game screen."""

import threading

from minewise.coach import referee
from minewise.engine.record import Guessing
from minewise.engine.view import FLAG, is_open
from minewise.session.state import State
from tests.support.games import game_on
from tests.support.player import RIGHT, playing

CORNER = ".*.. .... ..*. ...*"


def fair(rows=CORNER):
    return game_on(rows, guessing=Guessing.FAIR, seed="1").record


async def test_the_mode_is_chosen_in_the_dialog_and_named_in_the_status_bar():
    async with playing() as player:
        await player.press("n")
        await player.click_on(" fair guesses ")
        await player.click_on("More choices")
        await player.press("down space")
        await player.click_on(" Play ")
        await player.sees(lambda: "strict" in player.status_bar)
        assert player.game.guessing is player.app.session.settings.guessing is Guessing.STRICT


async def test_a_forgiven_guess_is_revealed_only_in_the_result():
    async with playing(fair(".* ..")) as player:
        await player.click(1, 1)
        await player.click(1, 2)
        assert player.game.header.forgiven == (1,)
        assert "forgiv" not in player.text
        await player.click(2, 1)
        await player.sees("Of your 2 needed guesses")


async def test_a_slow_ruling_drops_no_input_and_stops_the_clock(monkeypatch):
    released = threading.Event()
    redraw = referee.redraw

    def slow(odds, wanted, seed, checkpoint):
        while not released.wait(0.002):
            checkpoint()
        return redraw(odds, wanted, seed, checkpoint)

    monkeypatch.setattr(referee, "redraw", slow)
    async with playing(fair()) as player:
        await player.click(1, 1)
        await player.click(1, 2)
        await player.click(4, 4, RIGHT)
        await player.sees("Judging this move")
        assert player.active_game.state is State.DECIDING
        released.set()
        await player.sees(lambda: player.game.faces[15] == FLAG)
        assert is_open(player.game.faces[1]) is True
        assert player.game.time == player.game.events[1].time


async def test_the_odds_say_what_could_lose_and_an_undo_says_what_it_changed():
    async with playing(fair()) as player:
        await player.click(1, 1)
        await player.press("o o")
        await player.sees("no guess can lose")
        await player.press("o")
        await player.click(1, 2)
        await player.sees(lambda: is_open(player.game.faces[1]))
        await player.press("u")
        await player.sees("luck decides a guess")
        assert "classic" in player.status_bar
