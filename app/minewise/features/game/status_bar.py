"""The status bar, which sits on top of the board and is as wide as the board."""

from enum import Enum
from typing import NamedTuple

from textual.reactive import reactive

from minewise.display.screen_layout import BANNER_ROWS, NARROW
from minewise.display.sprites import line_art
from minewise.ui.controls import controls_of
from minewise.ui.widgets.span_bar import Span, SpanBar, length

_MIN_WIDTH = 44
"""Over a narrower board the bar overhangs, so that it still has room for the board's name."""

Rows = list[list[Span]]
"""A part of the bar: the spans of each of its rows."""


class _Features(NamedTuple):
    one_line: str
    eyes: str
    mouth: str


class Face(Enum):
    """The face in the middle of the status bar."""

    CALM = _Features("•‿•", "● ●", "╰─╯")
    TENSE = _Features("•o•", "● ●", "o")
    WON = _Features("■‿■", "━■━■━", "╰─╯")
    LOST = _Features("x_x", "x x", "───")


class _Slot:
    """A stretch of a row that holds as many labels as fit."""

    def __init__(self, width: int, ground: str = "") -> None:
        self._width = max(0, width)
        self._ground = ground
        self._spans: list[Span] = []

    def take(self, label: Span) -> bool:
        """Add the label and return True, or return False if there is no room for it."""
        if length([*self._spans, label]) + 1 > self._width:
            return False
        is_plain = self._ground and label.part in ("name", "faint")
        part = f"{self._ground}-{label.part}" if is_plain else label.part
        self._spans += [Span(" ", self._ground), label._replace(part=part)]
        return True

    def aligned_left(self) -> list[Span]:
        return [*self._spans, Span(" " * (self._width - length(self._spans)), self._ground)]

    def aligned_right(self) -> list[Span]:
        return self.aligned_left()[::-1]


class StatusBar(SpanBar):
    """Shows the flags left, the face and the clock, with the board's name and other labels between them."""

    PREFIX = "status"
    CAN_GROW = True
    COMPONENT_CLASSES = {
        f"status--{part}"
        for part in (
            *("name", "faint", "count", "on", "lost", "digits"),
            *(f"{band}{part}" for band in ("band", "won-band") for part in ("", "-name", "-faint")),
            *(f"{mood}-{part}" for mood in ("playing", "won", "lost") for part in ("face", "outline")),
        )
    }

    title = reactive("")
    guessing = reactive("")
    notes = reactive("")
    flags_left = reactive(0)
    seconds = reactive(0)
    mood = reactive(Face.CALM)
    flag_mode = reactive(False)
    unsaved = reactive(False)
    place: reactive[tuple[int, int] | None] = reactive(None)
    """The current cell's row and column, or None to leave them out."""

    def spans_at(self, y: int) -> list[Span]:
        width, height = self.size
        overhang = max(0, _MIN_WIDTH - len(self.board_columns) + 1) // 2
        start = max(0, self.board_columns.start - overhang)
        end = min(width, self.board_columns.stop + overhang)
        if width < NARROW:
            start = 0
            end = width
        counter, face, clock = self._large_parts() if height >= BANNER_ROWS else self._small_parts()
        face_start = (start + end - length(face[0])) // 2
        face_end = face_start + length(face[0])
        band = "won-band" if self.mood is Face.WON else "band"
        lefts = [_Slot(face_start - start - length(row), band) for row in counter]
        rights = [_Slot(end - face_end - length(row), band) for row in clock]
        before = [_Slot(start) for _ in counter]
        after = [_Slot(width - end) for _ in clock]
        has_caption = height > len(face)
        caption = _Slot(end - start if has_caption else 0)
        self._place_labels(caption, lefts, rights, before, after)
        if has_caption and y == 0:
            return [Span(" " * start), *caption.aligned_left()]
        y = min(y - has_caption, len(face) - 1)
        return [
            *before[y].aligned_right(),
            *counter[y],
            *lefts[y].aligned_left(),
            *face[y],
            *rights[y].aligned_right(),
            *clock[y],
            *after[y].aligned_left(),
        ]

    def _place_labels(self, caption: _Slot, *columns: list[_Slot]) -> None:
        """Put each label in the first slot that has room, most important first. Drop those that fit nowhere.

        `caption` is the row above the bar. `columns` are the slots left and right of the face, then those
        left and right of the board.
        """
        # The middle row comes first, and then those below and above it.
        left, right, before, after = ([*slots[1:], slots[0]] for slots in columns)
        name = Span(" not saved ", "lost") if self.unsaved else Span(self.title, "name", "new_game")
        _place([name, name._replace(text=f"{name.text[:5]}…")], [*left, caption, *before, *right])
        anywhere = [*left, caption, *before, *after, *right]
        if self.guessing:
            _place([Span(self.guessing, "faint")], anywhere)
        device = "tap" if controls_of(self).touch else "click"
        mode, part = ("flag", "on") if self.flag_mode else ("open", "faint")
        if self._outcome == "playing":
            _place([Span(text, part, "flag_mode") for text in (f"{device}: {mode}", mode)], right + after)
        elif self._outcome == "won":
            _place([Span("Cleared!", "name")], right)
        if self.notes:
            _place([Span(self.notes, "faint")], anywhere)
        if self.place:
            row, column = self.place
            _place([Span(f"{row},{column}".rjust(7), "faint")], right + after)

    def _small_parts(self) -> tuple[Rows, Rows, Rows]:
        counter = Span(f" ⚑ {self.flags_left:<2} ", "digits", "flag_mode")
        face = Span(f" {self.mood.value.one_line} ", f"{self._outcome}-face", self._face_action)
        clock = Span(f" {self._clock:>4} ", "digits", "pause")
        return [[counter]], [[face]], [[clock]]

    def _large_parts(self) -> tuple[Rows, Rows, Rows]:
        count = line_art(f"{self.flags_left:02}")
        counter = [
            [Span(f" {flag} {line} ", "digits", "flag_mode")] for flag, line in zip(" ⚑ ", count, strict=True)
        ]
        clock = [[Span(f" {line} ", "digits", "pause")] for line in line_art(self._clock)]
        _, eyes, mouth = self.mood.value
        skin = Span("", f"{self._outcome}-face", self._face_action)
        outline = skin._replace(part=f"{self._outcome}-outline")
        face = [
            [outline._replace(text="▄"), skin._replace(text=" " * 5), outline._replace(text="▄")],
            [skin._replace(text=eyes.center(7))],
            [outline._replace(text="▀"), skin._replace(text=mouth.center(5)), outline._replace(text="▀")],
        ]
        return counter, face, clock

    @property
    def _clock(self) -> str:
        minutes, seconds = divmod(self.seconds, 60)
        return f"{minutes}:{seconds:02}"

    @property
    def _outcome(self) -> str:
        return {Face.WON: "won", Face.LOST: "lost"}.get(self.mood, "playing")

    @property
    def _face_action(self) -> str:
        """Return what a click on the face does. A stray tap must not abandon a game, so a tap asks first."""
        return "new_board" if controls_of(self).touch else "restart"


def _place(forms: list[Span], slots: list[_Slot]) -> None:
    """Put the first of a label's forms that fits anywhere in the first slot that has room for it."""
    for form in forms:
        for slot in slots:
            if slot.take(form):
                return
