"""Statistics, personal bests and the listing of the history."""

from contextlib import closing
from dataclasses import replace
from datetime import date
from itertools import count

import pytest

from minewise.display.tables import game_row
from minewise.engine.game import Game
from minewise.engine.record import Action, Logic, Origin
from minewise.formats.export import Entry
from minewise.storage import database, game_list, importing, statistics
from minewise.storage.games import summarise
from minewise.storage.statistics import Best
from tests.support.games import WALL, game_on

WON = ("1 1", "1 5")
LOST = ("1 1", "2 3")
TODAY = date(2027, 1, 10)
numbers = count(1)


@pytest.fixture
def db(home):
    with closing(database.connect(home)) as connection:
        yield connection


def add_game(db, *moves, rows=WALL, abandoned=False, **rules):
    number = next(numbers)
    record = replace(game_on(rows, *moves, **rules).record, id=f"game{number}", date=number)
    importing.add(db, [Entry(record, abandoned)])
    return summarise(Game(record))


def test_board_statistics_count_only_ended_games_on_dealt_boards(db):
    add_game(db, *WON, pace=3000)
    add_game(db, "1 1", Action.HINT, "1 5", pace=10)
    add_game(db, *WON, pace=2000)
    add_game(db, "1 1", abandoned=True)
    add_game(db, *LOST, Action.UNDO, "1 5")
    add_game(db, *WON, pace=7000)
    add_game(db, "1 1")
    for origin in (Origin.RETRIED, Origin.SEEDED, Origin.SUPPLIED, Origin.DAILY):
        add_game(db, *WON, pace=1, origin=origin)
    add_game(db, *WON, pace=2, origin=Origin.IMPORTED)
    found = statistics.gather(db, TODAY)
    (board,) = found.boards
    assert board.games == 6
    assert board.won == 3
    assert board.assisted == 1
    assert board.streak == 1
    assert board.best_streak == 2
    assert board.times == [3000, 2000, 7000]
    assert board.best_time == 2000
    assert board.median_time == 3000
    assert board.best_speed == 1
    assert found.finished == 9
    assert len(found.imported) == 1


def test_an_undo_does_not_rewrite_a_loss(db):
    lost = add_game(db, *LOST)
    undone = add_game(db, *LOST, Action.UNDO, Action.UNDO)
    assert undone._replace(id=lost.id, date=lost.date) == lost


def test_no_guess_boards_are_counted_separately(db):
    add_game(db, *WON)
    add_game(db, *LOST, logic=Logic.ANY)
    assert [(row.no_guess, row.won) for row in statistics.gather(db, TODAY).boards] == [(False, 1), (True, 0)]


def test_a_better_win_is_a_personal_best_unless_it_was_resumed_or_took_no_time(db):
    def bests(*moves, **rules):
        return statistics.history_comparison(db, add_game(db, *moves, **rules), TODAY).bests

    assert bests(*WON, pace=5000) == [Best.TIME]
    assert bests(*WON, pace=6000) == []
    assert bests("1 1", Action.RESUME, "1 5", pace=10) == []
    assert bests("1 1", Action.PAUSE, "1 5", pace=1000) == [Best.TIME, Best.SPEED]
    assert bests("1 1", rows="..*") == []
    assert game_row(game_list.page(db, game_list.GameFilter(), 2)[1])["Notes"] == "paused, no flags"


def test_the_daily_streak_counts_only_first_attempts(db):
    for day, moves in ((1, WON), (2, WON), (3, WON), (7, LOST), (7, WON), (8, WON), (9, WON)):
        add_game(db, *moves, origin=Origin.DAILY, seed=f"2027-01-0{day}")
    found = statistics.gather(db, TODAY)
    assert found.daily_streak == 2
    assert found.best_daily_streak == 3
    assert statistics.gather(db, date(2027, 1, 11)).daily_streak == 0


def test_the_history_sorts_and_filters(db):
    for moves, pace in ((WON, 300), (LOST, 50), (WON, 100)):
        add_game(db, *moves, pace=pace)
    chosen = game_list.GameFilter(result="won", order=game_list.Order.TIME, descending=False)
    assert [game.time for game in game_list.page(db, chosen, 10)] == [100, 300]
