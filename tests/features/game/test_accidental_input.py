"""Accidental input must not lose a game, start the clock or reveal a mine."""

import asyncio
import threading
from pathlib import Path

import pytest
from textual.events import MouseDown, MouseUp

from minewise.dealing.deal import deal
from minewise.engine.record import Action, Logic, Origin, Record
from minewise.engine.view import COVERED
from minewise.session.new_game import today
from minewise.session.state import State
from minewise.solver.odds import find_odds
from minewise.ui.messages import GameRequested
from tests.support.command import run
from tests.support.games import EXPERT, WALL, game_on
from tests.support.player import RIGHT, playing
from tests.support.terminal import WALL_OPTIONS

DAILY = game_on(WALL, origin=Origin.DAILY, seed=today().isoformat(), start=0).record


async def double_click(player, place):
    for kind in (MouseDown, MouseUp) * 2:
        player.post_mouse(kind, *place)
    await player.settle()


async def test_the_clock_never_runs_while_the_screen_says_paused():
    async with playing() as player:
        await player.click(1, 1)
        await player.press("o o p")
        assert "Paused" in player.text
        assert "Odds" not in player.text
        await player.press("o")
        assert "Paused" not in player.text
        assert player.active_game.state == State.RUNNING


@pytest.mark.parametrize("key", ["p", "?"])
async def test_a_resumed_game_can_be_hidden(key):
    async with playing(game_on(WALL, "1 1", id="stored").record) as player:
        grid = player.grid
        await player.press(key)
        assert {button.face for button in grid.buttons.values()} == {COVERED}
        await player.press(key)
        assert player.glyph(2, 2) == "3"
        assert "Paused" not in player.text


@pytest.mark.parametrize(("key", "words"), [("n", "Cancel"), ("n", " Play "), (",", "close")])
async def test_a_double_click_does_not_fall_through_a_dialog(key, words):
    async with playing(Record(EXPERT), (220, 70)) as player:
        await player.press(key)
        await double_click(player, place := player.find(words))
        assert player.app.screen is player.app.game_screen
        assert player.game.events == []
        await asyncio.sleep(0.6)
        await double_click(player, place)
        assert player.game.started


async def test_a_double_click_that_ends_a_pause_does_not_open_a_cell():
    async with playing() as player:
        await player.click(1, 1)
        await player.press("p")
        await double_click(player, player.at(2, 3))
        assert player.active_game.state is State.RUNNING


async def test_a_double_click_on_an_answer_shows_its_proof():
    async with playing() as player:
        await player.press("t enter")
        await player.sees("Lesson 1")
        await player.press("space " * 6)
        await player.sees("Open a cell that")
        await player.settle()
        view = player.app.screen.sequence.puzzle.view
        place = player.at(*view.board.place(find_odds(view).safe[0]))
        first, second = (MouseDown(None, *place, 0, 0, 1, False, False, False, *place) for _ in range(2))
        player.app.post_message(first)
        await player.mouse(MouseUp, place)
        await player.sees("Right!")
        player.app.post_message(second)
        await player.mouse(MouseUp, place)
        await player.sees(lambda: not player.app.screen.jobs.is_running("drill"))
        assert "Right!" in player.text


@pytest.mark.parametrize("record", [DAILY, game_on(WALL, "1 1").record], ids=["daily", "started"])
@pytest.mark.parametrize("command", ["Copy the code", "Save the replay", "Review"])
async def test_sharing_and_reviewing_do_not_reveal_an_unfinished_game(record, command):
    async with playing(record) as player:
        await player.run_command(command)
        assert player.app.screen is player.app.game_screen
        assert list(Path().glob("minewise-*")) == []
        assert "the game is over" in player.text


@pytest.mark.parametrize("key", ["c", "v", "R"])
async def test_the_history_does_not_reveal_an_unfinished_game(key):
    async with playing(game_on(WALL, "1 1").record) as player:
        await player.run_command("History")
        await player.sees("unfinished")
        await player.press(f"{key} {key}")
        assert "would give its mines away" in player.text


async def test_the_player_is_told_that_a_second_try_at_the_daily_does_not_count():
    async with playing(DAILY) as player:
        assert "does not count" not in player.text
        await player.press("space f2")
        player.app.post_message(GameRequested(DAILY))
        await player.sees("this try does not count")


