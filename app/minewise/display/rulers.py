"""Placing the column numbers below a board."""

from collections.abc import Collection, Sequence

from minewise.display.screen_layout import GridGeometry


def column_numbers(
    geometry: GridGeometry, numbers: Sequence[int], named: Collection[int]
) -> list[tuple[int, int]]:
    """Return the column numbers to show as (x, number) pairs, from left to right.

    `numbers` has one for each visible column. The `named` numbers are placed first, and need no space around
    them. The others are shown where they fit, even numbers before odd ones.
    """
    width = geometry.tile.width
    wanted = [
        (geometry.left + index * width + (width - len(str(number))) // 2, number)
        for index, number in enumerate(numbers)
    ]
    shown: list[tuple[int, int]] = []
    taken: set[int] = set()
    for x, number in sorted(wanted, key=lambda place: (place[1] not in named, place[1] % 2)):
        length = len(str(number))
        padding = 0 if number in named else 1
        if taken.isdisjoint(range(x - padding, x + length + padding)):
            shown.append((x, number))
            taken.update(range(x, x + length))
    return sorted(shown)
