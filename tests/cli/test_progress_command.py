"""The `minewise progress` command."""

import json
import sqlite3
from contextlib import closing
from unittest.mock import patch

from minewise.engine.record import Guessing, Origin
from minewise.features.progress import report as progress_report
from minewise.formats import export
from minewise.storage.changes import Changes
from minewise.storage.store import Store
from tests.support.command import run
from tests.support.games import WALL, game_on

WON = ("1 1", "1 5")
LOST = ("1 1", "2 3")


def import_games(*games, name="g", **rules):
    """Import one game for each sequence of moves, dated in that order."""
    records = (
        game_on(WALL, *moves, id=f"{name}{n}", date=n + 1, **rules).record for n, moves in enumerate(games)
    )
    assert run("import", "-", stdin=export.write(list(map(export.Entry, records)))).code == 0


def report(*options):
    """Return the JSON report for these options."""
    (found,) = run("progress", "--json", *options).objects
    return found


def test_no_advice_is_given_with_too_few_games():
    assert report()["games"] == 0
    assert "Too few games" in run("progress").out
    import_games(*[LOST] * 9)
    assert report()["losses"]["blunder"] == 9
    assert report()["advice"] == []


def test_the_report_covers_the_latest_games_of_one_kind():
    import_games(*[LOST] * 6, *[WON] * 6)
    import_games(WON, name="fair", guessing=Guessing.FAIR)
    import_games(LOST, name="retried", origin=Origin.RETRIED)
    found = report()
    assert found["games"] == 12
    assert found["won"] == 6
    assert [advice["about"] for advice in found["advice"]] == ["blunder"]
    assert set(found["losses"]) == {"luck", "slip", "blunder", "needless", "risky", "flag", "unknown"}
    assert report("--guessing=fair")["games"] == 1
    assert report("--level=expert")["games"] == 0
    assert report("--last", 7)["won"] == 6
    assert report("--last", 7)["games"] == 7
    assert "minewise drill --pattern 'single number'" in run("progress").out


def test_imported_games_count_under_their_players_name_and_set_no_record(home):
    import_games(LOST)
    import_games(WON, WON, name="theirs", origin=Origin.IMPORTED, player="Ada")
    assert report()["games"] == 1
    assert report("--player", "Ada")["games"] == 2
    unknown = run("progress", "--player", "Bo")
    assert unknown.code == 1
    assert "'Ada'" in unknown.err
    with closing(Store(home, print)) as store:
        store.write(Changes(settings={"imported_as": "Ada"}))
    assert report()["games"] == 3
    assert run("stats", "--json").objects[0]["boards"][0]["best_time"] is None


def test_a_game_is_analysed_again_only_if_its_cached_metrics_are_outdated_or_corrupt(home):
    import_games(WON, LOST, LOST, LOST)
    first = report()
    with closing(sqlite3.connect(home / "minewise.db", isolation_level=None)) as db:
        db.execute("UPDATE analyses SET version = 0 WHERE number = 1")
        db.execute("UPDATE analyses SET data = ? WHERE number = 2", [json.dumps({"cause": []})])
    with patch.object(progress_report, "analyse", wraps=progress_report.analyse) as analyse:
        assert report() == first
        assert report() == first
        assert analyse.call_count == 2


def test_drill_rejects_an_unknown_pattern_and_conflicting_options():
    result = run("drill", "--pattern", "1-9")
    assert result.code == 2
    assert "1-2-2-1" in result.err
    assert run("drill", "--course", "--rush").code == 2


def test_cheat_and_upk_replays_do_not_count():
    for mode in ("", "Cheat", "UPK"):
        import_games(WON, name=f"mode{mode}", origin=Origin.IMPORTED, player="Ada", mode=mode)
    assert report("--player", "Ada")["games"] == 1
