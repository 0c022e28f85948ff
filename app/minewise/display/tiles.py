"""Painting a cell: from its look to lines of segments."""

from bisect import bisect
from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Self

from rich.segment import Segment
from rich.style import Style

from minewise.display.screen_layout import SMALLEST, Extent
from minewise.engine.view import COVERED, FLAG, HIT, MINE, QUESTION, UNSEEN, WRONG_FLAG, is_open

START = "start"
"""A highlight of the grid's own. The others are the coach's."""
SAFE_IF_WALLS = "safe-if-walls"
MINE_IF_WALLS = "mine-if-walls"
_PART_OF = {START: "safe", SAFE_IF_WALLS: "guess", MINE_IF_WALLS: "guess"}

_SHADE_ENDS = (10, 20, 35, 60)
"""The percentages at which the odds go over to the next shade."""
PARTS = (
    *(f"number-{number}" for number in range(1, 9)),
    *(f"odds-{shade}" for shade in range(len(_SHADE_ENDS) + 1)),
    *("open", "covered", "alternate", "hovered", "cursor", "flag", "shown-mine", "hit", "wrong-flag"),
    *("area", "open-area", "clue", "safe", "mine", "guess", "named", "ruler", "named-ruler"),
)

_FACE_PARTS = {MINE: "shown-mine", HIT: "hit", WRONG_FLAG: "wrong-flag"} | {
    n: f"number-{n}" for n in range(1, 9)
}
_GLYPHS = {FLAG: "⚑", QUESTION: "?", MINE: "✹", HIT: "✹", WRONG_FLAG: "✗", UNSEEN: "?"}
_LIT_GLYPHS = {"safe": "✓", "mine": "✹", "guess": "?", START: "◎", SAFE_IF_WALLS: "✓", MINE_IF_WALLS: "✹"}
_MONOCHROME_MARKERS = {"area": "'", "clue": "!", "safe": "✓", "mine": "^", "guess": "?"}
_LARGE_MINE = (" ▗▟▖ ", "━███━", " ▝▜▘ ")

Lines = list[list[Segment]]
"""The app's line filters: for no colour, or for ASCII."""


class Risk(NamedTuple):
    """A chance of a mine as a tile shows it."""

    shade: int
    figure: str = ""
    proved: str = ""
    """The highlight of a cell that is certain."""

    @classmethod
    def of(cls, chance: float | None, on_frontier: bool, *, exact: bool) -> Self | None:
        """Only the frontier has figures: all other cells share one, which the legend gives."""
        if chance is None:
            return None
        if chance in (0, 1):
            return cls(0, proved="mine" if chance else "safe")
        percent = min(99, max(1, round(100 * chance)))
        figure = f"{percent}%" if exact else f"~{percent}"
        return cls(bisect(_SHADE_ENDS, percent), figure if on_frontier else "")


class CellAppearance(NamedTuple):
    """All that decides how a cell is painted."""

    face: int
    pressed: bool = False
    hovered: bool = False
    cursor: bool = False
    highlight: str = ""
    letter: str = ""
    odds: Risk | None = None
    alternate: bool = False


