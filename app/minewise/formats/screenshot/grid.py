"""Finding the grid of cells in a picture.

A board is a rectangle of cells that have a straight edge on each side, and none through the middle. Windows
in which edges repeat give a first guess at the cell size. Each guess is then fitted and grown in turn.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

Array = NDArray[Any]

MIN_PITCH = 9
"""The smallest cell, in pixels, in which a digit can be read."""
_MIN_CELLS = 3
_WINDOW_SIZES = (128, 256, 512, 1024, 2048)
_MAX_TRIES = 24
_MAX_FRUITLESS_TRIES = 200
_FAINTEST_EDGE = 0.6
"""The strength at which an edge fully counts. It is a step of about three levels of 255."""
_CELL_COST = 0.5
"""The score that a cell must beat to be worth including. A perfect cell scores 1."""
_OVERHANG = 0.17
"""The share of a cell that may be outside the picture."""


class Axis(NamedTuple):
    """Evenly spaced cells along one axis, in pixels."""

    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.start + self.cells * self.pitch

    @property
    def lines(self) -> Array:
        return self.start + self.pitch * np.arange(self.cells + 1)

    def part(self, first: int, stop: int) -> Axis:
        """Return the cells from `first` up to `stop`. They may reach beyond this axis."""
        return Axis(self.start + first * self.pitch, self.pitch, stop - first)

    def filling(self, length: float) -> Axis:
        """Return the same spacing, with as many cells as there are in a picture of this length."""
        first = int(np.ceil(-self.start / self.pitch - _OVERHANG))
        return self.part(first, int((length - self.start) / self.pitch + _OVERHANG))

    def scaled(self, factor: float) -> Axis:
        return Axis(self.start * factor, self.pitch * factor, self.cells)


class Grid(NamedTuple):
    """The columns and rows of a board in a picture."""

    x: Axis
    y: Axis

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x.start + self.x.end) / 2, (self.y.start + self.y.end) / 2

    def is_like(self, other: Grid) -> bool:
        """Return True if the other grid lies here and has cells of nearly the same width."""
        return abs(self.x.pitch - other.x.pitch) < 0.6 + 0.01 * self.x.pitch and self.contains(*other.centre)

    def contains(self, x: float, y: float) -> bool:
        return self.x.start <= x <= self.x.end and self.y.start <= y <= self.y.end


class _Edges:
    """The strength of the edges that cross one axis, summed along the other so that any stretch is cheap."""

    def __init__(self, picture: Image.Image) -> None:
        # Blurring along an edge keeps a straight one, and removes most of a JPEG's noise.
        step = np.zeros((picture.height, picture.width), np.uint8)
        for channel in picture.filter(ImageFilter.BoxBlur((0, 2))).split():
            levels = np.asarray(channel)
            left = levels[:, :-2]
            right = levels[:, 2:]
            np.maximum(step[:, 1:-1], np.maximum(left, right) - np.minimum(left, right), out=step[:, 1:-1])
        # A logarithm lets a faint chequerboard count beside bold digits.
        strength = np.log1p(np.arange(256, dtype=np.float32) / 3)[step]
        self.length = picture.width
        self._sums = np.zeros((picture.height + 1, picture.width), np.float32)
        for row, values in enumerate(strength):  # Several times as fast as cumsum down the columns.
            np.add(self._sums[row], values, out=self._sums[row + 1])

    def mean(self, starts: Array, ends: Array) -> Array:
        """Return the mean strength at each pixel of this axis, over each stretch of the other."""
        last = len(self._sums) - 1
        first = np.clip(np.rint(starts).astype(int), 0, last - 1)
        stop = np.clip(np.rint(ends).astype(int), first + 1, last)
        means: Array = (self._sums[stop] - self._sums[first]) / (stop - first).astype(np.float32)[:, None]
        return means

    def straight(self, starts: Array, length: float, pieces: int = 3) -> Array:
        """Like `mean`, but take the weakest piece of each stretch, so that only unbroken edges count."""
        piece = length / pieces
        weakest: Array = np.min(
            [self.mean(starts + n * piece, starts + (n + 1) * piece) for n in range(pieces)], axis=0
        )
        return weakest


class GridFinder:
    """Finds the grids in a picture, and says how well cells fit them."""

    def __init__(self, picture: Image.Image) -> None:
        self._across = _Edges(picture)
        self._down = _Edges(picture.transpose(Image.Transpose.TRANSPOSE))

    def grids(self) -> list[Grid]:
        """Return the grids that could be a board, the likeliest first."""
        found: list[tuple[float, Grid]] = []
        tried: list[Grid] = []
        tries = 0
        for guess in self._guesses():
            if any(grid.is_like(guess) for grid in tried):
                continue
            tries += 1
            if tries > (_MAX_TRIES if found else _MAX_FRUITLESS_TRIES):
                break
            tried.append(guess)
            if grown := self._grow(guess):
                found.append(grown)
                tried.append(grown[1])
        # A part of a better grid is left out. Read alone, it would seem to be a whole board.
        grids: list[Grid] = []
        for _, grid in sorted(found, reverse=True):
            if not any(better.contains(*grid.centre) for better in grids):
                grids.append(grid)
        return grids

    def _guesses(self) -> Iterator[Grid]:
        """Yield windows with the cell size at which their edges repeat on both axes, the clearest first."""
        width = self._across.length
        height = self._down.length
        guesses = []
        for size in _WINDOW_SIZES:
            if size > 2 * min(width, height) and size > _WINDOW_SIZES[0]:
                break
            xs, window_width = _windows(width, size)
            ys, window_height = _windows(height, size)
            lags = np.arange(max(MIN_PITCH - 1, size // 20), int(min(window_width, window_height) / 2.7) + 2)
            if len(lags) < 3:
                continue
            across = _repetition(self._across, xs, window_width, ys, window_height)[..., lags]
            down = _repetition(self._down, ys, window_height, xs, window_width)[..., lags].swapaxes(0, 1)
            # Cells need not be quite square.
            near = np.abs(lags[:, None] / lags - 1) < 0.12
            down_lag = np.stack([np.where(row, down, -1).argmax(axis=-1) for row in near], axis=-1)
            scores = np.sqrt(across.clip(0) * np.take_along_axis(down, down_lag, -1).clip(0))
            is_peak = (scores[..., 1:-1] >= scores[..., :-2]) & (scores[..., 1:-1] > scores[..., 2:])
            for row, column, lag in np.argwhere(is_peak & (scores[..., 1:-1] > 0.1)) + np.array([0, 0, 1]):
                x_pitch = float(lags[lag])
                y_pitch = float(lags[down_lag[row, column, lag]])
                x = Axis(xs[column], x_pitch, int(window_width / x_pitch))
                y = Axis(ys[row], y_pitch, int(window_height / y_pitch))
                guesses.append((scores[row, column, lag], Grid(x, y)))
        return (grid for _, grid in sorted(guesses, reverse=True))

    def _grow(self, guess: Grid) -> tuple[float, Grid] | None:
        """Fit a grid to the edges in its area and move its sides, in turn. Return its merit and itself."""
        grid, _ = self._fitted(guess, 0.07)
        window = Grid(*(_overlap(fitted, guessed) for fitted, guessed in zip(grid, guess, strict=True)))
        if min(window.x.cells, window.y.cells) < 2 or (self.cell_scores(window) > _CELL_COST).mean() < 0.2:
            return None
        merit = 0.0
        for tolerance in (0.03, 0.015, 0):
            score, rows, columns = _best_rectangle(self.cell_scores(grid) - _CELL_COST)
            if min(len(rows), len(columns)) < 2:
                return None
            area = Grid(grid.x.part(columns.start, columns.stop), grid.y.part(rows.start, rows.stop))
            grid, regularity = self._fitted(area, tolerance)
            # Cells that are a few percent too large or small can score well, but their edges are irregular.
            merit = score * area.x.pitch * regularity
        return (merit, area) if min(area.x.cells, area.y.cells) >= _MIN_CELLS else None

    def _fitted(self, area: Grid, tolerance: float) -> tuple[Grid, float]:
        """Return the grid over the whole picture that best fits the edges in an area, and how well."""
        x, x_regularity = _fit(self._across, area.x, area.y, tolerance)
        y, y_regularity = _fit(self._down, area.y, area.x, tolerance)
        return Grid(x.filling(self._across.length), y.filling(self._down.length)), x_regularity * y_regularity

    def cell_scores(self, grid: Grid) -> Array:
        """Return, by row and column, how much each cell looks like one: from 1 down to below 0."""
        sides_x, middle_x = _side_strengths(self._across, grid.x, grid.y)
        sides_y, middle_y = _side_strengths(self._down, grid.y, grid.x)
        sides = np.minimum(sides_x, sides_y.T)
        middle = np.maximum(middle_x, middle_y.T)
        is_split = (middle > 0.6 * sides) & (middle > _FAINTEST_EDGE)
        scores: Array = np.minimum(sides / _FAINTEST_EDGE, 1) - is_split
        return scores


def _overlap(axis: Axis, other: Axis) -> Axis:
    """Return the cells of an axis that lie within another."""
    first = max(0, round((other.start - axis.start) / axis.pitch))
    return axis.part(first, min(axis.cells, round((other.end - axis.start) / axis.pitch)))


def _windows(length: int, size: int) -> tuple[Array, int]:
    """Return the starts of half-overlapping windows along an axis, and their size."""
    size = min(size, length)
    return np.linspace(0, length - size, int(np.ceil(2 * length / size)) - 1).astype(int), size


def _repetition(edges: _Edges, starts: Array, size: int, other_starts: Array, other_size: int) -> Array:
    """Return the autocorrelation of the edges in each window, by other start, start and lag."""
    profiles = edges.mean(other_starts, other_starts + other_size)[:, starts[:, None] + np.arange(size)]
    # Edges count up to a limit, or one bold frame would drown the faint lines inside it.
    profiles = (profiles - np.median(profiles, axis=-1, keepdims=True)).clip(-1, 1)
    profiles -= profiles.mean(axis=-1, keepdims=True)
    power = np.fft.irfft(np.abs(np.fft.rfft(profiles, 2 * size)) ** 2)[..., :size]
    repetition: Array = power / (power[..., :1] + 0.005 * size)
    return repetition


def _fit(edges: _Edges, axis: Axis, other: Axis, tolerance: float) -> tuple[Axis, float]:
    """Return the pitch and phase that best fit the straight edges in a grid's area, and how well, up to 1."""
    starts = np.arange(other.start, other.end - 0.7 * other.pitch, other.pitch / 4)
    straight = edges.straight(starts, 0.72 * other.pitch)
    first = max(0, round(axis.start - 0.25 * axis.pitch))
    straight = straight[:, first : round(axis.end + 0.25 * axis.pitch)]
    profile = np.minimum(straight, 2).mean(axis=0)
    profile = (profile - np.median(profile)).clip(0)
    places = first + 0.5 + np.arange(len(profile))
    pitches = axis.pitch * (1 + np.linspace(-tolerance, tolerance, 121))
    size = 1 << (16 * len(profile)).bit_length()
    spectrum = np.abs(np.fft.rfft(profile - profile.mean(), size)) ** 2
    harmonics = np.arange(1, min(9, int(axis.pitch / 2.5) + 1))
    power = np.interp(size * harmonics[:, None] / pitches, np.arange(len(spectrum)), spectrum)
    pitch = float(pitches[power.sum(axis=0).argmax()])
    # A border may have several edges, as a bevel or a gutter does. The line is at their centre of mass.
    angle = np.angle(np.sum(profile * np.exp(2j * np.pi * places / pitch)))
    regularity = 2 * power.sum(axis=0).max() / (len(profile) ** 2 * profile.var() + 1e-9)
    start = angle / (2 * np.pi) * pitch
    # Finally, fit a straight line through the places of the edges near each grid line.
    numbers = np.rint((places - start) / pitch)
    weights = profile * (np.abs(places - start - numbers * pitch) < 0.25 * pitch)
    if len(np.unique(numbers[weights > 0])) > _MIN_CELLS:
        pitch, start = np.polyfit(numbers, places, 1, w=np.sqrt(weights))
    return Axis(float(start), float(pitch), 0), float(regularity)


