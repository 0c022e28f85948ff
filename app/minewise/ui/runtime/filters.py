"""Line filters, which apply to everything drawn, including Textual's borders and scrollbars."""

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from minewise.display.ascii import ASCII_TABLE

_NOT_BOLD = Style(bold=False)


class AsciiFilter(LineFilter):
    """Replaces every character that is not ASCII with one that is."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else Segment(segment.text.translate(ASCII_TABLE), segment.style)
            for segment in segments
        ]


class NoBoldFilter(LineFilter):
    """Removes bold. With 16 colours, terminals draw bold in a brighter colour, which may not be legible."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return list(Segment.apply_style(segments, post_style=_NOT_BOLD))
