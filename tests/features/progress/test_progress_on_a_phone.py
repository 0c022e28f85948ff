"""Nothing on the progress screen is cut off in a narrow window."""

import re
from datetime import date

import pytest

from minewise.engine.board import LEVELS
from minewise.engine.record import Guessing, Logic, Record
from minewise.features.progress.charts import Line, Trend
from minewise.features.progress.statistic_list import StatisticList
from minewise.features.progress.trend_plots import TrendPlots
from minewise.formats.export import Entry
from tests.support.games import WALL, game_on
from tests.support.phone import on_phone, show

WIDTHS = [35, 40, 45]


def words_on(player):
    """Return the screen's text on one line, without borders and bars."""
    return " ".join(re.sub("[\u2500-\u259f]", " ", " ".join(player.lines)).split())


@pytest.mark.parametrize("width", WIDTHS)
async def test_findings_are_shown_whole(width):
    async with on_phone(size=(width, 60)) as player:
        games = (game_on(WALL, "1 1", "2 3", id=f"g{n}").record for n in range(10))
        player.app.session.autosaver.flushed_store().add(map(Entry, games))
        await show(player, "statistics", "10 of your")
        entry = player.app.screen.query("MenuEntry").first()
        assert f"{entry.title} {entry.state}" in words_on(player)
        assert "…" not in player.text


@pytest.mark.parametrize("width", WIDTHS)
async def test_long_labels_and_values_wrap(width):
    lines = [
        Line("a weakness with a rather long name", "   10.0 s  12.0 s"),
        Line("This session", "12 of 100 games won, the best in 123.45 s"),
    ]
    async with on_phone(size=(width, 60)) as player:
        await show(player, "statistics", "Progress")
        pane = StatisticList("Title")
        await player.app.screen.query_one("#pages").mount(pane, before=0)
        pane.show(lines)
        await player.sees("This")
        for line in lines:
            assert " ".join(f"{line.label} {line.value}".split()) in words_on(player)


@pytest.mark.parametrize("width", [*WIDTHS, 72])
async def test_a_plot_shows_its_whole_title(width):
    async with on_phone(size=(width, 60)) as player:
        await show(player, "statistics", "Progress")
        plots = TrendPlots()
        await player.app.screen.query_one("#pages").mount(plots, before=0)
        plots.show([Trend("Median time (s)", "week", [date(2027, 3, 1), date(2027, 3, 8)], [3, 4])])
        await player.settle()
        await player.sees("Median time (s) by week")


async def test_the_longest_kind_of_board_is_named_whole():
    record = Record(LEVELS["intermediate"], logic=Logic.ANY, guessing=Guessing.STRICT)
    async with on_phone(record) as player:
        await show(player, "statistics", "Progress")
        await player.sees("Intermediate no-guess strict ▸")
