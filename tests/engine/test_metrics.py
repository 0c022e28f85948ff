from minewise.engine.game import Clicks
from minewise.engine.layout import Layout
from minewise.engine.metrics import Metrics, count_islands, count_openings, measure
from tests.support.games import WALL, game_on


def test_metrics_of_a_known_game():
    metrics = measure(game_on("*.... ..... ....*", "1 3", "1 1 F", "1 3", pace=500))
    assert metrics.bbbv == 1
    assert metrics.solved_bbbv == 1
    assert metrics.time == 0
    metrics = measure(game_on("*.* ... *.*", "2 2", "1 2", "1 1 F", "2 2", pace=500))
    assert metrics.bbbv == 5
    assert metrics.solved_bbbv == 2
    layouts = [Layout.from_rows(rows.split()) for rows in ("*.... ..... ....*", "*.* ... *.*")]
    assert [(count_openings(one), count_islands(one)) for one in layouts] == [(1, 0), (0, 1)]
    assert metrics.bbbv_per_second == 2 / 1.5
    assert metrics.ioe == 0.5


def test_metrics_of_a_loss_and_of_a_game_without_a_click():
    lost = Metrics(4000, Clicks(left=4), 10, 2)
    blank = Metrics(0, Clicks(), 10, 0)
    assert lost.estimated_time == 20
    assert lost.line == "Time 4.000  3BV 2/10  3BV/s 0.50  Clicks 4  IOE 0.50"
    assert blank.estimated_time is None
    assert blank.ioe == 0
    assert dict(blank.figures)["3BV/s"] == "-"


def test_zeros_that_touch_at_a_corner_are_one_opening_and_others_are_not():
    touching = ["...*", "....", "....", "*..."]
    mirrored = [row[::-1] for row in touching]
    assert count_openings(Layout.from_rows(touching)) == 1
    assert count_openings(Layout.from_rows(mirrored)) == 1
    assert count_openings(Layout.from_rows(WALL.split())) == 2
