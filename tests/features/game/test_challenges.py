"""A challenge and its reply, between players who share nothing but the messages."""

import re
import subprocess
from contextlib import closing
from dataclasses import replace

import pytest
from textual import events

from minewise.coach.race import pace_of
from minewise.engine.record import Origin
from minewise.formats import share
from minewise.storage.autosaver import Autosaver
from tests.support.command import run
from tests.support.games import WALL, game_on
from tests.support.player import playing
from tests.support.stored_games import store_games
from tests.support.terminal import MINEWISE, WALL_OPTIONS, click, on_the_wall

ADAS_WIN = game_on(WALL, "1 1", "1 5", pace=60_000)
CHALLENGE = share.write(ADAS_WIN.layout, 0, pace=pace_of(ADAS_WIN.record, "[Ada]"))


def paste(text):
    return f"\x1b[200~{text}\x1b[201~"


def signed_message(terminal, name):
    terminal.send(f"cj\r{name}\r")
    terminal.wait_for(f"{name} cleared")
    lines = [line.strip() for line in terminal.screen.display]
    first = next(number for number, line in enumerate(lines) if f"{name} cleared" in line)
    terminal.send("q")
    terminal.wait_for(lambda: "MW3-" not in terminal.text)
    return "\n".join(lines[first : lines.index("", first)])


def test_two_terminals_play_a_challenge_and_its_reply(tmp_path):
    homes = [{"MINEWISE_HOME": str(tmp_path / name)} for name in ("ada", "bob")]
    with on_the_wall(*WALL_OPTIONS, variables=homes[0]) as ada, on_the_wall(variables=homes[1]) as bob:
        ada.send(click(*ada.at(0)))
        ada.wait_for("0:02").send(click(*ada.at(4)))
        ada.wait_for("You won")
        bob.send(paste(signed_message(ada, "Ada")))
        bob.wait_for("Can you beat that?").send(click(*bob.at(4)) + click(*bob.at(4)))
        bob.wait_for("You beat Ada by").wait_for("1 to 0")
        assert "Practice" not in bob.text
        ada.send(paste(signed_message(bob, "Bob")))
        ada.wait_for("Bob beat you by").wait_for("0 to 1")


async def test_the_ghost_moves_with_the_clock_and_a_second_try_does_not_count():
    async with playing() as player:
        player.app.post_message(events.Paste(CHALLENGE))
        await player.sees("[Ada] cleared this board in 60.00 s")
        await player.click(3, 5)
        assert player.game.first_cell == 0
        assert re.search(r"\[Ada\] ━+·+ 50% You ━+·+ 50%", player.text)
        player.active_game.pause(0)
        player.active_game._clock.stop_at(59_000)
        await player.press("p")
        await player.sees("54%")
        player.app.post_message(events.Paste(CHALLENGE))
        await player.click(1, 3)
        await player.sees("[Ada] wins the race")
        await player.sees("0 to 1")
        await player.press("c")
        await player.sees("A friend got through 50% of")
        await player.press("escape R")
        await player.click(1, 1)
        await player.click(1, 5)
        await player.sees("Only a first try counts")
        await player.press("c")
        await player.sees("Only a first try makes a challenge or a reply")
        await player.press("escape")
        await player.run_command("History")
        await player.sees("lost to [Ada] (0-1)")
    assert run("stats", "--json").objects[0]["rivals"] == [{"name": "[Ada]", "won": 0, "lost": 1, "drawn": 0}]


async def test_a_challenge_survives_a_restart_and_its_score_an_export(tmp_path, monkeypatch):
    async with playing() as player:
        player.app.post_message(events.Paste(CHALLENGE))
        await player.sees("Can you beat")
        await player.click(1, 1)
    async with playing(launch=True) as player:
        await player.sees("[Ada] ━")
        await player.click(1, 5)
        await player.sees("1 to 0")
    run("export", "all.jsonl")
    monkeypatch.setenv("MINEWISE_HOME", str(tmp_path / "other"))
    for _ in range(2):
        run("import", "all.jsonl")
    assert run("stats", "--json").objects[0]["rivals"][0]["won"] == 1


def test_a_players_own_challenge_is_no_race(session):
    (record,) = store_games(session, "1 1,1 5")
    session.start(
        replace(record, id="", events=(), origin=Origin.SUPPLIED, rival=pace_of(record, "A friend")), 0
    )
    assert "your own challenge" in session.active_game.invitation
    assert session.autosaver.flushed_store().race_results() == []


@pytest.mark.parametrize("is_on", [False, True])
async def test_a_setting_paces_any_game_against_the_best(session, is_on):
    store_games(session, "1 1,1 5")
    session.autosaver.set_settings({"race_best": is_on})
    session.autosaver.flush()
    async with playing() as player:
        await player.click(1, 1)
        await player.sees("0:01")
        assert ("Your best ━" in player.text) == is_on


def test_plain_mode_takes_a_challenge(home):
    with closing(Autosaver(home)) as autosaver:
        autosaver.set_settings({"name": "Bob"})
    out = subprocess.run(
        [MINEWISE, "--board", CHALLENGE], input="3 5\n1 5\n", capture_output=True, text=True
    ).stdout
    assert "You are at 50%, and [Ada] was at 50%." in out
    assert "You beat [Ada] by" in out
    assert "Bob cleared this 5x3/3 Minesweeper board" in out
    assert out.endswith("You won!\n")
