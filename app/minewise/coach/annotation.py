"""A message from the coach, together with the cells that it highlights."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from minewise.coach.phrase import Phrase

MAX_ANNOTATION_CHARS = 215
"""How many characters fit in three rows under the board at 80 columns, once letters replace coordinates."""


class Highlight(StrEnum):
    """The role of a highlighted cell in an annotation, which decides its colour."""

    AREA = "area"
    CLUE = "clue"
    MINE = "mine"
    SAFE = "safe"
    GUESS = "guess"


@dataclass(frozen=True)
class Annotation:
    """A message for the player, with the cells to highlight while it is shown."""

    content: Phrase | str
    """A plain string is shown as it is. Only the references in a `Phrase` become letters on screen."""
    highlights: dict[int, Highlight] = field(default_factory=dict)
    focus: int | None = None
    """The cell to scroll into view."""
    all_pages: Phrase = field(default_factory=Phrase)
    """The longer explanation that this is one page of, so that a cell has the same letter on every page."""
    ranked: bool = False
    """True if the cells are named from best to worst, and should get their letters in that order."""

    @property
    def phrase(self) -> Phrase:
        """The content as a sequence of parts."""
        return Phrase.of(self.content)

    @property
    def text(self) -> str:
        """The content as plain text, with coordinates."""
        return self.phrase.plain
