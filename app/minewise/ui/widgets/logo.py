"""A few tiles, as a picture."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import Static

Tile = tuple[str, str, str]
"""A glyph, its colour and its ground."""


def row_of(tiles: Sequence[Tile]) -> Content:
    edge = Content(" ").join(Content.styled("▂▂▂", ground) for _, _, ground in tiles)
    faces = Content(" ").join(
        Content.styled(f" {glyph} ", f"bold {ink} on {ground}") for glyph, ink, ground in tiles
    )
    return Content("\n").join([edge, faces])


class Logo(Static):
    """The game's name, half opened."""

    def __init__(self) -> None:
        covered = [(letter, "$mark", "$tile") for letter in "MINE"]
        opened = [(letter, f"$number-{n}", "$floor") for n, letter in enumerate("WISE", 1)]
        super().__init__(row_of(covered + opened))
