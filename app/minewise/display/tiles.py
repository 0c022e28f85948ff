"""Painting a cell: converting its appearance to lines of Rich segments.

Tiles touch, and neighbours are told apart by their background colours. A background fills its character in
every terminal and font, so there are no seams.
"""

from collections.abc import Callable
from functools import cache

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style

from minewise.display import sprites
from minewise.display.appearance import Appearance
from minewise.display.cell_appearance import (
    MINE_IF_WALLS,
    SAFE_IF_WALLS,
    SHADE_ENDS,
    START,
    CellAppearance,
    Tone,
)
from minewise.display.screen_layout import SMALLEST, Extent
from minewise.engine.view import FLAG, HIT, MINE, UNSEEN, WRONG_FLAG, is_open

PARTS = (
    *(f"number-{number}" for number in range(1, 9)),
    *(f"odds-{shade}" for shade in range(len(SHADE_ENDS) + 1)),
    *("open", "open-alternate", "covered", "covered-alternate", "hovered", "cursor", "faded"),
    *("flag", "pole", "shown-mine", "hit", "wrong-flag", "won", "gleaming", "light-edge", "dark-edge"),
    *("area", "open-area", "clue", "safe", "mine", "guess", "named", "ruler", "named-ruler"),
)
"""The names of the styles that a tile can use. The stylesheets define them."""

_HIGHLIGHT_PARTS = {START: "safe", SAFE_IF_WALLS: "guess", MINE_IF_WALLS: "guess"}
_FACE_PARTS = {FLAG: "flag", MINE: "shown-mine", HIT: "hit", WRONG_FLAG: "wrong-flag"}
_FACE_PARTS |= {number: f"number-{number}" for number in range(1, 9)}
_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_BLACK = ColorTriplet(0, 0, 0)
_CHEQUER_SHADE = 0.08

Lines = list[list[Segment]]
"""A painted tile: the segments of each of its lines."""


