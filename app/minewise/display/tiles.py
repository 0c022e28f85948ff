"""Painting a cell: converting its appearance to lines of Rich segments."""

from bisect import bisect
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Self

from rich.segment import Segment
from rich.style import Style

from minewise.display.screen_layout import SMALLEST, Extent
from minewise.engine.view import COVERED, FLAG, HIT, MINE, QUESTION, UNSEEN, WRONG_FLAG, is_open

START = "start"
"""The highlight of the marked start cell. The grid sets this one, and the coach sets the others."""
SAFE_IF_WALLS = "safe-if-walls"
MINE_IF_WALLS = "mine-if-walls"
_HIGHLIGHT_PARTS = {START: "safe", SAFE_IF_WALLS: "guess", MINE_IF_WALLS: "guess"}

_SHADE_ENDS = (10, 20, 35, 60)
"""The percentages at which the odds change to the next shade."""
PARTS = (
    *(f"number-{number}" for number in range(1, 9)),
    *(f"odds-{shade}" for shade in range(len(_SHADE_ENDS) + 1)),
    *("open", "covered", "alternate", "hovered", "cursor", "flag", "shown-mine", "hit", "wrong-flag"),
    *("area", "open-area", "clue", "safe", "mine", "guess", "named", "ruler", "named-ruler"),
)
"""The names of the styles that a tile can use. The stylesheets define them."""

_FACE_PARTS = {MINE: "shown-mine", HIT: "hit", WRONG_FLAG: "wrong-flag"} | {
    n: f"number-{n}" for n in range(1, 9)
}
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
_LARGE_MINE = (" ▗▟▖ ", "━███━", " ▝▜▘ ")

Lines = list[list[Segment]]
"""A painted tile: the segments of each of its lines."""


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
        return cls(bisect(_SHADE_ENDS, percent), text if on_frontier else "")


class CellAppearance(NamedTuple):
    """Everything that determines how a cell is painted."""

    face: int
    pressed: bool = False
    hovered: bool = False
    cursor: bool = False
    highlight: str = ""
    letter: str = ""
    odds: Risk | None = None
    alternate: bool = False
    """Whether the cell has the second of the two chequerboard tones."""


