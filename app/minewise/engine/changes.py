"""What a move changed on the board."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import compress, count
from operator import ne

Changes = Mapping[int, int]
"""The cells that a move changed, each with the face that it had before."""


class BulkChanges(Changes):
    """Those of a move that ends the game: the cells that it opened, and the mines and flags that it turned.

    They are listed only if somebody asks. With 20,000 mines, that would add half to the time of the click.
    """

    def __init__(self, opened: Changes, before: bytes, after: bytes) -> None:
        """`before` and `after` are all the faces, on either side of the turning."""
        self._opened = opened
        self._before = before
        self._after = after

    @cached_property
    def _listed(self) -> dict[int, int]:
        turned = compress(count(), map(ne, self._before, self._after))
        return {**self._opened, **{cell: self._before[cell] for cell in turned}}

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, cell: int) -> int:
        return self._listed[cell]

    def __iter__(self) -> Iterator[int]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)
