"""Deciding what each cell of a pictured board shows, and which cells are unsure.

A doubt is always settled by calling the cell covered and unsure. That can only hide a number, so whatever is
then proved is true.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from minewise.engine.board import Board
from minewise.engine.view import COVERED, FLAG, is_open
from minewise.formats.screenshot.glyphs import GLYPHS, features_of, glyph_chances
from minewise.formats.screenshot.grid import Array

UNSURE = 255
"""The face of a cell that could not be read."""
_BLANK = 254
"""The face of a cell with nothing on it, until it is known to be a zero or covered."""
_FACES = {" ": _BLANK, "F": FLAG, "?": COVERED, "x": UNSURE} | {str(n): n for n in range(1, 9)}

_MIN_CHANCE = 0.85
_MIN_CHANCE_ALONE = 0.97
"""The chance that a glyph needs if no other cell looks like it."""
_MAX_CHANCE_BLANK = 0.05
_BEYOND_DOUBT = 0.995
_SHIFTS = ((0, 1), (1, 0), (0, -1), (-1, 0))
_FAINT = 0.25
_TWIN_LIKENESS = 0.9
"""The correlation of edges from which two cells are taken to show the same thing."""
_KIN_LIKENESS = 0.85
_MIN_LIKENESS = 0.65
"""The correlation that a digit must have with some other of its kind, if there are several."""
_MIN_LOOK_GAP = 4
"""The least difference, in levels of 255, between the looks of an open and a covered cell."""
_CORNER = 5
_MAX_SAMPLES = 600
"""How many cells each cell is compared with, which bounds the time and memory for a huge board."""


def read_faces(tiles: Array, board: Board, inner: set[int]) -> list[int]:
    """Return each cell's face, or UNSURE. `inner` holds the cells whose neighbours are all in the picture."""
    faces = _read_glyphs(tiles)
    _settle_blanks(faces, _looks(tiles), board, inner)
    return faces