class Tiles(dict[CellAppearance, Lines]):
    """A cache of the lines for each cell appearance, which paints a tile when it is first requested.

    A tile never extends into a neighbour's characters, even to centre its digit, because a click there would
    hit the wrong cell. `monochrome` is for terminals without colour and for ASCII mode, where the characters
    alone must distinguish every state.
    """

    def __init__(
        self, style_of: Callable[[str], Style], page: Style, tile: Extent, *, monochrome: bool
    ) -> None:
        self._style_of = cache(style_of)
        self._page = page
        self._tile = tile
        self._monochrome = monochrome
        self.margin = page + self._style_of("ruler")
        self.named_ruler = page + self._style_of("named-ruler")

    def __missing__(self, cell: CellAppearance) -> Lines:
        shown = cell
        if cell.odds and cell.odds.proved and not (cell.highlight or is_open(cell.face)):
            agrees = (cell.face, cell.odds.proved) == (FLAG, "mine")
            if not agrees:
                shown = cell._replace(highlight=cell.odds.proved)
        if cell.hovered and (self._monochrome or shown.highlight):
            # Keys act on the hovered cell. A tint would be invisible here, so draw the cursor instead.
            shown = shown._replace(cursor=True)
        paint = self._paint_small if self._tile == SMALLEST else self._paint_large
        lines = paint(shown, self._style(shown))
        self[cell] = lines
        return lines

    def _style(self, cell: CellAppearance) -> Style:
        part = self._style_of
        face = cell.face
        highlight = cell.highlight
        if face in (COVERED, FLAG, QUESTION) and not cell.pressed:
            style = part("covered")
            if cell.hovered:
                style += part("hovered")
            elif cell.odds and face != FLAG:
                style += part(f"odds-{cell.odds.shade}")
            elif cell.alternate and (self._tile == SMALLEST or self._monochrome):
                style += part("alternate")
            if face == FLAG:
                style += part("flag")
        elif face == UNSEEN:
            style = self._page + part("ruler")
        else:
            style = part("open") + part(_FACE_PARTS.get(face, "open"))
            if cell.hovered and is_open(face):
                style += part("open-area")
        if face == HIT:
            return style + part("cursor") if cell.cursor and self._monochrome else style
        if highlight == "area":
            style += part("open-area" if is_open(face) else "area")
        elif highlight:
            style += part(_HIGHLIGHT_PARTS.get(highlight, highlight))
        if cell.cursor and (self._monochrome or highlight in ("", "area")):
            style += part("cursor")
        return style

    def _glyph(self, cell: CellAppearance) -> str:
        """Return the main character of a tile."""
        face = cell.face
        monochrome = self._monochrome
        if face == 0:
            return "·" if monochrome or cell.cursor else " "
        if is_open(face):
            return str(face)
        if cell.pressed:
            return "_" if monochrome else " "
        if face != COVERED:
            return _GLYPHS[face]
        if cell.letter or cell.highlight in _HIGHLIGHT_GLYPHS:
            return cell.letter or _HIGHLIGHT_GLYPHS[cell.highlight]
        if cell.odds and monochrome:
            return "░▒▒▓▓"[cell.odds.shade]
        return "■" if monochrome else " "

    def _mark(self, cell: CellAppearance, glyph: str) -> str:
        """Return the character to the right of the glyph, or "" if there is none."""
        if cell.letter and cell.face != COVERED:
            return cell.letter
        if cell.face == HIT:
            return "!"
        if cell.highlight in (SAFE_IF_WALLS, MINE_IF_WALLS):
            return "?"
        if self._monochrome and glyph != _HIGHLIGHT_GLYPHS.get(cell.highlight):
            return _MONOCHROME_MARKERS.get(cell.highlight, "")
        return "^" if self._monochrome and (cell.face, cell.highlight) == (MINE, "mine") else ""

    def _odds_text(self, cell: CellAppearance) -> str:
        """Return the percentage to print on a tile, or "" if it has none or shows something else."""
        plain = cell.face == COVERED and not (
            cell.pressed or cell.letter or cell.highlight in _HIGHLIGHT_GLYPHS
        )
        return cell.odds.text if cell.odds and plain else ""

    def _paint_small(self, cell: CellAppearance, style: Style) -> Lines:
        glyph = self._glyph(cell)
        mark = self._mark(cell, glyph)
        if (
            cell.cursor
            and cell.face != HIT
            and mark != "?"
            and (self._monochrome or (cell.highlight and not mark))
        ):
            mark = "◂"
        if self._monochrome or mark or is_open(cell.face) or cell.pressed or cell.face == UNSEEN:
            return [[Segment(glyph + (mark or " "), style)]]
        if text := self._odds_text(cell).strip("%~"):
            # Emphasise alternate cells, or a row of percentages would read as one long number.
            return [[Segment(text.rjust(2), style + Style(underline=cell.alternate, bold=cell.alternate))]]
        # An underline and a thin block draw the gaps between covered tiles.
        gaps = style + Style(color=self._page.bgcolor, underline=True, bold=False)
        return [[Segment(" ▕", gaps)] if glyph == " " else [Segment(glyph, style), Segment("▕", gaps)]]

    def _label(self, cell: CellAppearance) -> str:
        """Return the three characters in the middle of a large tile."""
        glyph = self._glyph(cell)
        mark = self._mark(cell, glyph)
        if (text := self._odds_text(cell)) and not (cell.cursor and self._monochrome):
            return text.rjust(3)
        if cell.cursor and (self._monochrome or cell.highlight or cell.face == HIT):
            keeps_mark = mark == "?" or (mark != "" and mark == cell.letter)
            return f"[{glyph}{mark if keeps_mark else ']'}"
        if cell.face == HIT and not self._monochrome:
            return f"▸{glyph}{cell.letter or '◂'}"
        if glyph == "✹" and not (mark or self._monochrome):
            return "-✹-"
        return f" {glyph}{mark or ' '}"

    def _paint_large(self, cell: CellAppearance, style: Style) -> Lines:
        width = self._tile.width - 1
        page = self._page
        gap = Segment(" ", page)
        middle = [Segment(self._label(cell).center(width), style), gap]
        if self._monochrome:
            blank = [Segment(" " * (width + 1), page)]
            return [blank, middle, blank][: self._tile.height]
        # Block characters leave a gap above and below, to match the one at the side.
        edge = page + Style.from_color(style.bgcolor)
        if self._tile.height == 2:
            return [[Segment("▂" * width + " ", edge)], middle]
        if cell.face == MINE and not (cell.highlight or cell.cursor):
            return [[Segment(line + " ", page + Style.from_color(style.color))] for line in _LARGE_MINE]
        foot = Style.from_color(page.bgcolor, style.bgcolor)
        return [[Segment("▆" * width + " ", edge)], middle, [Segment("▂" * width, foot), gap]]
