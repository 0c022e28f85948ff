"""The column numbers above a board."""

from collections.abc import Collection

from minewise.display.screen_layout import GridGeometry


def column_numbers(laid: GridGeometry, first: int, named: Collection[int]) -> list[tuple[int, int]]:
    """The numbers to show, each after its x. The `named` ones always show, and others where they fit."""
    width = laid.tile.width
    places = {
        number: laid.left + index * width + (width - len(str(number))) // 2
        for index, number in enumerate(range(first, first + laid.columns))
    }
    shown: list[tuple[int, int]] = []
    taken: set[int] = set()
    for number in sorted(places, key=lambda number: (number not in named, number % 2)):
        x = places[number]
        length = len(str(number))
        gap = int(number not in named)
        if taken.isdisjoint(range(x - gap, x + length + gap)):
            shown.append((x, number))
            taken.update(range(x, x + length))
    return sorted(shown)
