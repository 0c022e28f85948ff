"""The history's pages and refusals, and what the home screen and the progress take from it."""

import pytest

from minewise.dealing.deal import daily
from minewise.engine.gestures import Click
from minewise.engine.record import Action, Origin, Record
from minewise.formats.export import Entry
from minewise.session.history import PAGE_SIZE, History
from minewise.session.new_game import today
from minewise.session.overview import daily_board, drills_due, overview
from minewise.session.policy import Refused
from minewise.session.progress import ProgressReport, Selection, analyse_finished
from minewise.storage.games import Kind
from minewise.storage.history import GameFilter
from tests.support.games import EXPERT, WALL, game_on


def store(sitting, *games, **header):
    records = [
        game_on(WALL, *moves.split(","), id=f"g{n}", date=n + 1, **header).record
        for n, moves in enumerate(games)
    ]
    sitting.autosaver.flushed_store().add(map(Entry, records))
    return records


def test_pages(sitting):
    store(sitting, *["1 1,1 5"] * 2 * PAGE_SIZE)
    pages = [History(sitting).page(GameFilter(descending=False), number) for number in (0, 1, 2)]
    told = [(page.number, page.games[0].summary.id, len(page.games), page.has_more) for page in pages]
    assert told == [(0, "g0", PAGE_SIZE, True), *[(1, f"g{PAGE_SIZE}", PAGE_SIZE, False)] * 2]


def test_only_an_unfinished_game_is_played_on_and_the_one_on_the_board_is_not_deleted(sitting):
    store(sitting, "1 1,1 5", "1 1,2 3", "1 1")
    history = History(sitting)
    won, lost, unfinished = history.page(GameFilter(descending=False), 0).games
    for game in (won, lost):
        with pytest.raises(Refused, match="is over"):
            history.play_on(game, confirmed=True)()
    assert unfinished.in_play
    sitting.start(history.play_on(unfinished, confirmed=True)(), 0)
    with pytest.raises(Refused, match="on the board"):
        history.delete(unfinished, 0, confirmed=True)
    sitting.session.play(Click(Action.OPEN, 7), 1)
    history.delete(unfinished, 2, confirmed=True)()
    assert sitting.games == []


def test_the_home_screen_knows_the_daily_and_the_finished_games(sitting):
    store(sitting, "1 1,1 5", "1 1")
    sitting.start(Record(EXPERT), 0)
    assert (daily_board(sitting), [game.id for game in overview(sitting).recent]) == (EXPERT, ["g0"])
    assert (overview(sitting).daily, drills_due(sitting).perhaps_more) == (None, False)
    sitting.start(daily(EXPERT, today()), 0)
    sitting.session.play(Click(Action.OPEN, sitting.session.game.header.start), 0)
    assert overview(sitting).daily.id == sitting.session.game.header.id


@pytest.mark.parametrize(("origin", "analysed"), [(Origin.DEALT, True), (Origin.RETRIED, False)])
def test_only_a_game_that_counts_is_analysed_as_it_ends(sitting, origin, analysed):
    (record,) = store(sitting, "1 1,2 3", origin=origin)
    analyse_finished(sitting.autosaver, record)
    report = ProgressReport(sitting.autosaver.flushed_store(), Selection(Kind.of(record), [(origin, "")]))
    assert report.missing == ([] if analysed else ["g0"])
    assert (list(report.catch_up()), report.missing) == ([] if analysed else [1], [])


def test_a_vast_game_is_not_analysed_as_it_ends(sitting, monkeypatch):
    monkeypatch.setattr("minewise.session.progress.MAX_DRILL_CELLS", 14)
    (record,) = store(sitting, "1 1,2 3")
    analyse_finished(sitting.autosaver, record)
    assert ProgressReport(sitting.autosaver.store, Selection(Kind.of(record), [(Origin.DEALT, "")])).missing


def test_the_home_screen_has_a_finding_only_once_all_games_are_analysed(sitting):
    *records, last = store(sitting, *["1 1,2 3"] * 12)
    sitting.start(Record(last.board), 0)
    for record in records:
        analyse_finished(sitting.autosaver, record)
    assert overview(sitting).finding is None
    analyse_finished(sitting.autosaver, last)
    assert overview(sitting).finding.about == "blunder"
