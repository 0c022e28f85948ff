"""How the player wants boards to be drawn."""

from typing import NamedTuple

from minewise.display.screen_layout import LARGEST, SMALLEST, Extent

MEDIUM = Extent(5, 2)
CELL_SIZES = {"large": LARGEST, "medium": MEDIUM, "small": Extent(3, 1), "compact": SMALLEST}
"""The largest tile that each value of the cell size setting allows."""


class Appearance(NamedTuple):
    """The settings that affect how a board is drawn, apart from its colours."""

    cell_size: str = "large"
    bevelled: bool = False
    """True if covered cells have raised edges, as in the classic game, instead of two tones."""
    fades_numbers: bool = False
    animates: bool = False
    monochrome: bool = False
    """True without colour or with `--ascii`, when characters alone must tell cells apart."""
    true_colour: bool = True
    """False with 256 colours or fewer, where a slightly darker tone rounds to the same colour."""
    counts_from_cursor: bool = False
    """True if the rulers are always shown, and give each row's and column's distance from the cursor."""

    @property
    def largest_tile(self) -> Extent:
        """Return the largest tile to use. Large pictures need both colour and block characters."""
        tile = CELL_SIZES[self.cell_size]
        return min(tile, MEDIUM) if self.monochrome else tile
