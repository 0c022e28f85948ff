"""The beginner's course: each lesson's position is dealt afresh, and needs the lesson's pattern."""

from __future__ import annotations

from typing import NamedTuple

from minewise.coach.drills import with_proved_flags
from minewise.coach.patterns import TOPICS, Patterns
from minewise.dealing.seeded_random import SeededRandom
from minewise.engine.game import Game
from minewise.engine.layout import Layout
from minewise.engine.record import Action, Event, Record
from minewise.engine.view import View
from minewise.solver.bits import cells_of
from minewise.solver.budget import Checkpoint
from minewise.solver.clues import telling_pairs
from minewise.solver.odds import find_odds
from minewise.solver.position import Position
from minewise.solver.proof import Reason, prove

_WIDTH, _HEIGHT = 7, 5
_RULES, _REDUCTION = "the rules", "reduction"
_SINGLE, _COUNT = TOPICS[Reason.SINGLE], TOPICS[Reason.COUNT]


class Lesson(NamedTuple):
    """One lesson of the course: a pattern, and the words that teach it."""

    topic: str
    mines: int
    text: str


LESSONS = (
    Lesson(
        _RULES,
        5,
        "A number counts the mines in the eight cells around it, and a flag marks a mine. You win by opening "
        "every other cell. Find a number that already has all its flags: the rest around it is safe.",
    ),
    Lesson(
        _SINGLE,
        5,
        "When a number touches only as many covered cells as it says, they are all mines. Find such a mine, "
        "then another number that it satisfies.",
    ),
    Lesson(
        "1-1",
        6,
        "Look for two 1s side by side. If every covered cell of the first also touches the second, they "
        "share their mine, and the other cells of the second are safe.",
    ),
    Lesson(
        "1-2",
        8,
        "Look for a 1 beside a 2. The cells that they share hold at most one mine, so the other mine of the "
        "2 is in the cell that only it touches. Then see what is safe.",
    ),
    Lesson(
        "1-2-1",
        9,
        "When 1-2-1 runs along a wall, the mines lie in front of the two 1s. The cell in front of the 2 is "
        "safe, and so are the cells past each end.",
    ),
    Lesson(
        "1-2-2-1",
        10,
        "When 1-2-2-1 runs along a wall, the mines lie in front of the two 2s. The cells in front of the 1s "
        "are safe, and so are the cells past each end.",
    ),
    Lesson(
        _REDUCTION,
        8,
        "Take the flagged mines off each number: a 3 beside two flags acts as a 1. A 1-1 or a 1-2 is hiding "
        "here.",
    ),
    Lesson(
        _COUNT,
        6,
        "The numbers alone are not enough here. Compare the mines that are left, shown above the board, with "
        "the mines that the numbers still need.",
    ),
)


def lesson_position(lesson: Lesson, seed: str, checkpoint: Checkpoint | None = None) -> View:
    rng = SeededRandom(f"{seed} {lesson.topic}")
    # Two clear rows at the top give the straight walls along which patterns form.
    lower_rows = range(2 * _WIDTH, _WIDTH * _HEIGHT)
    while True:
        if checkpoint:
            checkpoint()
        layout = Layout.of(_WIDTH, _HEIGHT, rng.pick(lower_rows, lesson.mines))
        game = Game(Record(layout.board, layout=layout, events=(Event(0, Action.OPEN, 0),)))
        while not game.over:
            position = Position.of(game.view)
            position.use_singles()
            flags = [] if lesson.topic == _SINGLE else cells_of(position.mines)
            # With every mine flagged, any click would be right.
            if len(flags) < lesson.mines and _teaches(lesson, game.view, position):
                return with_proved_flags(find_odds(game.view), flags)
            if not position.safe:
                position.use_pairs()
            if not position.safe:
                break
            for cell in cells_of(position.safe):
                game.apply(Event(0, Action.OPEN, cell))


def _teaches(lesson: Lesson, view: View, position: Position) -> bool:
    if lesson.topic in (_RULES, _SINGLE):
        if not position.safe:
            return False
        first_round = Position.of(view)
        first_round.use_singles_once()
        return first_round.mines == position.mines
    if position.safe:
        return False
    pairs = list(telling_pairs(position.clues()))
    if lesson.topic == _COUNT:
        if pairs or not position.mines_left or not (odds := find_odds(view)).safe:
            return False
        return prove(odds, odds.safe, 0).reason is Reason.COUNT
    if not pairs:
        return False
    patterns = Patterns(view)
    found = [patterns.of_pair(*pair) for pair in pairs]
    if not all(one and (_REDUCTION if one.reduced else one.name) == lesson.topic for one in found):
        return False
    odds = find_odds(view)
    return (
        bool(odds.safe) and sum(step.reason > Reason.SINGLE for step in prove(odds, odds.safe, 0).steps) == 1
    )
