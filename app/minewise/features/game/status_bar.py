"""The line above the board."""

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
    """The board's name, the flags left, the face, the clock, and what a click does."""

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
        minutes, seconds = divmod(self.seconds, 60)
        face = {Face.WON: "won", Face.LOST: "lost"}.get(self.mood, "face")
        touch = controls_of(self).touch
        narrow = width < NARROW
        gap, pad = (Span(""), "") if narrow else (Span("  "), " ")
        middle = [
            Span(f" ⚑{pad}{self.flags_left:>{2 + len(pad)}} ", "count", "flag_mode"),
            gap,
            # A stray tap must not give up a game, so for a finger the face asks first.
            Span(f" {pad}{self.mood.value}{pad} ", face, "new_board" if touch else "restart"),
            gap,
            Span(f" {minutes:>{1 + len(pad)}}:{seconds:02} ", "count", "pause"),
        ]
        mode = Span(" flag ", "on", "flag_mode") if self.flag_mode else Span(" open ", "count", "flag_mode")
        free = width - length(middle)
        before = max(self.centre - length(middle) // 2, _NAME_WIDTH)
        before = max(0, min(before, free - length([mode]) - 1))
        margin = 0 if narrow else max(1, before + length(middle) // 2 - _MAX_WIDTH // 2 + 1)
        end_margin = 0 if narrow else max(1, width - margin - _MAX_WIDTH) if margin > 1 else 1
        left = self._name_spans(before - margin - 1, narrow=narrow)
        (row, column) = self.place
        click = Span("tap: " if touch else "click: ", "faint", "flag_mode")
        after = free - before - end_margin
        right = _first_fitting(
            after - 1,
            # Padded to the widest place, so that the form never changes as the cursor moves.
            [Span(f"row {row} col {column}  ".rjust(17), "faint"), click, mode],
            [Span(f"{row},{column}  ".rjust(9), "faint"), click, mode],
            [Span(f"{row},{column} ".rjust(8), "faint"), mode],
            [mode],
        )
        after_left = Span(" " * (before - margin - length(left)))
        before_right = Span(" " * (after - length(right)))
        return [Span(" " * margin), *left, after_left, *middle, before_right, *right]

    def _name_spans(self, room: int, *, narrow: bool) -> list[Span]:
        """The board's name and the notes. Where both do not fit, the mode is the last to go."""
        name = Span(" not saved ", "lost") if self.unsaved else Span(self.title, "name", "new_game")
        notes = [note for note in (self.guessing, self.notes) if note]
        choices = [[name, Span(" " + " · ".join(notes), "faint")]]
        if notes and (narrow or self.guessing) and not self.unsaved:
            choices += [[name._replace(text=text)] for text in (" · ".join(notes), notes[0])]
        return _first_fitting(room, *choices, [name], [name._replace(text=f"{name.text[: room - 1]}…")])


def _first_fitting(room: int, *choices: list[Span]) -> list[Span]:
    return next((spans for spans in choices if length(spans) <= room), [])
