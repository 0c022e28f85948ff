"""From a wish to a game, and from one game to the next."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from minewise.dealing.deal import daily
from minewise.engine.board import LEVELS, Board
from minewise.engine.errors import MinewiseError
from minewise.engine.record import Action, Event, FirstClick, Guessing, Logic, Origin, Record
from minewise.session.new_game import Deal, Limits, NewGameRequest, next_board, practice_copy, same_daily
from minewise.session.post_game_message import post_game_message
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
    ("wish", "words"),
    [
        ({"size": (None, 9, 9)}, "type the width"),
        ({"size": (9, None, 9)}, "type the height"),
        ({"size": (9, 9, None)}, "type the number of mines"),
        ({"size": (9, 9, 9), "daily": True}, "only the four levels"),
        ({"size": (), "source": "~/wide"}, "from 1 to 9 cells"),
    ],
)
def test_a_wish_that_cannot_be_met(wish, words):
    Path("wide").write_text("*.........")
    with pytest.raises(MinewiseError, match=words):
        NewGameRequest(Settings(), **wish).resolve(Limits(max_side=9))


def test_the_next_board_has_the_same_size_and_a_run_goes_on_only_where_it_may():
    seeded = Record(Board(7, 5, 3), origin=Origin.SEEDED, seed="4/0")
    onward, fresh = (next_board(seeded, Settings(), continue_run=goes_on) for goes_on in (True, False))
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


def test_fair_guessing_is_mentioned_only_to_one_who_could_use_it():
    unlucky = game_on(".* ..", "1 1", "1 2").record
    assert "With --guessing fair" in post_game_message(unlucky, Settings(), typed=True).annotation.text
    assert not post_game_message(unlucky, Settings(guessing=Guessing.FAIR)).mentions_fair
    assert not post_game_message(replace(unlucky, origin=Origin.SUPPLIED), Settings()).mentions_fair


def test_a_visitors_tilde_is_not_made_into_the_operators_home(monkeypatch):
    monkeypatch.setenv("HOME", "*..\n...")
    with pytest.raises(MinewiseError, match="that code"):
        NewGameRequest(Settings(), (), source="~").resolve(Limits(files=False))
