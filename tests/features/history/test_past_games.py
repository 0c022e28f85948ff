"""The history's pages and refusals, and what the home screen and the progress take from it."""

import pytest

from minewise.dealing.deal import daily
from minewise.engine.gestures import Click
from minewise.engine.record import Action, Origin, Record
from minewise.features.history.past_games import PAGE_SIZE, History
from minewise.features.home.overview import daily_board, drills_due, overview
from minewise.features.progress.report import ProgressReport, Selection, cache_metrics_of
from minewise.formats.export import Entry
from minewise.session.new_game import today
from minewise.session.policy import Refused
from minewise.storage.game_list import GameFilter
from minewise.storage.games import Kind
from tests.support.games import EXPERT, WALL, game_on


def store(session, *games, **header):
    records = [
        game_on(WALL, *moves.split(","), id=f"g{n}", date=n + 1, **header).record
        for n, moves in enumerate(games)
    ]
    session.autosaver.flushed_store().add(map(Entry, records))
    return records


def test_pages(session):
    store(session, *["1 1,1 5"] * 2 * PAGE_SIZE)
    pages = [History(session).page(GameFilter(descending=False), number) for number in (0, 1, 2)]
    told = [(page.number, page.games[0].summary.id, len(page.games), page.has_more) for page in pages]
    assert told == [(0, "g0", PAGE_SIZE, True), *[(1, f"g{PAGE_SIZE}", PAGE_SIZE, False)] * 2]


def test_only_an_unfinished_game_is_played_on_and_the_one_on_the_board_is_not_deleted(session):
    store(session, "1 1,1 5", "1 1,2 3", "1 1")
    history = History(session)
    won, lost, unfinished = history.page(GameFilter(descending=False), 0).games
    for game in (won, lost):
        with pytest.raises(Refused, match="is over"):
            history.play_on(game, confirmed=True)()
    assert unfinished.in_play
    session.start(history.play_on(unfinished, confirmed=True)(), 0)
    with pytest.raises(Refused, match="on the board"):
        history.delete(unfinished, 0, confirmed=True)
    session.active_game.play(Click(Action.OPEN, 7), 1)
    history.delete(unfinished, 2, confirmed=True)()
    assert session.games == []


def test_the_home_screen_knows_the_daily_and_the_finished_games(session):
    store(session, "1 1,1 5", "1 1")
    session.start(Record(EXPERT), 0)
    assert daily_board(session) == EXPERT
    assert [game.id for game in overview(session).recent] == ["g0"]
    assert overview(session).daily is None
    assert drills_due(session).perhaps_more is False
    session.start(daily(EXPERT, today()), 0)
    session.active_game.play(Click(Action.OPEN, session.active_game.game.header.start), 0)
    assert overview(session).daily.id == session.active_game.game.header.id


@pytest.mark.parametrize(("origin", "analysed"), [(Origin.DEALT, True), (Origin.RETRIED, False)])
def test_only_a_game_that_counts_is_analysed_as_it_ends(session, origin, analysed):
    (record,) = store(session, "1 1,2 3", origin=origin)
    cache_metrics_of(session.autosaver.flushed_store, record)
    report = ProgressReport(session.autosaver.flushed_store(), Selection(Kind.of(record), [(origin, "")]))
    assert report.missing == ([] if analysed else ["g0"])
    assert list(report.catch_up()) == ([] if analysed else [1])
    assert report.missing == []


def test_a_vast_game_is_not_analysed_as_it_ends(session, monkeypatch):
    monkeypatch.setattr("minewise.features.progress.report._MAX_CELLS_AT_ONCE", 14)
    (record,) = store(session, "1 1,2 3")
    cache_metrics_of(session.autosaver.flushed_store, record)
    assert ProgressReport(session.autosaver.store, Selection(Kind.of(record), [(Origin.DEALT, "")])).missing


def test_the_home_screen_has_a_finding_only_once_all_games_are_analysed(session):
    *records, last = store(session, *["1 1,2 3"] * 12)
    session.start(Record(last.board), 0)
    for record in records:
        cache_metrics_of(session.autosaver.flushed_store, record)
    assert overview(session).finding is None
    cache_metrics_of(session.autosaver.flushed_store, last)
    assert overview(session).finding.about == "blunder"
