"""The trend and the spread of winning times."""

from bisect import bisect_left
from itertools import pairwise
from statistics import fmean

from textual.color import Color
from textual.containers import Horizontal
from textual_plotext import PlotextPlot

_POINTS = 60
_BINS = 12


class TimePlots(Horizontal):
    """Two plots of winning times: their trend and their spread."""

    def __init__(self) -> None:
        self._trend, self._spread = PlotextPlot(), PlotextPlot()
        super().__init__(self._trend, self._spread)
        self.display = False

    def show(self, times: list[int]) -> None:
        """Milliseconds, oldest first. Fewer than two make no plot."""
        self.display = len(times) > 1
        if self.display:
            self._plot_trend(times)
            self._plot_spread(sorted(times))

    def _plot_trend(self, times: list[int]) -> None:
        """A long history is averaged into a few points."""
        size = -(-len(times) // _POINTS)
        starts = range(0, len(times), size)
        plot = self._trend.plt
        plot.clear_data()
        plot.plot(
            [at + 1 for at in starts],
            [fmean(times[at : at + size]) / 1000 for at in starts],
            marker="hd" if self.app.is_web else "braille",  # A browser's font may lack Braille.
            color=_rgb(self.app.current_theme.primary),
        )
        plot.xticks(*_ticks(1, starts[-1] + 1))
        plot.title("Seconds, win by win")
        self._trend.refresh()

    def _plot_spread(self, ordered: list[int]) -> None:
        """The slowest few share the last bar, so that they do not squash the rest."""
        low = ordered[0]
        width = max(ordered[len(ordered) * 98 // 100] - low, 1000) / _BINS
        edges = [*(bisect_left(ordered, low + n * width) for n in range(_BINS)), len(ordered)]
        counts = [end - start for start, end in pairwise(edges)]
        plot = self._spread.plt
        plot.clear_data()
        middles = [(low + (n + 0.5) * width) / 1000 for n in range(_BINS)]
        plot.bar(middles, counts, color=_rgb(self.app.current_theme.success), reset_ticks=False)
        plot.yticks(*_ticks(0, max(counts)))
        plot.title("Wins, by seconds")
        self._spread.refresh()


def _ticks(low: int, high: int) -> tuple[list[float], list[str]]:
    marks = sorted({low + round((high - low) * quarter / 4) for quarter in range(5)})
    return list(map(float, marks)), list(map(str, marks))


def _rgb(colour: str | None) -> tuple[int, int, int]:
    return Color.parse(colour or "white").rgb
