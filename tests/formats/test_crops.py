"""Reading parts of real games in many notations: each is read correctly or refused, never misread."""

from functools import cache
from random import Random

import pytest

from minewise.engine.errors import MinewiseError
from minewise.engine.view import COVERED, FLAG, is_open
from minewise.formats.recognise import read_text
from minewise.solver.solution import solve
from tests.support.games import EXPERT, bot_game, openings

MARKS = [
    (covered, zero, flag)
    for covered in "#?Hh.-_xX⬜■U"
    for zero in "0. "
    for flag in ("", "F", "*", "🚩")
    if covered != zero and not (covered in "xX" and flag == "*")
] + [("#", "-", "F"), ("?", "_", ""), ("#", "o", "")]
SEPARATORS = ["", "", " ", " ", "  ", ",", ", ", ";", "\t", "|", " | "]


def plain(rows, separator):
    return [separator.join(row) for row in rows]


def boxed(rows, separator):
    lines = [f"|{separator.join(row)}|" for row in rows]
    rule = f"+{'-' * (len(lines[0]) - 2)}+"
    return [rule, *lines, rule]


def numbered_rows(rows, separator):
    return [f"{number}{separator or ' '}{separator.join(row)}" for number, row in enumerate(rows, 1)]


def with_rulers(rows, separator):
    labels = [str(number) for number in range(1, len(rows[0]) + 1)]
    return [f" {separator or ' '}{separator.join(labels)}", *numbered_rows(rows, separator)]


def in_a_chat(rows, separator):
    return ["I am stuck, any ideas?", "```", *plain(rows, separator), "```", "Thanks!"]


def quoted(rows, separator):
    return [f"> {line}" for line in plain(rows, separator)]


def underlined(rows, separator):
    return ["Position", "========", "", *plain(rows, separator)]


FRAMES = [plain, plain, boxed, numbered_rows, with_rulers, in_a_chat, quoted, underlined]


@cache
def positions():
    games = [bot_game(EXPERT, seed, lucky=True) for seed in range(6)]
    return [(game.layout, view) for game in games for view, _ in list(openings(game))[::9]]


def random_crop(random):
    """Return a random part of a game as rows of (face, is_mine), with a number and a covered cell in it."""
    while True:
        layout, view = random.choice(positions())
        width, height = random.randint(3, 9), random.randint(2, 7)
        top, left = random.randint(0, 16 - height), random.randint(0, 30 - width)
        cells = [[(top + y) * 30 + left + x for x in range(width)] for y in range(height)]
        faces = {view.faces[cell] for row in cells for cell in row}
        if COVERED in faces and faces & set(range(1, 9)):
            return [[(view.faces[cell], layout.is_mine[cell]) for cell in row] for row in cells]


def typed(crop, marks, random):
    """Return the crop's rows written with the given (covered, zero, flag) marks, flagging some mines."""
    covered, zero, flag = marks

    def mark(face, is_mine):
        if is_open(face):
            return str(face) if face else zero
        return flag if flag and is_mine and random.random() < 0.5 else covered

    rows = [[mark(*cell) for cell in row] for row in crop]
    return rows if any(covered in row for row in rows) else typed(crop, (covered, zero, ""), random)


def is_read(text, crop):
    """Return False if the text is refused. Otherwise assert that it is read and solved correctly."""
    try:
        position = read_text(text, positions=True).require_position()
        solution = solve(position)
    except MinewiseError:
        return False
    cells = [cell for row in crop for cell in row]
    assert position.width == len(crop[0]), text
    assert [min(face, COVERED) for face in position.faces] == [min(face, COVERED) for face, _ in cells], text
    assert all(cells[cell][1] for cell, face in enumerate(position.faces) if face == FLAG), text
    for proved, is_mine in ((solution.safe, False), (solution.mines, True)):
        assert all(cells[position.own_cell(solution.view.board, cell)][1] == is_mine for cell in proved), text
    return True


@pytest.mark.parametrize("separator", ["", " "])
def test_nearly_all_plain_crops_are_read(separator):
    random = Random(1)
    crops = [random_crop(random) for _ in range(400)]
    texts = ["\n".join(plain(typed(crop, ("#", "0", ""), random), separator)) for crop in crops]
    assert sum(map(is_read, texts, crops)) >= 0.95 * len(crops)


def test_crops_in_any_notation_are_read_correctly_or_refused():
    random = Random(2)
    read = 0
    for _ in range(1500):
        crop = random_crop(random)
        rows = typed(crop, random.choice(MARKS), random)
        if any(all(row[side] == " " for row in rows) for side in (0, -1)):
            continue  # A column of spaces at a side cannot be told from an indent or from trailing spaces.
        read += is_read("\n".join(random.choice(FRAMES)(rows, random.choice(SEPARATORS))) + "\n", crop)
    assert read > 1200
