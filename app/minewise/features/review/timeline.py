"""A game from start to end, coloured by grade."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.message import Message
from textual.reactive import reactive

from minewise.coach.grading import Grade
from minewise.display.screen_layout import NARROW
from minewise.ui.widgets.span_bar import Span, SpanBar

# Where moves share a column, the later grade in this list shows. Each has a mark, for screens without colour.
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
    """A track with a mark for each move's grade, and the clock."""

    PREFIX = "timeline"
    COMPONENT_CLASSES = {f"timeline--{part}" for part in (*Grade, "now", "clock")}

    grades: reactive[dict[int, Grade]] = reactive(dict)
    """By the index of the event."""
    now = reactive(0.0)
    clock = reactive("")
    short_clock = ""

    @dataclass
    class Jumped(Message):
        """The track was clicked at an event."""

        index: int

    def __init__(self, shares: Sequence[float]) -> None:
        """`shares` says how far along the line each event lies, from 0 to 1."""
        super().__init__()
        self.shares = shares
        self._track: list[Span] = []

    def show(self, index: int, clock_ms: float, length_ms: int, speed: float, flags_left: int) -> None:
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
            self._track = self._lay_track(columns)
        track = list(self._track)
        at = round(self.now * (columns - 1))
        track[at] = track[at]._replace(text="•" if track[at].text in "─━" else track[at].text, part="now")
        return [Span(" " * margin), *track, Span(f" {clock}", "clock")]

    def _lay_track(self, columns: int) -> list[Span]:
        rank = list(_MARKS).index
        worst: dict[int, int] = {}
        first: dict[int, int] = {}
        for index, share in enumerate(self.shares):
            column = round(share * (columns - 1))
            first.setdefault(column, index)
            if index in self.grades and (
                column not in worst or rank(self.grades[index]) > rank(self.grades[worst[column]])
            ):
                worst[column] = index
        track = []
        target = len(self.shares)
        for column in reversed(range(columns)):
            target = first.get(column, target)
            if column in worst:
                grade = self.grades[worst[column]]
                track.append(Span(_MARKS[grade], grade, str(worst[column])))
            else:
                track.append(Span("─", "", str(target)))
        return track[::-1]

    def activate(self, action: str) -> None:
        self.post_message(self.Jumped(int(action)))
