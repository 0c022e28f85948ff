"""The tutorial of a player's first game: a few steps, each chosen from what is on the board.

Its text is written as in `help_text`.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from minewise.coach.annotation import Annotation, Highlight
from minewise.coach.phrase import Phrase, cell_list, number_ref, phrase
from minewise.engine.board import LEVELS
from minewise.engine.chord import chord_targets
from minewise.engine.game import Game
from minewise.engine.record import Action, Origin, Record
from minewise.engine.view import FLAG, View, is_open

_STEPS = 3

_GOAL = (
    "<<Mines are hidden under some of these cells. Open every other cell to win. "
    "Click a cell to open it, or use the arrows and {open}."
    "|Tap a cell. Open all but the hidden mines to win.>>"
)
_WHAT_IT_COUNTS = "<<the mines around it|nearby mines>>"
_HOW_TO_FLAG = "<<To flag a mine, right-click it, or point at it and press {flag}.|Long-press to flag.>>"
_HOW_TO_CHORD = (
    "<<Click it, or press {open} on it, to open them all. That is a chord.|Tap it to open them: a chord.>>"
)
_HOW_TO_FIND_MORE = (
    "No single number gives a mine away yet. Open another cell<<, or press {hint} for a hint|>>."
)
_THE_END = (
    "Flag the mines, and open the rest. If you are stuck, <<{hint} gives|ask for>> a hint. "
    "The menu has a short course."
)


class Step(NamedTuple):
    """One step of the tutorial. Its number is 0 for the closing words."""

    number: int
    title: str
    annotation: Annotation

    @property
    def headline(self) -> str:
        """Return the step's title and number, as markup."""
        count = f"[$faint]  {self.number}/{_STEPS}" if self.number else ""
        return f"[b $accent]{self.title}[/]{count}"


CLOSING_STEP = Step(0, "That is the whole game", Annotation(_THE_END))


def suits(game: Game) -> bool:
    """Return True if the tutorial may be shown in a game.

    A daily board or a race is played without help, and a marked start has its own instruction.
    """
    awaits_start = game.header.start is not None and not game.started
    is_small = game.board.cells <= LEVELS["expert"].cells
    return is_small and game.header.origin is not Origin.DAILY and not (awaits_start or game.header.rival)


def has_chorded(record: Record) -> bool:
    """Return True if a chord in this game has opened a cell."""
    game = Game(replace(record, events=()))
    return any(game.apply(event) and event.action is Action.CHORD for event in record.events)


def current_step(view: View, near: int) -> Step:
    """Return the step that suits a position, pointing at a number as close to the cell `near` as possible.

    A step relies only on mines that a single number proves, and never on the player's flags alone.
    """
    if view.untouched:
        return Step(1, "The goal", Annotation(_GOAL))
    board = view.board
    faces = view.faces
    numbers = [cell for cell in range(board.cells) if is_open(faces[cell]) and _covered_around(view, cell)]
    numbers.sort(key=lambda cell: (faces[cell], board.distance(cell, near)))
    full = [cell for cell in numbers if len(_covered_around(view, cell)) == faces[cell]]
    mines = {mine for cell in full for mine in _covered_around(view, cell)}
    # The numbers that can be chorded once these mines are flagged.
    chordable = [
        cell
        for cell in numbers
        if cell not in full and len(mines.intersection(board.neighbours(cell))) == faces[cell]
    ]
    for cell in chordable:
        targets = chord_targets(board, faces, cell)
        if targets and mines.isdisjoint(targets):
            return _chord_step(view, cell, targets)
    useful = {other for cell in chordable for other in board.neighbours(cell)}
    unflagged = [cell for cell in full if _unflagged_around(view, cell)]
    if unflagged:
        return _flag_step(
            view, min(unflagged, key=lambda cell: useful.isdisjoint(_unflagged_around(view, cell)))
        )
    return _number_step(view, numbers[0], Phrase.of(_HOW_TO_FIND_MORE), [])


def _covered_around(view: View, cell: int) -> list[int]:
    return [other for other in view.board.neighbours(cell) if not is_open(view.faces[other])]


def _unflagged_around(view: View, cell: int) -> list[int]:
    return [other for other in _covered_around(view, cell) if view.faces[other] != FLAG]


def _number_step(view: View, cell: int, advice: Phrase, mines: list[int]) -> Step:
    """Explain what a number counts, with its neighbours lit."""
    counts = phrase("{} counts {}", number_ref(view, cell), _WHAT_IT_COUNTS).as_sentence()
    highlights = dict.fromkeys(view.board.neighbours(cell), Highlight.AREA)
    highlights |= dict.fromkeys(mines, Highlight.MINE)
    highlights[cell] = Highlight.CLUE
    title = "One more flag" if mines and FLAG in view.faces else "Numbers and flags"
    return Step(2, title, Annotation(Phrase.of(counts, " ", advice), highlights, cell))


def _flag_step(view: View, cell: int) -> Step:
    mines = _unflagged_around(view, cell)
    covered = "One lit cell is" if view.faces[cell] == 1 else f"{view.faces[cell]} lit cells are"
    verdict = "is a mine" if len(mines) == 1 else "are mines"
    advice = phrase("{} covered, so {} {}. {}", covered, cell_list(view.board, mines), verdict, _HOW_TO_FLAG)
    return _number_step(view, cell, advice, mines)


def _chord_step(view: View, cell: int, targets: list[int]) -> Step:
    flags = "its flag" if view.faces[cell] == 1 else "all its flags"
    safe = phrase("{} has {}, so its other neighbours are safe", number_ref(view, cell), flags).as_sentence()
    highlights = dict.fromkeys(targets, Highlight.SAFE) | {cell: Highlight.CLUE}
    return Step(3, "Chords", Annotation(Phrase.of(safe, " ", _HOW_TO_CHORD), highlights, cell))
