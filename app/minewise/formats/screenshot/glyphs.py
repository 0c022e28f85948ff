"""Recognising what is drawn on a cell, with a small convolutional network.

`make glyphs` trains the network, on tiles that `tests/support/skins.py` draws.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np
from PIL import Image

from minewise.formats.screenshot.grid import Array, Grid

GLYPHS = " 12345678F?x"
"""What the network tells apart: nothing, the digits, a flag, a question mark, and anything else."""
TILE = 26
"""The side, in pixels, to which each cell is resampled."""
_BORDER = 2
_MIN_CONTRAST = 28
"""A tile's contrast counts as at least this many levels of 255, so that faint shading stays faint."""
_MEAN = np.array([1, 1, 1], np.float32) / 3
_REDNESS = np.array([2, -1, -1], np.float32) / 3
_BATCH = 256


def cut_tiles(picture: Image.Image, grid: Grid) -> Array:
    """Return the cells of a grid in reading order, each as TILE by TILE colours.

    Beyond the picture, its outermost pixels are repeated.
    """
    x, y = grid
    area = [int(np.floor(x.start)), int(np.floor(y.start)), int(np.ceil(x.end)), int(np.ceil(y.end))]
    inside = np.clip(area, 0, picture.size * 2)
    left, top, right, bottom = np.abs(area - inside)
    pixels = np.pad(np.asarray(picture.crop(tuple(inside))), ((top, bottom), (left, right), (0, 0)), "edge")
    box = x.start - area[0], y.start - area[1], x.end - area[0], y.end - area[1]
    board = Image.fromarray(pixels).resize((x.cells * TILE, y.cells * TILE), Image.Resampling.BICUBIC, box)
    return (
        np.asarray(board).reshape(y.cells, TILE, x.cells, TILE, 3).swapaxes(1, 2).reshape(-1, TILE, TILE, 3)
    )


def ring(tiles: Array, outer: int, inner: int) -> Array:
    """Return the pixels of each tile that are from `outer` up to `inner` pixels from its border."""
    distance = np.minimum(np.arange(TILE), np.arange(TILE)[::-1])
    depth = np.minimum.outer(distance, distance)
    return tiles[:, (outer <= depth) & (depth < inner)]


def features_of(tiles: Array) -> Array:
    """Return four maps of each tile without its border: the edges, the ink, the brightness and the redness.

    The last three are relative to the tile's background, and all are scaled by the tile's contrast.
    """
    pixels = tiles.astype(np.float32)
    inner = slice(_BORDER, -_BORDER)
    before = slice(_BORDER - 1, -_BORDER - 1)
    after = slice(_BORDER + 1, -_BORDER + 1)
    squares = (pixels[:, inner, after] - pixels[:, inner, before]) ** 2
    squares += (pixels[:, after, inner] - pixels[:, before, inner]) ** 2
    edges = np.sqrt(squares @ _MEAN)
    colours = pixels[:, inner, inner] - np.median(ring(pixels, 3, 6), axis=1)[:, None, None]
    maps = np.stack([edges, np.sqrt(colours**2 @ _MEAN), colours @ _MEAN, colours @ _REDNESS], axis=-1)
    contrast = np.maximum(edges[:, 4:-4, 4:-4].max(axis=(1, 2)), _MIN_CONTRAST)
    scaled: Array = (maps / contrast[:, None, None, None]).clip(-1.3, 1.3)
    return scaled


def network(weights: Mapping[str, Array], features: Array) -> Array:
    """Return a score for each of `GLYPHS` on each tile. Training calls this too, with JAX's arrays."""
    arrays = features.__array_namespace__()
    layer = features
    for name in ("first", "second"):
        size = layer.shape[1] - 2
        shifted = [layer[:, y : y + size, x : x + size] for y in range(3) for x in range(3)]
        patches = arrays.concat(shifted, axis=-1).reshape(len(features) * size * size, -1)
        layer = (
            (patches @ weights[name]).reshape(len(features), size // 2, 2, size // 2, 2, -1).max(axis=(2, 4))
        )
        layer = (layer + weights[f"{name}_bias"]).clip(0)
    hidden = (layer.reshape(len(features), -1) @ weights["hidden"] + weights["hidden_bias"]).clip(0)
    scores: Array = hidden @ weights["output"] + weights["output_bias"]
    return scores


def glyph_chances(features: Array) -> Array:
    """Return the chance of each of `GLYPHS` on each tile."""
    scores = np.concatenate(
        [network(_weights(), features[at : at + _BATCH]) for at in range(0, len(features), _BATCH)]
    )
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    normalised: Array = chances / chances.sum(axis=1, keepdims=True)
    return normalised


@cache
def _weights() -> dict[str, Array]:
    with (files(__package__) / "glyphs.npz").open("rb") as file, np.load(file) as stored:
        return {name: values.astype(np.float32) for name, values in stored.items()}
