"""What a cell shows, whatever the size of its tile: its state, and the characters that stand for it."""

from bisect import bisect
from enum import StrEnum
from typing import NamedTuple, Self

from minewise.engine.view import COVERED, FLAG, HIT, MINE, QUESTION, UNSEEN, WRONG_FLAG, is_open

START = "start"
"""The highlight of the marked start cell. The grid sets this one, and the coach sets the others."""
SAFE_IF_WALLS = "safe-if-walls"
MINE_IF_WALLS = "mine-if-walls"

SHADE_ENDS = (10, 20, 35, 60)
"""The percentages at which the odds change to the next shade."""
_MONOCHROME_SHADES = "░▒▒▓▓"
SHADE_KEY = (f"░ under {SHADE_ENDS[0]}%", f"▒ under {SHADE_ENDS[2]}%", "▓ more")
"""What the shades stand for where there is neither colour nor room for a percentage."""

_GLYPHS = {FLAG: "⚑", QUESTION: "?", MINE: "✹", HIT: "✹", WRONG_FLAG: "✗", UNSEEN: "?"}
_HIGHLIGHT_GLYPHS = {
    "safe": "✓",
    "mine": "✹",
    "guess": "?",
    START: "◎",
    SAFE_IF_WALLS: "✓",
    MINE_IF_WALLS: "✹",
}
_MONOCHROME_MARKERS = {"area": "'", "clue": "!", "safe": "✓", "mine": "^", "guess": "?"}


class Risk(NamedTuple):
    """The probability that a cell is a mine, in the form in which a tile shows it."""

    shade: int
    text: str = ""
    """The percentage to print, or "" to show only the shade."""
    proved: str = ""
    """The highlight "safe" or "mine" if the cell is certain, or else ""."""

    @classmethod
    def of(cls, chance: float | None, on_frontier: bool, *, exact: bool) -> Self | None:
        """Return the risk to show for a probability, or None if that is unknown.

        Only frontier cells get a percentage. All other cells share one value, which the legend gives.
        """
        if chance is None:
            return None
        if chance in (0, 1):
            return cls(0, proved="mine" if chance else "safe")
        percent = min(99, max(1, round(100 * chance)))
        text = f"{percent}%" if exact else f"~{percent}"
        return cls(bisect(SHADE_ENDS, percent), text if on_frontier else "")


class Tone(StrEnum):
    """A change of a cell's colours that comes from the state of the game around it."""

    PLAIN = ""
    FADED = "faded"
    """A number that has all its flags and nothing left to open."""
    WON = "won"
    GLEAMING = "gleaming"
    """On the crest of the wave that crosses a board when it is won."""


class CellAppearance(NamedTuple):
    """Everything that determines how a cell is painted."""

    face: int
    pressed: bool = False
    hovered: bool = False
    cursor: bool = False
    highlight: str = ""
    letter: str = ""
    odds: Risk | None = None
    tone: Tone = Tone.PLAIN
    alternate: bool = False
    """Whether the cell has the second of the two chequerboard tones."""

    @property
    def is_raised(self) -> bool:
        """Return True if the cell looks like a button that can be pressed."""
        return self.face in (COVERED, FLAG, QUESTION) and not self.pressed

    @property
    def percentage(self) -> str:
        """Return the odds to print on the tile, or "" if it has none or shows something else."""
        is_free = self.face == COVERED and not (
            self.pressed or self.letter or self.highlight in _HIGHLIGHT_GLYPHS
        )
        return self.odds.text if self.odds and is_free else ""

    def resolved(self, *, monochrome: bool) -> Self:
        """Return the appearance with certain odds as a highlight, and an invisible hover as the cursor."""
        shown = self
        if self.odds and self.odds.proved and not (self.highlight or is_open(self.face)):
            is_rightly_flagged = self.face == FLAG and self.odds.proved == "mine"
            if not is_rightly_flagged:
                shown = shown._replace(highlight=self.odds.proved)
        if self.hovered and (monochrome or shown.highlight):
            shown = shown._replace(cursor=True)
        return shown

    def glyph(self, *, monochrome: bool) -> str:
        """Return the main character of the tile."""
        if self.face == 0:
            return "·" if monochrome else " "
        if is_open(self.face):
            return str(self.face)
        if self.pressed:
            return "_" if monochrome else " "
        if self.face != COVERED:
            return _GLYPHS[self.face]
        if self.letter or self.highlight in _HIGHLIGHT_GLYPHS:
            return self.letter or _HIGHLIGHT_GLYPHS[self.highlight]
        if self.odds and monochrome:
            return _MONOCHROME_SHADES[self.odds.shade]
        return "■" if monochrome else " "

    def mark(self, *, monochrome: bool) -> str:
        """Return the character to the right of the glyph, or "" if there is none."""
        if self.letter and self.face != COVERED:
            return self.letter
        if self.face == HIT:
            return "!"
        if self.highlight in (SAFE_IF_WALLS, MINE_IF_WALLS):
            return "?"
        if not monochrome:
            return ""
        if self.face == MINE or self.glyph(monochrome=True) != _HIGHLIGHT_GLYPHS.get(self.highlight):
            return _MONOCHROME_MARKERS.get(self.highlight, "")
        return ""
