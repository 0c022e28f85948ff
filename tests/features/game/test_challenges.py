"""A challenge and its reply, between players who share nothing but the messages."""

import re
import subprocess
from contextlib import closing
from dataclasses import replace

import pytest
from textual import events

from minewise.coach.race import pace_of
from minewise.dealing.deal import daily
from minewise.engine.board import LEVELS
from minewise.engine.gestures import Click
from minewise.engine.pace import STEPS, Pace
from minewise.engine.record import Action, Origin
from minewise.formats import share
from minewise.session.new_game import today
from minewise.session.player_session import PlayerSession
from minewise.session.policy import NeedsConfirmation, Refused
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
    terminal.send(f"c\r{name}\r")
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
        await player.sees("A friend got through 50% of")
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
        replace(record, id="", events=(), origin=Origin.SUPPLIED, rival=pace_of(record, "An old name")), 0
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


def challenge_by(name, pace):
    game = game_on(WALL, "1 1", "1 5", pace=pace)
    return share.read(share.write(game.layout, 0, pace=pace_of(game.record, name))).as_game()


def standings(session):
    return [(race.name, race.standing) for race in session.autosaver.flushed_store().race_results()]


def test_two_friends_of_one_name_both_count_but_one_message_counts_once(session):
    store_games(session, "1 1,1 5")
    for pace in (900_000, 900_000, 2):
        session.start(challenge_by("Sam", pace), 0)
    assert standings(session) == [("Sam", 1), ("Sam", -1)]


@pytest.mark.parametrize("is_waiting", [False, True])
def test_a_challenge_on_an_unfinished_board_joins_that_try(session, is_waiting):
    session.start(challenge_by("Ada", 60_000), 0)
    session.active_game.play(Click(Action.OPEN, 0), 0)
    first = session.active_game.game.header.id
    if is_waiting:
        session.active_game.set_aside(1)
        session = PlayerSession(session.autosaver)
    session.start(challenge_by("Bob", 2), 1)
    assert session.holds(first)
    assert standings(session) == []
    session.active_game.resume(1)
    session.active_game.play(Click(Action.OPEN, 4), 2)
    assert standings(session) == [("Ada", 1), ("Bob", -1)]


def test_a_challenge_on_todays_daily_is_the_daily(session):
    todays = daily(LEVELS["beginner"], today())
    code = share.write(todays.layout, todays.start, pace=Pace("Ada", 9000, (9000,) * STEPS))
    session.start(share.read(code).as_game(), 0)
    session.active_game.play(Click(Action.OPEN, 0), 0)
    session.active_game.play(Click(Action.OPEN, todays.layout.is_mine.index(1)), 1)
    assert standings(session) == [("Ada", -1)]
    session.start(todays, 2)
    assert session.active_game.second_try


def test_a_board_that_was_played_before_has_its_reply_at_once(session):
    store_games(session, "1 1,1 3")
    session.start(challenge_by("Ada", 60_000), 0)
    reply = session.share_options(session.game_to_share())[0]
    assert "A friend got through 50% of" in reply.content


def test_a_race_that_is_open_in_another_window_is_not_opened_again(session, home):
    session.start(challenge_by("Ada", 60_000), 0)
    session.active_game.play(Click(Action.OPEN, 0), 0)
    session.autosaver.flush()
    with closing(Autosaver(home)) as other, pytest.raises(Refused, match="another window"):
        PlayerSession(other).start(challenge_by("Ada", 60_000), 1)


def test_help_says_that_it_ends_a_race(session):
    session.start(challenge_by("Ada", 60_000), 0)
    session.active_game.play(Click(Action.OPEN, 0), 0)
    with pytest.raises(NeedsConfirmation, match="ends your race"):
        session.active_game.ask_hint(1, confirmed=False)
