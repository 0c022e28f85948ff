"""Placing the column numbers below a board."""

from collections.abc import Collection

from minewise.display.screen_layout import GridGeometry


def column_numbers(geometry: GridGeometry, first: int, named: Collection[int]) -> list[tuple[int, int]]:
    """Return the column numbers to show as (x, number) pairs, from left to right.

    `first` is the number of the first visible column. The `named` numbers are placed first, and need no space
    around them. The others are shown where they fit, even numbers before odd ones.
    """
    width = geometry.tile.width
    x_of = {
        number: geometry.left + index * width + (width - len(str(number))) // 2
        for index, number in enumerate(range(first, first + geometry.columns))
    }
    shown: list[tuple[int, int]] = []
    taken: set[int] = set()
    for number in sorted(x_of, key=lambda number: (number not in named, number % 2)):
        x = x_of[number]
        length = len(str(number))
        padding = 0 if number in named else 1
        if taken.isdisjoint(range(x - padding, x + length + padding)):
            shown.append((x, number))
            taken.update(range(x, x + length))
    return sorted(shown)
