"""What the coach says, with the cells that it points at."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

MAX_REMARK_CHARS = 215
"""The characters that fit in three rows under the board at 80 columns, where letters stand for places."""


class Highlight(StrEnum):
    """The part that a lit cell plays in a remark."""

    AREA = "area"
    CLUE = "clue"
    MINE = "mine"
    SAFE = "safe"
    GUESS = "guess"


@dataclass(frozen=True)
class Annotation:
    """A text for the player, with the cells that it points at."""

    text: str
    highlights: dict[int, Highlight] = field(default_factory=dict)
    focus: int | None = None
    """The cell that should be in view."""
    whole: str = ""
    """The longer text that this is a page of. A cell keeps its letter through all the pages."""
    ranked: bool = False
    """Whether it names its cells from the best down, so that their letters should follow it."""
