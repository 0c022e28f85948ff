"""Small pieces of the coach's sentences. They are all ASCII, since plain mode prints them too."""

from __future__ import annotations

from collections.abc import Iterable

from minewise.engine.board import Board
from minewise.engine.record import Guessing


def place(board: Board, cell: int) -> str:
    return "({},{})".format(*board.place(cell))


def join_with_and(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def percent(chance: float) -> str:
    """Never rounds a doubt to 0% or 100%."""
    if chance in (0, 1) or 0.01 <= chance <= 0.99:
        return f"{chance:.0%}"
    if 0.001 <= chance <= 0.999:
        return f"{chance:.1%}"
    return "under 0.1%" if chance < 0.5 else "over 99.9%"


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:].removesuffix('.')}."


def guessing_advice(guessing: Guessing, *, safe: bool, exact: bool) -> str:
    """What a guess would do in a position with or without a safe cell. Classic odds speak for themselves."""
    if guessing is Guessing.CLASSIC:
        return ""
    if not exact:
        return "The position is too large for the solver, so luck decides a guess."
    if not safe:
        return "You may guess: nothing is provably safe, so no guess can lose."
    loses = "loses" if guessing is Guessing.STRICT else "can lose"
    return f"Do not guess yet: any guess but a true 50/50 {loses}."


def guessing_name(guessing: str) -> str:
    """The mode's name for a list of notes, in which the usual one goes without saying."""
    return "" if guessing == Guessing.CLASSIC else guessing
