"""The status bar above the board."""

from enum import Enum

from textual.reactive import reactive

from minewise.display.screen_layout import NARROW
from minewise.ui.controls import controls_of
from minewise.ui.widgets.span_bar import Span, SpanBar, length

_MAX_WIDTH = 100
_NAME_WIDTH = 24


class Face(Enum):
    """The face in the middle of the status bar."""

    CALM = ":)"
    TENSE = ":o"
    WON = "B)"
    LOST = "X("


class StatusBar(SpanBar):
    """Shows the board's name, the flags left, the face, the clock, the current cell and the click mode."""

    PREFIX = "status"
    COMPONENT_CLASSES = {
        f"status--{part}" for part in ("name", "faint", "count", "face", "won", "lost", "on")
    }

    title = reactive("")
    guessing = reactive("")
    notes = reactive("")
    flags_left = reactive(0)
    seconds = reactive(0)
    mood = reactive(Face.CALM)
    flag_mode = reactive(False)
    unsaved = reactive(False)
    place = reactive((1, 1))

    def spans(self, width: int) -> list[Span]:
        """Return the bar's contents for the given width, shortening or dropping what does not fit."""
        minutes, seconds = divmod(self.seconds, 60)
        face = {Face.WON: "won", Face.LOST: "lost"}.get(self.mood, "face")
        touch = controls_of(self).touch
        narrow = width < NARROW
        gap = Span("" if narrow else "  ")
        pad = "" if narrow else " "
        middle = [
            Span(f" ⚑{pad}{self.flags_left:>{2 + len(pad)}} ", "count", "flag_mode"),
            gap,
            # A stray tap must not abandon a game, so on a touch screen the face asks for confirmation.
            Span(f" {pad}{self.mood.value}{pad} ", face, "new_board" if touch else "restart"),
            gap,
            Span(f" {minutes:>{1 + len(pad)}}:{seconds:02} ", "count", "pause"),
        ]
        mode = Span(" flag ", "on", "flag_mode") if self.flag_mode else Span(" open ", "count", "flag_mode")
        free = width - length(middle)
        before = max(self.centre - length(middle) // 2, _NAME_WIDTH)
        before = max(0, min(before, free - length([mode]) - 1))
        if narrow:
            margin = 0
            end_margin = 0
        else:
            margin = max(1, before + length(middle) // 2 - _MAX_WIDTH // 2 + 1)
            end_margin = max(1, width - margin - _MAX_WIDTH) if margin > 1 else 1
        left = self._name_spans(before - margin - 1, narrow=narrow)
        row, column = self.place
        click = Span("tap: " if touch else "click: ", "faint", "flag_mode")
        after = free - before - end_margin
        right = _first_fitting(
            after - 1,
            # Each form is padded to its widest value, so that the choice does not change as the cursor moves.
            [Span(f"row {row} col {column}  ".rjust(17), "faint"), click, mode],
            [Span(f"{row},{column}  ".rjust(9), "faint"), click, mode],
            [Span(f"{row},{column} ".rjust(8), "faint"), mode],
            [mode],
        )
        after_left = Span(" " * (before - margin - length(left)))
        before_right = Span(" " * (after - length(right)))
        return [Span(" " * margin), *left, after_left, *middle, before_right, *right]

    def _name_spans(self, room: int, *, narrow: bool) -> list[Span]:
        """Return as much of the board's name and the notes as fits in `room` columns.

        If both do not fit, the guessing rule is kept in preference to the name. So are the other notes on a
        narrow screen.
        """
        name = Span(" not saved ", "lost") if self.unsaved else Span(self.title, "name", "new_game")
        notes = [note for note in (self.guessing, self.notes) if note]
        choices = [[name, Span(" " + " · ".join(notes), "faint")]]
        if notes and (narrow or self.guessing) and not self.unsaved:
            choices += [[name._replace(text=text)] for text in (" · ".join(notes), notes[0])]
        return _first_fitting(room, *choices, [name], [name._replace(text=f"{name.text[: room - 1]}…")])


def _first_fitting(room: int, *choices: list[Span]) -> list[Span]:
    """Return the first choice that fits in `room` columns, or no spans if none does."""
    return next((spans for spans in choices if length(spans) <= room), [])
