"""Building a new game from a request, from the previous game, or as a practice copy."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from minewise.dealing.deal import daily
from minewise.engine.board import LEVELS, Board
from minewise.engine.errors import MinewiseError
from minewise.engine.record import Action, Event, FirstClick, Guessing, Logic, Origin, Record
from minewise.session.active_game import ActiveGame
from minewise.session.new_game import Deal, Limits, NewGameRequest, next_board, practice_copy, same_daily
from minewise.storage.settings import Settings
from tests.support.games import EXPERT, WALL, game_on


def test_a_kind_of_board_takes_the_players_usual_rules():
    usual = Settings(logic=Logic.DEEP, guessing=Guessing.FAIR, first_click=FirstClick.SAFE)
    record = NewGameRequest.of(usual, EXPERT, Deal.NO_GUESS).resolve(Limits(max_side=30)).record
    assert record.logic == Logic.DEEP
    assert record.guessing == Guessing.FAIR
    assert record.first_click == FirstClick.OPENING
    assert NewGameRequest.of(usual, EXPERT, Deal.RANDOM, Guessing.STRICT).settings.guessing is Guessing.STRICT


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"size": (None, 9, 9)}, "type the width"),
        ({"size": (9, None, 9)}, "type the height"),
        ({"size": (9, 9, None)}, "type the number of mines"),
        ({"size": (9, 9, 9), "daily": True}, "only the four levels"),
        ({"size": (), "source": "~/wide"}, "from 1 to 9 cells"),
    ],
)
def test_an_invalid_request_is_refused_with_the_reason(choices, words):
    Path("wide").write_text("*.........")
    with pytest.raises(MinewiseError, match=words):
        NewGameRequest(Settings(), **choices).resolve(Limits(max_side=9))


def test_the_next_board_has_the_same_size_and_continues_a_seed_only_if_asked():
    seeded = Record(Board(7, 5, 3), origin=Origin.SEEDED, seed="4/0")
    onward = next_board(seeded, Settings(), continue_run=True)
    fresh = next_board(seeded, Settings(), continue_run=False)
    assert onward.seed == "4/1"
    assert fresh.origin == Origin.DEALT
    assert fresh.board == seeded.board


def test_a_daily_is_the_same_only_on_its_day_and_level():
    first, second = (daily(LEVELS["starter"], date(2026, 1, day)) for day in (1, 2))
    others = first, second, replace(first, board=EXPERT), replace(first, origin=Origin.RETRIED)
    assert [same_daily(other, first) for other in others] == [True, False, False, False]


def test_a_practice_copy_keeps_its_start_its_time_and_a_logic_that_still_holds():
    record = game_on(WALL, "1 1", "1 4", logic=Logic.ANY).record
    assert [practice_copy(replace(record, **own)).start for own in ({}, {"start": 5}, {"given": 1})] == [
        0,
        5,
        None,
    ]
    assert practice_copy(record, 2, assisted=True).events[-1] == Event(1000, Action.HINT)
    moved = {}, {"forgiven": (1,)}, {"punished": (1,)}
    assert [practice_copy(replace(record, **own)).logic for own in moved] == [Logic.ANY, None, None]


def test_a_visitors_tilde_is_not_expanded_to_the_servers_home_folder(monkeypatch):
    monkeypatch.setenv("HOME", "*..\n...")
    with pytest.raises(MinewiseError, match="'~' is neither"):
        NewGameRequest(Settings(), (), source="~").resolve(Limits(files=False))


def test_the_next_board_is_the_default_size_if_the_last_size_cannot_be_dealt():
    for rows in ("**", ".."):
        assert next_board(game_on(rows).record, Settings(), continue_run=True).board.level == "beginner"


def test_a_practice_copy_is_a_new_game_that_starts_at_the_given_move():
    record = game_on(WALL, "1 1", "2 3", id="lost").record
    again = ActiveGame(practice_copy(record)).game
    onward = ActiveGame(practice_copy(record, 1, assisted=True)).game
    assert again.header.origin == Origin.RETRIED
    assert again.header.start == 0
    assert again.started is False
    assert onward.over is False
    assert onward.assisted is True
    assert onward.view.rows[0] == "02..."
    assert len({record.id, again.header.id, onward.header.id}) == 3
