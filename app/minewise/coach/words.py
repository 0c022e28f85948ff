"""Helpers for wording sentences. Their output is all ASCII, because plain mode prints it too."""

from __future__ import annotations

from collections.abc import Iterable

from minewise.engine.board import Board
from minewise.engine.record import Guessing


def place(board: Board, cell: int) -> str:
    """Return a cell's row and column as plain text, such as "(2,3)".

    In an annotation, use `phrase.cell_ref` instead, so that the screen can show a letter.
    """
    return "({},{})".format(*board.place(cell))


def join_with_and(items: Iterable[str]) -> str:
    """Join one or more items as "a, b and c"."""
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def counted(count: int, noun: str, plural: str = "") -> str:
    """Return a count with its noun, such as "1 mine" or "2 mines". The default plural adds an "s"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def percent(chance: float) -> str:
    """Format a chance as a percentage, never rounding an uncertain one to 0% or 100%."""
    if chance in (0, 1) or 0.01 <= chance <= 0.99:
        return f"{chance:.0%}"
    if 0.001 <= chance <= 0.999:
        return f"{chance:.1%}"
    return "under 0.1%" if chance < 0.5 else "over 99.9%"


def sentence(clause: str) -> str:
    """Return the clause with a capital first letter and one final full stop."""
    return f"{clause[0].upper()}{clause[1:].removesuffix('.')}."


def guessing_advice(guessing: Guessing, *, safe: bool, exact: bool) -> str:
    """Return a sentence that says what a guess would do under fair or strict guessing.

    `safe` says whether the position has a provably safe cell, and `exact` whether the solver worked it out in
    full. For classic guessing, return "", because the odds need no explanation.
    """
    if guessing is Guessing.CLASSIC:
        return ""
    if not exact:
        return "The position is too large for the solver, so luck decides a guess."
    if not safe:
        return "You may guess: nothing is provably safe, so no guess can lose."
    loses = "loses" if guessing is Guessing.STRICT else "can lose"
    return f"Do not guess yet: any guess but a true 50/50 {loses}."


def guessing_name(guessing: str) -> str:
    """Return the guessing mode's name for a list of notes, or "" for classic, which is the default."""
    return "" if guessing == Guessing.CLASSIC else guessing