class Tiles(dict[CellAppearance, Lines]):
    """The lines for each look, painted when first asked for.

    A tile never reaches into a neighbour's characters, even to centre its digit: a click there would miss.
    `monochrome` is for no colour and for ASCII: characters alone must then tell every state apart.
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

    def __missing__(self, look: CellAppearance) -> Lines:
        shown = look
        if look.odds and look.odds.proved and not (look.highlight or is_open(look.face)):
            agrees = (look.face, look.odds.proved) == (FLAG, "mine")
            shown = look if agrees else look._replace(highlight=look.odds.proved)
        if look.hovered and (self._monochrome or shown.highlight):
            shown = shown._replace(cursor=True)  # Keys act on this cell, and a tint cannot show that here.
        paint = self._small if self._tile == SMALLEST else self._large
        self[look] = lines = paint(shown, self._style(shown))
        return lines

    def _style(self, look: CellAppearance) -> Style:
        part = self._style_of
        face = look.face
        highlight = look.highlight
        if face in (COVERED, FLAG, QUESTION) and not look.pressed:
            style = part("covered")
            if look.hovered:
                style += part("hovered")
            elif look.odds and face != FLAG:
                style += part(f"odds-{look.odds.shade}")
            elif look.alternate and (self._tile == SMALLEST or self._monochrome):
                style += part("alternate")
            if face == FLAG:
                style += part("flag")
        elif face == UNSEEN:
            style = self._page + part("ruler")
        else:
            style = part("open") + part(_FACE_PARTS.get(face, "open"))
            if look.hovered and is_open(face):
                style += part("open-area")
        if face == HIT:
            return style + part("cursor") if look.cursor and self._monochrome else style
        if highlight == "area":
            style += part("open-area" if is_open(face) else "area")
        elif highlight:
            style += part(_PART_OF.get(highlight, highlight))
        if look.cursor and (self._monochrome or highlight in ("", "area")):
            style += part("cursor")
        return style

    def _glyph(self, look: CellAppearance) -> str:
        face = look.face
        monochrome = self._monochrome
        if is_open(face):
            return str(face) if face else "·" if monochrome or look.cursor else " "
        if look.pressed:
            return "_" if monochrome else " "
        if face != COVERED:
            return _GLYPHS[face]
        if look.letter or look.highlight in _LIT_GLYPHS:
            return look.letter or _LIT_GLYPHS[look.highlight]
        if look.odds and monochrome:
            return "░▒▒▓▓"[look.odds.shade]
        return "■" if monochrome else " "

    def _mark(self, look: CellAppearance, glyph: str) -> str:
        """What stands to the right of the glyph, if anything."""
        if look.letter and look.face != COVERED:
            return look.letter
        if look.face == HIT:
            return "!"
        if look.highlight in (SAFE_IF_WALLS, MINE_IF_WALLS):
            return "?"
        if self._monochrome and glyph != _LIT_GLYPHS.get(look.highlight):
            return _MONOCHROME_MARKERS.get(look.highlight, "")
        return "^" if self._monochrome and (look.face, look.highlight) == (MINE, "mine") else ""

    def _figure(self, look: CellAppearance) -> str:
        plain = look.face == COVERED and not (look.pressed or look.letter or look.highlight in _LIT_GLYPHS)
        return look.odds.figure if look.odds and plain else ""

    def _small(self, look: CellAppearance, style: Style) -> Lines:
        glyph = self._glyph(look)
        mark = self._mark(look, glyph)
        if (
            look.cursor
            and look.face != HIT
            and mark != "?"
            and (self._monochrome or (look.highlight and not mark))
        ):
            mark = "◂"
        if self._monochrome or mark or is_open(look.face) or look.pressed or look.face == UNSEEN:
            return [[Segment(glyph + (mark or " "), style)]]
        if figure := self._figure(look).strip("%~"):
            # Every second one is set off, or a row of them would read as one long number.
            return [[Segment(figure.rjust(2), style + Style(underline=look.alternate, bold=look.alternate))]]
        # An underline and a thin block draw the gaps between covered tiles.
        gaps = style + Style(color=self._page.bgcolor, underline=True, bold=False)
        return [[Segment(" ▕", gaps)] if glyph == " " else [Segment(glyph, style), Segment("▕", gaps)]]

    def _label(self, look: CellAppearance) -> str:
        """The three characters in the middle of a large tile."""
        glyph = self._glyph(look)
        mark = self._mark(look, glyph)
        if (figure := self._figure(look)) and not (look.cursor and self._monochrome):
            return figure.rjust(3)
        if look.cursor and (self._monochrome or look.highlight or look.face == HIT):
            return f"[{glyph}{mark if mark == '?' or mark == look.letter != '' else ']'}"
        if look.face == HIT and not self._monochrome:
            return f"▸{glyph}{look.letter or '◂'}"
        if glyph == "✹" and not (mark or self._monochrome):
            return "-✹-"
        return f" {glyph}{mark or ' '}"

    def _large(self, look: CellAppearance, style: Style) -> Lines:
        width = self._tile.width - 1
        page = self._page
        gap = Segment(" ", page)
        middle = [Segment(self._label(look).center(width), style), gap]
        if self._monochrome:
            blank = [Segment(" " * (width + 1), page)]
            return [blank, middle, blank][: self._tile.height]
        # Block characters leave a gap above and below, to match the one at the side.
        edge = page + Style.from_color(style.bgcolor)
        if self._tile.height == 2:
            return [[Segment("▂" * width + " ", edge)], middle]
        if look.face == MINE and not (look.highlight or look.cursor):
            return [[Segment(line + " ", page + Style.from_color(style.color))] for line in _LARGE_MINE]
        foot = Style.from_color(page.bgcolor, style.bgcolor)
        return [[Segment("▆" * width + " ", edge)], middle, [Segment("▂" * width, foot), gap]]