@pytest.mark.parametrize(("route", "key"), [("", "R"), ("", "p"), ("v", "R")])
async def test_another_game_asks_before_it_abandons_this_one(route, key):
    async with playing(game_on(WALL, "1 1").record) as player:
        await player.press("R R space")
        await player.run_command("History")
        game = player.game
        await player.sees("abandoned")
        await player.press(f"down {route}")
        await player.sees("speed" if route else "continue")
        await player.press(key)
        assert f"Press {key} again to give up" in player.text
        assert player.game is game
        await player.press(key)
        await player.sees(lambda: player.game is not game and "quit" in player.text)


async def test_input_during_slow_dealing_is_kept(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(
        "minewise.session.active_game.deal", lambda *given: released.wait(20) and deal(*given)
    )
    async with playing(Record(EXPERT, logic=Logic.ANY, seed="1")) as player:
        await player.press("space home pageup f u u i i ?")
        released.set()
        await player.sees(lambda: player.active_game.state is State.PAUSED)
        await player.press("escape")
        await player.sees("Hint 1 of")
        played = [event.action for event in player.game.events]
        assert played == [Action.OPEN, Action.FLAG, Action.UNDO, Action.HINT, Action.PAUSE]


async def test_the_course_tip_is_shown_until_the_first_win():
    async with playing() as player:
        assert "Press t for a short course" in player.text
        await player.press("t enter")
        await player.sees("Lesson 1 of")
    run(*WALL_OPTIONS, stdin="1 1\n1 5\n")
    async with playing() as player:
        assert "short course" not in player.text


async def test_saving_a_replay_never_mentions_command_line_options():
    async with playing(game_on(WALL, "1 1", "2 3", Action.UNDO, "1 5").record) as player:
        await player.press("c down down enter enter enter")
        assert "Saved as" in player.text
        assert "--force" not in player.text
    saved = list(Path().glob("minewise-*.jsonl"))
    assert len(saved) == 3
    assert run("review", "--json", saved[0]).objects[0]["outcome"] == "won"
    assert "add --force" in run("export", saved[0]).err
    assert "write it as .jsonl" in run("convert", saved[0], "game.rawvf").err


async def test_a_stale_result_is_dropped_even_when_it_is_already_on_its_way():
    async with playing() as player:
        jobs = player.app.screen.jobs
        results = []
        finished = threading.Event()
        jobs.start("job", lambda checkpoint: finished.set() or "stale", results.append)
        for _ in range(2000):  # Mostly block the event loop, so that the result cannot arrive.
            if finished.wait(0.005):
                break
            await asyncio.sleep(0)
        assert finished.is_set() is True
        assert results == []
        jobs.start("job", lambda checkpoint: "fresh", results.append)
        await player.sees(lambda: results)
        await player.settle()
        assert results == ["fresh"]


async def test_odds_that_are_already_posted_never_reach_the_next_board():
    async with playing(game_on(WALL, "1 1").record) as player:
        await player.press("o o")
        await player.sees("✓ safe")
        screen = player.app.screen
        odds = find_odds(player.game.view)
        screen.call_later(screen._odds._show, odds)
        player.app.session.start(Record(EXPERT), 0)
        screen.on_session_changed()
        await player.sees("Expert")
        await player.settle()
        assert {button.odds for button in player.grid.buttons.values()} == {None}


async def test_a_button_released_over_a_dialog_is_not_held():
    async with playing() as player:
        await player.mouse(MouseDown, place := player.at(1, 1))
        await player.press("?")
        await player.mouse(MouseUp, place)
        await player.press("escape")
        await player.click(1, 3, RIGHT)
        assert player.glyph(1, 3) == "⚑"
        assert ":o" not in player.text


async def test_a_double_click_does_not_confirm_itself_and_the_prompt_does_not_hide_the_question():
    async with playing(game_on(WALL, "1 1").record) as player:
        await player.press("colon")
        await double_click(player, player.find("hint"))
        assert "Press i again" in player.text
        assert "A row and" not in player.text
        assert not player.game.assisted


async def test_quick_keys_in_the_history_act_on_the_newly_loaded_rows(home):
    for moves in ("1 1\n1 5\n", "1 1\n2 3\n"):
        run(*WALL_OPTIONS, stdin=moves)
    (home / "keys.toml").write_text('history = "H"')
    async with playing() as player:
        await player.press("H S x x")
        await player.sees("games 1 to 1")
    assert [game["result"] for game in run("stats", "--json").objects[0]["recent"]] == ["lost"]
