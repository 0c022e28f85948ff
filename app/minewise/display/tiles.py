"""Painting a cell: from its look to lines of segments."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from rich.color import Color, blend_rgb
from rich.segment import Segment
from rich.style import Style

from minewise.display.fit import SMALLEST, Extent
from minewise.engine.view import COVERED, FLAG, HIT, MINE, QUESTION, WRONG_FLAG, is_open

START = "start"
"""A highlight of the grid's own. The others are the coach's."""

PARTS = (
    *(f"number-{number}" for number in range(1, 9)),
    *("open", "covered", "alternate", "hovered", "cursor", "flag", "hit", "wrong-flag"),
    *("area", "clue", "safe", "mine", "guess", "odds-low", "odds-mid", "odds-high", "ruler"),
)

_FACE_PARTS = {HIT: "hit", WRONG_FLAG: "wrong-flag"} | {n: f"number-{n}" for n in range(1, 9)}
_GLYPHS = {FLAG: "⚑", QUESTION: "?", MINE: "✹", HIT: "✹", WRONG_FLAG: "✗"}
_LIT_GLYPHS = {"safe": "✓", "mine": "✹", "guess": "?", START: "◎"}
_MONOCHROME_MARKERS = {"area": "'", "clue": "!", "safe": "✓", "mine": "!", "guess": "?"}
_MID_ODDS, _HIGH_ODDS = 25, 60
_SHADES = (4, 10, 17, 25, 35, 45, 60, 80)

Lines = list[list[Segment]]
Finish = Callable[[list[Segment]], list[Segment]]
"""The app's line filters: for no colour, or for ASCII."""


class Look(NamedTuple):
    """All that decides how a cell is painted."""

    face: int
    pressed: bool
    hovered: bool
    cursor: bool
    highlight: str
    odds: int | None
    alternate: bool


def odds_step(chance: float | None, *, exact: bool, tile: Extent) -> int | None:
    """A chance as a button holds it. Small tiles show only a shade, and need not repaint for each percent."""
    if chance is None:
        return None
    if chance in (0, 1):
        return round(100 * chance)
    figure = min(99, max(1, round(100 * chance)))
    if tile == SMALLEST:
        return min(_SHADES, key=lambda shade: abs(shade - figure))
    return figure if exact else -figure


class Tiles(dict[Look, Lines]):
    """The lines for each look, painted when first asked for.

    `monochrome` is for no colour and for ASCII: characters alone must then tell every state apart.
    """

    def __init__(
        self, style_of: Callable[[str], Style], page: Style, tile: Extent, finish: Finish, *, monochrome: bool
    ) -> None:
        self._style_of = cache(style_of)
        self._page, self._tile, self._finish, self._monochrome = page, tile, finish, monochrome
        (margin,) = finish([Segment(" ", page + self._style_of("ruler"))])
        self.margin = margin.style

    def __missing__(self, look: Look) -> Lines:
        highlight = look.highlight
        if not highlight and look.odds == 0 and not is_open(look.face):
            highlight = "safe"
        elif not highlight and look.odds == 100 and look.face != FLAG:
            highlight = "mine"
        frame = self._frame(self._label(look, highlight), self._style(look, highlight))
        self[look] = lines = list(map(self._finish, frame))
        return lines

    def _style(self, look: Look, highlight: str) -> Style:
        part, face = self._style_of, look.face
        if face in (COVERED, FLAG, QUESTION) and not look.pressed:
            style = part("covered")
            if look.hovered:
                style += part("hovered")
            elif look.odds is not None and face != FLAG:
                style += self._shade(abs(look.odds), look.alternate)
            elif look.alternate and (self._tile == SMALLEST or self._monochrome):
                style += part("alternate")
            if face == FLAG:
                style += part("flag")
        else:
            style = part("open") + part(_FACE_PARTS.get(face, "open"))
        if highlight == "area":
            style += _blend(style, part("area"), 0.2 if is_open(face) else 0.45)
        elif highlight and face != HIT:
            style += part("safe" if highlight == START else highlight)
        if look.cursor and (self._monochrome or not (highlight or face == HIT) or highlight == "area"):
            style += part("cursor")
        return style

    def _shade(self, odds: int, alternate: bool) -> Style:
        low, mid, high = (self._style_of(f"odds-{part}") for part in ("low", "mid", "high"))
        if odds < _MID_ODDS:
            shade = _blend(low, mid, odds / _MID_ODDS)
        else:
            shade = _blend(mid, high, min(1, (odds - _MID_ODDS) / (_HIGH_ODDS - _MID_ODDS)))
        return _blend(shade, self._page, 0.12) if alternate and self._tile == SMALLEST else shade

    def _glyph(self, look: Look, highlight: str) -> str:
        face, monochrome = look.face, self._monochrome
        if is_open(face):
            return str(face) if face else "·" if monochrome else " "
        if look.pressed:
            return "_" if monochrome else " "
        if face != COVERED:
            return _GLYPHS[face]
        if highlight in _LIT_GLYPHS:
            return _LIT_GLYPHS[highlight]
        if look.odds is not None and self._tile != SMALLEST and not look.cursor:
            return f"{look.odds:>2}%" if look.odds > 0 else f"~{-look.odds:<2}"
        if look.odds is not None and monochrome:
            return "░▒▓"[(abs(look.odds) > 12) + (abs(look.odds) > 40)]
        return "■" if monochrome else " "

    def _label(self, look: Look, highlight: str) -> str:
        """Two characters on the smallest tile, otherwise three."""
        glyph, small = self._glyph(look, highlight), self._tile == SMALLEST
        if len(glyph) > 1:
            return glyph
        if look.cursor and (self._monochrome or highlight or look.face == HIT or not small):
            return f"{glyph}◂" if small else f"[{glyph}]"
        marker = " "
        if self._monochrome and look.face == HIT:
            marker = "!"
        elif self._monochrome and glyph != _LIT_GLYPHS.get(highlight):
            marker = _MONOCHROME_MARKERS.get(highlight, " ")
        return f"{glyph}{marker}" if small else f" {glyph}{marker}"

    def _frame(self, label: str, style: Style) -> Lines:
        if self._tile == SMALLEST:
            return [[Segment(label, style)]]
        width, page = self._tile.width - 1, self._page
        middle = [Segment(label.center(width), style), Segment(" ", page)]
        if self._monochrome:
            blank = [Segment(" " * (width + 1), page)]
            return [blank, middle, blank][: self._tile.height]
        # Block characters leave a thin gap above and below, to match the one at the side.
        edge = page + Style.from_color(style.bgcolor)
        if self._tile.height == 2:
            return [[Segment("▄" * width + " ", edge)], middle]
        foot = Style.from_color(page.bgcolor, style.bgcolor)
        return [[Segment("▆" * width + " ", edge)], middle, [Segment("▂" * width, foot), Segment(" ", page)]]


def _blend(one: Style, other: Style, share: float) -> Style:
    """A background between those of the two."""
    start, end = ((style.bgcolor or Color.default()).get_truecolor() for style in (one, other))
    return Style.from_color(bgcolor=Color.from_triplet(blend_rgb(start, end, share)))
