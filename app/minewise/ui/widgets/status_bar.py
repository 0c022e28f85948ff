"""The line above the board."""

from enum import Enum

from textual.geometry import Region
from textual.reactive import reactive
from textual.strip import Strip

from minewise.ui.widgets.bar import Bar, Span, length

_MAX_WIDTH = 100


class Mood(Enum):
    """The face in the middle of the status bar."""

    CALM = ":)"
    TENSE = ":o"
    WON = "B)"
    LOST = "X("


class StatusBar(Bar):
    """The board's name, the flags left, the face, the clock, and what a click does."""

    PREFIX = "status"
    COMPONENT_CLASSES = {
        f"status--{part}" for part in ("name", "faint", "count", "face", "won", "lost", "on")
    }

    title = reactive("")
    notes = reactive("")
    flags_left = reactive(0)
    seconds = reactive(0)
    mood = reactive(Mood.CALM)
    flag_mode = reactive(False)
    unsaved = reactive(False)
    place = reactive((1, 1))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Paint without Textual's pass for borders and padding. That saves 3% of a click."""
        line = self.render_line(0).crop(crop.x, crop.right)
        for line_filter in self.get_line_filters():
            line = line.apply_filter(line_filter, self.background_colors[1])
        return [line]

    def spans(self, width: int) -> list[Span]:
        minutes, seconds = divmod(self.seconds, 60)
        face = {Mood.WON: "won", Mood.LOST: "lost"}.get(self.mood, "face")
        gap = Span(" " * (2 if width > 50 else 1))
        middle = [
            Span(f" ⚑ {self.flags_left:>3} ", "count", "flag_mode"),
            gap,
            Span(f"  {self.mood.value}  ", face, "restart"),
            gap,
            Span(f" {minutes:>2}:{seconds:02} ", "count", "pause"),
        ]
        margin = max(0, width - _MAX_WIDTH) // 2 + (width > 50)
        side = max(0, (width - length(middle)) // 2 - margin)
        mode = Span(" flag ", "on", "flag_mode") if self.flag_mode else Span(" open ", "count", "flag_mode")
        (row, column), click = self.place, Span("click: ", "faint", "flag_mode")
        name, notes = Span(self.title, "name", "new_game"), Span(f" {self.notes}", "faint")
        name = Span(" not saved ", "lost") if self.unsaved else name
        cut_name = name._replace(text=name.text[: max(0, side - 1)])
        left = _first_fitting(side - 1, [name, notes], [name], [cut_name])
        right = _first_fitting(
            side - 1,
            # Padded to the widest place, so that the form never changes as the cursor moves.
            [Span(f"row {row} col {column}  ".rjust(17), "faint"), click, mode],
            [Span(f"{row},{column}  ".rjust(9), "faint"), click, mode],
            [Span(f"{row},{column} ".rjust(8), "faint"), mode],
            [mode],
        )
        after_left, before_right = Span(" " * (side - length(left))), Span(" " * (side - length(right)))
        return [Span(" " * margin), *left, after_left, *middle, before_right, *right]


def _first_fitting(room: int, *choices: list[Span]) -> list[Span]:
    return next((spans for spans in choices if length(spans) <= room), [])
