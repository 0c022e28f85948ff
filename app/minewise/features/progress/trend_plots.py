"""Plots of moving averages."""

from textual.color import Color
from textual.containers import Grid
from textual_plotext import PlotextPlot

from minewise.features.progress.charts import Trend, round_ticks

_MAX_PLOTS = 4
_TITLE_MARGINS = 6
"""The columns of a pane's top border that its title cannot use."""


class TrendPlots(Grid):
    """A grid with one plot for each trend."""

    def __init__(self) -> None:
        self._plots = [PlotextPlot(classes="pane") for _ in range(_MAX_PLOTS)]
        super().__init__(*self._plots)
        self._trends: list[Trend] = []

    def show(self, trends: list[Trend]) -> None:
        """Plot the trends, and hide the panes that are not needed."""
        for number, pane in enumerate(self._plots):
            pane.display = number < len(trends)
        for pane, (_, _, games, means) in zip(self._plots, trends, strict=False):
            x_ticks = round_ticks(games[0], games[-1], 1)
            y_ticks = round_ticks(min(means), max(means))
            plot = pane.plt
            plot.clear_data()
            plot.plot(games, means, marker="hd", color=Color.parse(self.app.current_theme.primary).rgb)
            plot.frame(False)
            plot.xlim(x_ticks[0], x_ticks[-1])
            plot.ylim(y_ticks[0], y_ticks[-1])
            plot.xticks(x_ticks, [f"{tick:g}" for tick in x_ticks])
            plot.yticks(y_ticks, [f"{tick:g} " for tick in y_ticks])
            pane.refresh()
        self._trends = trends
        self._show_titles()

    def on_resize(self) -> None:
        self._show_titles()

    def _show_titles(self) -> None:
        """Name each plot. If a title would be cut off, the averaging of every plot goes below it instead."""
        room = self.size.width // (self.styles.grid_size_columns or 1) - _TITLE_MARGINS
        titles = [f"{trend.name}, {trend.averaging}" for trend in self._trends]
        fits = all(len(title) <= room for title in titles)
        for pane, trend, title in zip(self._plots, self._trends, titles, strict=False):
            pane.border_title = title if fits else trend.name
            pane.border_subtitle = "game" if fits else trend.averaging
