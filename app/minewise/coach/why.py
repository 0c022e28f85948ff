"""Describes a solved position: what is proved in it, and why any one cell is safe, a mine or unknown."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from minewise.coach.annotation import Annotation, Highlight
from minewise.coach.explainer import ProofExplainer
from minewise.coach.hint import Hint, describe_prospect, find_hint, hint_from, pages_of
from minewise.coach.phrase import (
    Phrase,
    cell_ref,
    join_sentences,
    phrase,
)
from minewise.coach.words import counted, join_with_and, percent
from minewise.dealing.redraw import redrawn_mines
from minewise.engine.board import Board
from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.view import FLAG, is_open
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import Clue
from minewise.solver.endgame import THOROUGH
from minewise.solver.fifty_fifty import fifty_fifty
from minewise.solver.odds import find_odds
from minewise.solver.proof import prove_in
from minewise.solver.prospects import GuessProspect, prospects
from minewise.solver.solution import IfWalls, Solution, is_possible, proved_if_walls

EXAMPLES = "with a mine there", "without one"
"""The captions of an unknown cell's two example layouts, in the order of `CellExplanation.examples`."""


class Status(StrEnum):
    """What is known about a cell."""

    OPEN = "open"
    SAFE = "safe"
    MINE = "mine"
    UNKNOWN = "unknown"


class CellExplanation(NamedTuple):
    """A cell's status, with the pages that explain it."""

    status: Status
    steps: list[Annotation]
    examples: tuple[frozenset[int], ...] = ()
    """For an unknown cell, two sets of mines that fit the position: one with the cell, and one without it."""
    fifty: frozenset[int] = frozenset()
    """The cells of the 50/50 that the cell is part of, if any."""
    only_number: int | None = None
    """The number that an unknown cell must show if it is safe, where only one is possible."""

    @property
    def phrase(self) -> Phrase:
        """All the steps in one piece."""
        return join_sentences(*(step.content for step in self.steps))

    @property
    def text(self) -> str:
        """All the steps as plain text, with coordinates."""
        return self.phrase.plain


def why(solution: Solution, cell: int, checkpoint: Checkpoint | None = None) -> CellExplanation:
    """Explain why a cell is safe, is a mine or could be either. For an open cell, give its number."""
    view = solution.view
    position = solution.position
    ref = cell_ref(view.board, cell)
    if is_open(face := view.faces[cell]):
        text = phrase("{} is open: it touches {}.", ref, counted(face, "mine"))
        return CellExplanation(Status.OPEN, [Annotation(text, {}, cell)])
    if position.unknown >> cell & 1:
        return _explain_unknown(solution, cell, checkpoint)
    is_mine = bool(position.mines >> cell & 1)
    lead = phrase("{} is {}.", ref, "a mine" if is_mine else "safe")
    highlights = {cell: Highlight.MINE if is_mine else Highlight.SAFE}
    if solution.needs_total >> cell & 1:
        total = counted(solution.partial_position.mines or 0, "mine")
        text = join_sentences(lead, f"Otherwise there would be more than the board's {total}.")
        steps = [Annotation(text, highlights, cell)]
    else:
        explainer = ProofExplainer(view, prove_in(view, [cell], cell, [cell] if is_mine else [], checkpoint))
        given = explainer.given(explainer.steps_to_explain)
        first, *rest = pages_of(explainer, explainer.steps_to_explain)
        text = join_sentences(lead, given.content, first.content)
        steps = [Annotation(text, given.highlights | first.highlights | highlights, cell), *rest]
    all_pages = join_sentences(*(step.content for step in steps))
    steps = [replace(step, all_pages=all_pages) for step in steps]
    return CellExplanation(Status.MINE if is_mine else Status.SAFE, steps)


def _explain_unknown(solution: Solution, cell: int, checkpoint: Checkpoint | None) -> CellExplanation:
    """Explain a cell that is not proved, with example layouts unless the solver reaches its step limit."""
    ref = cell_ref(solution.view.board, cell)
    odds = solution.odds
    budget = Budget(checkpoint=checkpoint)
    highlights = {cell: Highlight.GUESS}
    with suppress(OutOfSteps):
        if solution.exact:
            examples = tuple(_example(solution, cell, is_mine, budget) for is_mine in (True, False))
            fifty = frozenset(fifty_fifty(odds, cell, budget) or ()) if odds else frozenset()
            only = _only_number(solution, cell, budget)
            risk = f": its risk is {percent(odds.risk(cell))}" if odds else ""
            notes = []
            if_walls = proved_if_walls(solution, checkpoint)
            if cell in if_walls.safe:
                notes.append("It is safe only if the edges are walls.")
            elif cell in if_walls.mines:
                notes.append("It is a mine only if the edges are walls.")
            if fifty:
                notes.append("It is in a 50/50 that no number can ever settle.")
            if only is not None:
                notes.append(f"If it is safe it can show only {only}, so its number tells nothing.")
            elif odds and not odds.safe:
                notes.append(describe_prospect(prospects(odds, [cell], checkpoint)[0]))
            text = join_sentences(phrase("{} could be either{}.", ref, risk), *notes)
            annotation = Annotation(text, highlights | dict.fromkeys(fifty, Highlight.GUESS), cell)
            return CellExplanation(Status.UNKNOWN, [annotation], examples, fifty, only)
    risk = f" Its risk is {'' if odds.exact else 'estimated at '}{percent(odds.risk(cell))}." if odds else ""
    text = phrase(
        "The position is too large to work out in full, and no proof for {} was found.{}", ref, risk
    )
    return CellExplanation(Status.UNKNOWN, [Annotation(text, highlights, cell)])


