"""The cells that a move changed."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import compress, count
from operator import ne

Changes = Mapping[int, int]
"""A mapping from each cell that a move changed to its previous face."""


class BulkChanges(Changes):
    """The changes made by a move that ends the game: the cells opened, and the mines and flags updated.

    The mapping is built on first use. With 20,000 mines, building it eagerly would make the click take 50%
    longer.
    """

    def __init__(self, opened: Changes, before: bytes, after: bytes) -> None:
        """Take the opened cells, and all the faces before and after the mines were shown."""
        self._opened = opened
        self._before = before
        self._after = after

    @cached_property
    def _mapping(self) -> dict[int, int]:
        changed = compress(count(), map(ne, self._before, self._after))
        return {**self._opened, **{cell: self._before[cell] for cell in changed}}

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, cell: int) -> int:
        return self._mapping[cell]

    def __iter__(self) -> Iterator[int]:
        return iter(self._mapping)

    def __len__(self) -> int:
        return len(self._mapping)
