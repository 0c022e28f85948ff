"""Helpers that answer the puzzles of a training sequence."""

from minewise.engine.view import COVERED


def answer(sequence, *, right=True, now=1):
    """Answer the current puzzle with a right or a wrong cell."""
    covered = [cell for cell, face in enumerate(sequence.faces) if face == COVERED]
    cells = [cell for cell in covered if (cell in sequence.puzzle.right) == right]
    sequence.answer(cells[:1], now)


def solve_all(sequence):
    """Answer every remaining puzzle correctly, and return their drills."""
    solved = []
    sequence.advance()
    while sequence.puzzle:
        if sequence.awaits_answer:
            answer(sequence)
            solved.append(sequence.puzzle.drill)
            assert sequence.last_answer.right
        sequence.advance()
    return solved
