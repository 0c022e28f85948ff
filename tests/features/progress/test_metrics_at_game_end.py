"""Which games have their metrics computed and cached as soon as they end."""

import pytest

from minewise.engine.record import Origin
from minewise.features.progress.metrics_caching import cache_metrics_of
from minewise.features.progress.report import ProgressReport, Selection
from minewise.storage.games import Kind
from tests.support.stored_games import store_games


@pytest.mark.parametrize(("origin", "analysed"), [(Origin.DEALT, True), (Origin.RETRIED, False)])
def test_only_a_game_that_counts_in_the_statistics_is_analysed_when_it_ends(session, origin, analysed):
    (record,) = store_games(session, "1 1,2 3", origin=origin)
    cache_metrics_of(session.autosaver.flushed_store, record)
    report = ProgressReport(session.autosaver.flushed_store(), Selection(Kind.of(record), [(origin, "")]))
    assert report.missing == ([] if analysed else ["g0"])
    assert list(report.compute_missing_metrics()) == ([] if analysed else [1])
    assert report.missing == []


def test_a_very_large_game_is_not_analysed_when_it_ends(session, monkeypatch):
    monkeypatch.setattr("minewise.features.progress.metrics_caching._MAX_CELLS_AT_ONCE", 14)
    (record,) = store_games(session, "1 1,2 3")
    cache_metrics_of(session.autosaver.flushed_store, record)
    assert ProgressReport(session.autosaver.store, Selection(Kind.of(record), [(Origin.DEALT, "")])).missing
