"""Keeping cursor travel out of thinking time."""

import json

import pytest

from minewise.coach.grading import grade_moves
from minewise.coach.verdict import verdict
from minewise.engine.board import LEVELS
from minewise.engine.gestures import Click
from minewise.engine.record import Logic
from minewise.features.progress.findings import PlayedGame, Progress
from minewise.features.progress.game_metrics import analyse, from_json, to_json
from minewise.formats.errors import FormatError
from minewise.formats.export import Entry, from_line, to_line
from minewise.session.active_game import ActiveGame
from tests.support.games import bot_game


def keyboard_win(presses, thinking_s=0.5):
    """Return a win in which every move takes some thought, and then this many keys at five a second."""
    won = bot_game(LEVELS["intermediate"], 1, logic=Logic.ANY)
    active_game = ActiveGame(won.header)
    now = 0
    for event in won.events:
        now += thinking_s
        for press in range(presses):
            now += 0.2 if press else 0
            active_game.note_key(now)
        active_game.play(Click(event.action, event.cell), now)
    return active_game.game.record


def test_thinking_time_is_the_same_however_far_the_cursor_walks():
    for presses in (0, 1, 6):
        assert {move.pause for move in list(grade_moves(keyboard_win(presses)))[1:]} == {500}


def test_a_long_wait_between_two_keys_is_thinking():
    won = bot_game(LEVELS["intermediate"], 1)
    active_game = ActiveGame(won.header)
    active_game.play(Click(*won.events[0][1:3]), 0)
    active_game.note_key(1)
    active_game.note_key(9)
    active_game.play(Click(*won.events[1][1:3]), 9)
    assert list(grade_moves(active_game.game.record))[1].pause == 8600


@pytest.mark.parametrize(("presses", "is_blamed"), [(0, False), (2, False), (6, True)])
def test_travel_is_blamed_only_where_fewer_keys_would_do(presses, is_blamed):
    record = keyboard_win(presses)
    assert ("cursor travel" in verdict(record).text) == is_blamed
    game = PlayedGame(True, record.events[-1].time, 50, 50, from_json(to_json(analyse(record))))
    assert [finding.drill for finding in Progress([game] * 10).findings] == ["the keyboard"] * is_blamed


def test_an_export_keeps_the_keys_apart_from_the_events():
    record = keyboard_win(3)
    line = to_line(Entry(record))
    assert from_line(line).record == record
    assert {len(event) for event in json.loads(line)["events"]} == {4}


@pytest.mark.parametrize("entry", [[9999, 1, 1], [-1, 1, 1], [1, 1], [1, "1", 1], 1])
def test_a_bad_entry_is_refused(entry):
    game = json.loads(to_line(Entry(keyboard_win(3))))
    with pytest.raises(FormatError, match="keyboard"):
        from_line(json.dumps(game | {"keyboard": [entry]}))
