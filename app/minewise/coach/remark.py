"""What the coach says, with the cells that it points at."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

LONGEST = 215
"""The characters that fit in three rows under the board at 80 columns."""


class Light(StrEnum):
    AREA = "area"
    CLUE = "clue"
    MINE = "mine"
    SAFE = "safe"
    GUESS = "guess"


@dataclass(frozen=True)
class Remark:
    text: str
    lights: dict[int, Light] = field(default_factory=dict)
    focus: int | None = None
    """The cell that should be in view."""