def _example(solution: Solution, cell: int, is_mine: bool, budget: Budget) -> frozenset[int]:
    """Return the mines of a layout that fits the position, and in which the cell is or is not a mine."""
    total = solution.total_with(Clue(frozenset([cell]), int(is_mine)), budget=budget) or 0
    odds = solution.odds or find_odds(solution.partial_position.view(total), budget=budget)
    if not odds.exact:
        raise OutOfSteps
    return redrawn_mines(odds, {cell: is_mine}, "example", budget.checkpoint)


def _only_number(solution: Solution, cell: int, budget: Budget) -> int | None:
    """Return the number that the cell must show if it is safe, or None if several are possible."""
    position = solution.position
    around = solution.view.board.neighbours(cell)
    unknown = frozenset(one for one in around if position.unknown >> one & 1)
    opened = Clue(frozenset([cell]), 0)
    counts = range(len(unknown) + 1)
    possible = [
        n
        for n in counts
        if not unknown or solution.total_with(opened, Clue(unknown, n), budget=budget) is not None
    ]
    if len(possible) != 1:
        return None
    return possible[0] + sum(position.mines >> one & 1 for one in around)


def easiest_move(solution: Solution, checkpoint: Checkpoint | None = None) -> Hint | None:
    """Return a hint for a partial position, or None if there is no move to suggest.

    A guess can be suggested only if the solution has odds.
    """
    if solution.odds_for_guessing:
        return find_hint(solution.odds_for_guessing, None, checkpoint, limits=THOROUGH)
    view = solution.view
    if by_numbers := [cell for cell in solution.safe if not solution.needs_total >> cell & 1]:
        return hint_from(view, prove_in(view, by_numbers, view.board.centre, (), checkpoint))
    return next((Hint(cell, 0.0, None, why(solution, cell).phrase, []) for cell in solution.safe), None)


def describe_findings(solution: Solution) -> str:
    """Say how many cells are proved safe, how many mines are certain, and how many flags are wrong."""
    if not solution.position.unknown and not solution.safe and not solution.partial_position.cut:
        return "Every safe cell is open."
    safe = (
        f"{counted(len(solution.safe), 'cell is', 'cells are')} safe"
        if solution.safe
        else "No cell is proved safe"
    )
    bound = "" if solution.exact else " The position is too large to work out in full."
    mines = counted(len(solution.mines), "mine is", "mines are") if solution.mines else "no mine is"
    wrong = sum(solution.view.faces[cell] == FLAG for cell in solution.safe)
    flags = f"{counted(wrong, 'flag is', 'flags are')} wrong. " if wrong else ""
    return f"{flags}{safe}, and {mines} certain.{bound}"


def describe_location(position: PartialPosition, row: int, column: int) -> str:
    """Say where a cell is, counting from the nearer sides, so that it can be found in another program."""
    rows_below = position.height + 1 - row
    columns_right = position.width + 1 - column
    down = f"row {row} from the top" if row <= rows_below else f"row {rows_below} from the bottom"
    across = (
        f"column {column} from the left"
        if column <= columns_right
        else f"column {columns_right} from the right"
    )
    return f"{down}, {across}"


def describe_guess(board: Board, guess: GuessProspect) -> Phrase:
    """Return a line with the guess's cell and its chances of being safe, of progress and of winning."""
    cell, safety, progress, winning = guess
    chances = {"safe": safety, "progress": progress, "win": winning}
    known = [f"{name} {percent(chance)}" for name, chance in chances.items() if chance is not None]
    return phrase("{} {}", cell_ref(board, cell), ", ".join(known))


def ranking(solution: Solution, guesses: list[GuessProspect]) -> list[str]:
    """Return a line of plain text for each guess."""
    return [describe_guess(solution.view.board, guess).plain for guess in guesses]


def may_extend_past_edges(position: PartialPosition, checkpoint: Checkpoint | None = None) -> bool:
    """Return True if an impossible position becomes possible once its edges are not taken as walls.

    No single side is named, because a side that is enough to explain the numbers need not be the one that was
    cut.
    """
    return len(position.cut) < len(Side) and is_possible(position.with_unknown_edges(), checkpoint)


def describe_edges(position: PartialPosition) -> str:
    """Return a sentence that says which sides are walls."""
    if not position.cut:
        return "All four edges are walls."
    if walls := [side for side in Side if side not in position.cut]:
        return f"Walls: {join_with_and(walls)}. The board may go on at the others."
    return "No edge is known to be a wall."


def describe_if_walls(if_walls: IfWalls, *, marked: bool = False) -> str:
    """Return a sentence on what more is proved if the edges are walls, or "" if nothing is.

    With `marked`, it adds that the board marks those cells with a question mark.
    """
    if not if_walls.possible:
        return "The numbers do not fit a board that ends there."
    parts = [f"{counted(len(if_walls.safe), 'more cell is', 'more cells are')} safe"] if if_walls.safe else []
    if if_walls.mines:
        parts.append(f"{counted(len(if_walls.mines), 'more mine is', 'more mines are')} certain")
    legend = " (marked ?)" if marked else ""
    return f"If the edges are walls{legend}, {join_with_and(parts)}." if parts else ""