def _sample(cells: Array) -> Array:
    return cells[:: len(cells) // _MAX_SAMPLES + 1]


def _read_glyphs(tiles: Array) -> list[int]:
    """Return the face that each glyph stands for. Cells that look alike support or refute each other."""
    features = features_of(tiles)
    chances = glyph_chances(features)
    # A second look, from four other places, at doubtful cells and at 5 to 8, which look alike.
    doubtful = (chances.max(axis=1) < _BEYOND_DOUBT) | (chances[:, 5:9].sum(axis=1) > 0.5)
    doubtful &= chances[:, 0] < _MIN_CHANCE
    if doubtful.any():
        shifted = [glyph_chances(features_of(np.roll(tiles[doubtful], shift, (1, 2)))) for shift in _SHIFTS]
        chances[doubtful] = np.mean([chances[doubtful], *shifted], axis=0)
    faces = np.where(_is_blank(tiles, chances), _BLANK, UNSURE)
    marked = np.flatnonzero(faces != _BLANK)
    if len(marked):
        others = _sample(marked)
        likeness = _likeness(features[marked, ..., 0], features[others, ..., 0])
        likeness[marked[:, None] == others] = 0
        twins = likeness > _TWIN_LIKENESS
        own = chances[marked]
        pooled = (own + twins @ chances[others]) / (1 + twins.sum(axis=1, keepdims=True))
        glyphs = pooled.argmax(axis=1)
        same_kind = (glyphs[:, None] == chances[others].argmax(axis=1)) & (marked[:, None] != others)
        best_likeness = (likeness * same_kind).max(axis=1)
        is_supported = best_likeness > _MIN_LIKENESS
        is_sure = pooled.max(axis=1) > np.where(is_supported, _MIN_CHANCE, _MIN_CHANCE_ALONE)
        # Flags differ far more between skins than digits do, and no proof rests on one.
        is_sure |= (glyphs == GLYPHS.index("F")) & twins.any(axis=1) & (pooled[:, 1:9].max(axis=1) < 0.3)
        # A blurred digit is sure if no other digit is in question, and it resembles several clear ones.
        clear_kin = (
            same_kind & (likeness > _KIN_LIKENESS) & (chances[others].max(axis=1) > _BEYOND_DOUBT)
        ).sum(axis=1)
        runner_up, best = np.sort(own[:, 1:9], axis=1)[:, -2:].T
        is_sure |= (clear_kin >= 3) & (best > 0.6) & (runner_up < 0.1)
        is_odd_digit = (same_kind.sum(axis=1) >= 2) & ~is_supported & (glyphs > 0) & (glyphs <= 8)
        is_sure &= (own.argmax(axis=1) == glyphs) & ~is_odd_digit & (pooled[:, 0] < _MAX_CHANCE_BLANK)
        faces[marked[is_sure]] = [_FACES[GLYPHS[glyph]] for glyph in glyphs[is_sure]]
    return list(map(int, faces))


def _is_blank(tiles: Array, chances: Array) -> Array:
    """Return which tiles have no glyph. Smudges that are far fainter than the digits do not count.

    This can be lenient. A number taken for blank touches a covered cell, so it cannot pass for a zero.
    """
    contrast = tiles[:, 6:-6, 6:-6].std(axis=(1, 2)).mean(axis=1)
    digit_chance = chances[:, 1:9].sum(axis=1)
    digits = contrast[digit_chance > _MIN_CHANCE]
    is_faint = contrast < _FAINT * (np.median(digits) if len(digits) else 0)
    is_blank: Array = (chances[:, 0] > 0.5) | (is_faint & (chances[:, 1:10].sum(axis=1) < 0.4))
    return is_blank


def _likeness(edges: Array, other_edges: Array) -> Array:
    """Return the correlation of each pair of glyphs, where they may be up to two pixels out of line."""

    def middle(edges: Array, down: int, right: int) -> Array:
        size = edges.shape[1] - 6
        flat = edges[:, down : down + size, right : right + size].reshape(len(edges), -1)
        flat = flat - flat.mean(axis=1, keepdims=True)
        unit: Array = flat / (np.linalg.norm(flat, axis=1, keepdims=True) + 1e-6)
        return unit

    others = middle(other_edges, 3, 3).T
    best = np.zeros((len(edges), len(other_edges)), np.float32)
    for down, right in np.ndindex(5, 5):
        np.maximum(best, middle(edges, down + 1, right + 1) @ others, out=best)
    return best


def _looks(tiles: Array) -> Array:
    """Return the colours of each tile's corners, which show its background and bevel but not its glyph."""
    outer = [*range(1, _CORNER), *range(-_CORNER, -1)]  # The outermost pixel may be the frame's.
    return tiles[:, outer][:, :, outer].reshape(len(tiles), -1).astype(np.float32)


def _distance(looks: Array, references: list[int]) -> Array:
    """Return how much each cell's look differs from the nearest other reference's, in levels of 255."""
    if not references:
        return np.full(len(looks), np.inf)
    sample = _sample(np.array(references))
    squares = (looks**2).sum(axis=1)
    gaps = squares[:, None] + squares[sample] - 2 * looks @ looks[sample].T
    if len(sample) > 1:
        gaps[sample, np.arange(len(sample))] = np.inf
    distances: Array = np.sqrt(gaps.min(axis=1).clip(0) / looks.shape[1])
    return distances


def _settle_blanks(faces: list[int], looks: Array, board: Board, inner: set[int]) -> None:
    """Decide whether each blank cell is a zero or covered.

    A zero never touches a covered cell, so blank cells that touch are all one or the other. Those that touch
    a flag, or that numbers need for their mines, are covered, and show what covered looks like in this skin.
    """
    numbers = [cell for cell, face in enumerate(faces) if is_open(face)]
    regions = list(_blank_regions(faces, board))
    flags = [cell for cell, face in enumerate(faces) if face == FLAG]
    beside_flags = {other for flag in flags for other in board.neighbours(flag)}
    known = (one for one in regions if one & beside_flags or _is_needed(one, faces, board, inner))
    covered = [cell for region in known for cell in region]
    from_open = _distance(looks, numbers)
    # An unreadable number can join an open area to a covered one. Its zeros then look like the numbers.
    mines = [cell for cell in covered if _is_needed({cell}, faces, board, inner)]
    looks_open = from_open < (0.35 * np.median(from_open[mines + flags]) if mines + flags else 0)
    from_covered = _distance(looks, [cell for cell in covered if not looks_open[cell]] + flags)
    for cell in covered:
        faces[cell] = UNSURE if looks_open[cell] else COVERED
    # How much cells that are known to be covered differ among themselves.
    spread = float(np.quantile(from_covered[covered].clip(0, 255), 0.8)) if len(covered) > 1 else 0
    looks_covered = from_covered < np.minimum(from_open, _MIN_LOOK_GAP + 2 * spread)
    for region in regions:
        cells = [cell for cell in region if faces[cell] == _BLANK]
        if cells:
            face = (
                _face_by_look(from_open[cells], from_covered[cells], looks_covered[cells])
                if numbers
                else COVERED
            )
            for cell in cells:
                faces[cell] = UNSURE if face == 0 and looks_covered[cell] else face
    # With the zeros known, the numbers may turn out to need a region whose look was in doubt.
    for region in regions:
        if (
            all(faces[cell] == UNSURE for cell in region)
            and region.isdisjoint(covered)
            and _is_needed(region, faces, board, inner)
        ):
            for cell in region:
                faces[cell] = COVERED


def _face_by_look(from_open: Array, from_covered: Array, looks_covered: Array) -> int:
    """Return the face of a region's cells, given their distances from open and from covered cells."""
    open_gap = np.quantile(from_open, 0.3)
    covered_gap = np.median(from_covered)
    if covered_gap == np.inf:
        return 0 if open_gap < 2 * _MIN_LOOK_GAP else UNSURE
    if looks_covered.mean() > 0.5:
        return COVERED if open_gap > max(_MIN_LOOK_GAP, 1.5 * covered_gap) else UNSURE
    return 0 if covered_gap > max(_MIN_LOOK_GAP, 1.3 * open_gap) else UNSURE


def _blank_regions(faces: list[int], board: Board) -> Iterator[set[int]]:
    """Yield each group of blank cells that touch."""
    remaining = {cell for cell, face in enumerate(faces) if face == _BLANK}
    while remaining:
        pending = [remaining.pop()]
        region = set(pending)
        while pending:
            touching = remaining.intersection(board.neighbours(pending.pop()))
            remaining -= touching
            region |= touching
            pending += touching
        yield region


def _is_needed(region: set[int], faces: list[int], board: Board, inner: set[int]) -> bool:
    """Return True if some number would have too few covered neighbours without these cells."""
    around = {other for cell in region for other in board.neighbours(cell)}
    return any(
        sum(not is_open(faces[other]) and other not in region for other in board.neighbours(cell))
        < faces[cell]
        for cell in around & inner
        if is_open(faces[cell])
    )