class Tiles(dict[CellAppearance, Lines]):
    """A cache of the lines for each cell appearance, which paints a tile when it is first requested."""

    def __init__(
        self, style_of: Callable[[str], Style], page: Style, tile: Extent, appearance: Appearance
    ) -> None:
        self._style_of = cache(style_of)
        self._page = page
        self._tile = tile
        self._monochrome = appearance.monochrome
        # Sixteen colours have no second tone, so there it takes edges to tell neighbours apart.
        self._has_one_tone = self._style_of("covered").bgcolor == self._style_of("covered-alternate").bgcolor
        self._bevelled = appearance.bevelled
        self._true_colour = appearance.true_colour
        self.margin = page + self._style_of("ruler")
        self.named_ruler = page + self._style_of("named-ruler")

    def __missing__(self, cell: CellAppearance) -> Lines:
        shown = cell.resolved(monochrome=self._monochrome)
        style = self._style(shown)
        characters = self._paint_content(shown, style)
        if self._has_edges(shown):
            if self._tile.height == 1 and self._lacks_second_tone(shown):
                _add_grid_lines(characters[0], shown, style)
            else:
                self._add_edges(characters, shown, style)
        if shown.cursor and shown.face != HIT:
            self._add_brackets(characters, shown, style)
        lines = [list(Segment.simplify(line)) for line in characters]
        self[cell] = lines
        return lines

    def with_opening_bracket(self, before: list[Segment], cell: CellAppearance) -> list[Segment]:
        """Return the segments to the left of the cursor, ending in its opening bracket where it needs one.

        The smallest tile has room for only its glyph and the closing bracket. The opening one borrows the
        character to its left, if that is blank.
        """
        if self._tile != SMALLEST or cell.face == HIT or not before[-1].text.endswith((" ", "▕")):
            return before
        if "".join(segment.text for segment in self[cell][0]).startswith("["):
            return before
        *others, (text, style, _) = before
        bracket = (style or self._page).background_style + self._style_of("cursor")
        return [*others, Segment(text[:-1], style), Segment("[", bracket)]

    def _has_edges(self, cell: CellAppearance) -> bool:
        """Return True if the cell is drawn with edges. A picture three lines tall leaves no room."""
        is_full = self._tile.height == 3 and (cell.face == FLAG or not cell.is_raised)
        is_wanted = self._bevelled or self._lacks_second_tone(cell)
        return is_wanted and not (self._monochrome or cell.face == UNSEEN or is_full)

    def _lacks_second_tone(self, cell: CellAppearance) -> bool:
        """Return True if the terminal has too few colours to set the cell apart from its neighbours."""
        return self._has_one_tone or (bool(cell.odds) and cell.is_raised and not self._true_colour)

    def _style(self, cell: CellAppearance) -> Style:
        """Return the colours of a cell's glyph and background."""
        is_second_tone = cell.alternate and (self._tile.height == 1 or not self._has_edges(cell))
        if cell.face == UNSEEN:
            parts = ["ruler"]
        else:
            ground = "covered" if cell.is_raised else "open"
            parts = [ground]
            if is_second_tone:
                parts.append(f"{ground}-alternate")
            if cell.face in _FACE_PARTS:
                parts.append(_FACE_PARTS[cell.face])
        if cell.odds and cell.is_raised and cell.face != FLAG:
            parts.append(f"odds-{cell.odds.shade}")
        if cell.tone and not (cell.tone is Tone.FADED and cell.highlight):
            parts.append(cell.tone)
        if (cell.hovered or cell.cursor) and cell.face not in (MINE, HIT) and cell.tone is not Tone.WON:
            parts.append("hovered" if cell.is_raised else "open-area")
        if cell.highlight == "area" and cell.face != HIT:
            parts.append("open-area" if is_open(cell.face) else "area")
        elif cell.highlight and cell.face != HIT:
            parts.append(_HIGHLIGHT_PARTS.get(cell.highlight, cell.highlight))
        style = Style.combine([self._page, *map(self._style_of, parts)])
        is_recoloured = parts[-1].startswith(("odds", "area", "won"))
        if is_second_tone and is_recoloured and style.bgcolor and not self._lacks_second_tone(cell):
            # Without the second tone, neighbours of the same colour would merge into one patch.
            darker = blend_rgb(style.bgcolor.get_truecolor(), _BLACK, _CHEQUER_SHADE)
            return style + Style(bgcolor=Color.from_triplet(darker))
        return style

    def _paint_content(self, cell: CellAppearance, style: Style) -> Lines:
        """Return one segment for each character of the tile, with its glyph as text or as a picture."""
        width, height = self._tile
        glyph = cell.glyph(monochrome=self._monochrome)
        mark = cell.mark(monochrome=self._monochrome)
        picture = sprites.picture(glyph, self._tile) if cell.face != UNSEEN else None
        if picture:
            characters = self._paint_picture(picture, cell, style)
            if mark and mark != "!":
                characters[0][-1 - cell.cursor] = Segment(mark, style)
            return characters
        label = self._label(cell, glyph, mark)
        lines = [label if line == height // 2 else "" for line in range(height)]
        return [[Segment(one, style) for one in line.ljust(width)] for line in lines]

    def _label(self, cell: CellAppearance, glyph: str, mark: str) -> str:
        """Return the line of the tile that has its text, without trailing spaces."""
        width = self._tile.width
        odds = cell.percentage
        if odds and width > 3 and not (cell.cursor and width == 4):
            return odds.center(width)
        if odds and width == 3 and not cell.cursor:
            return odds.rjust(width)
        if odds and width == 2 and not (self._monochrome or cell.cursor):
            # Two digits fill the tile. Raising and lowering them in turn keeps neighbours apart.
            digits = odds.strip("%~").translate(_RAISED_DIGITS if cell.alternate else _LOWERED_DIGITS)
            return digits.rjust(width)
        return " " * ((width - 1) // 2) + glyph + mark

    def _paint_picture(self, picture: sprites.Picture, cell: CellAppearance, style: Style) -> Lines:
        has_pole = cell.face == FLAG and not (cell.highlight or cell.tone)
        second = self._style_of("pole").color if has_pole else style.color
        if cell.face in (MINE, HIT) or cell.highlight in ("mine", MINE_IF_WALLS):
            second = style.color if cell.face == FLAG else style.bgcolor
        inks = {sprites.INK: style.color, sprites.SECOND_INK: second, sprites.CLEAR: style.bgcolor}
        return [
            [Segment(one, Style.from_color(inks[ink], inks[ground])) for one, ink, ground in line]
            for line in picture
        ]

    def _add_edges(self, characters: Lines, cell: CellAppearance, style: Style) -> None:
        """Draw the classic look on blank characters: a raised button, or the grid lines of an open cell."""
        ground = style.bgcolor
        colours = {part: self._style_of(part).color for part in ("light-edge", "dark-edge", "faded")}
        for (y, x), (edge, ink, behind) in _edges(self._tile, is_raised=cell.is_raised).items():
            if characters[y][x].text == " " and (characters[y][x].style or style).bgcolor == ground:
                characters[y][x] = Segment(edge, Style.from_color(colours[ink], colours.get(behind, ground)))

    def _add_brackets(self, characters: Lines, cell: CellAppearance, style: Style) -> None:
        """Draw the cursor as brackets at the sides of the tile. They never cover its glyph or its mark."""
        height = self._tile.height
        is_bright = cell.highlight not in ("", "area")
        bracket = style if is_bright else style + self._style_of("cursor")
        if height == 1 or self._monochrome:
            sides = {height // 2: "[]"}
        else:
            sides = dict.fromkeys(range(height), "▌▐") | {0: "▛▜", height - 1: "▙▟"}
        for y, brackets in sides.items():
            for x, side in zip((0, -1), brackets, strict=True):
                if characters[y][x].text in " ▏▕▐▁▂▔▀▄╺╸":
                    characters[y][x] = Segment(side, bracket)


def _add_grid_lines(line: list[Segment], cell: CellAppearance, style: Style) -> None:
    """Draw the lower and right sides of a blank covered tile of one line. Side edges alone make stripes."""
    if cell.is_raised and all(segment.text == " " for segment in line):
        ink = Style(color=Color.from_triplet(_BLACK), bgcolor=style.bgcolor, underline=True)
        line[:] = [Segment(side, ink) for side in "▕".rjust(len(line))]


def _edges(tile: Extent, *, is_raised: bool) -> dict[tuple[int, int], tuple[str, str, str]]:
    """Return the classic edges of a tile by line and column: each one's character, ink and background."""
    width, height = tile
    if height == 1:
        return {(0, 0): ("▏", "light-edge", ""), (0, width - 1): ("▕", "dark-edge", "")} if is_raised else {}
    if not is_raised:
        top = {(0, x): ("▔", "faded", "") for x in range(width)}
        return top | {(y, 0): ("▏", "dark-edge", "") for y in range(height)}
    top = {(0, x): ("▔", "light-edge", "") for x in range(width)}
    bottom = {(height - 1, x): ("▂" if height > 3 else "▁", "dark-edge", "") for x in range(width)}
    # One character holds both this tile's light edge and the shadow of the tile to its left.
    return top | bottom | {(y, 0): ("▐", "light-edge", "dark-edge") for y in range(height)}
