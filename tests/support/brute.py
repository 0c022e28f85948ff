"""A brute-force solver that lists every layout, and small positions to test it on."""

from itertools import combinations, product
from random import Random

from hypothesis import strategies as st

from minewise.engine.game import Game
from minewise.engine.layout import Layout
from minewise.engine.record import Action, Event, Record
from minewise.engine.view import COVERED


def around(board, cell):
    row, column = divmod(cell, board.width)
    return {
        y * board.width + x
        for y in range(max(0, row - 1), min(board.height, row + 2))
        for x in range(max(0, column - 1), min(board.width, column + 2))
    } - {cell}


def covered(view):
    return [cell for cell, face in enumerate(view.faces) if face >= COVERED]


def layouts(view, clues=None, *, count=True):
    """Each set of mines that meets the clues, by default all of them, and perhaps the mine count."""
    cells = covered(view)
    clues = [cell for cell in range(view.board.cells) if cell not in cells] if clues is None else clues
    needs = [(around(view.board, clue), view.faces[clue]) for clue in clues]
    if count:
        candidates = map(set, combinations(cells, view.board.mines))
    else:
        near = [cell for cell in cells if any(cell in block for block, _ in needs)]
        candidates = (
            {cell for cell, bit in zip(near, bits, strict=True) if bit}
            for bits in product((0, 1), repeat=len(near))
        )
    return [mines for mines in candidates if all(len(mines & block) == number for block, number in needs)]


def chances(view):
    found = layouts(view)
    return {cell: sum(cell in mines for mines in found) / len(found) for cell in covered(view)}


def small_game(seed):
    """An unfinished game with at most 14 covered cells, opened at random places. It may have wrong flags."""
    random = Random(seed)
    while True:
        width, height = random.randint(3, 6), random.randint(2, 5)
        layout = Layout.of(width, height, random.sample(range(width * height), random.randint(2, 5)))
        game = Game(Record(layout.board, layout=layout))
        safe = [cell for cell in range(width * height) if not layout.is_mine[cell]]
        while not game.started or game.faces.count(COVERED) > 14 or (not game.over and random.random() < 0.4):
            game.apply(Event(0, Action.OPEN, random.choice(safe)))
        if not game.over:
            if random.random() < 0.3:
                game.apply(Event(0, Action.FLAG, random.choice(covered(game.view))))
            return game


small_games = st.integers(0, 10**9).map(small_game)


@st.composite
def any_layouts(draw, longest=12):
    width, height = draw(st.integers(1, longest)), draw(st.integers(1, longest))
    return Layout.of(width, height, draw(st.sets(st.integers(0, width * height - 1))))
