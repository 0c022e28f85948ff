"""Drawing what has been proved onto the screenshot that it was read from."""

from __future__ import annotations

import io
from pathlib import PurePath

from PIL import ImageDraw

from minewise.formats.screenshot.reader import Screenshot
from minewise.solver.solution import Solution

_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
_TICK = [[(0.25, 0.52), (0.43, 0.72), (0.76, 0.28)]]
_CROSS = [[(0.3, 0.3), (0.7, 0.7)], [(0.7, 0.3), (0.3, 0.7)]]
_DASH = [[(0.3, 0.5), (0.7, 0.5)]]


def marked_picture(screenshot: Screenshot, solution: Solution, name: str) -> bytes:
    """Return the picture with a green tick on safe cells, a red cross on mines and a dash on unsure cells.

    The extension of `name` chooses the format, which is otherwise PNG.
    """
    picture = screenshot.picture.copy()
    draw = ImageDraw.Draw(picture)
    x, y = screenshot.grid
    position = solution.partial_position
    for places, colour, strokes in (
        (map(solution.view.board.place, solution.safe), "#0a8f3c", _TICK),
        (map(solution.view.board.place, solution.mines), "#d11a2a", _CROSS),
        (map(position.grid.place, position.unsure), "#8a3ffc", _DASH),
    ):
        for row, column in places:
            left = x.start + (column - 1) * x.pitch
            top = y.start + (row - 1) * y.pitch
            disc = left + 0.08 * x.pitch, top + 0.08 * y.pitch, left + 0.92 * x.pitch, top + 0.92 * y.pitch
            draw.ellipse(disc, colour, "white")
            for stroke in strokes:
                points = [(left + across * x.pitch, top + down * y.pitch) for across, down in stroke]
                draw.line(points, "white", max(2, round(x.pitch / 9)), "curve")
    file = io.BytesIO()
    picture.save(file, _FORMATS.get(PurePath(name).suffix.lower(), "PNG"))
    return file.getvalue()
