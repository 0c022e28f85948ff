"""Turning all that is drawn into ASCII, Textual's own borders and scrollbars included."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from minewise.display.ascii import SPELLING


class AsciiFilter(LineFilter):
    """Replaces every character that is not ASCII with one that is."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else Segment(segment.text.translate(SPELLING), segment.style)
            for segment in segments
        ]
