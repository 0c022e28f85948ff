"""Moving averages, plotted."""

from textual.color import Color
from textual.containers import Grid
from textual_plotext import PlotextPlot

from minewise.features.progress.charts import Trend, round_ticks

_MOST = 4


class TrendPlots(Grid):
    """A pane for each trend."""

    def __init__(self) -> None:
        self._plots = [PlotextPlot(classes="pane") for _ in range(_MOST)]
        super().__init__(*self._plots)

    def show(self, trends: list[Trend]) -> None:
        for number, pane in enumerate(self._plots):
            pane.display = number < len(trends)
        for pane, (title, games, means) in zip(self._plots, trends, strict=False):
            across = round_ticks(games[0], games[-1], 1)
            up = round_ticks(min(means), max(means))
            plot = pane.plt
            plot.clear_data()
            plot.plot(games, means, marker="hd", color=Color.parse(self.app.current_theme.primary).rgb)
            plot.frame(False)
            plot.xlim(across[0], across[-1])
            plot.ylim(up[0], up[-1])
            plot.xticks(across, [f"{tick:g}" for tick in across])
            plot.yticks(up, [f"{tick:g} " for tick in up])
            pane.border_title = title
            pane.border_subtitle = "game"
            pane.refresh()
