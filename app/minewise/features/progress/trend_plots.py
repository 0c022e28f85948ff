"""Plots of a value by day or by week."""

from textual.color import Color
from textual.containers import Grid
from textual_plotext import PlotextPlot

from minewise.features.progress.charts import Trend, date_ticks, round_ticks

_MAX_PLOTS = 2
_COLUMNS_PER_TICK = 11


class TrendPlots(Grid):
    """A grid with one plot for each trend."""

    def __init__(self) -> None:
        self._plots = [PlotextPlot(classes="pane") for _ in range(_MAX_PLOTS)]
        super().__init__(*self._plots)
        self._trends: list[Trend] = []

    def show(self, trends: list[Trend]) -> None:
        """Plot the trends, and hide the panes that are not needed."""
        self._trends = trends
        width = (self.size.width or self.app.size.width) // (self.styles.grid_size_columns or 1)
        colour = Color.parse(self.app.current_theme.primary).rgb
        for number, pane in enumerate(self._plots):
            pane.display = number < len(trends)
        for pane, (name, period, dates, values) in zip(self._plots, trends, strict=False):
            days = [date.toordinal() for date in dates]
            x_ticks = date_ticks(dates[0], dates[-1], max(2, width // _COLUMNS_PER_TICK))
            y_ticks = round_ticks(min(values), max(values), 0.1)
            margin = max(1, (days[-1] - days[0]) / 10)
            plot = pane.plt
            plot.clear_data()
            plot.plot(days, values, marker="hd", color=colour)
            plot.frame(False)
            plot.xlim(days[0] - margin, days[-1] + margin)
            plot.ylim(y_ticks[0], y_ticks[-1])
            plot.xticks(list(x_ticks), list(x_ticks.values()))
            plot.yticks(y_ticks, [f"{tick:g} " for tick in y_ticks])
            pane.border_title = f"{name} by {period}"
            pane.refresh()

    def on_resize(self) -> None:
        self.show(self._trends)
