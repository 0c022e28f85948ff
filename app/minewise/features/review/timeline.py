"""The review's timeline: a clickable bar that spans the whole game, coloured by the grade of each move."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.message import Message
from textual.reactive import reactive

from minewise.coach.grading import Grade
from minewise.display.screen_layout import NARROW
from minewise.ui.widgets.span_bar import Span, SpanBar

# Each grade has a symbol, for terminals without colour. If several moves fall in one column, the one whose
# grade comes last here is shown.
_MARKS = {
    Grade.FIRST: "━",
    Grade.SAFE: "━",
    Grade.UNKNOWN: "~",
    Grade.FORCED: "=",
    Grade.RISKY: "?",
    Grade.NEEDLESS: "!",
    Grade.BLUNDER: "✗",
}
_MAX_WIDTH = 160


class Timeline(SpanBar):
    """A track with a symbol for each move's grade, followed by the clock."""

    PREFIX = "timeline"
    COMPONENT_CLASSES = {f"timeline--{part}" for part in (*Grade, "now", "clock")}

    grades: reactive[dict[int, Grade]] = reactive(dict)
    """The grade of each move, keyed by the index of its event."""
    now = reactive(0.0)
    """The current position along the track, from 0 to 1."""
    clock = reactive("")
    short_clock = ""
    """The text that replaces `clock` on a narrow screen."""

    @dataclass
    class Jumped(Message):
        """Posted when the track is clicked, with the index of the event to jump to."""

        index: int

    def __init__(self, shares: Sequence[float]) -> None:
        """`shares` gives the position of each event along the track, from 0 to 1."""
        super().__init__()
        self.shares = shares
        self._track: list[Span] = []

    def show(self, index: int, clock_ms: float, length_ms: int, speed: float, flags_left: int) -> None:
        """Move the position marker to the event at `index`, and update the clock."""
        total = f"{length_ms / 1000:.2f}"
        self.short_clock = f"{clock_ms / 1000:{len(total) - 1}.1f} s x{speed:g}"
        self.clock = f"⚑ {flags_left:<3} {clock_ms / 1000:{len(total)}.2f}/{total} s x{speed:<4g}"
        self.now = self.shares[index] if index < len(self.shares) else 1.0

    def watch_grades(self) -> None:
        self._track = []

    def spans(self, width: int) -> list[Span]:
        margin = max(0, width - _MAX_WIDTH) // 2 + 1
        clock = self.short_clock if width < NARROW else self.clock
        columns = max(1, width - 2 * margin - len(clock) - 1)
        if len(self._track) != columns:
            self._track = self._build_track(columns)
        track = list(self._track)
        column = round(self.now * (columns - 1))
        current = track[column]
        symbol = "•" if current.text in "─━" else current.text
        track[column] = current._replace(text=symbol, part="now")
        return [Span(" " * margin), *track, Span(f" {clock}", "clock")]

    def _build_track(self, columns: int) -> list[Span]:
        """Return one span for each column.

        A click on a column jumps to its worst move. If it has no graded move, the click jumps to the first
        event in or after that column.
        """
        severity = list(_MARKS).index
        worst_move: dict[int, int] = {}
        first_event: dict[int, int] = {}
        for index, share in enumerate(self.shares):
            column = round(share * (columns - 1))
            first_event.setdefault(column, index)
            if index not in self.grades:
                continue
            worst = worst_move.get(column)
            if worst is None or severity(self.grades[index]) > severity(self.grades[worst]):
                worst_move[column] = index
        track = []
        next_event = len(self.shares)
        for column in reversed(range(columns)):
            next_event = first_event.get(column, next_event)
            if column in worst_move:
                grade = self.grades[worst_move[column]]
                track.append(Span(_MARKS[grade], grade, str(worst_move[column])))
            else:
                track.append(Span("─", "", str(next_event)))
        return track[::-1]

    def activate(self, action: str) -> None:
        self.post_message(self.Jumped(int(action)))