def _side_strengths(edges: _Edges, axis: Axis, other: Axis) -> tuple[Array, Array]:
    """Return the strength of each cell's weaker side on one axis, and that of a line through its middle."""

    def around(strengths: Array, places: Array, reach: float) -> Array:
        offsets = np.arange(-int(reach * axis.pitch + 0.5), int(reach * axis.pitch + 0.5) + 1)
        return strengths[:, np.clip(places.astype(int)[:, None] + offsets, 0, edges.length - 1)]

    starts = other.lines[:-1]
    centres = axis.lines[:-1] + axis.pitch / 2
    straight = edges.straight(starts + 0.2 * other.pitch, 0.6 * other.pitch)
    lines = around(straight, axis.lines, 0.15).max(axis=-1)
    lines[:, (axis.lines < 0.15 * axis.pitch) | (axis.lines > edges.length - 0.15 * axis.pitch)] = 2
    noise = around(straight, centres, 0.35).min(axis=-1)
    through = edges.straight(starts + 0.04 * other.pitch, 0.92 * other.pitch, 7)
    middle = around(through, centres, 0.22).max(axis=-1)
    return np.minimum(lines[:, :-1], lines[:, 1:]) - noise, middle - noise


def _best_rectangle(scores: Array) -> tuple[float, range, range]:
    """Return the highest sum of any rectangle of the scores, with its rows and its columns."""
    sums = np.pad(scores.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    best = 0.0, range(0), range(0)
    for top in np.flatnonzero(scores.max(axis=1) > 0):
        bands = sums[top + 1 :] - sums[top]
        gains = bands - np.minimum.accumulate(bands, axis=1)
        last_row, stop = np.unravel_index(gains.argmax(), gains.shape)
        if gains[last_row, stop] > best[0]:
            first = bands[last_row, :stop].argmin()
            best = float(gains[last_row, stop]), range(top, top + last_row + 1), range(first, stop)
    return best
